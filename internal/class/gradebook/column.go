package gradebook

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/names"
)

// A column is one that the gradebook writes.
type column struct {
	heading string
	// place is -1 for a column that the roster does not have.
	place int
}

func (c column) isNew() bool { return c.place < 0 }

// in returns the column's cell in a row of the roster.
func (c column) in(row roster.Row) string {
	if c.isNew() {
		return ""
	}
	return strings.TrimSpace(row.Cells[c.place])
}

// gradeColumn picks the column with the book's title, or makes one. It
// never guesses another, since importing would overwrite that assignment's grades.
func (s shape) gradeColumn(class *roster.Roster, book Book) (column, []string) {
	wanted := book.title(s)
	if only := columnsTitled(class, s.onlyColumn); only != nil {
		return only[0], nil
	}
	var titles []string
	var found []column
	for place, heading := range class.Heading {
		title := capture(s.title, heading)
		if title != "" {
			titles = append(titles, strconv.Quote(title))
		}
		if slices.Contains([]string{names.Key(heading), names.Key(title)}, names.Key(wanted)) && !s.namesStudent(class, place) {
			found = append(found, column{heading, place})
		}
	}
	switch {
	case len(found) == 1:
		return found[0], nil
	case len(found) > 1:
		return found[0], []string{fmt.Sprintf("The roster has %d columns called %q, and the grades are in the first, %q. "+
			"For another, give its whole heading as the assignment.", len(found), wanted, found[0].heading)}
	}
	made := column{strings.TrimSuffix(wanted, s.newColumn.suffix) + s.newColumn.suffix, -1}
	if !s.imports {
		return made, nil
	}
	if s.isKept(made.heading) {
		made.heading += " grade" // the import would read the grades from the other column of that name
	}
	note := fmt.Sprintf("The gradebook makes a new column, %q.%s", made.heading, s.newColumn.advice)
	if titles != nil && !book.term { // the roster's columns are likely to be the weeks'
		note += " To fill one of the roster's, give its title as the assignment: " + strings.Join(titles, ", ") + "."
	}
	return made, []string{note}
}

// namesStudent reports whether a column says who a student is, so that grades must not replace it.
func (s shape) namesStudent(class *roster.Roster, place int) bool {
	first := class.Rows[:min(len(class.Rows), 1)]
	return s.isKept(class.Heading[place]) || slices.ContainsFunc(first, func(row roster.Row) bool {
		return row.Cells[place] != "" && (row.Cells[place] == row.Student.Name || slices.Contains(row.Spellings, row.Cells[place]))
	})
}

func (s shape) isKept(heading string) bool {
	return slices.ContainsFunc(slices.Concat(s.before, s.after), func(title string) bool { return names.Letters(title) == names.Letters(heading) })
}

// columns returns the columns that are written, in order, with that of the grades among them.
func (s shape) columns(class *roster.Roster, grades column) (columns []column) {
	if s.before != nil {
		return slices.Concat(columnsTitled(class, s.before...), []column{grades}, columnsTitled(class, s.after...))
	}
	for place, heading := range class.Heading {
		columns = append(columns, column{heading, place})
	}
	if grades.isNew() {
		columns = append(columns, grades)
	}
	return columns
}

// columnsTitled returns the roster's columns with the given titles. Each is headed as its title is
// spelt, since an import compares headings exactly, unless the roster has it in another language.
func columnsTitled(class *roster.Roster, titles ...string) (columns []column) {
	for _, title := range titles {
		place := class.Column(title)
		if place < 0 {
			continue
		}
		if names.Letters(class.Heading[place]) != names.Letters(title) {
			title = class.Heading[place]
		}
		columns = append(columns, column{title, place})
	}
	return columns
}

// pointsPossible returns what the roster says the column is worth, or 0.
func (s shape) pointsPossible(class *roster.Roster, c column) float64 {
	if c.isNew() {
		return s.newColumn.maximum
	}
	text := capture(s.maximum, c.heading)
	for _, row := range class.Rows {
		if text == "" && s.onlyColumn != "" {
			text = class.Cell(row, "Maximum Grade")
		}
	}
	for _, row := range class.Skipped {
		if slices.Contains([]string{"pointspossible", "points"}, names.Letters(row.Student.Name)) {
			text = c.in(row)
		}
	}
	points, _ := roster.Points(text) // a scale or a blank gives 0
	return points
}

// capture returns what the pattern's group matches in the text, or "".
func capture(pattern, text string) string {
	if match := regexp.MustCompile(pattern).FindStringSubmatch(text); len(match) > 1 {
		return match[1]
	}
	return ""
}
