package cli

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"battleship/internal/class/grade"
	"battleship/internal/class/results"
	"battleship/internal/class/standings"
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
		Long: `Show a student's grade as a sum, or change it. STUDENT is a name, an ID, a login
or an email address. A change is stored in OUT with its reason, and holds through
report, tournament --resume and season. It affects no other student, not even a
partner. An excused week does not count in the season.`,
		Example: `  battleship grade week1 "Ada Lovelace"
  battleship grade week1 4101 --set 85 --why "wrong file attached"
  battleship grade week1 4102 --excuse --why "ill"
  battleship grade week1 4102 --undo`,
		Args: takes(2, 2, `a results folder and one student (put a name with spaces in quotes)`),
		RunE: flags.run,
	}
	set := cmd.Flags()
	set.Func("set", "give the student `N` points", flags.setPoints)
	set.BoolVar(&flags.decision.Excused, "excuse", false, "give the student no grade for this week")
	set.BoolVar(&flags.undo, "undo", false, "give the student the grade that the games earned again")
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

func (f *gradeFlags) run(cmd *cobra.Command, args []string) error {
	table, notes, err := f.apply(args[0], args[1])
	if err != nil {
		return err
	}
	statement, err := table.Statement(args[1])
	if err != nil {
		return err
	}
	err = printResult(cmd, statement, f.asJSON)
	remark(cmd, notes...)
	return err
}

// apply makes the change that the flags ask for, if any, and returns the folder's table.
func (f *gradeFlags) apply(out, who string) (table standings.Table, notes []string, err error) {
	if f.decision.Set == nil && !f.decision.Excused && !f.undo {
		if f.decision.Why != "" {
			return table, nil, errors.New("--why gives the reason for a change: add --set N or --excuse")
		}
		table, err = results.ReadTable(out)
		return table, nil, err
	}
	folder, err := results.OpenStored(out)
	if err != nil {
		return table, nil, err
	}
	defer folder.Close()
	summary, err := report.Read(folder.Dir)
	if err != nil {
		return table, nil, err
	}
	if err := folder.Override(summary.Table(), who, f.decision); err != nil {
		return table, nil, err
	}
	table, notes, err = writeResults(folder, summary)
	if best := table.Grading.FullMarks() + table.Grading.WinnerBonus; f.decision.Set != nil && *f.decision.Set > best {
		notes = append(notes, fmt.Sprintf("%g is more than the %g that a winner can earn. If that is a slip, set it again.", *f.decision.Set, best))
	}
	return table, notes, err
}
