package standings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"battleship/internal/class/copies"
	"battleship/internal/draw"
)

const (
	nameColumns = 28
	// maxCrossed is the largest field whose cross table fits a terminal.
	maxCrossed = 12
)

// A View is a table for a terminal of so many columns, or for a pipe if that is 0.
type View struct {
	Table
	Columns int
}

// standingsText leaves out columns, the least needed first, until its rows fit.
func (t View) standingsText(style draw.Style) string {
	header := strings.Fields("# entry runs correct games wins rate rating attack defence move grade fault")
	rows := make([][]string, len(t.Rows))
	for i, r := range t.Rows {
		var rate, rated string
		if r.Games > 0 {
			rate = Percent(r.WinRate)
		}
		if r.Rating != nil {
			rated = fmt.Sprintf("%.0f ±%.0f", r.Rating.Elo, r.Rating.Margin())
		}
		rows[i] = []string{
			r.Rank.String(), draw.Clip(r.Entry, nameColumns), YesNo(r.Runs), YesNo(r.Correct), draw.Grouped(r.Games), draw.Grouped(r.Wins),
			rate, rated, Figure(r.Attack), Figure(r.Defence), r.MoveTimeText(), r.GradeText(), string(r.Fault()),
		}
	}
	for _, spare := range [][]string{{"games"}, {"wins"}, {"attack", "defence"}, {"rating"}, {"move"}} {
		if t.fits(style.Table(header, rows)) {
			break
		}
		from := slices.Index(header, spare[0])
		header = slices.Delete(header, from, from+len(spare))
		for i := range rows {
			rows[i] = slices.Delete(rows[i], from, from+len(spare))
		}
	}
	if !slices.Contains(header, "attack") {
		return style.Table(header, rows) + style.Faint("standings.csv has the columns that do not fit here") + "\n"
	}
	return style.Table(header, rows) + style.Faint("attack: mean shots to sink a fleet; defence: mean shots to sink its own; move: time a move") + "\n"
}

func (t View) fits(text string) bool { return t.Columns <= 0 || widest(text) <= t.Columns }

func widest(text string) (columns int) {
	for line := range strings.SplitSeq(text, "\n") {
		columns = max(columns, draw.Width(line))
	}
	return columns
}

// Text draws the standings, the cross table if it is small, the faults and the verdict. It leaves out the Matters.
func (t View) Text(style draw.Style) string {
	t.Table = t.WithShortNames()
	parts := []string{t.standingsText(style)}
	if len(t.Rows) <= maxCrossed && t.fits(t.crossText(style)) {
		parts = append(parts, t.crossText(style))
	}
	if faults := FaultsText(style, t.Rows); faults != "" {
		parts = append(parts, faults)
	}
	if remarks := t.remarksText(style); remarks != "" {
		parts = append(parts, remarks)
	}
	verdict := style.Bold(draw.Safe(t.Headline())) + "\n"
	for _, caveat := range t.Caveats() {
		if caveat.Waits == "" {
			verdict += style.Warn(draw.Safe(caveat.Text)) + "\n"
		}
	}
	return strings.Join(append(parts, verdict), "\n")
}

// remarksText gives each remark once, with the entries that it is about.
func (t Table) remarksText(style draw.Style) string {
	var out strings.Builder
	for _, remark := range t.Remarks() {
		fmt.Fprintf(&out, "%s: %s\n", style.Bold(draw.Safe(strings.Join(remark.Entries, listSeparator))), draw.Safe(remark.Text))
	}
	const mostPairs = 10
	partial := slices.DeleteFunc(slices.Clone(t.Copies), copies.Pair.IsSame) // a remark has named those
	for _, pair := range partial[:min(len(partial), mostPairs)] {
		fmt.Fprintf(&out, "%s: these share %.0f%% of the smaller one's own code\n", style.Bold(draw.Safe(pair.First+listSeparator+pair.Second)), 100*pair.Share)
	}
	if len(partial) > mostPairs {
		fmt.Fprintln(&out, "More pairs share much of their code: battleship copies lists them all.")
	}
	return out.String()
}

func (t Table) crossText(style draw.Style) string {
	header := []string{"#", "wins against"}
	rows := make([][]string, len(t.Rows))
	for i, r := range t.Rows {
		header = append(header, "#"+strconv.Itoa(i+1))
		rows[i] = []string{strconv.Itoa(i + 1), draw.Clip(r.Entry, nameColumns)}
		for _, opponent := range t.Rows {
			cell := "-"
			if score := t.Between(r, opponent); score.Games() > 0 {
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
