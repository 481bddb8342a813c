// Package publish writes the files that are computed from a week or a season, and says
// which grades differ from those that it last wrote. The record is told last, so a
// command that was stopped on the way finds the same differences again.
package publish

import (
	"cmp"
	"fmt"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/gradebook"
	"battleship/internal/class/record"
	"battleship/internal/class/returns"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
)

// Notes are what the instructor should know once results have been written.
type Notes struct {
	// Changes tells of the grades that differ from those last written, and of what follows from that.
	Changes []string
	// Standing has all that holds for these results, and Fresh those of them that did not hold before.
	Standing, Fresh []string
	// IsFirst is set if no grades had been written.
	IsFirst bool
}

// Week writes a week's standings, its gradebook, its pages by a function that returns the students'
// own, and the files that return those. It returns the notes even after an error.
func Week(week *record.Store, table standings.Table, writePages func() ([]returns.Page, error)) (Notes, error) {
	book, bookNotes := gradebook.OfWeek(table).CSV(week.Roster)
	announce := func(hash string) error { return week.Append(record.Event{Gradebook: hash}) }
	keptAside, err := writeGradebook(week.Folder, book, week.WroteGradebook, announce)
	if err != nil {
		return Notes{}, err
	}
	published, changes := nextPublication(week.Week, table)
	notes := Notes{IsFirst: week.Marks == nil, Changes: keptAside}
	if !notes.IsFirst {
		notes.Changes = append(changesText(changes), keptAside...)
	}
	if err := week.Folder.Write(record.StandingsFile, table.CSV()); err != nil {
		return notes, err
	}
	pages, err := writePages()
	if err != nil {
		return notes, err
	}
	returnNotes, err := returns.Write(week.Dir, returns.Week{Table: table, Entries: week.Lineup().Entries, Roster: week.Roster, Pages: pages, Again: published.Again})
	if err != nil {
		return notes, err
	}
	if len(changes) > 0 {
		notes.Changes = append(notes.Changes, returns.NotesOnChanges(week.Dir, week.Roster)...)
	}
	isNew := func(note string) bool {
		published.Said = append(published.Said, record.Hash([]byte(note)))
		return !slices.Contains(week.Said, record.Hash([]byte(note)))
	}
	if isNew(fmt.Sprint(table.Winners)) && week.Said != nil {
		notes.Fresh = []string{table.WithShortNames().Headline()}
	}
	oneLiners := slices.Collect(slices.Chunk(slices.Concat(lostBonuses(table), bookNotes, returnNotes), 1))
	for _, lines := range append(mattersOf(table, week.Dir), oneLiners...) {
		notes.Standing = append(notes.Standing, lines...)
		if isNew(lines[0]) {
			notes.Fresh = append(notes.Fresh, lines...)
		}
	}
	if week.IsPublished() && len(published.Marks) == 0 && slices.Equal(published.Again, week.Again) && slices.Equal(published.Said, week.Said) {
		return notes, nil
	}
	return notes, week.Append(record.Event{Published: &published})
}

// mattersOf leaves out the work that is not judged yet: the command that met it says why.
func mattersOf(table standings.Table, dir string) (matters [][]string) {
	for _, matter := range table.WithShortNames().Matters(dir) {
		if matter.Waits != standings.NotJudged {
			matters = append(matters, matter.Lines())
		}
	}
	return matters
}

// lostBonuses names the winners whose grade was set lower than they have earned, perhaps before the title passed to them.
func lostBonuses(table standings.Table) (notes []string) {
	for _, row := range table.Rows {
		for _, student := range row.Students {
			if earned := grade.Sum(row.Parts); row.Winner && student.Status == standings.SetByHand && *student.Grade < earned {
				notes = append(notes, fmt.Sprintf("%s wins and has earned %s, but keeps the %s that you set, unless you --undo that.",
					standings.Label(student.Student), standings.Figure(&earned), student.Mark()))
			}
		}
	}
	return notes
}

// nextPublication compares a table with the grades that the week last published.
func nextPublication(week *record.Week, table standings.Table) (next record.Publication, changes []change) {
	next.Marks = map[gamelog.Key]string{}
	if returns.HasUnsent(week.Dir) {
		next.Again = slices.Clone(week.Again)
	}
	causes := faultsOfAccepted(table)
	for _, student := range table.Students() {
		before, known := week.Marks[student.Key]
		if !known || before != student.Mark() {
			next.Marks[student.Key] = student.Mark()
		}
		if c := (change{student.Student, cmp.Or(before, standings.NoGrade), student.Mark(), causes[student.Key]}); week.Marks != nil && c.from != c.to {
			changes = append(changes, c)
			next.Again = append(next.Again, student.Key)
		}
	}
	slices.Sort(next.Again)
	next.Again = slices.Compact(next.Again)
	return next, changes
}

// faultsOfAccepted explains a low grade for accepted work, which no table of the tournament has shown.
func faultsOfAccepted(table standings.Table) map[gamelog.Key]string {
	causes := map[gamelog.Key]string{}
	for _, row := range table.Rows {
		for _, student := range row.Students {
			if row.Accepted != "" && len(row.Faults) > 0 && student.Override == nil {
				causes[student.Key] = fmt.Sprintf(" (%s: %s)", row.Faults[0].Kind, row.Faults[0].Reason)
			}
		}
	}
	return causes
}

// A change is one student's grade before and after, in words.
type change struct {
	student  roster.Student
	from, to string
	// cause is empty, or begins with a space.
	cause string
}

func changesText(changes []change) []string {
	if len(changes) == 0 {
		return []string{"No grade changed."}
	}
	var lines []string
	for _, c := range changes {
		lines = append(lines, fmt.Sprintf("  %s: from %s to %s%s", standings.Label(c.student), c.from, c.to, c.cause))
	}
	slices.Sort(lines)
	return append([]string{draw.Plural(len(changes), "grade") + " changed:"}, lines...)
}
