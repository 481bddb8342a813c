package class

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"battleship/internal/class/dispatch"
	"battleship/internal/class/gamelog"
	"battleship/internal/entry"
	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/referee"
)

// A field is the entries that play, built and ready, in the order of the schedule.
type field struct {
	entrants   []*entrant
	runner     *entry.Runner
	dispatcher *dispatch.Dispatcher
}

// An entrant has a program, a foul that keeps it from playing, or a reason why this run cannot judge it.
type entrant struct {
	record   gamelog.Entry
	program  *player.Program
	foul     *referee.Foul
	unjudged error
	conduct  conduct
}

// errOutOfTime is among the causes of an entry that was not ready for its games within a time limit.
var errOutOfTime = errors.New("the time allowed ran out")

// build builds the entries, several at a time, and gives each its practice turn.
// An entry that cannot play is no error. The field must be closed.
func build(ctx context.Context, t tournament, budget budget, observer Observer) (*field, error) {
	runner, err := entry.NewRunner(t.limits())
	if err != nil {
		return nil, err
	}
	if warning := runner.Warning(); warning != "" {
		observer.Remark("battleship: " + warning)
	}
	f := &field{runner: runner, dispatcher: dispatch.New(len(t.header.Playing()), t.options.Jobs, t.limits())}
	inTime := ctx
	if !budget.buildUntil.IsZero() {
		var cancel context.CancelFunc
		inTime, cancel = context.WithDeadlineCause(ctx, budget.buildUntil, fmt.Errorf("%w before it was built and tried", errOutOfTime))
		defer cancel()
	}
	err = f.prepareAll(inTime, t, observer)
	if err == nil {
		err = f.tryLoneProgram(inTime)
	}
	if err = cmp.Or(ctx.Err(), err); err != nil {
		f.close()
		return nil, err
	}
	for _, e := range f.entrants {
		if e.program != nil && e.program.Warning() != "" {
			observer.Remark(fmt.Sprintf("%q says: %s", e.record.Name, e.program.Warning()))
		}
	}
	return f, nil
}

// close ends every process, and removes all that was built.
func (f *field) close() { f.runner.Close() }

func (f *field) prepareAll(ctx context.Context, t tournament, observer Observer) error {
	var mu sync.Mutex
	began := time.Now()
	progress := Progress{Phase: Building, Total: len(t.header.Playing())}
	observer.Progress(progress)
	group, building := errgroup.WithContext(ctx)
	// A practice turn is mostly waiting, so more entries are built at once than there are jobs.
	group.SetLimit(min(cmp.Or(t.options.Jobs, runtime.GOMAXPROCS(0))+1, sandbox.MaxPrograms()))
	for i, record := range t.header.Playing() {
		e := &entrant{record: record, foul: t.entries[i].Foul}
		f.entrants = append(f.entrants, e)
		group.Go(func() error {
			err := e.prepare(building, f.runner, t.entries[i])
			mu.Lock()
			defer mu.Unlock()
			progress.Done++
			progress.Left = time.Since(began) / time.Duration(progress.Done) * time.Duration(progress.Total-progress.Done)
			observer.Progress(progress)
			return err
		})
	}
	return group.Wait()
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
		e.record.Notes = withNotes(e.record.Notes, e.program.Notes())
	case errors.As(err, &e.foul):
		if recipe, err := submitted.Recipe(); err == nil {
			e.record.Notes = withNotes(e.record.Notes, recipe.Notes)
		}
	case machine || errors.Is(err, errOutOfTime):
		e.unjudged = err
	default:
		return fmt.Errorf("preparing %q: %w", e.record.Name, err)
	}
	return nil
}

func withNotes(notes, more []string) []string {
	notes = slices.Clone(notes)
	for _, note := range more {
		if !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	return notes
}

// header returns the tournament's header with what has been found out about each entry.
func (f *field) header(t tournament) gamelog.Header {
	h := t.header
	h.Entries = slices.Clone(h.Entries)
	for place, e := range f.entrants {
		record := e.record
		before, found := t.earlier.recordOf(place)
		switch {
		case e.unjudged == nil && len(f.entrants) == 1:
			record.Fault = e.forfeit()
		case e.unjudged == nil:
		case found && before.Unjudged == "":
			// The entry cannot play more games in this run, but it keeps what it has earned.
			record.Notes = withNotes(record.Notes, before.Notes)
			record.Fault = before.Fault
		default:
			record.Unjudged = e.unjudged.Error()
		}
		h.Entries[place] = record
	}
	return h
}

// trouble returns an error for each thing that keeps this machine from judging some entry.
func (f *field) trouble() error {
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
