package cli

import (
	"errors"
	"time"

	"github.com/spf13/cobra"

	"battleship/internal/entry"
	"battleship/internal/entry/check"
)

// checkPatience is how long a slow entry's games of random shots go on, unless --games is given.
const checkPatience = 20 * time.Second

type checkFlags struct {
	games  int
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
second, losing and winning, touching ships, repeated shots, and games of random
shots that show whether it moves its ships. The first fault is explained, and
makes the exit status 1.

ENTRY is a source file, a folder, a zip, an executable or a quoted command.`,
		Example: `  battleship check mine.f90
  battleship check mine.zip --games 1000`,
		Args: takes(1, 1, "one entry, as in: battleship check mine.f90"),
		RunE: flags.run,
	}
	addGamesFlag(cmd, &flags.games, defaultGames)
	cmd.Flags().Lookup("games").Usage = "games of random shots to play; by default they stop after " + checkPatience.String()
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
	ctx, stop := interruptible(cmd)
	defer stop()
	runner, err := f.runner.open(cmd)
	if err != nil {
		return err
	}
	bar := newProgress(cmd, "checking", f.games)
	options := check.Options{Seed: f.seed.value(), Games: f.games, Progress: bar.step}
	if !cmd.Flags().Changed("games") {
		options.Patience = checkPatience
	}
	report, err := check.Run(ctx, runner, e, options)
	bar.end()
	if err := errors.Join(err, runner.Close()); err != nil {
		return err
	}
	if err := printResult(cmd, report, f.asJSON); err != nil || report.Passed {
		return err
	}
	return exitStatus(statusFault)
}
