// Package roster reads a class list as spreadsheets save it, and matches its
// names with those of files.
package roster

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"battleship/internal/textfile"
)

const (
	maxBytes = 1 << 20
	maxNames = 5000
)

// A Roster is a class list.
type Roster []Student

// A Student is one name on a roster.
type Student struct {
	Name string
	// Aliases are from the other columns that name a student, such as a username.
	Aliases []string
	// Repeated is set if rows that differ have this name.
	Repeated bool
}

func (s Student) names() []string { return append([]string{s.Name}, s.Aliases...) }

// Read returns a roster's students, named by the column with the best heading or
// by the only column.
func Read(path string) (Roster, error) {
	text, err := textfile.Read(path, maxBytes)
	if err != nil {
		return nil, err
	}
	students, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("roster %s: %w", path, err)
	}
	return students, nil
}

func parse(text string) (Roster, error) {
	if strings.HasPrefix(text, "PK\x03\x04") || strings.Contains(text, "\x00") {
		return nil, errors.New("it is not text: save it from the spreadsheet as CSV")
	}
	rows, err := split(text)
	if err != nil {
		return nil, err
	}
	spellings, rows, err := nameColumns(rows)
	if err != nil {
		return nil, err
	}
	var students Roster
	var firstRows [][]string
	places := map[string]int{}
	for _, row := range rows {
		name := spell(row, spellings[0])
		if key(name) == "" {
			continue
		}
		at, seen := places[strings.ToLower(name)]
		if !seen {
			at = len(students)
			places[strings.ToLower(name)], students, firstRows = at, append(students, Student{Name: name}), append(firstRows, row)
		}
		student := &students[at]
		student.Repeated = student.Repeated || !slices.Equal(row, firstRows[at])
		for _, columns := range spellings[1:] {
			student.Aliases = append(student.Aliases, spell(row, columns))
		}
	}
	if len(students) == 0 || len(students) > maxNames {
		return nil, fmt.Errorf("it has %d names: give 1 to %d, one a row, under the heading \"name\"", len(students), maxNames)
	}
	return students, nil
}

// A spelling is the columns that make up a name.
type spelling []int

func spell(row []string, columns spelling) string {
	var parts []string
	for _, column := range columns {
		if column < len(row) {
			parts = append(parts, strings.Fields(row[column])...)
		}
	}
	return strings.Join(parts, " ")
}

// split returns the rows that are not empty, using the separator that finds a
// heading or, if none does, the one that makes the most cells.
func split(text string) ([][]string, error) {
	separators := ",;\t|"
	if rest, ok := strings.CutPrefix(text, "sep="); ok && len(rest) > 1 { // Excel's own hint
		separators, text = rest[:1], rest[1:]
	}
	var best [][]string
	var failure error
	bestScore := -1
	for _, separator := range separators {
		rows, err := readRows(text, separator)
		if err != nil {
			failure = err
			continue
		}
		score := len(slices.Concat(rows...))
		if at, _ := findHeading(rows); at >= 0 {
			score += maxBytes * len(rows[at])
		}
		if score > bestScore {
			best, bestScore = rows, score
		}
	}
	if bestScore < 0 {
		return nil, failure
	}
	return best, nil
}

func readRows(text string, separator rune) (rows [][]string, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	for {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, err
		}
		if key(strings.Join(row, " ")) != "" && !strings.HasPrefix(row[0], "# ") {
			rows = append(rows, row)
		}
	}
}

// findHeading returns the heading row and its ways to name a student, the best first, or -1.
func findHeading(rows [][]string) (at int, spellings []spelling) {
	choices := [][]string{
		{"entry"}, {"entry name"}, {"name"}, {"student"}, {"student name"}, {"full name"}, {"names"}, {"students"},
		{"first name", "last name"}, {"first name", "surname"}, {"given name", "family name"}, {"first", "last"}, {"firstname", "lastname"},
		{"username"}, {"user name"}, {"login"}, {"team"},
	}
	const maxTitleRows = 10
	for at, row := range rows[:min(len(rows), maxTitleRows)] {
		for _, headings := range choices {
			var columns spelling
			for _, heading := range headings {
				columns = append(columns, slices.IndexFunc(row, func(cell string) bool { return key(cell) == key(heading) }))
			}
			// A team is no other name for one of its members.
			if !slices.Contains(columns, -1) && (spellings == nil || headings[0] != "team") {
				spellings = append(spellings, columns)
			}
		}
		if spellings != nil {
			return at, spellings
		}
	}
	return -1, nil
}

func nameColumns(rows [][]string) (spellings []spelling, body [][]string, err error) {
	if at, spellings := findHeading(rows); at >= 0 {
		body = slices.DeleteFunc(slices.Clone(rows[at+1:]), func(row []string) bool { return slices.Equal(row, rows[at]) })
		if len(rows[at]) == 1 {
			// In a list of one column, a comma is part of a name.
			for i, row := range body {
				body[i] = []string{strings.Trim(strings.Join(row, ", "), ", ")}
			}
		}
		return spellings, body, nil
	}
	var columns spelling
	for _, row := range rows {
		for column, cell := range row {
			if key(cell) != "" && !slices.Contains(columns, column) {
				columns = append(columns, column)
			}
		}
		if len(columns) > 1 {
			return nil, nil, fmt.Errorf("it has several columns and none is headed \"name\" or \"entry\": add that heading (the first row is %.80q)", strings.Join(rows[0], ", "))
		}
	}
	return []spelling{columns}, rows, nil
}
