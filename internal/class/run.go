// Package class plays entries against each other as real processes: a match
// between two, or a tournament of many that can be stopped and resumed.
//
// Run shows a whole tournament. Each of its phases has a file.
package class

import (
	"context"
	"errors"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/results"
)

// An Observer is told what happens in a tournament or a match. Its methods are
// called one at a time, and an error from one ends the run.
type Observer interface {
	// Remark is given what the user should know, the most urgent first.
	Remark(lines ...string)
	// Entered is called once the settings and the entries have been accepted.
	Entered(dir string, header gamelog.Header) error
	// Progress is called often during each phase.
	Progress(Progress)
	// Started is given the header of the games, and Played each game: first
	// those of an earlier run, and then the others as they are stored.
	Started(gamelog.Header)
	Played(gamelog.Game) error
	// Publish writes the results from the folder's log, while the folder is still locked.
	Publish(*results.Folder) error
}

// An Outcome says what a run left in its folder, even if it failed.
type Outcome struct {
	Dir string
	// Logged says that the folder has a log from which the run can be resumed. Header is that log's.
	Logged bool
	Header gamelog.Header
	// Trouble names the entries that this machine could not judge. The others have played.
	Trouble error
}

// Run plays a tournament, or the part of one that an earlier run left.
func Run(ctx context.Context, o Options, observer Observer) (Outcome, error) {
	began := time.Now()
	folder, earlier, err := o.openFolder()
	if err != nil {
		return Outcome{}, err
	}
	defer folder.Close()
	outcome := Outcome{Dir: folder.Dir}

	// Settle the settings, and find each student's entry.
	t, err := takeIn(o, folder.Dir, earlier, observer)
	if err != nil {
		return outcome, err
	}
	budget := newBudget(began, t)

	// Build the entries, and test them for ships that move.
	field, err := build(ctx, t, budget, observer)
	if err != nil {
		return outcome, err
	}
	defer field.close()
	if err := field.audit(ctx, t, budget, observer); err != nil {
		return outcome, err
	}
	outcome.Header = field.header(t)
	outcome.Trouble = field.trouble()

	// Start the log, with the games of an earlier run that still count.
	log, err := startLog(ctx, folder, outcome.Header, t, field, observer)
	outcome.Logged = folder.Has(gamelog.FileName)
	if err != nil {
		return outcome, err
	}

	// Play the rest. If the time runs out, only level rounds count.
	err = log.playRest(ctx, field, budget, observer)
	if err == nil && t.within != 0 {
		outcome.Header, err = log.keepLevelRounds(ctx, field)
	}

	// Even an interrupted run leaves its results in step with the log.
	if err == nil || errors.Is(err, context.Canceled) || errors.Is(err, ErrNoLevelRound) {
		observer.Progress(Progress{Phase: Writing})
		err = errors.Join(err, observer.Publish(folder))
	}
	return outcome, err
}
