package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"battleship/internal/class/results"
	"battleship/internal/class/standings"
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
		Long: `Give the term's table from the results folders of its weeks, earliest first.
With week*, week10 is put after week9. A student is followed from week to week
by ID, login or email, or failing those by name.

A student's grade is the mean of the weeks in which they have one. An absence
counts as a 0 only in a week whose tournament had a --roster.

The command writes season.csv, gradebook.csv and the pages. If you run it again,
it says whose grades changed, and keeps the earlier gradebook.`,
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
	class, err := readGradebookRoster(cmd, f.roster)
	if err != nil {
		return err
	}
	plan := results.TermPlan{Weeks: weeks, DropLowest: int(f.dropLowest), Assignment: f.assignment, Roster: class}
	term, err := plan.Read()
	if err != nil {
		return err
	}
	remark(cmd, term.Season.Repeats()...)
	folder, err := results.OpenSeason(cmp.Or(f.out, seasonFolder))
	if err != nil {
		return folderAdvice(err)
	}
	defer folder.Close()
	season, notes, err := writeSeason(folder, plan, term)
	if err == nil {
		err = printResult(cmd, season, f.asJSON)
	}
	remark(cmd, notes...)
	return err
}

// writeSeason does for a season's folder what writeResults does for a week's.
func writeSeason(folder *results.Folder, plan results.TermPlan, term results.Term) (standings.Season, []string, error) {
	season, notes, err := folder.WriteSeason(plan, term)
	if err == nil {
		err = writeSeasonPages(folder.Dir, term, season)
	}
	if err != nil {
		return season, notes, err
	}
	wrote := fmt.Sprintf("Wrote %s, %s and %s for you, and %s for the class.",
		folder.Path(results.SeasonFile), results.GradebookFile, report.InstructorFile, report.PublicFile)
	return season, append(notes, wrote), nil
}

// writeSeasonPages writes the two pages, each with the latest week that its readers may see.
func writeSeasonPages(dir string, term results.Term, season standings.Season) error {
	last := len(term.Weeks) - 1
	week, err := report.Read(term.Weeks[last])
	if err != nil {
		return err
	}
	if err := week.WriteSeasonPage(dir, term.LastTable, season); err != nil {
		return err
	}
	if public := season.LastPublicWeek(); public != last {
		if week, err = report.Read(term.Weeks[public]); err != nil {
			return err
		}
	}
	return week.WritePublicSeasonPage(dir, season)
}
