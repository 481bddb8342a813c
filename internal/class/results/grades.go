package results

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pelletier/go-toml/v2"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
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

// WriteGrades applies the folder's overrides to the table of its games, and writes
// standings.csv and gradebook.csv. It returns that table, and notes for the instructor.
func (f *Folder) WriteGrades(games standings.Table) (standings.Table, []string, error) {
	return f.writeGrades(games, ".")
}

func (f *Folder) writeGrades(games standings.Table, subfolder string) (standings.Table, []string, error) {
	table, notes, err := applyOverrides(f.Dir, games)
	if err != nil {
		return table, nil, err
	}
	class, err := readRoster(f.Dir)
	if err != nil {
		return table, nil, err
	}
	book, bookNotes := gradebook.OfWeek(table).CSV(class)
	err = errors.Join(f.write(filepath.Join(subfolder, StandingsFile), table.CSV()), f.write(filepath.Join(subfolder, GradebookFile), book))
	return table, append(notes, bookNotes...), err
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

// ReadTable returns the standings that a results folder holds, with its overrides.
func ReadTable(path string) (standings.Table, error) {
	games, err := readGames(path)
	if err != nil {
		return games, err
	}
	table, _, err := applyOverrides(folderOf(path), games)
	return table, err
}

// KeepGrades must be called before the log is given other weights. It keeps the log's
// weights and grades in a new subfolder, which it returns. If the weights are the same, it returns "".
func (f *Folder) KeepGrades(next grade.Weights) (string, error) {
	log, err := gamelog.Open(f.Dir)
	if err != nil {
		return "", err
	}
	log.Close()
	if log.Header.Grading == next {
		return "", nil
	}
	table, err := readGames(f.Dir)
	if err != nil {
		return "", err
	}
	weights, err := toml.Marshal(struct {
		Version int           `toml:"version"`
		Title   string        `toml:"title,omitempty"`
		Grading grade.Weights `toml:"grading"`
	}{1, table.Title, table.Grading})
	if err != nil {
		return "", err
	}
	name := "earlier-1"
	for n := 2; f.Has(name); n++ {
		name = fmt.Sprintf("earlier-%d", n)
	}
	if err := os.Mkdir(f.Path(name), 0o777); err != nil {
		return "", err
	}
	_, _, err = f.writeGrades(table, name)
	return f.Path(name), errors.Join(err, f.write(filepath.Join(name, "tournament.toml"), weights))
}
