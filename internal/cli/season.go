package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"

	"battleship/internal/class/publish"
	"battleship/internal/class/record"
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
it says whose grades changed.`,
		Example: `  battleship season week1 week2 week3 --out term
  battleship season week* --drop-lowest 2 --assignment "Battleship"`,
		Args: takes(1, -1, "the results folders of the weeks"),
		RunE: flags.run,
	}
	addOutFlag(cmd, &flags.out, seasonFolder)
	cmd.Flags().Uint16Var(&flags.dropLowest, "drop-lowest", 0, "leave each student's `N` lowest weeks out of the mean")
	cmd.Flags().StringVar(&flags.roster, "roster", "", "give the gradebook the rows and shape of this CSV `FILE` (default: the latest week's roster)")
	addAssignmentFlag(cmd, &flags.assignment)
	addJSONFlag(cmd, &flags.asJSON)
	return cmd
}

func (f *seasonFlags) run(cmd *cobra.Command, weeks []string) error {
	class, err := readRoster(cmd, f.roster)
	if err != nil {
		return err
	}
	plan := record.SeasonPlan{Weeks: weeks, DropLowest: int(f.dropLowest), Assignment: f.assignment}
	if class != nil {
		plan.Roster = class.Text
	}
	term, err := publish.ReadTerm(plan)
	if err != nil {
		return err
	}
	folder, stored, err := record.LockSeason(cmp.Or(f.out, seasonFolder))
	if err != nil {
		return withFolderAdvice(err)
	}
	defer folder.Close()
	season, notes, err := writeSeason(folder, stored, term)
	if err == nil {
		err = printResult(cmd, season, f.asJSON)
	}
	remark(cmd, notes...)
	return err
}

// writeSeason does for a season's folder what writeResults does for a week's.
func writeSeason(folder *record.Folder, stored *record.Season, term publish.Term) (standings.Season, []string, error) {
	season, notes, err := publish.Season(folder, stored, term, func(season standings.Season) error { return writeSeasonPages(folder.Dir, term, season) })
	if err == nil {
		notes = append(notes, fmt.Sprintf("Wrote %s, %s and %s for you, and %s for the class.",
			folder.Path(record.SeasonFile), record.GradebookFile, report.InstructorFile, report.PublicFile))
	}
	return season, notes, err
}

// writeSeasonPages writes the two pages, each with the latest week that its readers may see.
func writeSeasonPages(dir string, term publish.Term, season standings.Season) error {
	last := len(term.Weeks) - 1
	week, err := report.Read(term.Weeks[last])
	if err != nil {
		return err
	}
	if err := week.WriteSeasonPage(dir, term.Weeks[last].Dir, term.LastTable, season); err != nil {
		return err
	}
	if public := season.LastPublicWeek(); public != last {
		if week, err = report.Read(term.Weeks[public]); err != nil {
			return err
		}
	}
	return week.WritePublicSeasonPage(dir, season)
}
