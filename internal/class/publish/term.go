package publish

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/class/standings"
)

// A Term is the results of several weeks, before any decision on the term as a whole.
type Term struct {
	Plan   record.SeasonPlan
	Season standings.Season
	// Weeks is earliest first, and LastTable is the standings of the latest.
	Weeks     []*record.Week
	LastTable standings.Table
}

// ReadTerm reads the weeks of a plan, and drops each student's lowest grades.
func ReadTerm(plan record.SeasonPlan) (Term, error) {
	if plan.DropLowest >= len(plan.Weeks) {
		return Term{}, fmt.Errorf("dropping %d of %d weeks leaves no grade: drop fewer", plan.DropLowest, len(plan.Weeks))
	}
	plan.Weeks = inWeekOrder(plan.Weeks)
	term := Term{Plan: plan}
	var tables []standings.Table
	paths := map[string]string{}
	for _, path := range plan.Weeks {
		week, err := record.Load(path)
		if err != nil {
			return Term{}, err
		}
		identity := week.Lineup().Identity()
		if week.Terms.Shard != (gamelog.Shard{}) {
			return Term{}, fmt.Errorf("%s is one shard of a week: merge the shards with battleship report, and give the merged folder", path)
		}
		if other, repeated := paths[identity]; repeated {
			return Term{}, fmt.Errorf("%s and %s hold the same tournament: give each week once", other, path)
		}
		paths[identity] = path
		if term.LastTable, err = week.Results(); err != nil {
			return Term{}, err
		}
		term.Weeks = append(term.Weeks, week)
		tables = append(tables, term.LastTable.WithoutPairings())
	}
	term.Season = standings.NewSeason(nameWeeks(plan.Weeks), tables).Dropping(plan.DropLowest)
	return term, nil
}

// nameWeeks names each week by its folder, or by its whole path if two folders have one name.
func nameWeeks(paths []string) []string {
	names := make([]string, len(paths))
	for i, path := range paths {
		names[i] = filepath.Base(strings.TrimSuffix(path, gamelog.FileName))
		if slices.Contains(names[:i], names[i]) {
			return paths
		}
	}
	return names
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
