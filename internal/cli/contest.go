package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/gamelog"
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

func (f *contestFlags) addTo(cmd *cobra.Command) {
	addGamesFlag(cmd, &f.games, defaultGames)
	addJobsFlag(cmd, &f.jobs)
	jobs := cmd.Flags().Lookup("jobs")
	jobs.Usage = "the most games to play at once"
	jobs.DefValue += ", and more while entries sleep"
	addJSONFlag(cmd, &f.asJSON)
	f.seed.addTo(cmd)
	f.runner.addTo(cmd)
	cmd.Flags().BoolVar(&f.scouting, "scouting", false, "tell each entry its opponent's name, and give it a folder that lasts between games")
}

// fill sets the options whose flags were given, and leaves the others zero.
func (f *contestFlags) fill(cmd *cobra.Command, o *class.Options) {
	o.Seed = f.seed.chosen()
	o.Unconfined = f.runner.Unconfined
	o.Games = ifGiven(cmd, "games", f.games)
	o.Jobs = ifGiven(cmd, "jobs", f.jobs)
	o.Scouting = ifGiven(cmd, "scouting", &f.scouting)
	o.MoveTime = ifGiven(cmd, "move-time", f.runner.MoveTime)
	o.StartTime = ifGiven(cmd, "start-time", f.runner.StartTime)
}

func ifGiven[T any](cmd *cobra.Command, flag string, value T) (given T) {
	if cmd.Flags().Changed(flag) {
		given = value
	}
	return given
}

// withFlagAdvice adds to an error from class the flag that fixes it.
func withFlagAdvice(err error) error {
	if mismatch, ok := errors.AsType[*class.MismatchError](err); ok {
		flag := "--" + strings.ReplaceAll(mismatch.Setting, "_", "-")
		switch mismatch.Has {
		case "true":
			return fmt.Errorf("that tournament was played with %s: give that flag to resume it", flag)
		case "false":
			return fmt.Errorf("that tournament was played without %s: leave that flag out to resume it", flag)
		}
		return fmt.Errorf("that tournament has %s %s, not %s: leave that flag out to resume it", flag, mismatch.Has, mismatch.Not)
	}
	_, changed := errors.AsType[*class.ChangedError](err)
	switch {
	case changed:
		return fmt.Errorf("%w; put them back, or play only their games again with tournament --replay-changed", err)
	case errors.Is(err, class.ErrShardBudget):
		return fmt.Errorf("%w: with --shard, leave out --within, and within in %s", err, gamelog.SettingsFileName)
	case errors.Is(err, class.ErrTooFew):
		return fmt.Errorf("%w\nPut the entries there, or add one as in --with builtin:hunt", err)
	}
	return folderAdvice(err)
}
