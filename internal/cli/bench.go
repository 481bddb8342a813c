package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"battleship/internal/entry/builtin"
	"battleship/internal/study/bench"
)

const (
	benchSeed = 1
	// An entry starts as a process for each game, so it gets fewer.
	benchGames, entryBenchGames   = 1000, 400
	searchGames, entrySearchGames = 30_000, 6000
)

type benchFlags struct {
	plan          bench.Plan
	seed          seedFlag
	runner        runnerFlags
	with          []string
	searchGames   int
	worst, asJSON bool
}

func newBenchCommand() *cobra.Command {
	flags := benchFlags{searchGames: searchGames}
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure how many shots a strategy or an entry needs",
		Long: fmt.Sprintf(`Bench counts the shots that it takes to sink a fleet, with nobody shooting back.
It plays each targeter (a way to choose shots) against each placer (a way to hide
a fleet). Every targeter meets the same fleets. The signature is a hash of every
shot: with the same --seed and --games, it changes only when play does.

--with measures your entry, over %d games unless you give --games. It shows the
entry among the built-in strategies, and lists its weaknesses, each with the
shots a game that it costs, an example and a fix. With --with twice, it measures
both on the same games, and says whether they differ by more than luck.

--worst searches for the fixed fleet that a targeter or the entry sinks slowest,
and then measures that fleet on fresh games. It takes a few minutes.

`, entryBenchGames) + playerHelp,
		Example: `  battleship bench --games 200
  battleship bench --with mine.f90
  battleship bench --with old.f90 --with mine.f90
  battleship bench --worst --target solver
  battleship bench --target solver,bonus --place uniform --games 200 --seed 1 --json
  battleship bench --target bonus --place hidden --informed --games 200`,
		Args: takes(0, 0, "no arguments (name an entry with --with)"),
		RunE: flags.run,
	}
	set, plan := cmd.Flags(), &flags.plan
	set.StringSliceVar(&plan.Targeters, "target", []string{"hunt", "bonus", "solver", builtin.Default().Target}, "`NAMES` of the ways to choose shots (see battleship strategies)")
	set.StringSliceVar(&plan.Placers, "place", []string{"uniform", "apart", "edge", "centre"}, "`NAMES` of the ways to hide a fleet")
	set.BoolVar(&plan.Informed, "informed", false, "tell each targeter the placer's distribution")
	set.StringArrayVar(&flags.with, "with", nil, "measure this `PLAYER` beside the built-in strategies; give it twice to compare two")
	set.BoolVar(&flags.worst, "worst", false, "search for the fleet that takes the most shots")
	set.Var(countFlag{&flags.searchGames, maxGames}, "search", fmt.Sprintf("games that --worst may spend on its search; %d for an entry", entrySearchGames))
	addGamesFlag(cmd, &plan.Games, benchGames)
	addJobsFlag(cmd, &plan.Jobs)
	flags.seed.addTo(cmd)
	set.Lookup("seed").Usage = fmt.Sprintf("repeat the same games (default %d, so that signatures compare)", benchSeed)
	flags.runner.addTo(cmd)
	addJSONFlag(cmd, &flags.asJSON)
	return cmd
}

func (f *benchFlags) run(cmd *cobra.Command, _ []string) error {
	if err := f.completePlan(cmd); err != nil {
		return err
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	if f.with == nil {
		return f.measure(ctx, cmd)
	}
	runner, err := f.runner.open(cmd)
	if err != nil {
		return err
	}
	defer runner.Close()
	for _, argument := range f.with {
		name, program, err := prepareArgument(ctx, runner, argument)
		if err != nil {
			return err
		}
		f.plan.Entries = append(f.plan.Entries, bench.Entry{Name: name, Program: program})
	}
	if entries := f.plan.Entries; len(entries) == 2 && entries[0].Name == entries[1].Name {
		entries[0].Name += " (first)"
		entries[1].Name += " (second)"
	}
	return f.measure(ctx, cmd)
}

// completePlan fills in the defaults that depend on other flags.
func (f *benchFlags) completePlan(cmd *cobra.Command) error {
	plan, given := &f.plan, cmd.Flags().Changed
	switch {
	case len(plan.Targeters) == 0 || len(plan.Placers) == 0:
		return errors.New("--target and --place each need a name: see battleship strategies")
	case f.worst && (given("place") || plan.Informed):
		return errors.New("--worst chooses the fleet itself: leave out --place and --informed")
	case f.with != nil && plan.Informed:
		return errors.New("an entry cannot be told a distribution: leave out --informed or --with")
	case len(f.with) > 2:
		return errors.New("bench compares two entries at most: for more, use battleship tournament")
	case given("search") && !f.worst:
		return errors.New("--search sets the length of --worst's search: add --worst")
	}
	switch {
	case given("target"):
	case plan.Informed:
		plan.Targeters = []string{"bonus", "solver"}
	case f.worst && f.with != nil:
		plan.Targeters = nil
	case f.worst:
		plan.Targeters = []string{builtin.Default().Target}
	case f.with != nil:
		plan.Targeters = bench.LadderTargeters()
	}
	if f.with != nil {
		if !given("place") {
			plan.Placers = []string{"uniform"}
		}
		if !given("games") {
			plan.Games = entryBenchGames
		}
		if !given("search") {
			f.searchGames = entrySearchGames
		}
	}
	if f.worst {
		plan.SearchGames = f.searchGames
	}
	plan.Seed = benchSeed
	if f.seed.given {
		plan.Seed = f.seed.value()
	}
	return nil
}

func (f *benchFlags) measure(ctx context.Context, cmd *cobra.Command) error {
	bar := newProgress(cmd, "games", f.plan.TotalGames())
	f.plan.Played = bar.step
	report, err := bench.Run(ctx, f.plan)
	bar.end()
	if err != nil {
		return err
	}
	return printResult(cmd, report, f.asJSON)
}
