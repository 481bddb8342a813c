package standings

import (
	"fmt"
	"strconv"
	"strings"

	"battleship/internal/draw"
)

const (
	nameColumns = 28
	// mostCrossed is the largest field whose cross table fits a terminal.
	mostCrossed = 12
)

// Text draws the table for a terminal or a pipe.
func (t Table) Text(style draw.Style) string {
	rows := make([][]string, len(t.Rows))
	for i, r := range t.Rows {
		var rated string
		if r.Rating != nil {
			rated = fmt.Sprintf("%.0f ±%.0f", r.Rating.Elo, r.Rating.Margin())
		}
		rows[i] = []string{
			strconv.Itoa(r.Rank), draw.Clip(r.Entry, nameColumns), YesNo(r.Runs), YesNo(r.Correct), strconv.Itoa(r.Games), strconv.Itoa(r.Wins),
			Percent(r.WinRate), rated, Figure(r.Attack), Figure(r.Defence), Figure(r.Grade), string(r.Fault()),
		}
	}
	parts := []string{style.Table(strings.Fields("# entry runs correct games wins rate rating attack defence grade fault"), rows) +
		style.Faint("attack: mean shots to sink a fleet; defence: mean shots to sink its own") + "\n"}
	if len(t.Rows) <= mostCrossed {
		parts = append(parts, t.crossText(style))
	}
	if faults := FaultsText(style, t.Rows); faults != "" {
		parts = append(parts, faults)
	}
	verdict := style.Bold(draw.Safe(t.Headline())) + "\n"
	for _, caveat := range t.Caveats() {
		verdict += style.Warn(draw.Safe(caveat)) + "\n"
	}
	return strings.Join(append(parts, verdict), "\n")
}

func (t Table) crossText(style draw.Style) string {
	header := []string{"#", "wins against"}
	rows := make([][]string, len(t.Rows))
	for i, r := range t.Rows {
		header = append(header, "#"+strconv.Itoa(i+1))
		rows[i] = []string{strconv.Itoa(i + 1), draw.Clip(r.Entry, nameColumns)}
		for _, score := range r.Against {
			cell := "-"
			if score.Games() > 0 {
				cell = strconv.Itoa(score.Wins)
			}
			rows[i] = append(rows[i], cell)
		}
	}
	return style.Table(header, rows)
}

// FaultsText explains each kind of fault that each entry made.
func FaultsText(style draw.Style, rows []Row) string {
	var out strings.Builder
	for _, row := range rows {
		for _, fault := range row.Faults {
			fmt.Fprintf(&out, "%s: %s, %s\n  %s\n",
				style.Bold(draw.Safe(row.Entry)), style.Bad(string(fault.Kind)), fault.Where(), draw.Safe(fault.Reason))
		}
	}
	return out.String()
}
