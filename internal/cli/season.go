package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"battleship/internal/class/results"
	"battleship/internal/ui/report"
)

const seasonFolder = resultsStem + "-season"

type seasonFlags struct {
	out, roster, assignment string
	dropLowest              uint16
	asJSON                  bool
}

func newSeasonCommand() *cobra.Command {
	var flags seasonFlags
	cmd := &cobra.Command{
		Use:   "season OUT...",
		Short: "Add up the weeks of a term, with each student's grade and trend",
		Long: `Give the term's table from the results folders of its weeks, earliest first;
week* puts week10 after week9. A student is followed by ID, login or email, and
by name last. The grade is the mean over the weeks in which the student has one,
so give tournament a --roster each week for an absence to count.

It writes season.csv, gradebook.csv and the pages, replacing those of the last time.`,
		Example: `  battleship season week1 week2 week3 --out term
  battleship season week* --drop-lowest 2 --assignment "Battleship"`,
		Args: takes(1, -1, "the results folders of the weeks"),
		RunE: flags.run,
	}
	addOutFlag(cmd, &flags.out, seasonFolder)
	cmd.Flags().Uint16Var(&flags.dropLowest, "drop-lowest", 0, "leave each student's `N` lowest weeks out of the mean")
	addGradebookRosterFlag(cmd, &flags.roster, "the latest week's roster")
	addAssignmentFlag(cmd, &flags.assignment)
	addJSONFlag(cmd, &flags.asJSON)
	return cmd
}

func (f *seasonFlags) run(cmd *cobra.Command, weeks []string) error {
	term, err := results.ReadTerm(weeks, int(f.dropLowest))
	if err != nil {
		return err
	}
	class, err := readGradebookRoster(cmd, f.roster)
	if err != nil {
		return err
	}
	lastWeek, err := report.Read(term.LastWeek)
	if err != nil {
		return err
	}
	remark(cmd, term.Season.Repeats()...)
	folder, err := results.OpenSeason(cmp.Or(f.out, seasonFolder))
	if err != nil {
		return folderAdvice(err)
	}
	defer folder.Close()
	notes, err := folder.WriteSeason(term, class, f.assignment)
	if err != nil {
		return err
	}
	if err := lastWeek.WriteSeasonPages(folder.Dir, term.LastTable, term.Season); err != nil {
		return err
	}
	err = printResult(cmd, term.Season, f.asJSON)
	remark(cmd, notes...)
	remark(cmd, fmt.Sprintf("Wrote %s, %s and %s for you, and %s for the class.",
		folder.Path(results.SeasonFile), results.GradebookFile, report.InstructorFile, report.PublicFile))
	return err
}
