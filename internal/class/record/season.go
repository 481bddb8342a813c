package record

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/journal"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
)

func seasonStamp() journal.Stamp { return journal.Stamp{Format: "battleship-season", Version: 1} }

// A SeasonEvent is one line of the record in a season's folder.
type SeasonEvent struct {
	At    time.Time       `json:"at"`
	Grade *SeasonDecision `json:"grade,omitempty"`
	// Gradebook is as in a week's Event.
	Gradebook string `json:"gradebook,omitempty"`
	// Published is the season that has been written, and Plan how it was made.
	Plan      *SeasonPlan       `json:"plan,omitempty"`
	Published *standings.Season `json:"published,omitempty"`
}

// A SeasonDecision replaces the override of a student's grade for the term.
type SeasonDecision struct {
	Student  roster.Student    `json:"student"`
	Override *gamelog.Override `json:"override"`
}

// A SeasonPlan says how a season is made from its weeks.
type SeasonPlan struct {
	// Weeks holds the paths of their folders. In the record they are from the season's folder, so that all can be moved together.
	Weeks      []string `json:"weeks"`
	DropLowest int      `json:"drop_lowest,omitempty"`
	Assignment string   `json:"assignment,omitempty"`
	// Roster is the text of the one that gives the gradebook its shape, if that is not the latest week's.
	Roster string `json:"roster,omitempty"`
}

// A Season is what the events in a season's folder add up to.
type Season struct {
	Decisions []SeasonDecision
	// Plan and Published are nil until the season has been written.
	Plan      *SeasonPlan
	Published *standings.Season

	dir    string
	events []SeasonEvent
}

// IsSeason reports whether a folder holds a season's results.
func IsSeason(dir string) bool {
	if stamp, _, err := journal.Head(filepath.Join(dir, FileName)); err == nil {
		return stamp.Format == seasonStamp().Format
	}
	return exists(filepath.Join(dir, SeasonFile)) && !exists(filepath.Join(dir, gamelog.FileName))
}

// LoadSeason reads the record of a season's folder, which may be new. It writes nothing.
func LoadSeason(dir string) (*Season, error) {
	s := &Season{dir: dir}
	if file := filepath.Join(dir, FileName); exists(file) {
		return s, readEvents(file, seasonStamp(), s.apply)
	}
	return s, s.importEarlier()
}

// LockSeason locks a folder for a season's results, which may replace only those of an earlier season.
func LockSeason(dir string) (*Folder, *Season, error) {
	if !IsSeason(dir) {
		if err := RefuseTaken(dir); err != nil {
			return nil, nil, err
		}
	}
	folder, err := Lock(dir)
	if err != nil {
		return nil, nil, err
	}
	s, err := LoadSeason(dir)
	if err == nil && !folder.Has(FileName) {
		err = journal.Create(folder.Path(FileName), seasonStamp(), journal.Items(s.events...))
	}
	if err != nil {
		folder.Close()
		return nil, nil, err
	}
	return folder, s, nil
}

func (s *Season) apply(e SeasonEvent) error {
	if e.Grade != nil {
		if !isValid(e.Grade.Override) {
			return errBadOverride
		}
		s.Decisions = append(s.Decisions, *e.Grade)
	}
	if e.Published != nil {
		if e.Plan == nil || slices.ContainsFunc(e.Published.Rows, func(row standings.SeasonRow) bool { return len(row.Weeks) != len(e.Published.Weeks) }) {
			return errors.New("its weeks do not agree")
		}
		s.Plan = e.Plan
		s.Published = e.Published
	}
	s.events = append(s.events, e)
	return nil
}

// Append adds an event to a season that LockSeason returned.
func (s *Season) Append(e SeasonEvent) error {
	e.At = time.Now().Truncate(time.Second)
	if err := s.apply(e); err != nil {
		return err
	}
	if err := journal.AddTo(filepath.Join(s.dir, FileName), e); err != nil {
		return fmt.Errorf("cannot add to the season's record: %w", err)
	}
	return nil
}

// IsPublished reports whether the results have been written since the last event.
func (s *Season) IsPublished() bool {
	return len(s.events) > 0 && s.events[len(s.events)-1].Published != nil
}

// WroteGradebook reports whether a gradebook with some content was written here.
func (s *Season) WroteGradebook(content []byte) bool {
	hash := Hash(content)
	return slices.ContainsFunc(s.events, func(e SeasonEvent) bool { return e.Gradebook == hash })
}
