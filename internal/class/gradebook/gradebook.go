// Package gradebook writes grades in the shape that a roster's own course system imports.
package gradebook

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
)

// A Book is the grades of one assignment.
type Book struct {
	// Assignment picks a column of the roster, or names a new one.
	Assignment string
	// FullMarks is the best grade without extra credit.
	FullMarks float64
	Marks     []Mark

	// term is set for a season, whose column must not be a week's by default.
	term bool
}

// A Mark is one student's grade.
type Mark struct {
	// Records holds the student as each list has given them, the latest last.
	Records []roster.Student
	// Grade is nil if the student is excused or was not judged.
	Grade   *float64
	Excused bool
}

func (m Mark) student() roster.Student { return m.Records[len(m.Records)-1] }

// OfWeek returns the grades of a tournament.
func OfWeek(table standings.Table) Book {
	book := Book{Assignment: cmp.Or(table.Assignment, table.Title), FullMarks: table.Grading.FullMarks()}
	for _, student := range table.Students() {
		book.Marks = append(book.Marks, Mark{[]roster.Student{student.Student}, student.Grade, student.Excused()})
	}
	return book
}

// OfSeason returns the mean grades of a term.
func OfSeason(season standings.Season, assignment string, fullMarks float64) Book {
	book := Book{Assignment: assignment, FullMarks: fullMarks, term: true}
	for _, row := range season.Rows {
		if row.Records != nil {
			excused := slices.ContainsFunc(row.Weeks, func(s *standings.Showing) bool { return s != nil && s.Excused })
			book.Marks = append(book.Marks, Mark{row.Records, row.Grade, row.Grade == nil && excused})
		}
	}
	return book
}

// CSV returns a row for each student on the roster, and what the instructor should
// know before importing it. With a nil roster it returns a plain list.
func (b Book) CSV(class *roster.Roster) (csv []byte, notes []string) {
	if class == nil {
		class = b.plainRoster()
	}
	if class.Heading == nil {
		class = withHeading(class)
	}
	shape := shapeOf(class.System)
	column, notes := shape.gradeColumn(class, b.title(shape))
	marks, leftOut := b.marksOf(class)
	kept := shape.keptColumns(class, column.place)
	records := [][]string{record(class.Heading, kept, column, column.heading)}
	var excused, ungraded, aboveLimit []string
	limit, replaced := cmp.Or(shape.pointsPossible(class, column), b.FullMarks), 0
	for i, row := range class.Rows {
		mark, old := marks[i], column.in(row)
		cell := old // importing a blank could erase a grade
		switch {
		case mark.Grade != nil:
			if cell = standings.Figure(mark.Grade); *mark.Grade > limit {
				aboveLimit = append(aboveLimit, fmt.Sprintf("%s (%s)", row.Student.Name, cell))
			}
			if points, err := strconv.ParseFloat(old, 64); err == nil && points != *mark.Grade {
				replaced++
			}
		case mark.Excused:
			cell, excused = shape.excused, append(excused, row.Student.Name)
		default:
			ungraded = append(ungraded, row.Student.Name)
		}
		records = append(records, record(row.Cells, kept, column, cell))
	}
	if shape.lastColumn != "" {
		for i := range records {
			records[i] = append(records[i], "#")
		}
		records[0][len(records[0])-1] = shape.lastColumn
	}
	note := func(students []string, format string) {
		if students != nil {
			notes = append(notes, strings.Replace(format, "NAMES", strings.Join(students, "; "), 1))
		}
	}
	if shape.aboveLimit != "" {
		note(aboveLimit, fmt.Sprintf("Above the assignment's %g points: NAMES. %s", limit, shape.aboveLimit))
	}
	if shape.imports && shape.excused == "" {
		note(excused, "The gradebook has a blank for NAMES, since its import cannot excuse a student. Do that by hand.")
	}
	note(ungraded, "The gradebook has no new grade for NAMES.")
	note(leftOut, "The gradebook leaves out NAMES, whom the roster does not have.")
	if limit != b.FullMarks {
		notes = append(notes, fmt.Sprintf("The column %q is out of %g points, but these grades are out of %g. Change one of them to match.", column.heading, limit, b.FullMarks))
	}
	if replaced > 0 {
		notes = append(notes, fmt.Sprintf("The gradebook replaces %s that the roster has under %q.", draw.Plural(replaced, "grade"), column.heading))
	}
	return standings.EncodeCSV(records), notes
}

// title returns the title of the grades' column.
func (b Book) title(s shape) string {
	switch title := cmp.Or(s.onlyColumn, strings.TrimSpace(b.Assignment)); {
	case title != "":
		return title
	case !s.imports:
		return "grade"
	case b.term:
		return "Battleship term"
	}
	return "Battleship"
}

// marksOf returns the mark of each row of the roster, and the students who have a mark but no row.
func (b Book) marksOf(class *roster.Roster) (marks []Mark, leftOut []string) {
	var directory roster.Directory
	for _, mark := range b.Marks {
		directory.People = append(directory.People, slices.Clone(mark.Records))
	}
	students := make([]roster.Student, len(class.Rows))
	for i, row := range class.Rows {
		students[i] = row.Student
	}
	people := directory.Add(students)
	marks = make([]Mark, len(people))
	for i, person := range people {
		if person < len(b.Marks) {
			marks[i] = b.Marks[person]
		}
	}
	for person, mark := range b.Marks {
		if !slices.Contains(people, person) {
			leftOut = append(leftOut, mark.student().Name)
		}
	}
	return marks, leftOut
}

// plainRoster lists the students who have marks, by name.
func (b Book) plainRoster() *roster.Roster {
	class := &roster.Roster{Heading: []string{"name", "id", "login", "email"}}
	for _, mark := range b.Marks {
		s := mark.student()
		class.Rows = append(class.Rows, roster.Row{Student: s, Cells: []string{s.Name, s.ID, s.Login, s.Email}})
	}
	slices.SortFunc(class.Rows, func(a, b roster.Row) int { return slices.Compare(a.Cells, b.Cells) })
	return class
}

// withHeading gives a bare list of names a heading.
func withHeading(list *roster.Roster) *roster.Roster {
	class := &roster.Roster{Heading: []string{"name"}}
	for _, row := range list.Rows {
		class.Rows = append(class.Rows, roster.Row{Student: row.Student, Cells: []string{row.Student.Name}})
	}
	return class
}
