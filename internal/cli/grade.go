package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"battleship/internal/class/grade"
	"battleship/internal/class/results"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
	"battleship/internal/ui/report"
)

type gradeFlags struct {
	decision     standings.Override
	undo, asJSON bool
}

func newGradeCommand() *cobra.Command {
	var flags gradeFlags
	cmd := &cobra.Command{
		Use:   "grade OUT STUDENT",
		Short: "Show one student's grade, set it, or excuse the student",
		Long: `Show a student's grade as a sum, with their results by opponent, or change it.
STUDENT is a name, an ID, a login or an email address.

A change is stored in OUT with its reason, and holds through report, season and
tournament --resume. It affects no other student, not even a partner. An excused
week does not count in the season.

OUT can also be the folder that battleship season wrote. The command then shows
the student's weeks, and a change is to their grade for the term.`,
		Example: `  battleship grade week1 "Ada Lovelace"
  battleship grade week1 4101 --set 85 --why "wrong file attached"
  battleship grade week1 4102 --excuse --why "ill"
  battleship grade week1 4102 --undo
  battleship grade term 4101`,
		Args: takes(2, 2, `a results folder and one student (put a name with spaces in quotes)`),
		RunE: flags.run,
	}
	set := cmd.Flags()
	set.Func("set", "give the student `N` points", flags.setPoints)
	set.BoolVar(&flags.decision.Excused, "excuse", false, "give the student no grade, so that it does not count")
	set.BoolVar(&flags.undo, "undo", false, "take back --set or --excuse")
	set.StringVar(&flags.decision.Why, "why", "", "the reason, a `TEXT` that the student's feedback page shows")
	addJSONFlag(cmd, &flags.asJSON)
	cmd.MarkFlagsMutuallyExclusive("set", "excuse", "undo")
	return cmd
}

func (f *gradeFlags) setPoints(text string) error {
	points, err := strconv.ParseFloat(text, 64)
	if err != nil || !grade.ValidPoints(points) {
		return fmt.Errorf("give points from 0 to %.0f, such as 85 or 72.5", grade.MaxPoints)
	}
	f.decision.Set = new(grade.Round(points))
	return nil
}

func (f *gradeFlags) changesGrade() bool {
	return f.decision.Set != nil || f.decision.Excused || f.undo
}

func (f *gradeFlags) run(cmd *cobra.Command, args []string) error {
	out, who := args[0], args[1]
	if f.decision.Why != "" && !f.changesGrade() {
		return errors.New("--why gives the reason for a change: add --set N or --excuse")
	}
	gradeOf := f.weekGrade
	if results.IsSeason(out) {
		gradeOf = f.termGrade
	}
	statement, notes, err := gradeOf(out, who)
	if err == nil {
		err = printResult(cmd, statement, f.asJSON)
	}
	remark(cmd, notes...)
	return err
}

// weekGrade makes any change that the flags ask for in a week's folder, and returns the student's statement.
func (f *gradeFlags) weekGrade(out, who string) (result, []string, error) {
	if !f.changesGrade() {
		week, err := results.ReadWeek(out)
		if err != nil {
			return nil, nil, err
		}
		statement, err := week.Table.Statement(who)
		return statement, nil, err
	}
	folder, err := results.OpenStored(out)
	if err != nil {
		return nil, nil, err
	}
	defer folder.Close()
	summary, err := report.Read(folder.Dir)
	if err != nil {
		return nil, nil, err
	}
	if err := folder.Override(summary.Table(), who, f.decision); err != nil {
		return nil, nil, err
	}
	table, notes, err := writeResults(folder, summary)
	if err != nil {
		return nil, notes, err
	}
	statement, err := table.Statement(who)
	return statement, append(notes, f.slipWarning(table.Grading)...), err
}

// termGrade does the same in a season's folder. Only a change needs the weeks' folders.
func (f *gradeFlags) termGrade(out, who string) (result, []string, error) {
	season, plan, err := results.ReadSeason(out)
	if err != nil {
		return nil, nil, err
	}
	statement, err := season.Statement(who)
	if err != nil || !f.changesGrade() {
		return statement, nil, err
	}
	folder, err := results.OpenSeason(out)
	if err != nil {
		return nil, nil, err
	}
	defer folder.Close()
	term, err := plan.Read()
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the weeks of this season: %w\nIf they have moved, run battleship season on them again with --out %s",
			err, draw.ShellWord(out))
	}
	if err := folder.OverrideTerm(term.Season, who, f.decision); err != nil {
		return nil, nil, err
	}
	season, notes, err := writeSeason(folder, plan, term)
	if err != nil {
		return nil, notes, err
	}
	statement, err = season.Statement(who)
	return statement, append(notes, f.slipWarning(term.LastTable.Grading)...), err
}

// slipWarning warns of a grade that was set higher than any that can be earned.
func (f *gradeFlags) slipWarning(weights grade.Weights) []string {
	best := weights.FullMarks() + weights.WinnerBonus
	if f.decision.Set == nil || *f.decision.Set <= best {
		return nil
	}
	return []string{fmt.Sprintf("%g is more than the %g that a winner can earn. If that is a slip, set it again.", *f.decision.Set, best)}
}
