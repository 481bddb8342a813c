package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/journal"
	"battleship/internal/class/standings"
)

// ErrNoWeek marks a folder in which no tournament has begun.
var ErrNoWeek = errors.New("no tournament")

// Load reads the week in a results folder, which may also be named by its log. It writes nothing.
func Load(path string) (*Week, error) {
	dir, log := path, filepath.Join(path, gamelog.FileName)
	if exists(path) && !isFolder(path) {
		dir, log = filepath.Dir(path), path
	}
	file := filepath.Join(dir, FileName)
	switch {
	case IsSeason(dir) && log != path:
		return nil, fmt.Errorf("%s holds a season: name the folder of one of its weeks", dir)
	case !exists(file) || filepath.Base(log) != gamelog.FileName:
		return importWeek(dir, log)
	}
	w := &Week{Dir: dir, log: log}
	err := readEvents(file, weekStamp(), w.apply)
	if err == nil && len(w.events) == 0 {
		err = fmt.Errorf("%s is damaged, and has no events: put back a good copy", file)
	}
	return w, err
}

func readEvents[E any](file string, stamp journal.Stamp, apply func(E) error) error {
	for line, err := range journal.Read(file, stamp) {
		if err != nil {
			return err
		}
		var event E
		if err = json.Unmarshal(line.Text, &event); err == nil {
			err = apply(event)
		}
		if errors.Is(err, errNewerRules) {
			return fmt.Errorf("cannot read %s: %w", file, err)
		}
		if err != nil {
			return fmt.Errorf("line %d of %s is damaged (%w): put back a good copy", line.Number, file, err)
		}
	}
	return nil
}

// Games yields the week's games in the order in which they ended.
func (w *Week) Games() iter.Seq2[gamelog.Game, error] { return gamelog.Read(w.Lineup(), w.log) }

// Results reads the games, and returns the standings and the grades.
func (w *Week) Results() (standings.Table, error) {
	tally := standings.NewTally(w.Lineup())
	for game, err := range w.Games() {
		if err != nil {
			return standings.Table{}, err
		}
		tally.Add(game)
	}
	return tally.Table(), nil
}

// A Store is a week that can be added to, in a folder that is locked until Close.
type Store struct {
	*Week
	Folder *Folder
}

// Open locks a folder in which a tournament has begun. One that an earlier release wrote gets its record.
func Open(path string) (*Store, error) {
	dir := path
	if filepath.Base(path) == gamelog.FileName {
		dir = filepath.Dir(path)
	}
	if !isFolder(dir) {
		return nil, noWeek(dir)
	}
	folder, err := Lock(dir)
	if err != nil {
		return nil, err
	}
	s, err := folder.Store()
	if err != nil {
		folder.Close()
	}
	return s, err
}

func noWeek(path string) error {
	return fmt.Errorf("there is %w in %s: name a folder that battleship tournament wrote", ErrNoWeek, path)
}

// Store returns the week in the folder.
func (f *Folder) Store() (*Store, error) {
	w, err := Load(f.Dir)
	if err != nil || f.Has(FileName) {
		return &Store{w, f}, err
	}
	events, err := w.eventsToStore()
	if err != nil {
		return nil, err
	}
	return f.Begin(events...)
}

// Begin writes the folder's record, whole or not at all.
func (f *Folder) Begin(events ...Event) (*Store, error) {
	for i := range events {
		events[i] = dated(events[i])
	}
	w, err := NewWeek(events...)
	if err != nil {
		return nil, err
	}
	w.Dir = f.Dir
	w.log = f.Path(gamelog.FileName)
	return &Store{w, f}, journal.Create(f.Path(FileName), weekStamp(), journal.Items(events...))
}

func dated(e Event) Event {
	if e.At.IsZero() {
		e.At = time.Now().Truncate(time.Second)
	}
	return e
}

// Append adds an event to the week, and puts it safely on disk. After an error, only Close may be called.
func (s *Store) Append(e Event) error {
	e = dated(e)
	if err := s.apply(e); err != nil {
		return err
	}
	return journal.AddTo(s.Folder.Path(FileName), e)
}

// AppendGames opens the log for more games.
func (s *Store) AppendGames() (gamelog.Appender, error) {
	return gamelog.Append(s.log, s.Lineup().Schedule())
}

// Close unlocks the folder.
func (s *Store) Close() { s.Folder.Close() }

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
