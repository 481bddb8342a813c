package cli

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/gamelog"
	"battleship/internal/entry"
	"battleship/internal/ui/console"
)

// sprtGames is enough for the sequential test to end in nearly every match.
const sprtGames = 50_000

type matchFlags struct {
	contestFlags
	watch, sprt bool
}

func newMatchCommand() *cobra.Command {
	var flags matchFlags
	cmd := &cobra.Command{
		Use:   "match PLAYER PLAYER",
		Short: "Play two players against each other",
		Long: `Play games between two players, who take turns to start, and give each one's
wins, win rate with its 95% interval, mean shots and faults.

` + playerHelp + `

--watch shows one game, or --games of them, round by round. --sprt plays until
one player is clearly stronger or both are clearly within 2 points of 50%, up to
50000 games or --games; it is wrong in at most one match in 20.`,
		Example: `  battleship match mine.f90 builtin:hunt --games 200
  battleship match mine.f90 "python3 rival.py" --watch
  battleship match builtin:greedy builtin:hunt --sprt`,
		Args: takes(2, 2, "two players, as in: battleship match mine.f90 builtin:hunt"),
		RunE: flags.run,
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&flags.watch, "watch", false, "show the game round by round")
	cmd.Flags().BoolVar(&flags.sprt, "sprt", false, "stop as soon as it is clear which player is stronger")
	return cmd
}

func (f *matchFlags) run(cmd *cobra.Command, players []string) error {
	if f.watch && f.asJSON {
		return errors.New("--watch draws for people and --json prints for programs: give only one")
	}
	switch {
	case cmd.Flags().Changed("games"):
	case f.watch:
		f.games = 1
	case f.sprt:
		f.games = sprtGames
	}
	entries, err := parsePlayers(players)
	if err != nil {
		return err
	}
	remark(cmd, entry.Distinct(entries)...)
	ctx, stop := interruptible(cmd)
	defer stop()
	if !f.scouting {
		return f.play(ctx, cmd, entries, "")
	}
	memory, err := os.MkdirTemp("", "battleship-memory-")
	if err != nil {
		return err
	}
	return errors.Join(f.play(ctx, cmd, entries, memory), os.RemoveAll(memory))
}

func (f *matchFlags) play(ctx context.Context, cmd *cobra.Command, entries []entry.Entry, memory string) error {
	return f.withField(ctx, cmd, entries, func(field *class.Field) error {
		if err := field.Missing(); err != nil {
			return err
		}
		field.Memory = memory
		match := class.Match{Games: f.games, Jobs: f.jobs, Seed: f.seed.value(), SPRT: f.sprt}
		var bar progress
		if f.watch {
			match.Jobs, match.OnGame = 1, watcher(ctx, cmd)
		} else {
			bar = newProgress(cmd, "playing", f.games)
			match.OnGame = func(gamelog.Game) error { bar.step(); return nil }
		}
		result, err := match.Play(ctx, field)
		bar.end()
		if result.Games == 0 || f.watch && result.Games == 1 {
			return err
		}
		return errors.Join(err, printResult(cmd, result, f.asJSON))
	})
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
