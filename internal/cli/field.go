package cli

import (
	"context"
	"errors"
	"runtime"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/entry"
)

const playerHelp = `A PLAYER is builtin:TARGET[/PLACE] (see battleship strategies), a source file,
a folder, a zip, an executable or a quoted command.`

// contestFlags are the flags that match and tournament share.
type contestFlags struct {
	games, jobs      int
	seed             seedFlag
	runner           runnerFlags
	scouting, asJSON bool
}

const defaultGames = 100

// defaultJobs fills the gaps in which one process of a game wakes the next. Only
// on Linux is an entry's wait for a processor not counted against it.
func defaultJobs() int {
	if runtime.GOOS == "linux" {
		return runtime.GOMAXPROCS(0) * 3 / 2
	}
	return runtime.GOMAXPROCS(0)
}

func (f *contestFlags) addTo(cmd *cobra.Command) {
	addGamesFlag(cmd, &f.games, defaultGames)
	addJobsFlag(cmd, &f.jobs, defaultJobs())
	addJSONFlag(cmd, &f.asJSON)
	f.seed.addTo(cmd)
	f.runner.addTo(cmd)
	cmd.Flags().BoolVar(&f.scouting, "scouting", false, "tell each entry its opponent's name, and give it a folder that lasts between games")
}

// withField builds the entries, lends them to use, and then clears all away.
func (f *contestFlags) withField(ctx context.Context, cmd *cobra.Command, entries []entry.Entry, use func(*class.Field) error) error {
	// A game keeps one of Go's processors while it waits for a quick answer.
	runtime.GOMAXPROCS(max(f.jobs, runtime.GOMAXPROCS(0)))
	runner, err := f.runner.open(cmd)
	if err != nil {
		return err
	}
	bar := newProgress(cmd, "building", len(entries))
	field, err := class.Prepare(ctx, runner, entries, f.jobs, bar.step)
	bar.end()
	if err == nil {
		remark(cmd, field.Warnings()...)
		err = use(field)
	}
	return errors.Join(err, runner.Close())
}

func parsePlayers(players []string) ([]entry.Entry, error) {
	entries := make([]entry.Entry, len(players))
	for i, player := range players {
		var err error
		if entries[i], err = entry.Parse(player); err != nil {
			return nil, err
		}
	}
	return entries, nil
}

// takes refuses too few or too many arguments, saying what the command wants.
// A most of -1 is no limit.
func takes(least, most int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < least || most >= 0 && len(args) > most {
			return errors.New(cmd.Name() + " takes " + what + ": see " + cmd.CommandPath() + " --help")
		}
		return nil
	}
}
