// Package class plays entries against each other as real processes: a match
// between two, or a week's tournament that can be stopped, resumed and corrected.
//
// Every command that changes a week adds an event to its record, and then calls
// playAndPublish. Each command and each phase of that has a file.
package class

import (
	"context"
	"errors"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
)

// An Observer is told what happens in a command. Its methods are called one at a time, and an error from one ends the run.
type Observer interface {
	// Remark is given what the user should know, the most urgent first.
	Remark(lines ...string)
	// Opened is called once the week has all that the command adds to it.
	Opened(*record.Week) error
	// Progress is called often during each phase.
	Progress(Progress)
	// Started is called before games are played, and Played with each as it is stored.
	Started(*record.Week) error
	Played(gamelog.Game) error
	// Publish writes the week's results, while its folder is still locked.
	Publish(*record.Store) error
}

// An Outcome says what a command left, even if it failed.
type Outcome struct {
	// Week is nil unless there is one that can be resumed.
	Week *record.Week
	// Trouble names the programs that cannot be run here. The others have played.
	Trouble error
}

// A run plays what a week lacks.
type run struct {
	*record.Store
	observer Observer
	budget   budget
	// isInScope reports whether a program's missing build, test and games are this run's. If it is nil, none are.
	isInScope func(program int) bool
	// isWhole marks a run of tournament itself, which plays every round and starts again any test that was cut short.
	isWhole bool
	// concludes is false if the result cannot have changed in a way that needs games or a test.
	concludes bool

	field  *field
	played playedGames
}

func everyProgram(int) bool { return true }

func newRun(store *record.Store, o Options, began time.Time, observer Observer) *run {
	return &run{
		Store: store, observer: observer, concludes: true,
		budget: newBudget(began, o.timeLimit(store.Terms), len(store.Submissions)),
		field:  newField(store.Week, o, observer),
	}
}

// playAndPublish leaves the results in step with the folder, even after an interruption.
func (r *run) playAndPublish(ctx context.Context) (Outcome, error) {
	defer r.field.close()
	err := r.observer.Opened(r.Week)
	if err == nil {
		err = r.playMissing(ctx)
	}
	if err == nil || errors.Is(err, context.Canceled) {
		r.observer.Progress(Progress{Phase: Writing})
		err = errors.Join(err, r.observer.Publish(r.Store))
	}
	return Outcome{r.Week, r.field.trouble()}, err
}

func (r *run) playMissing(ctx context.Context) error {
	if r.isInScope == nil && !r.concludes {
		return nil
	}
	if err := r.readPlayed(ctx); err != nil {
		return err
	}
	if r.isInScope != nil {
		for _, phase := range []func(context.Context) error{r.buildMissing, r.auditMissing, r.playGames} {
			if err := phase(ctx); err != nil {
				return err
			}
		}
	}
	return r.conclude(ctx)
}

// prepare builds some programs for this run, and records the verdict on each that had none.
func (r *run) prepare(ctx context.Context, programs []int) error {
	builds, err := r.field.build(ctx, programs)
	if err != nil || builds == nil {
		return err
	}
	return r.Append(record.Event{Builds: builds})
}
