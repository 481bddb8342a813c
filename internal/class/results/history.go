package results

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
)

func gradesFormat() jsonFormat {
	return jsonFormat{stamp{"battleship-grades", 1}, 256 << 20, "delete it and run the command again, which loses no grade"}
}

// A gradesRecord holds the grades that a folder last wrote. The next ones are compared with it,
// because the log may have been rewritten by then, and a gradebook caps grades and omits students.
type gradesRecord struct {
	stamp
	// Settings is nil for a season, and Term for a week.
	Settings *gradingSettings         `json:"settings,omitempty"`
	Students []standings.StudentGrade `json:"students"`
	Term     *termRecord              `json:"term,omitempty"`
}

// gradingSettings is all that report --config takes from a settings file.
type gradingSettings struct {
	Version         int           `json:"-"                          toml:"version"`
	Title           string        `json:"title,omitempty"            toml:"title,omitempty"`
	UnlimitedGrades bool          `json:"unlimited_grades,omitempty" toml:"unlimited_grades,omitempty"`
	Grading         grade.Weights `json:"grading"                    toml:"grading"`
}

func (r gradesRecord) validate() error {
	if r.Term == nil {
		return nil
	}
	season := r.Term.Season
	if slices.ContainsFunc(season.Rows, func(row standings.SeasonRow) bool { return len(row.Weeks) != len(season.Weeks) }) {
		return errors.New("a student has another number of weeks than the season")
	}
	return nil
}

func weekRecord(table standings.Table) gradesRecord {
	settings := gradingSettings{Title: table.Title, UnlimitedGrades: table.UnlimitedGrades, Grading: table.Grading}
	return gradesRecord{Settings: &settings, Students: table.Students()}
}

func readRecord(dir string) (*gradesRecord, error) {
	return readJSON[gradesRecord](gradesFormat(), filepath.Join(dir, gradesFile))
}

func (f *Folder) writeRecord(record gradesRecord) error {
	record.stamp = gradesFormat().stamp
	return writeJSON(f, gradesFile, record)
}

// lastWritten returns the grades that a folder last wrote, or nil if it wrote none. If the
// folder has a gradebook but no record, they are worked out from its other files.
func lastWritten(dir string) (*gradesRecord, error) {
	record, err := readRecord(dir)
	if record != nil || err != nil || !exists(filepath.Join(dir, GradebookFile)) {
		return record, err
	}
	if IsSeason(dir) {
		return recordOfSeasonCSV(filepath.Join(dir, SeasonFile))
	}
	games, err := readGames(dir)
	if err != nil {
		return nil, err
	}
	// The releases that kept no record did not take excuses from the roster either.
	table, _, err := applyOverrides(dir, games, nil)
	return new(weekRecord(table)), err
}

// recordIfMissing makes the record of a folder that has none, before a command changes its log or its overrides.
func (f *Folder) recordIfMissing() error {
	if f.Has(gradesFile) {
		return nil
	}
	record, err := lastWritten(f.Dir)
	if record == nil || err != nil {
		return err
	}
	return f.writeRecord(*record)
}

// replaceGrades is the one way in which grades are written. It writes the CSV files and the record
// of their grades. If a grade or a weight has changed, it first keeps the earlier files. It returns
// notes that say whose grades changed.
func (f *Folder) replaceGrades(next gradesRecord, files map[string][]byte) ([]string, error) {
	last, err := readRecord(f.Dir)
	if err != nil {
		return nil, err
	}
	var notes []string
	changed := true
	if last != nil {
		changes := gradeChanges(last.Students, next.Students)
		notes = changesText(changes)
		changed = len(changes) > 0 || last.Settings != nil && next.Settings != nil && last.Settings.Grading != next.Settings.Grading
	}
	if changed && f.Has(GradebookFile) {
		kept, err := f.keepEarlier(last)
		if err != nil {
			return nil, fmt.Errorf("cannot keep the earlier grades: %w", err)
		}
		notes = append(notes, "The earlier gradebook is kept in "+kept+".")
	}
	for name, content := range files {
		if err := f.write(name, content); err != nil {
			return nil, err
		}
	}
	return notes, f.writeRecord(next)
}

// keepEarlier copies the CSV files into a new subfolder, with the weights of their record if it has any.
func (f *Folder) keepEarlier(record *gradesRecord) (string, error) {
	subfolder := "earlier-1"
	for n := 2; f.Has(subfolder); n++ {
		subfolder = fmt.Sprintf("earlier-%d", n)
	}
	if err := os.Mkdir(f.Path(subfolder), 0o777); err != nil {
		return "", err
	}
	for _, name := range []string{GradebookFile, StandingsFile, SeasonFile} {
		if err := f.copyFile(f.Path(name), filepath.Join(subfolder, name)); err != nil {
			return "", err
		}
	}
	if record == nil || record.Settings == nil {
		return f.Path(subfolder), nil
	}
	settings := *record.Settings
	settings.Version = 1
	text, err := toml.Marshal(settings)
	if err != nil {
		return "", err
	}
	return f.Path(subfolder), f.write(filepath.Join(subfolder, gamelog.SettingsFileName), text)
}

// copyFile copies a file into the folder, if there is such a file.
func (f *Folder) copyFile(path, name string) error {
	content, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	return f.write(name, content)
}

// A gradeChange is one student's grade before and after, in words.
type gradeChange struct{ student, from, to string }

// gradeChanges lists the grades that differ, by the student's name. Students are
// followed by identity, so a corrected name is no change.
func gradeChanges(before, after []standings.StudentGrade) []gradeChange {
	var directory roster.Directory
	for _, student := range before {
		directory.People = append(directory.People, []roster.Student{student.Student})
	}
	students := make([]roster.Student, len(after))
	for i, student := range after {
		students[i] = student.Student
	}
	people := directory.Add(students)
	changes := slices.Repeat([]gradeChange{{from: noGrade, to: noGrade}}, len(directory.People))
	for person, student := range before {
		changes[person].student = standings.Label(student.Student)
		changes[person].from = gradeText(student)
	}
	for i, person := range people {
		changes[person].student = standings.Label(after[i].Student)
		changes[person].to = gradeText(after[i])
	}
	changes = slices.DeleteFunc(changes, func(c gradeChange) bool { return c.from == c.to })
	slices.SortStableFunc(changes, func(a, b gradeChange) int { return strings.Compare(a.student, b.student) })
	return changes
}

const noGrade = "no grade"

func gradeText(student standings.StudentGrade) string {
	switch {
	case student.Excused():
		return "excused"
	case student.Grade == nil:
		return noGrade
	}
	return standings.Figure(student.Grade)
}

func changesText(changes []gradeChange) []string {
	if len(changes) == 0 {
		return []string{"No grade changed."}
	}
	lines := []string{draw.Plural(len(changes), "grade") + " changed:"}
	for _, c := range changes {
		lines = append(lines, fmt.Sprintf("  %s: from %s to %s", c.student, c.from, c.to))
	}
	return lines
}
