package cli

import (
	"errors"
	"math/rand/v2"
	"runtime"
	"strconv"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/dispatch"
	"battleship/internal/class/gamelog"
)

// Flags that several commands take are defined here, so that they mean the same everywhere.

// A seedFlag is --seed. Left out, it is drawn so that nobody can predict it.
type seedFlag struct {
	seed  uint64
	given bool
	drawn bool
}

func (f *seedFlag) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(f, "seed", "repeat the same games (default: unpredictable)")
}

func (f *seedFlag) value() uint64 {
	if !f.given && !f.drawn {
		// The top-level generator is ChaCha8, keyed by the operating system.
		f.seed = rand.Uint64()
		f.drawn = true
	}
	return f.seed
}

// chosen returns the seed if the flag was given, or nil.
func (f *seedFlag) chosen() *uint64 {
	if !f.given {
		return nil
	}
	return &f.seed
}

func (f *seedFlag) Set(text string) (err error) {
	if f.seed, err = strconv.ParseUint(text, 10, 64); err != nil {
		return errors.New("give a whole number from 0 to 18446744073709551615")
	}
	f.given = true
	return nil
}

func (f *seedFlag) String() string {
	if !f.given {
		return ""
	}
	return strconv.FormatUint(f.seed, 10)
}

func (*seedFlag) Type() string { return "N" }

// A countFlag is a whole number from 1 to a limit.
type countFlag struct {
	count *int
	limit int
}

func (f countFlag) Set(text string) error {
	n, err := strconv.Atoi(text)
	if err != nil || n < 1 || n > f.limit {
		return errors.New("give a whole number from 1 to " + strconv.Itoa(f.limit))
	}
	*f.count = n
	return nil
}

func (f countFlag) String() string { return strconv.Itoa(*f.count) }
func (countFlag) Type() string     { return "N" }

const (
	defaultGames = class.DefaultGames
	maxGames     = 10_000_000
	maxJobs      = dispatch.MaxJobs
)

func addGamesFlag(cmd *cobra.Command, games *int, initial int) {
	*games = initial
	cmd.Flags().Var(countFlag{games, maxGames}, "games", "games to play for each pairing")
}

func addJobsFlag(cmd *cobra.Command, jobs *int) {
	*jobs = min(runtime.GOMAXPROCS(0), maxJobs)
	cmd.Flags().Var(countFlag{jobs, maxJobs}, "jobs", "games to play at once")
}

func addJSONFlag(cmd *cobra.Command, asJSON *bool) {
	cmd.Flags().BoolVar(asJSON, "json", false, "print JSON for programs to read")
}

func addOutFlag(cmd *cobra.Command, out *string, otherwise string) {
	cmd.Flags().StringVar(out, "out", "", "write the results to folder `OUT` (default: "+otherwise+")")
}

func addConfigFlag(cmd *cobra.Command, config *string) {
	cmd.Flags().StringVar(config, "config", "", "take settings from this `FILE`, a "+gamelog.SettingsFileName)
}

// takes refuses too few or too many arguments, saying what the command wants.
// A maxArgs of -1 is no limit.
func takes(minArgs, maxArgs int, what string) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) < minArgs || maxArgs >= 0 && len(args) > maxArgs {
			return errors.New(cmd.Name() + " takes " + what + ": see " + cmd.CommandPath() + " --help")
		}
		return nil
	}
}
