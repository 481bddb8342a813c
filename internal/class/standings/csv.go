package standings

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"battleship/internal/draw"
)

// CSV returns the table as standings.csv holds it.
func (t Table) CSV() []byte {
	records := [][]string{strings.Fields("rank entry runs correct games wins losses draws win_rate " +
		"rating rating_low rating_high attack_shots defence_shots winner grade fault reason note version")}
	for _, r := range t.Rows {
		var elo, low, high, reason, note string
		if r.Rating != nil {
			elo, low, high = fmt.Sprint(r.Rating.Elo), fmt.Sprint(r.Rating.Low), fmt.Sprint(r.Rating.High)
		}
		if len(r.Faults) > 0 {
			reason = r.Faults[0].Reason
		}
		if r.Unjudged != "" {
			note = "not judged: " + r.Unjudged
		} else if !t.Finished() {
			note = fmt.Sprintf("provisional: %d of %d games", t.Played, t.Scheduled)
		}
		records = append(records, []string{
			strconv.Itoa(r.Rank), textCell(r.Entry), YesNo(r.Runs), YesNo(r.Correct),
			strconv.Itoa(r.Games), strconv.Itoa(r.Wins), strconv.Itoa(r.Losses), strconv.Itoa(r.Draws), shareCell(r.WinRate),
			elo, low, high, Figure(r.Attack), Figure(r.Defence), YesNo(&r.Winner), Figure(r.Grade),
			string(r.Fault()), textCell(reason), textCell(note), strconv.Itoa(Version),
		})
	}
	return encodeCSV(records)
}

func shareCell(share float64) string { return strconv.FormatFloat(share, 'f', 4, 64) }

// formulaStart also looks after a semicolon, where a spreadsheet set up for
// much of Europe begins a new cell.
var formulaStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|;)([ "]*[=+\-@＝＋－＠])`) })

// textCell keeps a spreadsheet from running a user's text as a formula.
func textCell(text string) string { return formulaStart().ReplaceAllString(draw.Safe(text), "$1'$2") }

// encodeCSV adds a byte-order mark only where Excel needs one to read accents.
func encodeCSV(records [][]string) []byte {
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(records) // a Buffer takes anything
	if utf8.RuneCount(out.Bytes()) < out.Len() {
		return append([]byte("\ufeff"), out.Bytes()...)
	}
	return out.Bytes()
}
