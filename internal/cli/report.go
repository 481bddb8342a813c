package cli

import (
	"context"
	"math"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/roster"
)

type reportFlags struct {
	regrade        class.Regrade
	config, roster string
	asJSON         bool
}

func newReportCommand() *cobra.Command {
	var flags reportFlags
	cmd := &cobra.Command{
		Use:   "report OUT...",
		Short: "Write a week's results again, with a new roster or weights, or merge shards",
		Long: `Write standings.csv, gradebook.csv and the pages again from a results folder,
and say whose grades changed. What you give here is stored, and lasts.

--roster corrects the class list. A row is the same student if the name or any
identifier is unchanged. --config grades the same games with the weights in
another tournament.toml. Grades that you set with battleship grade stay.

Given the folders of several shards, report merges them into a new folder, and
tests the leader. It names any shard that is missing or unfinished, with the
command that plays it.`,
		Example: `  battleship report week1 --roster roster.csv --assignment "Week 1"
  battleship report week1 --config kinder.toml
  battleship report part1 part2 part3 part4 --out week1`,
		Args: takes(1, -1, "one or more results folders"),
		RunE: flags.run,
	}
	addOutFlag(cmd, &flags.regrade.Out, "the one folder given, or else a new one")
	addConfigFlag(cmd, &flags.config)
	cmd.Flags().Var(countFlag{&flags.regrade.Weights, math.MaxInt32}, "weights", "bring back the Nth set of weights that these results have had")
	cmd.MarkFlagsMutuallyExclusive("config", "weights")
	cmd.Flags().StringVar(&flags.roster, "roster", "", "take this CSV `FILE` as the corrected roster")
	addAssignmentFlag(cmd, &flags.regrade.Assignment)
	addJSONFlag(cmd, &flags.asJSON)
	return cmd
}

func addAssignmentFlag(cmd *cobra.Command, title *string) {
	cmd.Flags().StringVar(title, "assignment", "", "put the grades in the gradebook's column with this `TITLE`, making it if needed")
}

// readRoster returns nil if no roster is named.
func readRoster(cmd *cobra.Command, path string) (*roster.Roster, error) {
	if path == "" {
		return nil, nil
	}
	students, err := roster.Read(path)
	if err == nil {
		remark(cmd, students.Notes...)
	}
	return students, err
}

func (f *reportFlags) run(cmd *cobra.Command, folders []string) (err error) {
	f.regrade.From = folders
	if f.regrade.Roster, err = readRoster(cmd, f.roster); err != nil {
		return err
	}
	if f.config != "" {
		file, err := class.ReadSettingsFile(f.config)
		if err != nil {
			return err
		}
		f.regrade.Settings = &file
	}
	observer := newWeekObserver(cmd, func(r results) error { return r.showChanges(cmd, f.asJSON) })
	observer.isDoneWithoutPrograms = true
	return withFolderAdvice(observer.follow(func(ctx context.Context) (class.Outcome, error) { return f.regrade.Run(ctx, observer) }))
}
