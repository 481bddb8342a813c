package results

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/gradebook"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
	"battleship/internal/textfile"
)

// A Term is the stored results of several weeks.
type Term struct {
	Season standings.Season
	// Weeks holds the paths of the weeks, earliest first.
	Weeks []string
	// LastTable is the standings of the latest week.
	LastTable standings.Table
	// roster is the latest that a week keeps, and rosterWeek that week's name.
	roster     *roster.Roster
	rosterWeek string
}

// A TermPlan says how a season is made from its weeks.
type TermPlan struct {
	// Weeks names the weeks' results folders.
	Weeks      []string
	DropLowest int
	Assignment string
	// Roster gives the gradebook its shape. If it is nil, the latest week's roster does.
	Roster *roster.Roster
}

// A termRecord is what a season's folder keeps, so that grade can show and change a student's term.
type termRecord struct {
	// Folders holds the paths of the weeks from the season's folder, so that they can be moved together.
	Folders    []string         `json:"folders"`
	Assignment string           `json:"assignment,omitempty"`
	Season     standings.Season `json:"season"`
}

// Read reads the weeks' results folders, each with its overrides, and drops each student's lowest grades.
func (p TermPlan) Read() (Term, error) {
	if p.DropLowest >= len(p.Weeks) {
		return Term{}, fmt.Errorf("dropping %d of %d weeks leaves no grade: drop fewer", p.DropLowest, len(p.Weeks))
	}
	term := Term{Weeks: inWeekOrder(p.Weeks)}
	weekNames := nameWeeks(term.Weeks)
	var tables []standings.Table
	for i, path := range term.Weeks {
		if slices.ContainsFunc(term.Weeks[:i], func(other string) bool { return sameFile(other, path) }) {
			return Term{}, fmt.Errorf("%s is given twice: name each week once", path)
		}
		week, err := ReadWeek(path)
		if err != nil {
			return Term{}, err
		}
		tables = append(tables, week.Table.WithoutPairings())
		term.LastTable = week.Table
		if week.Roster != nil {
			term.roster = week.Roster
			term.rosterWeek = weekNames[i]
		}
	}
	term.Season = standings.NewSeason(weekNames, tables).Dropping(p.DropLowest)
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

// OpenSeason opens a folder for a season's results, which may replace only those of an earlier season.
func OpenSeason(dir string) (*Folder, error) {
	f, err := Open(dir, gamelog.FileName)
	if err == nil && f.Has(GradebookFile) && !f.Has(SeasonFile) {
		f.Close()
		return nil, taken(dir, GradebookFile)
	}
	return f, err
}

// IsSeason reports whether a folder holds a season's results.
func IsSeason(dir string) bool {
	return exists(filepath.Join(dir, SeasonFile)) && !exists(filepath.Join(dir, gamelog.FileName))
}

// WriteSeason applies the folder's overrides to a term that was read by a plan, and writes season.csv
// and gradebook.csv. It returns the season that they hold, and notes for the instructor.
func (f *Folder) WriteSeason(plan TermPlan, term Term) (standings.Season, []string, error) {
	season, notes, err := applySeasonOverrides(f.Dir, term.Season)
	if err != nil {
		return season, nil, err
	}
	book, bookNotes := gradebook.OfTerm(season, plan.Assignment, term.LastTable).CSV(cmp.Or(plan.Roster, term.roster))
	if plan.Roster == nil && term.roster != nil && term.roster.System == roster.MoodleWorksheet {
		bookNotes = append(bookNotes, fmt.Sprintf("The gradebook is the Moodle worksheet of %s, and importing it would replace that week's grades. "+
			"Give the worksheet of the term's own assignment as the roster.", term.rosterWeek))
	}
	record := gradesRecord{Term: &termRecord{Assignment: plan.Assignment, Season: season}}
	for _, week := range term.Weeks {
		record.Term.Folders = append(record.Term.Folders, pathFrom(f.Dir, week))
	}
	for _, row := range season.Rows {
		if row.Records != nil {
			record.Students = append(record.Students, row.StudentGrade())
		}
	}
	changes, err := f.replaceGrades(record, map[string][]byte{SeasonFile: season.CSV(), GradebookFile: book})
	if err != nil {
		return season, nil, err
	}
	if plan.Roster == nil {
		err = os.RemoveAll(f.Path(rosterFile))
	}
	return season, slices.Concat(notes, bookNotes, changes), errors.Join(err, f.KeepRoster(plan.Roster))
}

// pathFrom returns the way from a folder to a path, or the whole path if there is none, as between drives.
func pathFrom(dir, path string) string {
	dir, dirErr := filepath.Abs(dir)
	whole, pathErr := filepath.Abs(path)
	if dirErr != nil || pathErr != nil {
		return path
	}
	if relative, err := filepath.Rel(dir, whole); err == nil {
		return filepath.ToSlash(relative)
	}
	return whole
}

// ReadSeason returns the season that a folder last wrote, and the plan that makes it again.
func ReadSeason(dir string) (standings.Season, TermPlan, error) {
	record, err := readRecord(dir)
	if err != nil {
		return standings.Season{}, TermPlan{}, err
	}
	if record == nil || record.Term == nil {
		return standings.Season{}, TermPlan{}, fmt.Errorf("the season in %s does not say where its weeks are: "+
			"write it again with battleship season WEEK... --out %s", dir, draw.ShellWord(dir))
	}
	plan := TermPlan{DropLowest: record.Term.Season.DropLowest, Assignment: record.Term.Assignment}
	for _, folder := range record.Term.Folders {
		if !filepath.IsAbs(folder) {
			folder = filepath.Join(dir, folder)
		}
		plan.Weeks = append(plan.Weeks, folder)
	}
	plan.Roster, err = readRoster(dir)
	return record.Term.Season, plan, err
}

// recordOfSeasonCSV returns the grades in a season.csv, which knows a student only by name and ID.
func recordOfSeasonCSV(path string) (*gradesRecord, error) {
	text, err := textfile.Read(path, gradesFormat().maxBytes)
	if err != nil {
		return nil, err
	}
	rows, err := csv.NewReader(strings.NewReader(text)).ReadAll()
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	cell := func(row []string, heading string) string {
		if column := slices.Index(rows[0], heading); column >= 0 {
			return row[column]
		}
		return ""
	}
	var record gradesRecord
	for _, row := range rows[1:] {
		student := standings.StudentGrade{Student: roster.Student{Name: cell(row, "entry"), ID: cell(row, "id")}}
		if points, err := strconv.ParseFloat(cell(row, "grade"), 64); err == nil {
			student.Grade = &points
		}
		record.Students = append(record.Students, student)
	}
	// Where students have IDs, a row without one is a guest.
	hasID := func(s standings.StudentGrade) bool { return s.ID != "" }
	if slices.ContainsFunc(record.Students, hasID) {
		record.Students = slices.DeleteFunc(record.Students, func(s standings.StudentGrade) bool { return !hasID(s) })
	}
	return &record, nil
}
