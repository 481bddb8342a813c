package results

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/gradebook"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
)

// KeepRoster stores a copy of the roster, from which the gradebook can be written again. A nil roster is ignored.
func (f *Folder) KeepRoster(class *roster.Roster) error {
	if class == nil {
		return nil
	}
	return f.write(rosterFile, []byte(class.Text))
}

// readRoster returns the roster that a folder keeps, or nil.
func readRoster(dir string) (*roster.Roster, error) {
	class, err := roster.Read(filepath.Join(dir, rosterFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return class, err
}

// A Week is the grades that a folder has written.
type Week struct {
	// Table has the overrides applied.
	Table standings.Table
	// Roster is the folder's copy, or nil.
	Roster *roster.Roster
	// Notes are for the instructor. They end by saying whose grades changed.
	Notes []string
}

// WriteGrades applies the folder's overrides to the table of its games, and writes standings.csv and gradebook.csv.
func (f *Folder) WriteGrades(games standings.Table) (Week, error) {
	week, err := readWeek(f.Dir, games)
	if err != nil {
		return Week{}, err
	}
	book, bookNotes := gradebook.OfWeek(week.Table).CSV(week.Roster)
	changes, err := f.replaceGrades(weekRecord(week.Table), map[string][]byte{StandingsFile: week.Table.CSV(), GradebookFile: book})
	week.Notes = slices.Concat(week.Notes, bookNotes, changes)
	return week, err
}

// readWeek applies what a folder stores to the table of its games.
func readWeek(dir string, games standings.Table) (Week, error) {
	class, err := readRoster(dir)
	if err != nil {
		return Week{}, err
	}
	table, notes, err := applyOverrides(dir, games, class)
	return Week{table, class, notes}, err
}

// readGames returns the table of a log's games, without overrides.
func readGames(path string) (standings.Table, error) {
	header, games, err := gamelog.Merge(path)
	if err != nil {
		return standings.Table{}, err
	}
	tally := standings.NewTally(header)
	for game, err := range games {
		if err != nil {
			return standings.Table{}, err
		}
		tally.Add(game)
	}
	return tally.Table(), nil
}

// ReadWeek returns the grades that a results folder holds, with its overrides.
func ReadWeek(path string) (Week, error) {
	games, err := readGames(path)
	if err != nil {
		return Week{}, err
	}
	return readWeek(folderOf(path), games)
}
