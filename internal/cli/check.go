package cli

import (
	"errors"
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/spf13/cobra"

	"battleship/internal/draw"
	"battleship/internal/entry"
	"battleship/internal/entry/check"
	"battleship/internal/entry/convention"
	"battleship/internal/entry/player"
	"battleship/internal/textfile"
	"battleship/protocol"
)

// checkWithin leaves room in a minute for a slow build and a last turn.
const checkWithin = 40 * time.Second

type checkFlags struct {
	games  int
	within time.Duration
	input  string
	seed   seedFlag
	runner runnerFlags
	asJSON bool
}

func newCheckCommand() *cobra.Command {
	var flags checkFlags
	cmd := &cobra.Command{
		Use:   "check ENTRY",
		Short: "Test an entry before handing it in",
		Long: `Build an entry as a tournament would and play it through: going first and
second, losing and winning, touching ships, repeated shots, many games of random
shots, and the tournament's test for ships that move. The first fault is
explained, and makes the exit status 1.

Fortran, C and C++ are also built with run-time checks, which name the line of
a crash or of an index out of bounds.

With --input and --seed it plays one game again, from the lines that the entry read
and its BATTLESHIP_SEED. A feedback page and battleship replay give both.

ENTRY is a source file, a folder, a zip, an executable or a quoted command.`,
		Example: `  battleship check mine.f90
  battleship check mine.zip --games 1000
  battleship check mine.f90 --input game-17.txt --seed 48213907`,
		Args: takes(1, 1, "one entry, as in: battleship check mine.f90"),
		RunE: flags.run,
	}
	addGamesFlag(cmd, &flags.games, defaultGames)
	cmd.Flags().Lookup("games").Usage = "games of random shots to play; the test for ships that move plays up to ten times as many"
	flags.within = checkWithin
	cmd.Flags().Var(timeFlag{&flags.within}, "within", "time allowed for the check; no limit if only --games is given")
	cmd.Flags().StringVar(&flags.input, "input", "", "play only the game in which the entry read this `FILE`")
	addJSONFlag(cmd, &flags.asJSON)
	flags.seed.addTo(cmd)
	flags.runner.addTo(cmd)
	return cmd
}

func (f *checkFlags) run(cmd *cobra.Command, args []string) error {
	e, err := entry.Parse(args[0])
	if err != nil {
		return err
	}
	input, err := f.readInput()
	if err != nil {
		return err
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	runner, err := f.runner.open(cmd)
	if err != nil {
		return err
	}
	defer runner.Close()
	options := check.Options{Seed: f.seed.value(), Games: f.games, Within: f.within, Input: input, Progress: &check.Progress{}}
	if cmd.Flags().Changed("games") && !cmd.Flags().Changed("within") {
		options.Within = 0
	}
	hideProgress := showCheckProgress(cmd.ErrOrStderr(), options.Progress)
	report, err := check.Run(ctx, runner, e, options)
	hideProgress()
	if _, isMachines := errors.AsType[*entry.MachineError](err); isMachines {
		return fmt.Errorf("%q cannot be judged on this machine: %w", e.Name, err)
	}
	if err != nil {
		return err
	}
	if err := printResult(cmd, report, f.asJSON); err != nil || report.Passed {
		return err
	}
	return exitStatus(statusFault)
}

// readInput returns nil without --input.
func (f *checkFlags) readInput() ([]protocol.Code, error) {
	const maxBytes = 1 << 16
	if f.input == "" {
		return nil, nil
	}
	if seed := f.seed.chosen(); seed == nil || *seed < 1 || *seed > player.MaxEntrySeed {
		return nil, fmt.Errorf("with --input, give --seed the %s of that game, from 1 to %d", convention.SeedVariable, player.MaxEntrySeed)
	}
	text, err := textfile.Read(f.input, maxBytes)
	if err != nil {
		return nil, err
	}
	input, err := check.ParseInput(text)
	if err != nil {
		return nil, fmt.Errorf("%s is not the input of a game: %w", f.input, err)
	}
	return input, nil
}

// showCheckProgress shows how far a check has got until hide is called: as one
// line that a terminal rewrites, or else as a line every ten seconds.
func showCheckProgress(out io.Writer, progress *check.Progress) (hide func()) {
	every, format := 10*time.Second, "%s\n"
	if draw.IsTerminal(out) {
		every, format = time.Second/4, "\r%-78s\r"
	}
	started, ticker, stop := time.Now(), time.NewTicker(every), make(chan struct{})
	var showing sync.WaitGroup
	showing.Go(func() {
		defer ticker.Stop()
		for {
			select {
			case <-ticker.C:
				line := "building"
				if turns := int(progress.Turns.Load()); turns > 0 {
					line = draw.Plural(int(progress.Games.Load()), "game") + " finished, " + draw.Plural(turns, "turn") + " played"
				}
				fmt.Fprintf(out, format, fmt.Sprintf("checking for %.0fs: %s", time.Since(started).Seconds(), line))
			case <-stop:
				if draw.IsTerminal(out) {
					fmt.Fprintf(out, format, "")
				}
				return
			}
		}
	})
	return func() {
		close(stop)
		showing.Wait()
	}
}
