package cli

import (
	"cmp"
	"fmt"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"battleship/internal/class"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/results"
	"battleship/internal/class/standings"
	"battleship/internal/ui/report"
)

type reportFlags struct {
	out, config string
	asJSON      bool
}

func newReportCommand() *cobra.Command {
	var flags reportFlags
	cmd := &cobra.Command{
		Use:   "report OUT...",
		Short: "Compute standings and report.html from game logs, merging shards",
		Long: `Compute standings.csv and report.html again from a tournament's game log. Given
the folders of several shards, merge their logs into one result in a new folder;
logs of different tournaments are refused, and a game counts once.

--config grades the same games with the weights in another tournament.toml.`,
		Example: `  battleship report week1
  battleship report part1 part2 part3 part4 --out week1
  battleship report week1 --config kinder.toml --out week1-regraded`,
		Args: takes(1, -1, "one or more results folders"),
		RunE: flags.run,
	}
	addOutFlag(cmd, &flags.out, "the one folder given, or else a new one")
	addConfigFlag(cmd, &flags.config)
	addJSONFlag(cmd, &flags.asJSON)
	return cmd
}

func (f *reportFlags) run(cmd *cobra.Command, logs []string) error {
	header, games, err := gamelog.Merge(logs...)
	if err != nil {
		return err
	}
	if f.config != "" {
		file, err := class.ReadSettingsFile(f.config)
		if err != nil {
			return err
		}
		header.Title, header.Grading = cmp.Or(file.Title, header.Title), file.Grading
	}
	var folder *results.Folder
	inPlace := len(logs) == 1 && isFolder(logs[0]) && (f.out == "" || sameFile(f.out, logs[0]))
	if inPlace {
		folder, err = results.Open(logs[0])
	} else {
		folder, err = results.Create(f.out, resultsStem)
	}
	if err != nil {
		return err
	}
	defer folder.Close()
	if !inPlace || f.config != "" {
		if err := gamelog.Write(folder.Path(gamelog.FileName), header, games); err != nil {
			return err
		}
	}
	summary, err := report.Read(folder.Dir)
	if err != nil {
		return err
	}
	return publish(cmd, folder, summary, f.asJSON)
}

// publish writes all that is computed from the log, and prints the standings.
func publish(cmd *cobra.Command, folder *results.Folder, summary *report.Report, asJSON bool) error {
	table := summary.Table()
	if err := folder.Publish(results.StandingsFile, table.CSV(), summary.WriteHTML); err != nil {
		return err
	}
	view := standings.View{Table: table}
	if screen, ok := cmd.OutOrStdout().(*os.File); ok {
		view.Columns, _, _ = term.GetSize(int(screen.Fd())) // a pipe has no size
	}
	err := printResult(cmd, view, asJSON)
	remark(cmd, fmt.Sprintf("Wrote %s, %s and %s.", folder.Path(gamelog.FileName), results.StandingsFile, results.ReportFile))
	return err
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
