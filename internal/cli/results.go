package cli

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"battleship/internal/class"
	"battleship/internal/class/publish"
	"battleship/internal/class/record"
	"battleship/internal/class/returns"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
	"battleship/internal/ui/report"
)

// results is what has been written to a week's folder.
type results struct {
	dir     string
	summary *report.Report
	table   standings.Table
	notes   publish.Notes
}

// writeResults writes all that is computed from a week.
func writeResults(week *record.Store) (r results, err error) {
	r.dir = week.Dir
	if r.summary, err = report.Read(week.Week); err != nil {
		return r, err
	}
	r.table = r.summary.Table()
	r.table.Copies = class.CopiesIn(week.Week)
	r.notes, err = publish.Week(week, r.table, func() ([]returns.Page, error) { return r.summary.WritePages(week.Dir, r.table) })
	return r, err
}

// showAll prints the whole table, and then all that the instructor should know.
func (r results) showAll(cmd *cobra.Command, asJSON bool) error {
	view := standings.View{Table: r.table}
	if screen, ok := cmd.OutOrStdout().(*os.File); ok {
		view.Columns, _, _ = term.GetSize(int(screen.Fd())) // a pipe has no size
	}
	err := printResult(cmd, view, asJSON)
	remark(cmd, slices.Concat(r.notes.Changes, r.notes.Standing, []string{r.files()})...)
	return err
}

// showChanges prints what a correction did, unless the table has never been shown.
func (r results) showChanges(cmd *cobra.Command, asJSON bool) error {
	switch {
	case r.notes.IsFirst:
		return r.showAll(cmd, asJSON)
	case asJSON:
		defer remark(cmd, r.brief()...)
		return printResult(cmd, standings.View{Table: r.table}, true)
	}
	for _, line := range r.brief() {
		if _, err := fmt.Fprintln(cmd.OutOrStdout(), draw.Safe(line)); err != nil {
			return err
		}
	}
	return nil
}

// brief says what changed, what is new, and what still waits.
func (r results) brief() []string {
	lines := slices.Concat(r.notes.Changes, r.notes.Fresh)
	if !r.table.Finished() {
		lines = append(lines, r.table.Banners()[0].Text)
	}
	if waiting := r.table.Waiting(); waiting != "" {
		lines = append(lines, fmt.Sprintf("Still waiting for you: %s. The top of %s says what to do.", waiting, filepath.Join(r.dir, report.InstructorFile)))
	}
	return append(lines, r.files())
}

func (r results) files() string {
	audience := "for the class"
	if !slices.ContainsFunc(r.table.Rows, func(row standings.Row) bool { return row.Alias != "" }) {
		audience = "with the entries' own names and no grades"
	}
	return fmt.Sprintf("Wrote %s, %s and %s for you, %s %s, and a page for each student in %s.",
		filepath.Join(r.dir, record.StandingsFile), record.GradebookFile, report.InstructorFile,
		report.PublicFile, audience, filepath.Join(r.dir, report.FeedbackFolder))
}
