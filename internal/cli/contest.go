package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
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

// withFolderAdvice names the flag that fixes an error about the results folder.
func withFolderAdvice(err error) error {
	if _, unusable := errors.AsType[record.UnusableError](err); unusable {
		return fmt.Errorf("%w: choose another folder with --out", err)
	}
	return err
}

// withResumeAdvice says which flag to give or to leave out, if a run would differ from the tournament that it adds to.
func withResumeAdvice(err error) error {
	difference, differs := errors.AsType[*gamelog.Difference](err)
	switch {
	case !differs:
		return err
	case difference.Has == "true":
		return fmt.Errorf("that tournament was played with --%s: give that flag", difference.Setting)
	case difference.Has == "false":
		return fmt.Errorf("that tournament was played without --%s: leave that flag out", difference.Setting)
	}
	return fmt.Errorf("that tournament has %w: leave that flag out", difference)
}
