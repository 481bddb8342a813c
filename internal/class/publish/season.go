package publish

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"

	"battleship/internal/class/gradebook"
	"battleship/internal/class/record"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
)

// Season writes a term's season.csv, its gradebook, and its pages by a function, under the decisions
// in the season's record. It returns that season, and notes for the instructor.
func Season(folder *record.Folder, stored *record.Season, term Term, writePages func(standings.Season) error) (standings.Season, []string, error) {
	season, notes := WithDecisions(term.Season, stored.Decisions)
	class, rosterNotes, err := term.roster()
	if err != nil {
		return season, nil, err
	}
	book, bookNotes := gradebook.OfTerm(season, term.Plan.Assignment, term.LastTable).CSV(class)
	announce := func(hash string) error { return stored.Append(record.SeasonEvent{Gradebook: hash}) }
	keptAside, err := writeGradebook(folder, book, stored.WroteGradebook, announce)
	if err != nil {
		return season, nil, err
	}
	notes = slices.Concat(notes, bookNotes, rosterNotes, seasonChanges(stored.Published, season), keptAside)
	if err := cmp.Or(folder.Write(record.SeasonFile, season.CSV()), writePages(season)); err != nil {
		return season, notes, err
	}
	plan := term.Plan
	plan.Weeks = nil
	for _, week := range term.Plan.Weeks {
		plan.Weeks = append(plan.Weeks, pathFrom(folder.Dir, week))
	}
	return season, notes, stored.Append(record.SeasonEvent{Plan: &plan, Published: &season})
}

// roster returns the plan's, or else the latest that a week has. It may be nil.
func (t Term) roster() (class *roster.Roster, notes []string, err error) {
	if t.Plan.Roster != "" {
		class, err = roster.Parse(t.Plan.Roster)
		return class, nil, err
	}
	for i, week := range slices.Backward(t.Weeks) {
		if week.Roster == nil {
			continue
		}
		if week.Roster.System == roster.MoodleWorksheet {
			notes = []string{fmt.Sprintf("The gradebook is the Moodle worksheet of %s, and importing it would replace that week's grades. "+
				"Give the worksheet of the term's own assignment as the roster.", t.Season.Weeks[i].Name)}
		}
		return week.Roster, notes, nil
	}
	return nil, nil, nil
}

// directoryOf follows a season's students by every record that any week has had of them.
func directoryOf(season standings.Season) *roster.Directory {
	var directory roster.Directory
	for _, row := range season.Rows {
		directory.People = append(directory.People, append(slices.Clone(row.Records), row.Student))
	}
	return &directory
}

// WithDecisions returns the season with each student's last decision, and a note on any that fits nobody.
func WithDecisions(season standings.Season, decisions []record.SeasonDecision) (standings.Season, []string) {
	directory := directoryOf(season)
	latest := make([]*standings.Override, len(season.Rows)+len(decisions))
	for _, decision := range decisions {
		latest[directory.Add([]roster.Student{decision.Student})[0]] = decision.Override
	}
	var notes []string
	for person := len(season.Rows); person < len(directory.People); person++ {
		if latest[person] != nil {
			notes = append(notes, fmt.Sprintf("%s was %v, but is not in these results.", directory.People[person][0].Name, latest[person]))
		}
	}
	return season.WithOverrides(func(place int) *standings.Override { return latest[place] }), notes
}

// seasonChanges says nothing if there was no season before.
func seasonChanges(before *standings.Season, after standings.Season) []string {
	if before == nil {
		return nil
	}
	isNoStudent := func(row standings.SeasonRow) bool { return row.Records == nil }
	after.Rows = slices.DeleteFunc(slices.Clone(after.Rows), isNoStudent)
	earlier := slices.DeleteFunc(slices.Clone(before.Rows), isNoStudent)
	var students []roster.Student
	for _, row := range earlier {
		students = append(students, row.Student)
	}
	directory := directoryOf(after)
	people := directory.Add(students)
	changes := slices.Repeat([]change{{from: standings.NoGrade, to: standings.NoGrade}}, len(directory.People))
	for i, person := range people {
		changes[person].student = earlier[i].Student
		changes[person].from = earlier[i].StudentGrade().Mark()
	}
	for person, row := range after.Rows {
		changes[person].student = row.Student
		changes[person].to = row.StudentGrade().Mark()
	}
	return changesText(slices.DeleteFunc(changes, func(c change) bool { return c.from == c.to }))
}

// PlanOf returns the plan by which a season's folder was last written, with paths from the working folder.
func PlanOf(dir string, stored *record.Season) record.SeasonPlan {
	plan := *stored.Plan
	plan.Weeks = slices.Clone(plan.Weeks)
	for i, week := range plan.Weeks {
		if !filepath.IsAbs(week) {
			plan.Weeks[i] = filepath.Join(dir, week)
		}
	}
	return plan
}

// pathFrom returns the way from a folder to a path, or the whole path if there is none, as between drives.
func pathFrom(dir, path string) string {
	dir, dirErr := filepath.Abs(dir)
	whole, pathErr := filepath.Abs(path)
	if dirErr != nil || pathErr != nil {
		return path
	}
	if relative, err := filepath.Rel(dir, whole); err == nil {
		return filepath.ToSlash(relative)
	}
	return whole
}
