package results

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/gradebook"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
)

// A Term is the stored results of several weeks.
type Term struct {
	Season standings.Season
	// LastWeek is the path of the latest week, and LastTable its standings.
	LastWeek  string
	LastTable standings.Table
	// roster is the latest that a week keeps, and rosterWeek that week's name.
	roster     *roster.Roster
	rosterWeek string
}

// ReadTerm reads the weeks' results folders, each with its overrides, and drops each student's lowest grades.
func ReadTerm(weeks []string, dropLowest int) (Term, error) {
	if dropLowest >= len(weeks) {
		return Term{}, fmt.Errorf("dropping %d of %d weeks leaves no grade: drop fewer", dropLowest, len(weeks))
	}
	weeks = inWeekOrder(weeks)
	term := Term{LastWeek: weeks[len(weeks)-1]}
	weekNames, tables := nameWeeks(weeks), make([]standings.Table, len(weeks))
	for i, week := range weeks {
		if slices.ContainsFunc(weeks[:i], func(other string) bool { return sameFile(other, week) }) {
			return Term{}, fmt.Errorf("%s is given twice: name each week once", week)
		}
		var err error
		if tables[i], err = ReadTable(week); err != nil {
			return Term{}, err
		}
		class, err := readRoster(folderOf(week))
		if err != nil {
			return Term{}, err
		}
		if class != nil {
			term.roster, term.rosterWeek = class, weekNames[i]
		}
	}
	term.Season, term.LastTable = standings.NewSeason(weekNames, tables).Dropping(dropLowest), tables[len(tables)-1]
	return term, nil
}

// nameWeeks names each week by its folder, or by its whole path if two folders have one name.
func nameWeeks(paths []string) []string {
	names := make([]string, len(paths))
	for i, path := range paths {
		if names[i] = filepath.Base(strings.TrimSuffix(path, gamelog.FileName)); slices.Contains(names[:i], names[i]) {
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

// OpenSeason opens a folder for a season's results, which may replace only those of an earlier season.
func OpenSeason(dir string) (*Folder, error) {
	f, err := Open(dir, gamelog.FileName)
	if err == nil && f.Has(GradebookFile) && !f.Has(SeasonFile) {
		f.Close()
		return nil, taken(dir, GradebookFile)
	}
	return f, err
}

// WriteSeason writes season.csv and gradebook.csv, and returns notes for the instructor.
// With a nil roster, the gradebook takes the shape of the latest week's.
func (f *Folder) WriteSeason(term Term, class *roster.Roster, assignment string) ([]string, error) {
	book, notes := gradebook.OfSeason(term.Season, assignment, term.LastTable.Grading.FullMarks()).CSV(cmp.Or(class, term.roster))
	if class == nil && term.roster != nil && term.roster.System == roster.MoodleWorksheet {
		notes = append(notes, fmt.Sprintf("The gradebook is the Moodle worksheet of %s, and importing it would replace that week's grades. "+
			"Give the worksheet of the term's own assignment as the roster.", term.rosterWeek))
	}
	return notes, errors.Join(f.write(SeasonFile, term.Season.CSV()), f.write(GradebookFile, book))
}
