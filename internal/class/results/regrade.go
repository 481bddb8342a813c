package results

import (
	"cmp"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"reflect"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
)

// A Regrade computes results again from stored logs, merging shards.
type Regrade struct {
	// Logs names results folders or their logs.
	Logs []string
	// Out and Stem name a new folder, as for Create. One results folder is
	// regraded in place, unless Out is another.
	Out, Stem string
	// Those of these that are set replace what is stored.
	Title, Assignment string
	Grading           *grade.Weights
	UnlimitedGrades   *bool
	Roster            *roster.Roster
}

// An Observer is given the header of a log, and returns the function that is then given each game.
type Observer func(gamelog.Header) func(gamelog.Game)

// Open returns the folder, holding the log to compute results from, and notes on any shards that
// are missing. It shows that log to the observer on the way, so that a large one is read only once.
func (r Regrade) Open(observe Observer) (*Folder, []string, error) {
	shards, err := checkShards(r.Logs)
	if err != nil {
		return nil, nil, err
	}
	inPlace := len(r.Logs) == 1 && isFolder(r.Logs[0]) && (r.Out == "" || sameFile(r.Out, r.Logs[0]))
	if inPlace {
		folder, err := Open(r.Logs[0])
		if err != nil {
			return nil, nil, err
		}
		return folder, nil, closeOnError(folder, r.regradeInPlace(folder, observe))
	}
	// Logs that do not belong together are refused before any folder is made.
	stored, games, err := gamelog.Merge(shards.logs...)
	if err != nil {
		return nil, nil, err
	}
	header := r.apply(stored)
	if len(shards.empty) > 0 {
		header.Shard = gamelog.Shard{}
	}
	folder, err := Create(r.Out, r.Stem)
	if err != nil {
		return nil, nil, err
	}
	err = gamelog.Write(folder.Path(gamelog.FileName), header, watched(games, observe(header), shards.add))
	if err == nil {
		err = folder.copyFrom(shards.logs)
	}
	if err == nil {
		err = folder.KeepRoster(r.Roster)
	}
	return folder, shards.notes(header, folder.Dir), closeOnError(folder, err)
}

func closeOnError(folder *Folder, err error) error {
	if err != nil {
		folder.Close()
	}
	return err
}

// apply returns a header with the settings that replace its own.
func (r Regrade) apply(header gamelog.Header) gamelog.Header {
	header.Title = cmp.Or(r.Title, header.Title)
	header.Assignment = cmp.Or(r.Assignment, header.Assignment)
	if r.Grading != nil {
		header.Grading = header.Rules.Weights(*r.Grading)
	}
	if r.UnlimitedGrades != nil {
		header.UnlimitedGrades = *r.UnlimitedGrades
	}
	return header
}

func (r Regrade) regradeInPlace(folder *Folder, observe Observer) error {
	stored, games, err := gamelog.Merge(folder.Dir)
	if err != nil {
		return err
	}
	header := r.apply(stored)
	if header.Grading != stored.Grading && !folder.Has(GradebookFile) {
		// A run that was killed wrote no grades. They are written now, so that its weights are kept with them.
		if err := folder.writeStoredGrades(); err != nil {
			return err
		}
	}
	games = watched(games, observe(header))
	if reflect.DeepEqual(header, stored) {
		err = readThrough(games)
	} else {
		err = gamelog.Write(folder.Path(gamelog.FileName), header, games)
	}
	if err != nil {
		return err
	}
	return folder.KeepRoster(r.Roster)
}

func (f *Folder) writeStoredGrades() error {
	table, err := readGames(f.Dir)
	if err != nil {
		return err
	}
	_, err = f.WriteGrades(table)
	return err
}

// watched yields the same games, and shows each to the watchers.
func watched(games iter.Seq2[gamelog.Game, error], watchers ...func(gamelog.Game)) iter.Seq2[gamelog.Game, error] {
	return gamelog.Only(games, func(game *gamelog.Game) bool {
		for _, watch := range watchers {
			watch(*game)
		}
		return true
	})
}

func readThrough(games iter.Seq2[gamelog.Game, error]) error {
	for _, err := range games {
		if err != nil {
			return err
		}
	}
	return nil
}

// copyFrom takes over the roster, the overrides and the students' work that are kept beside some logs.
func (f *Folder) copyFrom(logs []string) error {
	var changes []change
	for _, log := range logs {
		dir := folderOf(log)
		if err := f.copyFile(filepath.Join(dir, rosterFile), rosterFile); err != nil {
			return err
		}
		if err := f.copyWork(dir); err != nil {
			return err
		}
		more, err := readChanges(dir)
		if err != nil {
			return err
		}
		changes = append(changes, more...)
	}
	if changes != nil {
		if err := f.writeChanges(changes); err != nil {
			return err
		}
	}
	if len(logs) > 1 {
		return nil
	}
	return f.copyProgress(folderOf(logs[0]))
}

// copyWork takes over a folder's copies of what students handed in, and its acceptances. Every shard has the same.
func (f *Folder) copyWork(dir string) error {
	for _, name := range []string{SourcesFolder, HeldFolder, AcceptedFolder} {
		if work := filepath.Join(dir, name); isFolder(work) && !f.Has(name) {
			if err := os.CopyFS(f.Path(name), os.DirFS(work)); err != nil {
				return fmt.Errorf("cannot copy the students' work in %s: %w", work, err)
			}
		}
	}
	return f.copyFile(filepath.Join(dir, AcceptedFile), AcceptedFile)
}

// copyProgress takes over a folder's extra games, and its last grades for the new ones to be compared with.
func (f *Folder) copyProgress(dir string) error {
	if err := f.copyFile(filepath.Join(dir, gamelog.ExtraFileName), gamelog.ExtraFileName); err != nil {
		return err
	}
	record, err := lastWritten(dir)
	if record == nil || err != nil {
		return err
	}
	return f.writeRecord(*record)
}

// folderOf returns the results folder of a path that names one, or its log.
func folderOf(path string) string {
	if isFolder(path) {
		return path
	}
	return filepath.Dir(path)
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
