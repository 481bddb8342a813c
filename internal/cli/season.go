package cli

import (
	"cmp"
	"fmt"
	"io"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/results"
	"battleship/internal/class/standings"
	"battleship/internal/ui/report"
)

const seasonFolder = resultsStem + "-season"

func newSeasonCommand() *cobra.Command {
	var (
		out    string
		asJSON bool
	)
	cmd := &cobra.Command{
		Use:   "season OUT...",
		Short: "Add up the weeks of a term, with each entry's trend",
		Long: `Give the term's table from the results folders of its weeks, earliest first;
week* puts week10 after week9. An entry's grade is the mean over the weeks in
which it was entered, so use --roster each week for an absence to count.

It writes season.csv and report.html, replacing those of the last time.`,
		Example: "  battleship season week1 week2 week3 --out term",
		Args:    takes(1, -1, "the results folders of the weeks"),
		RunE: func(cmd *cobra.Command, weeks []string) error {
			season, lastWeek, err := readSeason(inWeekOrder(weeks))
			if err != nil {
				return err
			}
			remark(cmd, season.Repeats()...)
			folder, err := results.Open(cmp.Or(out, seasonFolder), gamelog.FileName)
			if err != nil {
				return err
			}
			defer folder.Close()
			page := func(w io.Writer) error { return lastWeek.WriteSeasonHTML(w, &season) }
			if err := folder.Publish(results.SeasonFile, season.CSV(), page); err != nil {
				return err
			}
			err = printResult(cmd, season, asJSON)
			remark(cmd, fmt.Sprintf("Wrote %s and %s.", folder.Path(results.SeasonFile), results.ReportFile))
			return err
		},
	}
	addOutFlag(cmd, &out, seasonFolder)
	addJSONFlag(cmd, &asJSON)
	return cmd
}

func readSeason(weeks []string) (season standings.Season, lastWeek *report.Report, err error) {
	names, tables := make([]string, len(weeks)), make([]standings.Table, len(weeks))
	for i, week := range weeks {
		if slices.ContainsFunc(weeks[:i], func(other string) bool { return sameFile(other, week) }) {
			return season, nil, fmt.Errorf("%s is given twice: name each week once", week)
		}
		if lastWeek, err = report.Read(week); err != nil {
			return season, nil, err
		}
		names[i], tables[i] = filepath.Base(strings.TrimSuffix(week, gamelog.FileName)), lastWeek.Table()
	}
	return standings.NewSeason(names, tables), lastWeek, nil
}

// inWeekOrder keeps the order given, unless it is the shell's alphabetical
// one, in which week10 comes before week2.
func inWeekOrder(weeks []string) []string {
	if !slices.IsSorted(weeks) {
		return weeks
	}
	numbers := regexp.MustCompile(`\d+`)
	padded := func(name string) string {
		return numbers.ReplaceAllStringFunc(name, func(digits string) string { return fmt.Sprintf("%020s", digits) })
	}
	return slices.SortedStableFunc(slices.Values(weeks), func(a, b string) int { return cmp.Compare(padded(a), padded(b)) })
}
