package cli

import (
	"errors"
	"fmt"
	"runtime"

	"github.com/spf13/cobra"

	"battleship/internal/entry/builtin"
	"battleship/internal/study/bench"
)

func newBenchCommand() *cobra.Command {
	var plan bench.Plan
	var seed seedFlag
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "bench",
		Short: "Measure how many shots each targeter needs against each placer",
		Long: `Bench plays each targeter against each placer, in process and on all cores.
Every targeter meets the same fleets. With the same --seed and --games, the
signature changes only when play does.`,
		Example: `  battleship bench --games 200
  battleship bench --target solver,bonus --place uniform --games 200 --seed 1 --json
  battleship bench --target bonus --place hidden --informed --games 200`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			if len(plan.Targeters) == 0 || len(plan.Placers) == 0 {
				return errors.New("--target and --place each need a name: see battleship strategies")
			}
			if plan.Informed && !cmd.Flags().Changed("target") {
				plan.Targeters = []string{"bonus", "solver"}
			}
			plan.Seed = benchSeed
			if seed.given {
				plan.Seed = seed.value()
			}
			ctx, stop := interruptible(cmd)
			defer stop()
			bar := newProgress(cmd, "games", plan.Games*len(plan.Targeters)*len(plan.Placers))
			plan.Played = bar.step
			report, err := bench.Run(ctx, plan)
			bar.end()
			if err != nil {
				return err
			}
			return printResult(cmd, report, asJSON)
		},
	}
	cmd.Flags().StringSliceVar(&plan.Targeters, "target", []string{"hunt", "bonus", "solver", builtin.Default().Target}, "`NAMES` of the ways to choose shots (see battleship strategies)")
	cmd.Flags().StringSliceVar(&plan.Placers, "place", []string{"uniform", "apart", "edge", "centre"}, "`NAMES` of the ways to hide a fleet")
	cmd.Flags().BoolVar(&plan.Informed, "informed", false, "tell each targeter the placer's distribution")
	addGamesFlag(cmd, &plan.Games, 1000)
	addJobsFlag(cmd, &plan.Jobs, runtime.GOMAXPROCS(0))
	seed.addTo(cmd)
	cmd.Flags().Lookup("seed").Usage = fmt.Sprintf("repeat the same games (default %d, so that signatures compare)", benchSeed)
	addJSONFlag(cmd, &asJSON)
	return cmd
}

const benchSeed = 1
