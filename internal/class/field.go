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
	"battleship/internal/class/record"
	"battleship/internal/entry"
	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/referee"
)

// A field is a week's programs as one run has them, each built when it is first needed.
type field struct {
	week     *record.Week
	observer Observer
	// entryOf returns the files or the command of a program.
	entryOf func(program int) (entry.Entry, error)
	limits  player.Options
	jobs    int

	entrants   []entrant // by program
	runner     *entry.Runner
	dispatcher *dispatch.Dispatcher
}

// An entrant that has been tried has a program, a fault that keeps it from playing, or trouble that is not its own.
type entrant struct {
	tried   bool
	program *player.Program
	fault   *gamelog.Fault
	trouble error
	notes   []string
	conduct conduct
}

// newField returns a field that must be closed.
func newField(week *record.Week, o Options, observer Observer) *field {
	programs := len(week.Programs) + 1 // a sparring partner may join
	limits := player.Options{MoveTime: time.Duration(week.Terms.MoveTime), StartTime: time.Duration(week.Terms.StartTime), Unconfined: o.Unconfined}
	return &field{
		week: week, observer: observer, entryOf: week.Entry, limits: limits, jobs: o.Jobs,
		entrants: make([]entrant, programs), dispatcher: dispatch.New(programs, o.Jobs, limits),
	}
}

// close ends every process, and removes all that was built.
func (f *field) close() {
	if f.runner != nil {
		f.runner.Close()
	}
}

// build builds programs, several at a time, and gives each its practice turn. A program that
// cannot play is no error. It returns what there is to record of those that have no verdict yet.
func (f *field) build(ctx context.Context, programs []int) ([]record.Build, error) {
	programs = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(programs))), func(p int) bool { return f.entrants[p].tried })
	if len(programs) == 0 {
		return nil, nil
	}
	if err := f.openRunner(); err != nil {
		return nil, err
	}
	err := f.prepareAll(ctx, programs)
	if err = cmp.Or(ctx.Err(), err); err != nil {
		return nil, err
	}
	var builds []record.Build
	for _, program := range programs {
		e, p := &f.entrants[program], f.week.Programs[program]
		if e.program != nil && e.program.Warning() != "" {
			f.observer.Remark(fmt.Sprintf("%q says: %s", p.Name, e.program.Warning()))
		}
		build := record.Build{Program: program, Fault: e.fault, Notes: e.notes}
		if e.trouble != nil {
			build.Unjudged = e.trouble.Error()
		}
		if !p.IsJudged() {
			builds = append(builds, build)
		}
	}
	return builds, nil
}

func (f *field) openRunner() (err error) {
	if f.runner != nil {
		return nil
	}
	if f.runner, err = entry.NewRunner(f.limits); err != nil {
		return err
	}
	if warning := f.runner.Warning(); warning != "" {
		f.observer.Remark("battleship: " + warning)
	}
	return nil
}

func (f *field) prepareAll(ctx context.Context, programs []int) error {
	var mu sync.Mutex
	began := time.Now()
	progress := Progress{Phase: Building, Total: len(programs)}
	f.observer.Progress(progress)
	group, building := errgroup.WithContext(ctx)
	// A practice turn is mostly waiting, so more entries are built at once than there are jobs.
	group.SetLimit(min(cmp.Or(f.jobs, runtime.GOMAXPROCS(0))+1, sandbox.MaxPrograms()))
	for _, program := range programs {
		group.Go(func() error {
			err := f.prepare(building, program)
			mu.Lock()
			defer mu.Unlock()
			progress.Done++
			progress.Left = time.Since(began) / time.Duration(progress.Done) * time.Duration(progress.Total-progress.Done)
			f.observer.Progress(progress)
			return err
		})
	}
	return group.Wait()
}

// errUnconfined keeps a command that cannot be asked for it from running a week's programs in another way than they played.
var errUnconfined = errors.New("the tournament was played with --unconfined")

func (f *field) prepare(ctx context.Context, program int) error {
	e, p := &f.entrants[program], f.week.Programs[program]
	e.tried = true
	e.fault = p.Fault
	if e.fault != nil {
		return nil
	}
	if f.week.Terms.Unconfined && !f.limits.Unconfined {
		e.trouble = errUnconfined
		return nil
	}
	if warning := f.runner.Warning(); warning != "" && isFromDownload(f.week, program) {
		e.trouble = cannotConfine(warning)
		return nil
	}
	submitted, missing := f.entryOf(program)
	if missing != nil {
		e.trouble = missing
		return nil //nolint:nilerr // the others can still play
	}
	built, err := f.runner.Prepare(ctx, submitted)
	foul, isFoul := errors.AsType[*referee.Foul](err)
	_, isMachines := errors.AsType[*entry.MachineError](err)
	switch {
	case err == nil:
		e.program = built
		e.notes = built.Notes()
	case isFoul && p.IsJudged():
		e.trouble = fmt.Errorf("it was built before, but here %s", gamelog.NewFault(foul, 0, "").Reason)
	case isFoul:
		e.fault = gamelog.NewFault(foul, 0, "")
		recipe, _ := submitted.Recipe() // the fault says why there is none
		e.notes = recipe.Notes
	case isMachines:
		e.trouble = err
	default:
		return fmt.Errorf("preparing %q: %w", p.Name, err)
	}
	return nil
}

func (f *field) isInTrouble(program int) bool { return f.entrants[program].trouble != nil }

// trouble returns an error for each thing that keeps this run from playing some program.
func (f *field) trouble() error {
	var all []error
	named := map[string]bool{}
	for program := range f.week.Programs {
		if cause := f.entrants[program].trouble; cause != nil && !named[cause.Error()] {
			named[cause.Error()] = true
			all = append(all, fmt.Errorf("%q cannot be judged on this machine: %w", f.week.Programs[program].Name, cause))
		}
	}
	return errors.Join(all...)
}
