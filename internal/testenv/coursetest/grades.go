// Package coursetest stands in for course systems in tests. Each function does with
// a file what one system's import does, as its source code or manual has it. None
// uses the code that writes those files.
package coursetest

import (
	"bytes"
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An Import is what a course system takes from a file of grades.
type Import struct {
	// Column is the heading of the grades. It is empty if the system finds none.
	Column string
	// Grades holds each cell that is stored, by the system's key for the student.
	Grades map[string]string
	// Comments holds each feedback comment that is stored and sent to its student.
	Comments map[string]string
}

func newImport(column string) Import {
	return Import{Column: column, Grades: map[string]string{}, Comments: map[string]string{}}
}

func read(file []byte) (heading []string, rows [][]string, err error) {
	all, err := csv.NewReader(bytes.NewReader(file)).ReadAll()
	if err != nil || len(all) == 0 {
		return nil, nil, errors.Join(errors.New("the file is not CSV"), err)
	}
	return all[0], all[1:], nil
}

func withoutByteOrderMark(file []byte) []byte { return bytes.TrimPrefix(file, []byte("\ufeff")) }

// Canvas follows lib/gradebook_importer.rb. Its key is the ID.
func Canvas(file []byte) (Import, error) {
	heading, rows, err := read(file)
	if err != nil {
		return Import{}, err
	}
	students := regexp.MustCompile(`^(.*Student|LastName,FirstName),ID(,SIS Login ID|,SIS User ID,SIS Login ID(,Integration ID)?(,Root Account)?)?,Section,`).
		FindString(strings.Join(heading, ","))
	if students == "" {
		return Import{}, errors.New("invalid header row")
	}
	notAssignment := regexp.MustCompile(`(Current|Final) (Score|Points|Grade)|Override (Score|Grade)`)
	assignments := slices.DeleteFunc(slices.Clone(heading[strings.Count(students, ","):]), notAssignment.MatchString)
	if len(assignments) == 0 {
		return newImport(""), nil
	}
	if len(assignments) > 1 {
		return Import{}, fmt.Errorf("it would change several assignments: %q", assignments)
	}
	result := newImport(assignments[0])
	for _, row := range rows {
		cell := row[slices.Index(heading, result.Column)]
		if number, err := decimal(cell); err == nil {
			cell = fmt.Sprint(number)
		}
		result.Grades[row[slices.Index(heading, "ID")]] = cell
	}
	return result, nil
}

func decimal(cell string) (float64, error) {
	return strconv.ParseFloat(strings.Replace(cell, ",", ".", 1), 64)
}

// A Worksheet is a Moodle assignment that takes a grading worksheet.
type Worksheet struct {
	Maximum float64
	// Language gives Moodle's words for Identifier, Grade, Last modified (grade), Feedback comments and Participant.
	Language [5]string
	// GradedSince is set if the students were graded after the worksheet was downloaded.
	GradedSince bool
	// AllowUpdating is the box that imports such rows too.
	AllowUpdating bool
}

// English is Moodle's own language.
func English() [5]string {
	return [5]string{"Identifier", "Grade", "Last modified (grade)", "Feedback comments", "Participant "}
}

// Import follows mod/assign/feedback/offline. Its key is the participant's number.
func (w Worksheet) Import(file []byte) (Import, error) {
	heading, rows, err := read(withoutByteOrderMark(file))
	if err != nil {
		return Import{}, err
	}
	identifier := slices.Index(heading, w.Language[0])
	grade := slices.Index(heading, w.Language[1])
	comments := slices.Index(heading, w.Language[3])
	if identifier < 0 || grade < 0 || !slices.Contains(heading, w.Language[2]) {
		return Import{}, errors.New("the uploaded grades file is not valid")
	}
	result := newImport(heading[grade])
	if w.GradedSince && !w.AllowUpdating {
		return result, nil
	}
	for _, row := range rows {
		number := row[identifier][len(w.Language[4]):]
		if points, err := decimal(row[grade]); err == nil && points >= 0 && points <= w.Maximum {
			result.Grades[number] = fmt.Sprint(points)
		}
		if comments >= 0 {
			result.Comments[number] = row[comments]
		}
	}
	return result, nil
}

// A MoodleGradebook is a Moodle course that takes a CSV file of grades.
type MoodleGradebook struct {
	Maximum float64
	// LastGraded is when a grade in the column was last changed, in Unix seconds.
	LastGraded int
}

// Import follows grade/import/csv, with the one column that is not a
// student's mapped to the grade item. Its key is the email address.
func (m MoodleGradebook) Import(file []byte) (Import, error) {
	heading, rows, err := read(withoutByteOrderMark(file))
	if err != nil {
		return Import{}, err
	}
	const exportedHeading = "Last downloaded from this course"
	email := slices.Index(heading, "Email address")
	exported := slices.Index(heading, exportedHeading)
	if email < 0 || email+1 == len(heading) || email+1 == exported {
		return Import{}, errors.New("there is nothing to map")
	}
	result := newImport(heading[email+1])
	for _, row := range rows {
		if exported >= 0 {
			if at, err := strconv.Atoi(row[exported]); err != nil || at < m.LastGraded {
				return Import{}, errors.New("the grade was updated more recently than in the import file")
			}
		}
		cell := row[email+1]
		points, err := decimal(cell)
		switch {
		case cell == "" || cell == "-":
			result.Grades[row[email]] = ""
		case err != nil:
			return Import{}, fmt.Errorf("the supplied grade %q is invalid", cell)
		case points > m.Maximum:
			return Import{}, errors.New("one of the grade values is larger than the allowed maximum")
		default:
			result.Grades[row[email]] = fmt.Sprint(points)
		}
	}
	return result, nil
}

// Blackboard follows the help on uploading to the Grade Center. Its key is the username.
func Blackboard(file []byte) (Import, error) {
	heading, rows, err := read(withoutByteOrderMark(file))
	if err != nil {
		return Import{}, err
	}
	username := slices.Index(heading, "Username")
	grades := slices.DeleteFunc(slices.Clone(heading), func(title string) bool {
		return slices.Contains([]string{"Last Name", "First Name", "Username", "Student ID"}, title)
	})
	if username < 0 || len(grades) != 1 {
		return Import{}, fmt.Errorf("it needs Username and one column of grades, not %q", heading)
	}
	result := newImport(grades[0])
	for _, row := range rows {
		cell := row[slices.Index(heading, result.Column)]
		if number, err := decimal(cell); err == nil {
			cell = fmt.Sprint(number)
		}
		result.Grades[row[username]] = cell
	}
	return result, nil
}

// Brightspace follows the manual's "Importing grades", for an item that cannot
// exceed its maximum. Its key is the first column, without its #.
func Brightspace(file []byte, maximum float64) (Import, error) {
	heading, rows, err := read(file)
	if err != nil {
		return Import{}, err
	}
	valid := regexp.MustCompile(`^(OrgDefinedId,Username|OrgDefinedId|Username),[^,]+ Points Grade( <.*>)?,End-of-Line Indicator$`)
	if !valid.MatchString(strings.Join(heading, ",")) {
		return Import{}, fmt.Errorf("the heading %q is not valid", heading)
	}
	grade := len(heading) - 2
	result := newImport(heading[grade])
	for _, row := range rows {
		if row[grade+1] != "#" {
			return Import{}, errors.New("a row lacks its end-of-line indicator")
		}
		if points, err := decimal(row[grade]); err == nil {
			result.Grades[strings.TrimPrefix(row[0], "#")] = fmt.Sprint(min(points, maximum))
		}
	}
	return result, nil
}
