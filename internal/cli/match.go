package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/gamelog"
	"battleship/internal/ui/console"
	"battleship/internal/ui/report"
)

// sprtGames is enough for the sequential test to end in nearly every match.
const sprtGames = 50_000

type matchFlags struct {
	contestFlags
	watch, sprt bool
	out         string
	began       time.Time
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
	f.began = time.Now()
	options := class.Options{Source: gamelog.Source{With: players}, Out: f.out}
	f.fill(cmd, &options)
	if f.watch {
		options.Games, options.Jobs = cmp.Or(options.Games, 1), 1
	} else if f.sprt {
		options.Games = cmp.Or(options.Games, sprtGames)
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	match, err := class.OpenMatch(options)
	if err != nil {
		return withFlagAdvice(err)
	}
	defer match.Close()
	match.SPRT = f.sprt
	remark(cmd, match.Remarks...)
	return withField(ctx, cmd, match, match.Build, func(*class.Field) error { return f.play(ctx, cmd, match) })
}

func (f *matchFlags) play(ctx context.Context, cmd *cobra.Command, match *class.Match) error {
	if err := match.Begin(); err != nil {
		return err
	}
	onGame, end := f.follow(ctx, cmd, match)
	result, err := match.Play(ctx, onGame)
	end()
	if result.Games > 1 || result.Games == 1 && !f.watch {
		err = errors.Join(err, printResult(cmd, result, f.asJSON))
	}
	if match.Folder == nil || err != nil && ctx.Err() == nil {
		return err
	}
	summary, failure := report.Read(match.Folder.Dir)
	if failure == nil {
		_, _, failure = writeResults(match.Folder, summary)
	}
	if failure == nil {
		remark(cmd, fmt.Sprintf("Stored in %s. List the games with: battleship replay %s", match.Folder.Dir, shellWord(match.Folder.Dir)))
	}
	return errors.Join(err, failure)
}

// follow returns what to do with each game, and after the last.
func (f *matchFlags) follow(ctx context.Context, cmd *cobra.Command, match *class.Match) (onGame func(gamelog.Game) error, end func()) {
	var step func()
	switch {
	case f.watch:
		return watcher(ctx, cmd), func() {}
	case f.sprt:
		// Nobody can say when the test will end, so there is no outlook.
		bar := newProgress(cmd, "playing", match.Pending())
		step, end = bar.step, bar.end
	default:
		step, end = showGames(cmd, match, f.began)
	}
	return func(gamelog.Game) error { step(); return nil }, end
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
