package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"battleship/internal/class"
	"battleship/internal/class/grade"
	"battleship/internal/class/publish"
	"battleship/internal/class/record"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
)

type gradeFlags struct {
	decision     standings.Override
	undo, asJSON bool
}

func newGradeCommand() *cobra.Command {
	var flags gradeFlags
	cmd := &cobra.Command{
		Use:   "grade OUT STUDENT",
		Short: "Show one student's grade, set it, or excuse or disqualify the student",
		Long: `Show a student's grade as a sum, with their results by opponent, or change it.
STUDENT is a name, an ID, a login or an email address.

A change is stored in OUT with its reason, and lasts. It lowers no other grade,
not even a partner's. An excused week does not count in the season. A disqualified
winner's bonus passes on, and the season never drops that week.

OUT can also be the folder that battleship season wrote. The command then shows
the student's weeks, and a change is to their grade for the term.`,
		Example: `  battleship grade week1 "Ada Lovelace"
  battleship grade week1 4101 --set 85 --why "wrong file attached"
  battleship grade week1 4102 --excuse --why "ill"
  battleship grade week1 4103 --disqualify --why "copied from a classmate"
  battleship grade week1 4102 --undo
  battleship grade term 4101`,
		Args: takes(2, 2, `a results folder and one student (put a name with spaces in quotes)`),
		RunE: flags.run,
	}
	set := cmd.Flags()
	set.Func("set", "give the student `N` points", setPoints(&flags.decision.Set))
	set.BoolVar(&flags.decision.Excused, "excuse", false, "give the student no grade, so that it does not count")
	set.BoolVar(&flags.decision.Disqualified, "disqualify", false, "give the student 0, or what --set says, and no rank or title")
	set.BoolVar(&flags.undo, "undo", false, "take back --set, --excuse or --disqualify")
	set.StringVar(&flags.decision.Why, "why", "", "the reason, a `TEXT` that the student's feedback page shows")
	addJSONFlag(cmd, &flags.asJSON)
	cmd.MarkFlagsMutuallyExclusive("set", "excuse", "undo")
	cmd.MarkFlagsMutuallyExclusive("disqualify", "excuse", "undo")
	return cmd
}

// setPoints returns the function that reads a flag's number of points.
func setPoints(points **float64) func(string) error {
	return func(text string) error {
		number, err := strconv.ParseFloat(text, 64)
		if err != nil || !grade.ValidPoints(number) {
			return fmt.Errorf("give points from 0 to %.0f, such as 85 or 72.5", grade.MaxPoints)
		}
		*points = new(grade.Round(number))
		return nil
	}
}

func (f *gradeFlags) changesGrade() bool {
	return f.decision.Set != nil || f.decision.Excused || f.decision.Disqualified || f.undo
}

// override returns nil for --undo.
func (f *gradeFlags) override() *standings.Override {
	if f.undo {
		return nil
	}
	if f.decision.Disqualified {
		f.decision.Set = cmp.Or(f.decision.Set, new(0.0))
	}
	return &f.decision
}

func (f *gradeFlags) run(cmd *cobra.Command, args []string) error {
	out, who := args[0], args[1]
	f.decision.Why = strings.TrimSpace(f.decision.Why)
	switch {
	case f.decision.Why != "" && !f.changesGrade():
		return errors.New("--why gives the reason for a change: add --set N, --excuse or --disqualify")
	case f.decision.Why == "" && f.decision.Disqualified:
		return errors.New(`give the reason with --why, such as --why "copied from a classmate"`)
	case record.IsSeason(out):
		return f.termGrade(cmd, out, who)
	}
	return f.weekGrade(cmd, out, who)
}

// weekGrade makes any change that the flags ask for in a week's folder, and prints the student's statement.
func (f *gradeFlags) weekGrade(cmd *cobra.Command, out, who string) error {
	show := func(table standings.Table) error {
		statement, err := table.Statement(who)
		if err != nil {
			return err
		}
		if f.changesGrade() && !f.asJSON {
			statement.Opponents = nil
		}
		defer remark(cmd, f.slipWarning(table.Grading)...)
		return printResult(cmd, statement, f.asJSON)
	}
	if f.changesGrade() {
		observer := newWeekObserver(cmd, func(r results) error {
			defer remark(cmd, r.brief()...)
			return show(r.table)
		})
		observer.isDoneWithoutPrograms = true
		return observer.follow(func(ctx context.Context) (class.Outcome, error) {
			return class.Decide(ctx, out, who, f.override(), observer)
		})
	}
	week, err := record.Load(out)
	if err != nil {
		return err
	}
	table, err := week.Results()
	if err != nil {
		return err
	}
	return show(table)
}

// termGrade does the same in a season's folder. Only a change needs the weeks' folders.
func (f *gradeFlags) termGrade(cmd *cobra.Command, out, who string) error {
	stored, err := record.LoadSeason(out)
	if err != nil {
		return err
	}
	if stored.Published == nil {
		return fmt.Errorf("the season in %s does not say where its weeks are: write it again with battleship season WEEK... --out %s", out, draw.ShellWord(out))
	}
	season := *stored.Published
	if f.changesGrade() {
		var notes []string
		season, notes, err = f.changeTerm(out, who)
		defer remark(cmd, notes...)
		if err != nil {
			return err
		}
	}
	statement, err := season.Statement(who)
	if err != nil {
		return err
	}
	return printResult(cmd, statement, f.asJSON)
}

func (f *gradeFlags) changeTerm(out, who string) (season standings.Season, notes []string, err error) {
	if f.decision.Disqualified {
		return season, nil, errors.New("a student is disqualified from one week: give that week's folder, and then run battleship season again")
	}
	folder, stored, err := record.LockSeason(out)
	if err != nil {
		return season, nil, err
	}
	defer folder.Close()
	term, err := publish.ReadTerm(publish.PlanOf(out, stored))
	if err != nil {
		return season, nil, fmt.Errorf("cannot read the weeks of this season: %w\nIf they have moved, run battleship season on them again with --out %s",
			err, draw.ShellWord(out))
	}
	season, _ = publish.WithDecisions(term.Season, stored.Decisions)
	row, err := season.Find(who)
	if err != nil {
		return season, nil, err
	}
	if f.undo && row.Override == nil && stored.IsPublished() {
		return season, nil, fmt.Errorf("the grade of %s has not been changed in %s, so there is nothing to undo", row.Student.Label(), out)
	}
	if err := stored.Append(record.SeasonEvent{Grade: &record.SeasonDecision{Student: row.Student, Override: f.override()}}); err != nil {
		return season, nil, err
	}
	season, notes, err = writeSeason(folder, stored, term)
	return season, append(notes, f.slipWarning(term.LastTable.Grading)...), err
}

// slipWarning warns of a grade that was set higher than any that can be earned.
func (f *gradeFlags) slipWarning(weights grade.Weights) []string {
	best := weights.FullMarks() + weights.WinnerBonus
	if f.decision.Set == nil || *f.decision.Set <= best {
		return nil
	}
	return []string{fmt.Sprintf("%g is more than the %g that a winner can earn. If that is a slip, set it again.", *f.decision.Set, best)}
}
