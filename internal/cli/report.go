package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"battleship/internal/class"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/results"
	"battleship/internal/class/returns"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
	"battleship/internal/ui/report"
)

type reportFlags struct {
	regrade        results.Regrade
	config, roster string
	asJSON         bool
}

func newReportCommand() *cobra.Command {
	flags := reportFlags{regrade: results.Regrade{Stem: resultsStem}}
	cmd := &cobra.Command{
		Use:   "report OUT...",
		Short: "Compute grades and pages again from game logs, merging shards",
		Long: `Write standings.csv, gradebook.csv and the pages again from a tournament's game
log, without playing. If any grade changes, report says whose, and keeps the
earlier gradebook and weights in OUT/earlier-1, earlier-2 and so on.

--config grades the same games with the weights in another tournament.toml.
Grades that you set with battleship grade stay as they are.

Given the folders of several shards, report merges them into a new folder. It
names any shard that is missing or unfinished, with the command that plays it.`,
		Example: `  battleship report week1 --assignment "Week 1"
  battleship report week1 --config kinder.toml
  battleship report part1 part2 part3 part4 --out week1`,
		Args: takes(1, -1, "one or more results folders"),
		RunE: flags.run,
	}
	addOutFlag(cmd, &flags.regrade.Out, "the one folder given, or else a new one")
	addConfigFlag(cmd, &flags.config)
	addGradebookRosterFlag(cmd, &flags.roster, "the tournament's roster")
	addAssignmentFlag(cmd, &flags.regrade.Assignment)
	addJSONFlag(cmd, &flags.asJSON)
	return cmd
}

func addAssignmentFlag(cmd *cobra.Command, title *string) {
	cmd.Flags().StringVar(title, "assignment", "", "put the grades in the gradebook's column with this `TITLE`, making it if needed")
}

func addGradebookRosterFlag(cmd *cobra.Command, path *string, otherwise string) {
	cmd.Flags().StringVar(path, "roster", "", "give the gradebook the rows and shape of this CSV `FILE` (default: "+otherwise+")")
}

// readGradebookRoster returns nil if no roster is named.
func readGradebookRoster(cmd *cobra.Command, path string) (*roster.Roster, error) {
	if path == "" {
		return nil, nil
	}
	students, err := roster.Read(path)
	if err == nil {
		remark(cmd, students.Notes...)
	}
	return students, err
}

func (f *reportFlags) run(cmd *cobra.Command, logs []string) (err error) {
	f.regrade.Logs = logs
	if f.regrade.Roster, err = readGradebookRoster(cmd, f.roster); err != nil {
		return err
	}
	if f.config != "" {
		file, err := class.ReadSettingsFile(f.config)
		if err != nil {
			return err
		}
		f.regrade.Title = file.Title
		f.regrade.Grading = &file.Grading
		f.regrade.UnlimitedGrades = &file.UnlimitedGrades
		f.regrade.Assignment = cmp.Or(f.regrade.Assignment, file.Assignment)
	}
	var summary *report.Report
	folder, missingShards, err := f.regrade.Open(func(header gamelog.Header) func(gamelog.Game) {
		summary = report.New(header)
		return summary.Add
	})
	if err != nil {
		return folderAdvice(err)
	}
	defer folder.Close()
	if f.roster != "" {
		remark(cmd, "This roster only gives the gradebook its rows. To match the work to it again, as by an entry column, run: "+
			fmt.Sprintf("battleship tournament --replay-changed --out %s --roster %s", draw.ShellWord(folder.Dir), draw.ShellWord(f.roster)))
	}
	err = publish(cmd, folder, summary, standings.View{}, f.asJSON)
	remark(cmd, missingShards...)
	return err
}

// folderAdvice names the flag that fixes an error about the results folder.
func folderAdvice(err error) error {
	if _, unusable := errors.AsType[results.UnusableError](err); unusable {
		return fmt.Errorf("%w: choose another folder with --out", err)
	}
	return err
}

// publish writes all that is computed from the log, and prints the standings in a view.
func publish(cmd *cobra.Command, folder *results.Folder, summary *report.Report, view standings.View, asJSON bool) error {
	table, notes, err := writeResults(folder, summary)
	if err != nil {
		remark(cmd, notes...) // the grades may have changed although a page failed
		return err
	}
	view.Table = table
	view.Dir = folder.Dir
	if screen, ok := cmd.OutOrStdout().(*os.File); ok {
		view.Columns, _, _ = term.GetSize(int(screen.Fd())) // a pipe has no size
	}
	err = printResult(cmd, view, asJSON)
	remark(cmd, notes...)
	return err
}

// writeResults writes the CSV files, the pages and the files to return. It returns their table, and
// notes for the instructor, which say whose grades changed and, last, what was written.
func writeResults(folder *results.Folder, summary *report.Report) (standings.Table, []string, error) {
	week, err := folder.WriteGrades(summary.Table())
	if err != nil {
		return week.Table, nil, err
	}
	if err := summary.WritePages(folder.Dir, week.Table); err != nil {
		return week.Table, week.Notes, err
	}
	returnNotes, err := writeReturnFiles(folder, week)
	if err != nil {
		return week.Table, week.Notes, err
	}
	wrote := fmt.Sprintf("Wrote %s, %s, %s and %s for you, %s for the class, and a page for each student in %s.",
		folder.Path(gamelog.FileName), results.StandingsFile, results.GradebookFile, report.InstructorFile,
		report.PublicFile, folder.Path(report.FeedbackFolder))
	return week.Table, slices.Concat(week.Notes, returnNotes, []string{wrote}), nil
}

// writeReturnFiles packs the feedback pages for the course system or for email.
func writeReturnFiles(folder *results.Folder, week results.Week) ([]string, error) {
	header, err := gamelog.ReadHeader(folder.Dir)
	if err != nil {
		return nil, err
	}
	var pages []returns.Page
	for _, file := range report.FeedbackFiles(week.Table) {
		path := filepath.Join(folder.Dir, report.FeedbackFolder, file.Name)
		pages = append(pages, returns.Page{Entry: file.Row.Index, Student: file.Student, Path: path})
	}
	return returns.Write(folder.Dir, returns.Week{Table: week.Table, Roster: week.Roster, Entries: header.Entries, Pages: pages})
}
