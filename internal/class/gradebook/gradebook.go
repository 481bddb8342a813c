// Package gradebook writes grades in the shape that a roster's own course system imports.
package gradebook

import (
	"cmp"
	"slices"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
)

// A Book is the grades of one assignment.
type Book struct {
	// Assignment picks a column of the roster, or names a new one.
	Assignment string
	// FullMarks is the best grade without extra credit.
	FullMarks float64
	// UnlimitedGrades keeps a grade above the assignment's maximum, even for a system that would not take it by default.
	UnlimitedGrades bool
	Marks           []Mark

	// term is set for a season, whose column must not be a week's by default.
	term bool
}

// A Mark is one student's grade.
type Mark struct {
	// Records holds the student as each list has given them, the latest last.
	Records []roster.Student
	// Grade is nil if the student is excused, held or not judged.
	Grade   *float64
	Excused bool
	// SetByHand marks a grade that the instructor gave. Only such a grade replaces an excuse on the roster.
	SetByHand bool
}

func (m Mark) student() roster.Student { return m.Records[len(m.Records)-1] }

// OfWeek returns the grades of a tournament.
func OfWeek(table standings.Table) Book {
	book := Book{
		Assignment:      cmp.Or(table.Assignment, table.Title),
		FullMarks:       table.Grading.FullMarks(),
		UnlimitedGrades: table.UnlimitedGrades,
	}
	for _, student := range table.Students() {
		book.Marks = append(book.Marks, Mark{
			Records:   []roster.Student{student.Student},
			Grade:     student.Grade,
			Excused:   student.Excused(),
			SetByHand: student.Override != nil && student.Override.Set != nil,
		})
	}
	return book
}

// OfTerm returns the mean grades of a season, under the settings of its last week.
func OfTerm(season standings.Season, assignment string, lastWeek standings.Table) Book {
	book := Book{Assignment: assignment, FullMarks: lastWeek.Grading.FullMarks(), UnlimitedGrades: lastWeek.UnlimitedGrades, term: true}
	for _, row := range season.Rows {
		if row.Records != nil {
			book.Marks = append(book.Marks, Mark{
				Records:   row.Records,
				Grade:     row.Grade,
				Excused:   row.Excused(),
				SetByHand: row.Override != nil && row.Override.Set != nil,
			})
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
	s, notes := b.sheetFor(class)
	marks, leftOut := b.marksOf(class)
	cells := make([]cell, len(marks))
	for i, mark := range marks {
		cells[i] = s.cell(class.Rows[i], mark)
	}
	return s.encode(cells), append(notes, s.notes(cells, leftOut)...)
}

// title returns the title of the grades' column.
func (b Book) title(s shape) string {
	title := cmp.Or(s.onlyColumn, strings.TrimSpace(b.Assignment))
	switch {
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
	marks = make([]Mark, len(students))
	hasRow := make([]bool, len(b.Marks))
	for i, person := range directory.Add(students) {
		if person < len(b.Marks) {
			marks[i] = b.Marks[person]
			hasRow[person] = true
		}
	}
	for person, mark := range b.Marks {
		if !hasRow[person] {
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
