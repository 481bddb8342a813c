package results

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/textfile"
)

const (
	overridesFormat   = "battleship-overrides"
	overridesVersion  = 1
	maxOverridesBytes = 16 << 20
)

// overrides is the file of every change that the instructor made to a grade.
// Changes are only ever added, and a student's last one holds.
type overrides struct {
	Format  string   `json:"format"`
	Version int      `json:"version"`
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

func readOverrides(dir string) (stored overrides, err error) {
	path := filepath.Join(dir, overridesFile)
	text, err := textfile.Read(path, maxOverridesBytes)
	if errors.Is(err, fs.ErrNotExist) {
		return stored, nil
	}
	if err != nil {
		return stored, err
	}
	// The decoder fills the fields that it can, so the version is known even if others have changed.
	err = json.Unmarshal([]byte(text), &stored)
	bad := slices.IndexFunc(stored.Changes, func(c change) bool { return !c.valid() })
	switch {
	case stored.Version > overridesVersion:
		return stored, fmt.Errorf("%s is of version %d, and this battleship reads only up to %d: use a newer one", path, stored.Version, overridesVersion)
	case err != nil:
	case stored.Format != overridesFormat:
		err = errors.New("it is not a file of overrides")
	case bad >= 0:
		err = fmt.Errorf("change %d must have just one of set (0 or more), excused and undo", bad+1)
	default:
		return stored, nil
	}
	return stored, fmt.Errorf("%s is damaged (%w): fix it, or move it away and change those grades again", path, err)
}

func (f *Folder) writeOverrides(all overrides) error {
	all.Format, all.Version = overridesFormat, overridesVersion
	text, err := json.MarshalIndent(all, "", "  ")
	if err != nil {
		return err
	}
	return f.write(overridesFile, append(text, '\n'))
}

// applyOverrides returns the table with a folder's overrides, and a note on each that fits nobody in it.
func applyOverrides(dir string, table standings.Table) (standings.Table, []string, error) {
	stored, err := readOverrides(dir)
	if err != nil {
		return table, nil, err
	}
	// A resumed tournament may have a corrected roster, so students are followed by identity.
	var directory roster.Directory
	for _, row := range table.Rows {
		for _, student := range row.Students {
			directory.People = append(directory.People, []roster.Student{student.Student})
		}
	}
	known := len(directory.People)
	latest := map[roster.Student]*standings.Override{}
	for _, c := range stored.Changes {
		person := directory.Add([]roster.Student{c.Student})[0]
		if student := directory.People[person][0]; c.Undo {
			delete(latest, student)
		} else {
			latest[student] = &c.Override
		}
	}
	var notes []string
	for _, records := range directory.People[known:] {
		if override := latest[records[0]]; override != nil {
			notes = append(notes, fmt.Sprintf("%s was %v, but is not in these results.", records[0].Name, override))
		}
	}
	return table.WithOverrides(func(student roster.Student) *standings.Override { return latest[student] }), notes, nil
}

// Override stores the instructor's decision on one student's grade. A decision that
// neither sets nor excuses undoes the last one. The table is that of the folder's
// games, and who is a name or an identifier.
func (f *Folder) Override(games standings.Table, who string, decision standings.Override) error {
	table, _, err := applyOverrides(f.Dir, games)
	if err != nil {
		return err
	}
	student, err := table.Statement(who)
	if err != nil {
		return err
	}
	undo := decision.Set == nil && !decision.Excused
	if undo && student.Override == nil {
		return fmt.Errorf("%q has the grade that the games earned, so there is nothing to undo", student.Name)
	}
	stored, err := readOverrides(f.Dir)
	if err != nil {
		return err
	}
	stored.Changes = append(stored.Changes, change{time.Now().Truncate(time.Second), student.Student, decision, undo})
	return f.writeOverrides(stored)
}
