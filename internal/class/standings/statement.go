package standings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/class/grade"
	"battleship/internal/draw"
)

// A Statement is one student's grade, with the sum behind it. It tells nothing
// of other students but their public names and their results against this one.
type Statement struct {
	Version int `json:"version"`
	StudentGrade
	Entry string       `json:"entry"`
	Parts []grade.Part `json:"grade_parts"`
	Score
	Forfeits  int        `json:"forfeit_wins"`
	Opponents []Opponent `json:"opponents"`
	Held      string     `json:"held,omitempty"`
	Accepted  string     `json:"accepted,omitempty"`

	// cleanGames explains the points for running and for playing correctly, if faults cost some.
	cleanGames string
	caveats    []Caveat
}

// An Opponent is a student's results against another entry.
type Opponent struct {
	// Name is the opponent's public name.
	Name string `json:"name"`
	Score
	// Counts is false for a guest, or other work that is outside the field.
	Counts bool `json:"counts"`
}

// Statement returns the grade of the one student whom a name or an identifier fits.
func (t Table) Statement(who string) (Statement, error) {
	member, err := Find(*t.cross.lineup, who)
	if err != nil {
		return Statement{}, err
	}
	for _, row := range t.Rows {
		if at := slices.IndexFunc(row.Students, func(s StudentGrade) bool { return s.Key == member.Key }); at >= 0 {
			return t.statement(row, row.Students[at]), nil
		}
	}
	return Statement{}, fmt.Errorf("%s has no row in these results", member.Label())
}

func (t Table) statement(row Row, student StudentGrade) Statement {
	shown := t.WithShortNames()
	s := Statement{
		Version: Version, StudentGrade: student, Entry: row.Entry, Parts: row.PartsFor(student),
		Score: row.Score, Forfeits: row.Forfeits, Opponents: []Opponent{}, Held: row.Held, Accepted: row.Accepted,
		caveats: slices.Concat(t.Banners(), shown.Rows[t.places[row.Index]].Caveats()),
	}
	if row.conduct.faulty > 0 {
		s.cleanGames = t.Grading.CleanGamesText()
	}
	for _, pairing := range t.Pairings(row) {
		s.Opponents = append(s.Opponents, Opponent{t.Rows[pairing.Opponent].publicName(), pairing.Score, pairing.Counts})
	}
	// The order of the instructor's table would tell which alias is a no-show.
	slices.SortFunc(s.Opponents, func(a, b Opponent) int { return cmp.Compare(a.Name, b.Name) })
	return s
}

// Text draws the statement for a terminal or a pipe. The grade comes last, below a list of any length.
func (s Statement) Text(style draw.Style) string {
	var out strings.Builder
	if len(s.Opponents) > 0 {
		fmt.Fprintln(&out, s.opponentsText(style))
	}
	out.WriteString(partsText(style, s.Parts))
	if s.Parts != nil && s.cleanGames != "" {
		fmt.Fprintln(&out, style.Faint(s.cleanGames))
	}
	fmt.Fprintln(&out, style.Bold(s.Verdict()))
	if s.Accepted != "" {
		fmt.Fprintf(&out, "The instructor accepted this work (%s).\n", draw.Safe(s.Accepted))
	}
	for _, caveat := range s.caveats {
		fmt.Fprintln(&out, style.Warn(draw.Safe(caveat.Text)))
	}
	return out.String()
}

func (s Statement) opponentsText(style draw.Style) string {
	var rows [][]string
	for _, opponent := range s.Opponents {
		var note string
		if !opponent.Counts {
			note = "outside the field, so these games do not count"
		}
		rows = append(rows, []string{
			draw.Clip(draw.PlayerName(opponent.Name), nameColumns),
			draw.Grouped(opponent.Wins), draw.Grouped(opponent.Losses), draw.Grouped(opponent.Draws), note,
		})
	}
	return style.Table([]string{"against", "won", "lost", "drawn", ""}, rows)
}

// partsText draws a grade as a sum. It returns "" if there are no parts.
func partsText(style draw.Style, parts []grade.Part) string {
	if len(parts) == 0 {
		return ""
	}
	var rows [][]string
	for _, part := range parts {
		var possible string
		if part.Possible > 0 {
			possible = Figure(&part.Possible)
		}
		rows = append(rows, []string{part.Name, Figure(&part.Points), possible, part.Why})
	}
	return style.Table([]string{"part", "points", "of", "why"}, rows)
}
