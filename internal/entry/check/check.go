// Package check plays an entry through all that a tournament will ask of it,
// and tells its author what to fix.
package check

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/sync/errgroup"

	"battleship/internal/entry"
	"battleship/internal/entry/player"
	"battleship/protocol"
	"battleship/referee"
)

// Options say how thorough a check is.
type Options struct {
	Seed uint64
	// Games is how many games of random shots each build plays. The test for
	// ships that move plays up to ten times as many.
	Games int
	// Within, if set, is the time after which no turn begins. However long the
	// build takes, the games get half of it.
	Within time.Duration
	// Input, if set, is what the entry read in one game, which is then the only one played. Seed is the entry's own in that game.
	Input []protocol.Code
	// Progress, if set, is kept up to date.
	Progress *Progress
}

// Progress counts what a check has played. It can be read while the check runs.
type Progress struct{ Games, Turns atomic.Int64 }

// A checker is what the steps of one check share.
type checker struct {
	Options
	runner  *entry.Runner
	entry   entry.Entry
	program *player.Program
	started time.Time     // when the build ended
	allowed time.Duration // from then on; zero for no limit
}

// Run checks an entry. What is wrong with the entry is in the report; an error
// means that it could not be checked.
func Run(ctx context.Context, runner *entry.Runner, e entry.Entry, options Options) (Report, error) {
	if options.Progress == nil {
		options.Progress = &Progress{}
	}
	c := &checker{Options: options, runner: runner, entry: e}
	report := Report{Version: reportVersion, Entry: e.Name, Passed: true, Notes: []string{}, Warnings: []string{}}
	build := &step{name: "builds"}
	steps := c.newSteps()
	debug := c.newStep(len(steps), "runs with run-time checks", (*step).findsNoBug)

	began := time.Now()
	c.program, build.err = runner.Prepare(ctx, e)
	if build.err == nil {
		c.started = time.Now()
		c.allowed = max(c.Within-time.Since(began), c.Within/2)
		c.runAll(ctx, steps, debug)
		// The note about flushing is left out, because a warning says the same with advice.
		report.Notes = append(report.Notes, slices.DeleteFunc(c.program.Notes(), func(note string) bool { return note == player.NoFlushNote })...)
	}
	if ctx.Err() != nil {
		return Report{}, ctx.Err()
	}

	for _, s := range slices.Concat([]*step{build}, steps) {
		item := Item{Name: s.name, Status: NotTried}
		if report.Passed {
			var err error
			if item, err = s.item(); err != nil {
				return Report{}, err
			}
		}
		report.Items = append(report.Items, item)
		if foul, fouled := errors.AsType[*referee.Foul](s.err); fouled && report.Passed {
			report.Passed = false
			report.Failure = c.explain(ctx, foul, s, debug)
		}
	}
	if !report.Passed {
		return report, ctx.Err()
	}
	if c.Input != nil {
		report.cutShort = true
		return report, nil
	}
	if !errors.Is(debug.err, entry.ErrNoDebugBuild) {
		item, err := debug.item()
		if err != nil {
			return Report{}, err
		}
		report.Items = append(report.Items, item)
	}
	warnings, err := c.warnings(ctx, steps, debug)
	report.Warnings = append(report.Warnings, warnings...)
	report.cutShort = ranOutOfTime(steps)
	return report, err
}

func ranOutOfTime(steps []*step) bool {
	return slices.ContainsFunc(steps, func(s *step) bool { return errors.Is(s.err, errOutOfTime) })
}

// runAll runs the steps at the same time, so that an entry that sleeps gets
// through as much as it can. A step that fails stops those that follow it in
// the list and no others, so the report does not depend on which was quicker.
func (c *checker) runAll(ctx context.Context, steps []*step, debug *step) {
	var running errgroup.Group
	if runtime.GOOS != "linux" {
		running.SetLimit(runtime.NumCPU()) // on other systems, waiting for a processor counts as the entry's time
	}
	next := ctx
	for _, s := range steps {
		own := next
		following, stopFollowing := context.WithCancel(own)
		defer stopFollowing()
		next = following
		running.Go(func() error {
			s.run(own)
			if s.failed() {
				stopFollowing()
			}
			return nil
		})
	}
	running.Go(func() error {
		debug.run(ctx)
		return nil
	})
	_ = running.Wait() // each step keeps its own error
}

// A step is one line of the checklist. It has its own random numbers and games.
type step struct {
	*checker
	name string
	test func(*step, context.Context) (detail string, err error)
	rng  *rand.Rand

	debugBuild *player.Program // if set, it plays in place of the normal build
	games      []game
	finding    *Finding // of the debug build
	detail     string
	err        error // a *referee.Foul if the entry fails the step
}

// These end a step with no fault.
var (
	errNotSeen   = errors.New("the situation never came about")
	errOutOfTime = errors.New("out of time")
)

func (c *checker) newStep(number int, name string, test func(*step, context.Context) (string, error)) *step {
	return &step{checker: c, name: name, test: test, rng: rand.New(rand.NewPCG(c.Seed, uint64(number)))}
}

func (s *step) run(ctx context.Context) { s.detail, s.err = s.test(s, ctx) }

func (s *step) failed() bool {
	return s.err != nil && !errors.Is(s.err, errNotSeen) && !errors.Is(s.err, errOutOfTime)
}

func (s *step) item() (Item, error) {
	item := Item{Name: s.name, Status: Passed, Detail: s.detail}
	_, fouled := errors.AsType[*referee.Foul](s.err)
	switch {
	case fouled:
		item.Status = Failed
	case s.failed():
		return item, s.err
	case s.finding != nil:
		item.Status = Warning
	case errors.Is(s.err, errOutOfTime):
		item.Status = NotSeen
		item.Detail = s.outOfTime()
	case s.err != nil:
		item.Status = NotSeen
	}
	return item, nil
}

// explain gathers what the entry's author needs in order to fix the foul that ended a step.
func (c *checker) explain(ctx context.Context, foul *referee.Foul, failed, debug *step) *Failure {
	reason, compiler, _ := strings.Cut(foul.Reason, "\n")
	failure := &Failure{Fault: foul.Fault, Reason: reason, Compiler: compiler, SecondProblem: debug.finding}
	if len(failed.games) == 0 {
		return failure
	}
	g := failed.games[len(failed.games)-1]
	if g.Foul != foul {
		return failure
	}
	failure.Turn = g.Turn
	failure.LastTurns = lastTurns(g)
	failure.Answer = g.evidence.Answer
	failure.Stdout = g.evidence.Stdout
	failure.Stderr = g.evidence.Stderr
	failure.Hints = c.hints(g)
	failure.Finding, failure.SecondProblem = debug.locate(ctx, g)
	return failure
}
