// Package publish writes the files that are computed from a week or a season, and says
// which grades differ from those that it last wrote. The record is told last, so a
// command that was stopped on the way finds the same differences again.
package publish

import (
	"cmp"
	"fmt"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/gradebook"
	"battleship/internal/class/record"
	"battleship/internal/class/returns"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
)

// Week writes a week's standings, its gradebook, its pages by a function that returns the students'
// own, and the files that return those. It returns notes for the instructor, even after an error.
func Week(week *record.Store, table standings.Table, writePages func() ([]returns.Page, error)) (notes []string, err error) {
	book, notes := gradebook.OfWeek(table).CSV(week.Roster)
	announce := func(hash string) error { return week.Append(record.Event{Gradebook: hash}) }
	keptAside, err := writeGradebook(week.Folder, book, week.WroteGradebook, announce)
	if err != nil {
		return nil, err
	}
	published, changes := nextPublication(week.Week, table)
	notes = slices.Concat(notes, changes, keptAside)
	if err := week.Folder.Write(record.StandingsFile, table.CSV()); err != nil {
		return notes, err
	}
	pages, err := writePages()
	if err != nil {
		return notes, err
	}
	returnNotes, err := returns.Write(week.Dir, returns.Week{Table: table, Entries: week.Lineup().Entries, Roster: week.Roster, Pages: pages, Again: published.Again})
	if err == nil && (!week.IsPublished() || len(published.Marks) > 0 || !slices.Equal(published.Again, week.Again)) {
		err = week.Append(record.Event{Published: &published})
	}
	return append(notes, returnNotes...), err
}

// nextPublication compares a table with the grades that the week last published.
func nextPublication(week *record.Week, table standings.Table) (next record.Publication, notes []string) {
	next.Marks = map[gamelog.Key]string{}
	if returns.HasUnsent(week.Dir) {
		next.Again = slices.Clone(week.Again)
	}
	var changes []change
	for _, student := range table.Students() {
		before, known := week.Marks[student.Key]
		if !known || before != student.Mark() {
			next.Marks[student.Key] = student.Mark()
		}
		if c := (change{student.Student, cmp.Or(before, standings.NoGrade), student.Mark()}); week.Marks != nil && c.from != c.to {
			changes = append(changes, c)
			next.Again = append(next.Again, student.Key)
		}
	}
	slices.Sort(next.Again)
	next.Again = slices.Compact(next.Again)
	if week.Marks == nil {
		return next, nil
	}
	return next, changesText(changes)
}

// A change is one student's grade before and after, in words.
type change struct {
	student  roster.Student
	from, to string
}

func changesText(changes []change) []string {
	if len(changes) == 0 {
		return []string{"No grade changed."}
	}
	var lines []string
	for _, c := range changes {
		lines = append(lines, fmt.Sprintf("  %s: from %s to %s", standings.Label(c.student), c.from, c.to))
	}
	slices.Sort(lines)
	return append([]string{draw.Plural(len(changes), "grade") + " changed:"}, lines...)
}
