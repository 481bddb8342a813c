// Package roster reads a class list as course systems and spreadsheets save it,
// and follows its students from week to week.
package roster

import (
	"cmp"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"battleship/internal/names"
	"battleship/internal/textfile"
)

const (
	maxBytes    = 8 << 20
	maxStudents = 5000
	maxRows     = 2 * maxStudents
	maxColumns  = 1000
)

// A Roster is a class list.
type Roster struct {
	System System
	// Heading is nil for a bare list of names.
	Heading   []string
	Separator rune
	// Rows has one row for each student, in the file's order.
	Rows []Row
	// Skipped has the rows under the heading that are no students, such as Points Possible.
	Skipped []Row
	// Notes name each row that was left out, and why.
	Notes []string
	// Text is the whole file as CSV, from which Parse gives this roster again.
	Text string

	// titles finds the columns by their English headings.
	titles heading
}

// A Row is one line of a roster.
type Row struct {
	Student Student
	// Spellings holds every name and login in the row, and IDs every number.
	Spellings, IDs []string
	// Entry is the instructor's word on which work is this student's.
	Entry string
	// Team is shared by partners. Group may be a team or a whole section.
	Team, Group string
	// Participant is Moodle's number for the student, which holds for one assignment only.
	Participant string
	// Submitted is when a Moodle worksheet says that the work came. Extension is a later deadline that the student
	// was granted, and Due is theirs once any student has an override. Each is as it is written there, or empty.
	Submitted, Extension, Due string
	// Late is set if a Moodle worksheet marks the work as late.
	Late bool
	// Cells is the row as it was written, with a cell for each of the heading's.
	Cells []string
}

// TeamKey is equal for partners, and empty for a student who has no team.
func (r Row) TeamKey() string { return names.Letters(cmp.Or(r.Team, r.Entry)) }

// lastResortID tells apart namesakes who have no identifiers.
func (r Row) lastResortID() string { return cmp.Or(r.Entry, r.Participant) }

// Read returns the roster in a file.
func Read(path string) (*Roster, error) {
	read := textfile.Read
	if strings.EqualFold(filepath.Ext(path), ".xlsx") {
		read = readWorkbook
	}
	text, err := read(path, maxBytes)
	if err != nil {
		return nil, err
	}
	r, err := Parse(text)
	if err != nil {
		return nil, fmt.Errorf("roster %s: %w", path, err)
	}
	return r, nil
}

// Parse returns the roster in the text of a CSV file.
func Parse(text string) (*Roster, error) {
	if strings.HasPrefix(text, "PK\x03\x04") || strings.Contains(text, "\x00") {
		return nil, errors.New("it is not text, nor named as an .xlsx workbook: save it from the spreadsheet as CSV")
	}
	t, err := split(text)
	if err != nil {
		return nil, err
	}
	r := &Roster{Separator: t.separator, Text: text}
	body := t.rows[t.headingAt+1:]
	var c columns
	if t.headingAt < 0 {
		if c, err = onlyColumn(body); err != nil {
			return nil, err
		}
	} else {
		r.Heading = trimmed(t.rows[t.headingAt])
		r.titles = *newHeading(r.Heading)
		if t.english != nil {
			r.titles = *newHeading(t.english)
			r.Notes = append(r.Notes, "the roster is a Moodle worksheet that is not in English, so its late marks are not read, and its times may not be: "+
				"if you need them, switch Moodle to English, and download and import the worksheet in that language")
		}
		r.System = r.titles.system()
		c = r.titles.columnsOver(body)
		for _, title := range t.rows[:t.headingAt] {
			r.note(title, "it is above the heading")
		}
	}
	r.addRows(body, c)
	if len(r.Rows) == 0 || len(r.Rows) > maxStudents {
		return nil, fmt.Errorf("it has %d names: give 1 to %d, one a row, under the heading \"name\"", len(r.Rows), maxStudents)
	}
	if r.System == MoodleWorksheet {
		r.readTimes()
	}
	return r, nil
}

// Column returns the place of the column with a title, in any case and punctuation, or -1.
// A translated Moodle worksheet answers to the English titles.
func (r *Roster) Column(title string) int {
	if f := r.titles.first(title); f != nil {
		return f[0]
	}
	return -1
}

// Cell returns a row's cell in the column with a title, or "".
func (r *Roster) Cell(row Row, title string) string {
	return r.titles.first(title).in(row.Cells)
}

// onlyColumn reads a list with no heading, whose one column must be the names.
func onlyColumn(rows [][]string) (columns, error) {
	var used field
	for _, row := range rows {
		for column, cell := range row {
			if hasWords(cell) && !isComment(row) && !slices.Contains(used, column) {
				used = append(used, column)
			}
		}
		if len(used) > 1 {
			return columns{}, fmt.Errorf(`it has several columns and none is headed "name" or "entry": add that heading, `+
				"or export the list from your course system in English (the first row is %.80q)", strings.Join(rows[0], ", "))
		}
	}
	return columns{names: []field{used}}, nil
}
