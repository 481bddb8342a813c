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

	"battleship/internal/class/rating"
	"battleship/internal/draw"
)

// A csvColumn is a heading of standings.csv, and how to fill its cells.
type csvColumn struct {
	heading string
	cell    func(Row) string
}

// csvColumns lists the columns in order. A new one goes last, since users' spreadsheets count them.
func (t Table) csvColumns() []csvColumn {
	return []csvColumn{
		{"rank", func(r Row) string { return r.Rank.String() }},
		{"entry", func(r Row) string { return TextCell(r.Entry) }},
		{"runs", func(r Row) string { return YesNo(r.Runs) }},
		{"correct", func(r Row) string { return YesNo(r.Correct) }},
		{"games", func(r Row) string { return strconv.Itoa(r.Games) }},
		{"wins", func(r Row) string { return strconv.Itoa(r.Wins) }},
		{"losses", func(r Row) string { return strconv.Itoa(r.Losses) }},
		{"draws", func(r Row) string { return strconv.Itoa(r.Draws) }},
		{"win_rate", func(r Row) string { return shareCell(r.WinRate) }},
		{"rating", ratingCell(func(r rating.Rating) float64 { return r.Elo })},
		{"rating_low", ratingCell(func(r rating.Rating) float64 { return r.Low })},
		{"rating_high", ratingCell(func(r rating.Rating) float64 { return r.High })},
		{"attack_shots", func(r Row) string { return Figure(r.Attack) }},
		{"defence_shots", func(r Row) string { return Figure(r.Defence) }},
		{"winner", func(r Row) string { return YesNo(&r.Winner) }},
		{"grade", func(r Row) string { return Figure(r.Grade) }},
		{"fault", func(r Row) string { return string(r.Fault()) }},
		{"reason", func(r Row) string { return TextCell(r.commonestFault().Reason) }},
		{"note", func(r Row) string { return TextCell(t.note(r)) }},
		{"version", func(Row) string { return strconv.Itoa(Version) }},
		{"id", func(r Row) string { return TextCell(r.identifiers()) }},
		{"submitted", submittedCell},
		{"late", func(r Row) string { return YesNo(&r.Late) }},
		{"same_as", sameAsCell},
		{"move_ms", moveTimeCell},
	}
}

// CSV returns the table as standings.csv holds it.
func (t Table) CSV() []byte {
	records := make([][]string, 1+len(t.Rows))
	for _, column := range t.csvColumns() {
		records[0] = append(records[0], column.heading)
		for i, row := range t.Rows {
			records[1+i] = append(records[1+i], column.cell(row))
		}
	}
	return EncodeCSV(records)
}

func ratingCell(figure func(rating.Rating) float64) func(Row) string {
	return func(r Row) string {
		if r.Rating == nil {
			return ""
		}
		return fmt.Sprint(figure(*r.Rating))
	}
}

func submittedCell(r Row) string {
	if r.Submitted.IsZero() {
		return ""
	}
	return r.Submitted.Format(time.RFC3339)
}

func sameAsCell(r Row) string {
	if r.Starter {
		return "unchanged starter"
	}
	return TextCell(strings.Join(r.SameAs, listSeparator))
}

func moveTimeCell(r Row) string {
	if r.MoveTime == nil {
		return ""
	}
	return strconv.FormatFloat(*r.MoveTime, 'f', 3, 64)
}

// listSeparator stands between the items of one cell. A name can hold a comma.
const listSeparator = "; "

func (t Table) note(r Row) string {
	var notes []string
	switch {
	case r.waitingNote() != "":
		notes = append(notes, r.waitingNote())
	case !t.Finished():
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
	return WithByteOrderMark(out.Bytes())
}

// WithByteOrderMark marks text that has more than ASCII, so that a spreadsheet reads it as UTF-8.
func WithByteOrderMark(text []byte) []byte {
	if utf8.RuneCount(text) < len(text) {
		return append([]byte("\ufeff"), text...)
	}
	return text
}
