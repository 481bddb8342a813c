// Package class plays entries against each other as real processes: a match
// between two, or a tournament of many that can be stopped and resumed.
package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"time"

	"golang.org/x/sync/errgroup"

	"battleship/internal/class/gamelog"
	"battleship/internal/entry"
	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/referee"
)

// A Field is entries made ready to play. It is safe for concurrent use.
type Field struct {
	entrants []*entrant
	// memory is the folder under which each entry keeps a folder of its own
	// between games. If it is set, entries are also told their opponent's name.
	memory string
}

// An entrant has a program, a foul that keeps it from playing, or a reason why it is not judged.
type entrant struct {
	record   gamelog.Entry
	program  *player.Program
	foul     *referee.Foul
	unjudged error
	conduct  conduct
}

// errNotBuiltInTime is why an entry is not judged when building has had its share of a time budget.
var errNotBuiltInTime = errors.New("the time allowed ran out before it was built and tried")

// A Build is entries that wait to be built.
type Build struct {
	entries []entry.Entry
	records []gamelog.Entry
	jobs    int
	until   time.Time // zero for no limit
}

// Len returns the number of entries.
func (b Build) Len() int { return len(b.entries) }

// Run builds the entries, several at a time, and calls built after each. An
// entry that cannot play is no error.
func (b Build) Run(ctx context.Context, runner *entry.Runner, built func()) (*Field, error) {
	inTime := ctx
	if !b.until.IsZero() {
		var cancel context.CancelFunc
		inTime, cancel = context.WithDeadlineCause(ctx, b.until, errNotBuiltInTime)
		defer cancel()
	}
	field := &Field{}
	group, building := errgroup.WithContext(inTime)
	// A practice turn is mostly waiting, so more entries are built at once than there are jobs.
	group.SetLimit(min(cmp.Or(b.jobs, runtime.GOMAXPROCS(0))+1, sandbox.MaxPrograms()))
	for i, submitted := range b.entries {
		e := &entrant{record: b.records[i], foul: submitted.Foul}
		field.entrants = append(field.entrants, e)
		group.Go(func() error {
			defer built()
			return e.prepare(building, runner, submitted)
		})
	}
	if err := group.Wait(); err != nil {
		return nil, err
	}
	if err := field.tryLoneProgram(inTime); err != nil && inTime.Err() == nil {
		return nil, err
	}
	return field, ctx.Err()
}

func (e *entrant) prepare(ctx context.Context, runner *entry.Runner, submitted entry.Entry) error {
	if e.foul != nil {
		return nil //nolint:nilerr // a foul is a verdict
	}
	err := ctx.Err()
	if err == nil {
		e.program, err = runner.Prepare(ctx, submitted)
	}
	if err != nil && ctx.Err() != nil {
		err = context.Cause(ctx) // whatever else went wrong may have come from that
	}
	_, machine := errors.AsType[*entry.MachineError](err)
	switch {
	case err == nil:
		e.addNotes(e.program.Notes())
	case errors.As(err, &e.foul):
		if recipe, err := submitted.Recipe(); err == nil {
			e.addNotes(recipe.Notes)
		}
	case machine || errors.Is(err, errNotBuiltInTime):
		e.unjudged, e.record.Unjudged = err, err.Error()
	default:
		return fmt.Errorf("preparing %q: %w", e.record.Name, err)
	}
	return nil
}

func (e *entrant) addNotes(notes []string) {
	for _, note := range notes {
		if !slices.Contains(e.record.Notes, note) {
			e.record.Notes = append(e.record.Notes, note)
		}
	}
}

func (f *Field) records() (records []gamelog.Entry) {
	for _, e := range f.entrants {
		records = append(records, e.record)
	}
	return records
}

// Trouble returns an error for each thing that keeps this machine from judging some entry.
func (f *Field) Trouble() error {
	var all []error
	named := map[entry.MachineError]bool{}
	for _, e := range f.entrants {
		if cause, ok := errors.AsType[*entry.MachineError](e.unjudged); ok && !named[*cause] {
			named[*cause] = true
			all = append(all, fmt.Errorf("%q cannot be judged on this machine: %w", e.record.Name, cause))
		}
	}
	return errors.Join(all...)
}

// Warnings returns what copies of our own entry said when they could not use something that they were given.
func (f *Field) Warnings() (warnings []string) {
	for _, e := range f.entrants {
		if e.program != nil && e.program.Warning() != "" {
			warnings = append(warnings, fmt.Sprintf("%q says: %s", e.record.Name, e.program.Warning()))
		}
	}
	return warnings
}

func (f *Field) canJudge(players [2]int) bool {
	return f.entrants[players[0]].unjudged == nil && f.entrants[players[1]].unjudged == nil
}
