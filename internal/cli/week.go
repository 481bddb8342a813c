package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/class/standings"
	"battleship/internal/ui/report"
)

// A weekObserver shows, in the terminal and on the live page, a command that adds to a week.
type weekObserver struct {
	phaseDisplay
	// show prints the command's result.
	show func(results) error
	// serve is the address of the live page, if there is to be one.
	serve string
	// isDoneWithoutPrograms is set for a command that has done its job even if this machine cannot run some program.
	isDoneWithoutPrograms bool

	server *liveServer
	live   *report.Report
	// table is nil until the results have been written.
	table *standings.Table
}

func newWeekObserver(cmd *cobra.Command, show func(results) error) *weekObserver {
	return &weekObserver{phaseDisplay: phaseDisplay{cmd: cmd}, show: show, server: &liveServer{}}
}

// follow runs a command, and says how to go on from where it ends.
func (o *weekObserver) follow(run func(context.Context) (class.Outcome, error)) error {
	ctx, stop := interruptible(o.cmd)
	defer stop()
	outcome, err := run(ctx)
	o.end()
	if outcome.Week != nil {
		err = o.explain(outcome, err)
	}
	return errors.Join(err, o.server.close(ctx, o.cmd))
}

func (o *weekObserver) Opened(*record.Week) error {
	server, err := startLiveServer(o.cmd, o.serve)
	if err == nil {
		o.server = server
	}
	return err
}

func (o *weekObserver) Started(week *record.Week) (err error) {
	if o.serve == "" {
		return nil
	}
	if o.live, err = report.Read(week); err == nil {
		o.server.live.Follow(o.live)
	}
	return err
}

func (o *weekObserver) Progress(p class.Progress) {
	o.server.live.Enter(string(p.Phase))
	o.phaseDisplay.Progress(p)
}

func (o *weekObserver) Played(game gamelog.Game) error {
	if o.live != nil {
		o.live.Add(game)
	}
	return nil
}

func (o *weekObserver) Publish(week *record.Store) error {
	written, err := writeResults(week)
	if err != nil {
		remark(o.cmd, written.notes.Changes...) // the grades may have changed although a page failed
		return err
	}
	o.table = &written.table
	o.server.live.Follow(written.summary)
	return o.show(written)
}

// explain says what to do next, and returns the command's error.
func (o *weekObserver) explain(outcome class.Outcome, err error) error {
	resume := class.ResumeCommand(outcome.Week.Terms, outcome.Week.Dir)
	switch {
	case errors.Is(err, context.Canceled):
		remark(o.cmd, "Interrupted. Unfinished games were not counted. Finish with: "+resume)
		return err
	case err != nil:
		return fmt.Errorf("%w\nThe finished games are kept. Fix this, and run the same command again", err)
	case outcome.Trouble != nil:
		trouble := fmt.Errorf("%w\nThen finish with: %s", outcome.Trouble, resume)
		if !o.isDoneWithoutPrograms {
			return trouble
		}
		remark(o.cmd, strings.Split(trouble.Error(), "\n")...)
	case outcome.Week.Terms.Shard != gamelog.Shard{}:
		remark(o.cmd, "This is one shard: give all the shards' folders to battleship report.")
	case o.table.Finished() && len(o.table.Untested) > 0:
		remark(o.cmd, "To finish the leader's test, and any games that are left: "+resume+" --within 0")
	case o.table.IsIncomplete() && o.table.Wanted > 0:
		remark(o.cmd, "To play the games that there was no time for, which can move anyone's grade: "+resume)
	case o.table.IsIncomplete():
		remark(o.cmd, "To play what is missing: "+resume)
	}
	return nil
}
