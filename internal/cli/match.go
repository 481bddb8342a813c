package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/draw"
	"battleship/internal/ui/console"
)

// sprtGames is enough for the sequential test to end in nearly every match.
const sprtGames = 50_000

type matchFlags struct {
	contestFlags
	watch, sprt bool
	out         string
}

func newMatchCommand() *cobra.Command {
	var flags matchFlags
	cmd := &cobra.Command{
		Use:   "match PLAYER PLAYER",
		Short: "Play two players against each other",
		Long: `Play games between two players, who take turns to start, and give each one's
wins, win rate with its 95% interval, mean shots, time a move and faults.
--out stores the games, for battleship replay, report and scout.

` + playerHelp + `

--watch shows one game, or --games of them, round by round. --sprt plays until
one player is clearly stronger or both are clearly within 2 points of 50%, up to
50000 games or --games; it is wrong in at most one match in 20.`,
		Example: `  battleship match mine.f90 builtin:hunt --games 200
  battleship match mine.f90 builtin:hunt --out trial
  battleship match mine.f90 "python3 rival.py" --watch
  battleship match builtin:greedy builtin:hunt --sprt`,
		Args: takes(2, 2, "two players, as in: battleship match mine.f90 builtin:hunt"),
		RunE: flags.run,
	}
	flags.addTo(cmd)
	addOutFlag(cmd, &flags.out, "store nothing")
	cmd.Flags().BoolVar(&flags.watch, "watch", false, "show the game round by round")
	cmd.Flags().BoolVar(&flags.sprt, "sprt", false, "stop as soon as it is clear which player is stronger")
	return cmd
}

func (f *matchFlags) run(cmd *cobra.Command, players []string) error {
	if f.watch && f.asJSON {
		return errors.New("--watch draws for people and --json prints for programs: give only one")
	}
	options := class.Options{Source: gamelog.Source{With: players}, Out: f.out}
	f.fill(cmd, &options)
	ctx, stop := interruptible(cmd)
	defer stop()
	observer := &matchObserver{phaseDisplay: phaseDisplay{cmd: cmd}, sprt: f.sprt}
	if f.watch {
		options.Games = cmp.Or(options.Games, 1)
		options.Jobs = 1
		observer.watch = watcher(ctx, cmd)
	} else if f.sprt {
		options.Games = cmp.Or(options.Games, sprtGames)
	}
	result, err := class.Match(ctx, options, f.sprt, observer)
	observer.end()
	if result.Games > 1 || result.Games == 1 && !f.watch {
		err = errors.Join(err, printResult(cmd, result, f.asJSON))
	}
	if observer.stored {
		remark(cmd, fmt.Sprintf("The games are stored in %s. List them with: battleship replay %s", f.out, draw.ShellWord(f.out)))
	}
	return withFolderAdvice(err)
}

// A matchObserver shows a match as it is played.
type matchObserver struct {
	phaseDisplay
	// watch shows a game round by round. It is nil without --watch.
	watch        func(gamelog.Game) error
	sprt, stored bool
}

func (*matchObserver) Opened(*record.Week) error  { return nil }
func (*matchObserver) Started(*record.Week) error { return nil }

func (o *matchObserver) Progress(p class.Progress) {
	switch {
	case p.Phase == class.Playing && o.watch != nil:
		p = class.Progress{Phase: p.Phase} // the boards take the place of the bar
	case p.Phase == class.Playing && o.sprt:
		// Nobody can say when the sequential test will end.
		p = class.Progress{Phase: p.Phase, Done: p.Done, Total: p.Total}
	}
	o.phaseDisplay.Progress(p)
}

func (o *matchObserver) Played(game gamelog.Game) error {
	if o.watch == nil {
		return nil
	}
	return o.watch(game)
}

func (o *matchObserver) Publish(week *record.Store) error {
	_, err := writeResults(week)
	o.stored = err == nil
	return err
}

func watcher(ctx context.Context, cmd *cobra.Command) func(gamelog.Game) error {
	// A closed pipe, as with head, must not end the referee before it has cleared up.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
	viewer := console.NewViewer(cmd.InOrStdin(), cmd.OutOrStdout())
	viewer.Autoplay = true
	return func(game gamelog.Game) error {
		err := viewer.Show(ctx, game)
		if errors.Is(err, console.ErrQuit) {
			return class.ErrEnough
		}
		return err
	}
}
