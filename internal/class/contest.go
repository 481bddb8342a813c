package class

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"battleship/internal/class/dispatch"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/intake"
	"battleship/internal/class/results"
	"battleship/internal/entry/player"
)

// ErrTooFew marks a tournament with nobody to play against.
var ErrTooFew = errors.New("a tournament needs two entries or more")

// A contest is what a tournament and a match have in common.
type contest struct {
	Header gamelog.Header
	// Folder is nil for a match that is not stored.
	Folder *results.Folder
	Build  Build
	// Remarks say what was noticed among the entries, the most urgent first.
	Remarks []string

	class *intake.Class
	field *Field
	games *dispatch.Dispatcher
	end   time.Time // when the run must be over; zero for no limit
}

func (c *contest) takeIn(p plan, earlier *gamelog.Header, jobs int) (err error) {
	var out string
	if c.Folder != nil {
		out = c.Folder.Dir
	}
	if c.class, err = p.read(out, false); err != nil {
		return err
	}
	c.Remarks = slices.Concat(c.class.Warnings, c.class.Notes)
	if found := len(c.class.Entries); found < 2 {
		return fmt.Errorf("%w, and %s gave %d%s", ErrTooFew, p.header.Source.Dir, found, strings.Join(append([]string{""}, c.Remarks...), "\n"))
	}
	c.Header, c.Build = p.header, newBuild(c.class, p.header.Seed, earlier)
	c.Header.Entries, c.Build.jobs = c.Build.records, jobs
	return c.Header.Validate()
}

// Limits returns the options with which the entries must be run.
func (c *contest) Limits() player.Options {
	h := c.Header
	return player.Options{MoveTime: time.Duration(h.MoveTime), StartTime: time.Duration(h.StartTime), Unconfined: *h.Unconfined}
}

// Enter takes the built entries, which completes the Header.
func (c *contest) Enter(field *Field) (err error) {
	c.field, c.Header.Entries = field, field.records()
	if c.Header.Scouting && c.Folder != nil {
		field.memory, err = filepath.Abs(c.Folder.Path("memory"))
	}
	return err
}

// Pending returns the number of games that have yet to be played. It is there after Begin.
func (c *contest) Pending() int { return c.games.Left() }

func (c *contest) startLog() error {
	return gamelog.Write(c.Folder.Path(gamelog.FileName), c.Header, func(func(gamelog.Game, error) bool) {})
}

// keepInputs stores what was judged, and the roster, beside the log.
func (c *contest) keepInputs() error {
	if err := c.Folder.KeepRoster(c.class.Roster); err != nil {
		return err
	}
	return c.class.WriteSources(c.Folder.Dir)
}
