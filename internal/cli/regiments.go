package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"battleship/internal/land/regiment"
)

type regimentsFlags struct {
	plan    regiment.Plan
	battles int
	seed    seedFlag
	asJSON  bool
}

func newRegimentsCommand() *cobra.Command {
	flags := regimentsFlags{plan: regiment.Plan{Points: regiment.DefaultPoints}}
	cmd := &cobra.Command{
		Use:   "regiments",
		Short: "Fight a battle between two regiments, round by round",
		Long: `Fight a battle between two regiments of soldiers, archers and chariots, and print
it round by round. A side whose units you do not give is drawn at random.`,
		Example: `  battleship regiments
  battleship regiments --attackers 10,5,8 --defenders 0,25,5 --seed 1
  battleship regiments --points 500 --battles 100000`,
		Args: takes(0, 0, "no arguments"),
		RunE: flags.run,
	}
	set := cmd.Flags()
	units := func(counts *regiment.Counts) func(string) error {
		return func(text string) (err error) {
			*counts, err = regiment.ParseCounts(text)
			return err
		}
	}
	set.Var(countFlag{&flags.plan.Points, regiment.MostPoints}, "points", "production points of each random side")
	set.Func("attackers", "the attackers' soldiers, archers and chariots, as `S,A,C`", units(&flags.plan.Attackers))
	set.Func("defenders", "the defenders' soldiers, archers and chariots, as `S,A,C`", units(&flags.plan.Defenders))
	set.Var(countFlag{&flags.battles, regiment.MostBattles}, "battles", "fight so many, and give the attackers' win rate")
	flags.seed.addTo(cmd)
	set.Lookup("seed").Usage = "repeat a battle (default: unpredictable)"
	addJSONFlag(cmd, &flags.asJSON)
	return cmd
}

func (f *regimentsFlags) run(cmd *cobra.Command, _ []string) error {
	given := cmd.Flags().Changed
	switch {
	case given("points") && given("attackers") && given("defenders"):
		return errors.New("--points is for a side that is drawn at random, and both are given: leave it out")
	case f.plan.Points < regiment.LeastPoints():
		return fmt.Errorf("--points %d buys no unit: give at least %d", f.plan.Points, regiment.LeastPoints())
	}
	f.plan.Seed = f.seed.value()
	if !given("battles") {
		return printResult(cmd, f.plan.Battle(), f.asJSON)
	}
	series, err := f.plan.Series(f.battles)
	if err != nil {
		return err
	}
	return printResult(cmd, series, f.asJSON)
}
