package results

import (
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"battleship/internal/class/grade"
	"battleship/internal/class/gradebook"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
)

func overridesFormat() jsonFormat {
	return jsonFormat{stamp{"battleship-overrides", 1}, 16 << 20, "fix it, or move it away and change those grades again"}
}

// overrides is the file of every change that the instructor made to a grade.
// Changes are only ever added, and a student's last one holds.
type overrides struct {
	stamp
	Changes []change `json:"changes"`
}

type change struct {
	At      time.Time      `json:"at"`
	Student roster.Student `json:"student"`
	standings.Override
	// Undo gives the student the grade that the games earned again.
	Undo bool `json:"undo,omitempty"`
}

func (c change) valid() bool {
	if c.Set != nil {
		return grade.ValidPoints(*c.Set) && !c.Excused && !c.Undo
	}
	return c.Excused != c.Undo
}

func (o overrides) validate() error {
	if bad := slices.IndexFunc(o.Changes, func(c change) bool { return !c.valid() }); bad >= 0 {
		return fmt.Errorf("change %d must have just one of set (0 or more), excused and undo", bad+1)
	}
	return nil
}

func readChanges(dir string) ([]change, error) {
	stored, err := readJSON[overrides](overridesFormat(), filepath.Join(dir, overridesFile))
	if stored == nil {
		return nil, err
	}
	return stored.Changes, nil
}

func (f *Folder) writeChanges(changes []change) error {
	return writeJSON(f, overridesFile, overrides{overridesFormat().stamp, changes})
}

// readOverrides returns the override that holds in a folder for each of some people, or nil, and
// a note on each that fits nobody. A roster may have been corrected, so people are followed by identity.
func readOverrides(dir string, people [][]roster.Student) ([]*standings.Override, []string, error) {
	changes, err := readChanges(dir)
	if err != nil {
		return nil, nil, err
	}
	var directory roster.Directory
	for _, records := range people {
		directory.People = append(directory.People, slices.Clone(records))
	}
	latest := make([]*standings.Override, len(people)+len(changes))
	for _, c := range changes {
		person := directory.Add([]roster.Student{c.Student})[0]
		latest[person] = &c.Override
		if c.Undo {
			latest[person] = nil
		}
	}
	var notes []string
	for person := len(people); person < len(directory.People); person++ {
		if latest[person] != nil {
			notes = append(notes, fmt.Sprintf("%s was %v, but is not in these results.", directory.People[person][0].Name, latest[person]))
		}
	}
	return latest[:len(people)], notes, nil
}

// applyOverrides returns the table with a folder's overrides, and with the students excused whom
// the roster excuses, unless they have an override. The roster may be nil.
func applyOverrides(dir string, table standings.Table, class *roster.Roster) (standings.Table, []string, error) {
	var people [][]roster.Student
	for _, row := range table.Rows {
		for _, student := range row.Students {
			people = append(people, []roster.Student{student.Student})
		}
	}
	stored, notes, err := readOverrides(dir, people)
	if err != nil {
		return table, nil, err
	}
	holding := map[roster.Student]*standings.Override{}
	for student, why := range gradebook.Excused(table, class) {
		holding[student] = &standings.Override{Excused: true, Why: why}
	}
	for person, override := range stored {
		if override != nil {
			holding[people[person][0]] = override
		}
	}
	return table.WithOverrides(func(student roster.Student) *standings.Override { return holding[student] }), notes, nil
}

// applySeasonOverrides returns the season with the overrides of its own folder.
func applySeasonOverrides(dir string, season standings.Season) (standings.Season, []string, error) {
	people := make([][]roster.Student, len(season.Rows))
	for i, row := range season.Rows {
		people[i] = append(slices.Clone(row.Records), row.Student)
	}
	stored, notes, err := readOverrides(dir, people)
	if err != nil {
		return season, nil, err
	}
	return season.WithOverrides(func(place int) *standings.Override { return stored[place] }), notes, nil
}

// Override stores the instructor's decision on one student's grade. A decision that
// neither sets nor excuses undoes the last one. The table is that of the folder's
// games, and who is a name or an identifier.
func (f *Folder) Override(games standings.Table, who string, decision standings.Override) error {
	table, _, err := applyOverrides(f.Dir, games, nil)
	if err != nil {
		return err
	}
	statement, err := table.Statement(who)
	if err != nil {
		return err
	}
	return f.addChange(statement.StudentGrade, decision)
}

// OverrideTerm does for a season's folder what Override does for a week's. The season is that of its weeks.
func (f *Folder) OverrideTerm(weeks standings.Season, who string, decision standings.Override) error {
	season, _, err := applySeasonOverrides(f.Dir, weeks)
	if err != nil {
		return err
	}
	row, err := season.Find(who)
	if err != nil {
		return err
	}
	return f.addChange(standings.StudentGrade{Student: row.Student, Override: row.Override}, decision)
}

func (f *Folder) addChange(student standings.StudentGrade, decision standings.Override) error {
	undo := decision.Set == nil && !decision.Excused
	if undo && student.Override == nil {
		return fmt.Errorf("the grade of %q has not been set or excused in %s, so there is nothing to undo", student.Name, f.Dir)
	}
	changes, err := readChanges(f.Dir)
	if err != nil {
		return err
	}
	return f.writeChanges(append(changes, change{time.Now().Truncate(time.Second), student.Student, decision, undo}))
}
