package standings

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
	"battleship/internal/draw"
	"battleship/internal/names"
)

// A Statement is one student's grade, with the sum behind it.
type Statement struct {
	Version int `json:"version"`
	StudentGrade
	Entry string       `json:"entry"`
	Parts []grade.Part `json:"grade_parts"`

	row     Row
	caveats []Caveat
}

// Statement returns the grade of the one student whom a name or an identifier fits.
// A part of a name is not enough, since a wrong guess could change another student's grade.
func (t Table) Statement(who string) (Statement, error) {
	if roster.Key(who) == "" {
		return Statement{}, errors.New("the student is blank: give a name or an ID")
	}
	for _, fits := range []func(Statement) bool{
		func(s Statement) bool { return roster.Key(s.Identifier()) == roster.Key(who) },
		func(s Statement) bool { return s.Is(who) && !s.row.noStudent },
		func(s Statement) bool { return names.Match(s.Entry, who) || names.Match(s.row.Alias, who) },
	} {
		found := t.statements(fits)
		// Names that differ only in accents or word order belong to different students.
		if exact := t.statements(func(s Statement) bool { return fits(s) && names.Key(s.Name) == names.Key(who) }); exact != nil {
			found = exact
		}
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return Statement{}, fmt.Errorf("%.60q could be %s: give the name or ID of just one", who, choices(found))
		}
	}
	similar := t.statements(func(s Statement) bool {
		return slices.ContainsFunc(names.Words(who), func(word string) bool { return strings.Contains(names.Letters(s.Name), word) })
	})
	if similar != nil {
		return Statement{}, fmt.Errorf("no student has the name or ID %.60q: did you mean %s?", who, choices(similar))
	}
	return Statement{}, fmt.Errorf("no student has the name or ID %.60q: the gradebook lists them", who)
}

func (t Table) statements(fits func(Statement) bool) (found []Statement) {
	for _, row := range t.Rows {
		for _, student := range row.Students {
			if s := (Statement{Version, student, row.Entry, row.PartsFor(student), row, t.caveats}); fits(s) {
				found = append(found, s)
			}
		}
	}
	return found
}

func choices(students []Statement) string {
	const maxNamed = 5
	var texts []string
	for _, student := range students[:min(len(students), maxNamed)] {
		texts = append(texts, student.label())
	}
	return strings.Join(texts, " or ")
}

func (s Statement) label() string {
	if id := s.Identifier(); id != "" {
		return draw.Safe(fmt.Sprintf("%s (%s)", s.Name, id))
	}
	return draw.Safe(s.Name)
}

// Text draws the statement for a terminal or a pipe.
func (s Statement) Text(style draw.Style) string {
	var text string
	switch {
	case s.Excused():
		text = style.Bold(s.label()+" is "+draw.Safe(s.Override.String())+".") + "\n"
	case s.Grade == nil:
		text = style.Bold(s.label()+" has no grade yet.") + "\n"
	default:
		var rows [][]string
		for _, part := range s.Parts {
			var possible string
			if part.Possible > 0 {
				possible = Figure(&part.Possible)
			}
			rows = append(rows, []string{part.Name, Figure(&part.Points), possible, part.Why})
		}
		text = style.Table([]string{"part", "points", "of", "why"}, rows) + style.Bold(s.label()+" has "+Figure(s.Grade)+".") + "\n"
	}
	for _, caveat := range s.caveats {
		if caveat.Entries == nil || slices.Contains(caveat.Entries, s.row.Index) {
			text += style.Warn(draw.Safe(caveat.Text)) + "\n"
		}
	}
	return text
}
