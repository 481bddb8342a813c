package cli

import (
	"errors"
	"math/rand/v2"
	"strconv"

	"github.com/spf13/cobra"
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
		f.seed, f.drawn = rand.Uint64(), true
	}
	return f.seed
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
	maxGames = 10_000_000
	maxJobs  = 256
)

func addGamesFlag(cmd *cobra.Command, games *int, initial int) {
	*games = initial
	cmd.Flags().Var(countFlag{games, maxGames}, "games", "games to play for each pairing")
}

func addJobsFlag(cmd *cobra.Command, jobs *int, initial int) {
	*jobs = min(initial, maxJobs)
	cmd.Flags().Var(countFlag{jobs, maxJobs}, "jobs", "games to play at once")
}

func addJSONFlag(cmd *cobra.Command, asJSON *bool) {
	cmd.Flags().BoolVar(asJSON, "json", false, "print JSON for programs to read")
}
