package cli

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"sync/atomic"
	"time"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/entry/player"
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
	jobs.Usage, jobs.DefValue = "the most games to play at once", jobs.DefValue+", and more while entries sleep"
	addJSONFlag(cmd, &f.asJSON)
	f.seed.addTo(cmd)
	f.runner.addTo(cmd)
	cmd.Flags().BoolVar(&f.scouting, "scouting", false, "tell each entry its opponent's name, and give it a folder that lasts between games")
}

// fill sets the options whose flags were given, and leaves the others zero.
func (f *contestFlags) fill(cmd *cobra.Command, o *class.Options) {
	o.Seed, o.Unconfined = f.seed.chosen(), f.runner.Unconfined
	o.Games, o.Jobs, o.Scouting = ifGiven(cmd, "games", f.games), ifGiven(cmd, "jobs", f.jobs), ifGiven(cmd, "scouting", &f.scouting)
	o.MoveTime, o.StartTime = ifGiven(cmd, "move-time", f.runner.MoveTime), ifGiven(cmd, "start-time", f.runner.StartTime)
}

func ifGiven[T any](cmd *cobra.Command, flag string, value T) (given T) {
	if cmd.Flags().Changed(flag) {
		given = value
	}
	return given
}

// A contest is a match or a tournament whose entries have yet to be built.
type contest interface {
	Limits() player.Options
	Enter(*class.Field) error
}

// withField builds a contest's entries, calls play, and then removes all that was built.
func withField(ctx context.Context, cmd *cobra.Command, c contest, build class.Build, play func(*class.Field) error) error {
	runner, err := (&runnerFlags{c.Limits()}).open(cmd)
	if err != nil {
		return err
	}
	defer runner.Close()
	var built atomic.Int64
	began, bar := time.Now(), newProgress(cmd, "building", build.Len())
	stop := bar.remarkLater(cmd, firstOutlookBy, time.Minute, func() []string {
		done := built.Load()
		left := time.Since(began) / time.Duration(max(done, 1)) * time.Duration(int64(build.Len())-done)
		return []string{fmt.Sprintf("Built %d of %d entries. The games begin in about %s.", done, build.Len(), class.Roughly(left))}
	})
	field, err := build.Run(ctx, runner, func() {
		built.Add(1)
		bar.step()
	})
	stop()
	bar.end()
	if err == nil {
		err = c.Enter(field)
	}
	if err != nil {
		return err
	}
	remark(cmd, field.Warnings()...)
	return play(field)
}

// withFlagAdvice adds to an error from class the flag that fixes it.
func withFlagAdvice(err error) error {
	if mismatch, ok := errors.AsType[*class.MismatchError](err); ok {
		flag := "--" + strings.ReplaceAll(mismatch.Setting, "_", "-")
		switch mismatch.Has {
		case "true":
			return fmt.Errorf("the tournament in %s was played with %s: give that flag to resume it", mismatch.Dir, flag)
		case "false":
			return fmt.Errorf("the tournament in %s was played without %s: leave that flag out to resume it", mismatch.Dir, flag)
		}
		return fmt.Errorf("the tournament in %s has %s %s, not %s: leave that flag out to resume it", mismatch.Dir, flag, mismatch.Has, mismatch.Not)
	}
	_, changed := errors.AsType[*class.ChangedError](err)
	switch {
	case changed:
		return fmt.Errorf("%w; add --replay-changed to play only their games again, or put them back", err)
	case errors.Is(err, class.ErrShardSeed):
		return fmt.Errorf("%w: give them all the same --seed N", err)
	case errors.Is(err, class.ErrShardBudget):
		return fmt.Errorf("%w: with --shard, leave out --within, and within in %s", err, class.SettingsFileName)
	case errors.Is(err, class.ErrTooFew):
		return fmt.Errorf("%w\nPut the entries there, or add one as in --with builtin:hunt", err)
	}
	return folderAdvice(err)
}
