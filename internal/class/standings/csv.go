package standings

import (
	"bytes"
	"encoding/csv"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"battleship/internal/draw"
)

// CSV returns the table as standings.csv holds it.
func (t Table) CSV() []byte {
	records := [][]string{strings.Fields("rank entry runs correct games wins losses draws win_rate " +
		"rating rating_low rating_high attack_shots defence_shots winner grade fault reason note version " +
		"id submitted late same_as move_ms")}
	for _, r := range t.Rows {
		var elo, low, high, reason, submitted, moveTime string
		if r.Rating != nil {
			elo, low, high = fmt.Sprint(r.Rating.Elo), fmt.Sprint(r.Rating.Low), fmt.Sprint(r.Rating.High)
		}
		if len(r.Faults) > 0 {
			reason = r.Faults[0].Reason
		}
		if !r.Submitted.IsZero() {
			submitted = r.Submitted.Format(time.RFC3339)
		}
		if r.MoveTime != nil {
			moveTime = strconv.FormatFloat(*r.MoveTime, 'f', 3, 64)
		}
		sameAs := strings.Join(r.SameAs, listSeparator)
		if r.Starter {
			sameAs = "unchanged starter"
		}
		records = append(records, []string{
			strconv.Itoa(r.Rank), TextCell(r.Entry), YesNo(r.Runs), YesNo(r.Correct),
			strconv.Itoa(r.Games), strconv.Itoa(r.Wins), strconv.Itoa(r.Losses), strconv.Itoa(r.Draws), shareCell(r.WinRate),
			elo, low, high, Figure(r.Attack), Figure(r.Defence), YesNo(&r.Winner), Figure(r.Grade),
			string(r.Fault()), TextCell(reason), TextCell(t.note(r)), strconv.Itoa(Version),
			TextCell(r.identifiers()), submitted, YesNo(&r.Late), TextCell(sameAs), moveTime,
		})
	}
	return EncodeCSV(records)
}

// listSeparator stands between the items of one cell. A name can hold a comma.
const listSeparator = "; "

func (t Table) note(r Row) string {
	var notes []string
	if r.Unjudged != "" {
		notes = append(notes, "not judged: "+r.Unjudged)
	} else if !t.Finished() {
		notes = append(notes, fmt.Sprintf("provisional: %d of %d games", t.Played, t.Scheduled))
	}
	if r.Disqualified {
		notes = append(notes, r.winsText())
	}
	return strings.Join(slices.Concat(notes, r.notes()), listSeparator)
}

func (r Row) identifiers() string {
	var ids []string
	for _, student := range r.Students {
		if id := student.Identifier(); id != "" {
			ids = append(ids, id)
		}
	}
	return strings.Join(ids, listSeparator)
}

func shareCell(share float64) string { return strconv.FormatFloat(share, 'f', 4, 64) }

// formulaStart also looks after a semicolon, where a spreadsheet set up for
// much of Europe begins a new cell.
var formulaStart = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(^|;)([ "]*[=+\-@＝＋－＠])`) })

// TextCell keeps a spreadsheet from running a user's text as a formula.
func TextCell(text string) string { return formulaStart().ReplaceAllString(draw.Safe(text), "$1'$2") }

// EncodeCSV adds a byte-order mark only where Excel needs one to read accents.
func EncodeCSV(records [][]string) []byte {
	var out bytes.Buffer
	_ = csv.NewWriter(&out).WriteAll(records) // a Buffer takes anything
	if utf8.RuneCount(out.Bytes()) < out.Len() {
		return append([]byte("\ufeff"), out.Bytes()...)
	}
	return out.Bytes()
}
