// Package roster reads a class list as course systems and spreadsheets save it,
// and follows its students from week to week.
package roster

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/names"
	"battleship/internal/textfile"
)

const (
	maxBytes    = 1 << 20
	maxStudents = 5000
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
	// Text is the whole file, from which Parse gives this roster again.
	Text string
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
	// Cells is the row as it was written, with a cell for each of the heading's.
	Cells []string
}

// lastResortID tells apart namesakes who have no identifiers.
func (r Row) lastResortID() string { return cmp.Or(r.Entry, r.Participant) }

// Read returns the roster in a file.
func Read(path string) (*Roster, error) {
	text, err := textfile.Read(path, maxBytes)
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
		return nil, errors.New("it is not text: save it from the spreadsheet as CSV")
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
		r.Heading = t.rows[t.headingAt]
		h := newHeading(r.Heading)
		r.System, c = h.system(), h.columnsOver(body)
		for _, title := range t.rows[:t.headingAt] {
			r.note(title, "it is above the heading")
		}
	}
	r.addRows(body, c)
	if len(r.Rows) == 0 || len(r.Rows) > maxStudents {
		return nil, fmt.Errorf("it has %d names: give 1 to %d, one a row, under the heading \"name\"", len(r.Rows), maxStudents)
	}
	return r, nil
}

// Column returns the place of the column with a title, in any case and punctuation, or -1.
func (r *Roster) Column(title string) int {
	if f := newHeading(r.Heading).first(title); f != nil {
		return f[0]
	}
	return -1
}

// Cell returns a row's cell in the column with a title, or "".
func (r *Roster) Cell(row Row, title string) string {
	return newHeading(r.Heading).first(title).in(row.Cells)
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
			return columns{}, fmt.Errorf("it has several columns and none is headed \"name\" or \"entry\": add that heading (the first row is %.80q)", strings.Join(rows[0], ", "))
		}
	}
	return columns{names: []field{used}}, nil
}

func (r *Roster) addRows(body [][]string, c columns) {
	rolesNameStudents := slices.ContainsFunc(body, func(cells []string) bool { return isStudentRole(c.role.in(cells)) })
	places := map[Student]int{}
	for _, cells := range body {
		if len(r.Heading) == 1 { // in a list of one column, a comma is part of a name
			cells = []string{strings.Trim(strings.Join(cells, ", "), ", ")}
		}
		row := r.newRow(cells, c)
		if reason := r.whyNoStudent(row, c.role.in(cells), rolesNameStudents); reason != "" {
			r.Skipped = append(r.Skipped, row)
			r.note(cells, reason)
			continue
		}
		key := row.Student
		key.Name = names.Key(key.Name)
		switch at, seen := places[key]; {
		case !seen:
			places[key] = len(r.Rows)
		case r.Rows[at].lastResortID() != row.lastResortID():
			r.Rows[at].Student.OtherID, row.Student.OtherID = r.Rows[at].lastResortID(), row.lastResortID()
		default:
			r.note(cells, row.Student.Name+` is on the roster more than once, and counts once (for namesakes, add a column headed "id", "email" or "entry")`)
			continue
		}
		r.Rows = append(r.Rows, row)
	}
}

func (r *Roster) newRow(cells []string, c columns) Row {
	values := func(fields ...field) (all []string) {
		for _, f := range fields {
			// Brightspace puts a # before identifiers, so that spreadsheets keep their zeros.
			if value := strings.TrimPrefix(f.in(cells), "#"); hasWords(value) {
				all = append(all, value)
			}
		}
		return all
	}
	spelled, ids, logins, email := values(c.names...), values(c.ids...), values(c.logins...), values(c.email)
	row := Row{
		Student:   Student{Name: cmp.Or(spelled...), ID: cmp.Or(ids...), Login: cmp.Or(logins...), Email: bareAddress(cmp.Or(email...)), System: r.System},
		Spellings: slices.Concat(spelled, logins), IDs: ids,
		Entry: r.unlessNone(cmp.Or(values(c.entry)...)), Team: r.unlessNone(cmp.Or(values(c.team)...)), Group: r.unlessNone(cmp.Or(values(c.group)...)),
		Cells: append(cells, make([]string, max(0, len(r.Heading)-len(cells)))...),
	}
	if words := strings.Fields(c.participant.in(cells)); len(words) > 0 {
		row.Participant = words[len(words)-1]
	}
	s := &row.Student
	if len(ids) > 1 {
		s.OtherID = ids[1]
	}
	// A list may have addresses or numbers for names, as GitHub Classroom's identifier often does.
	switch {
	case strings.Contains(s.Name, "@") && !strings.Contains(s.Name, " "):
		s.Email = cmp.Or(s.Email, s.Name)
	case isDigits(s.Name):
		s.ID = cmp.Or(s.ID, s.Name)
	}
	s.Name = cmp.Or(s.Name, row.Entry, s.Login, s.Email, s.ID, c.participant.in(cells), row.Team)
	return row
}

// unlessNone returns "" for a word such as "none", which would make partners of all who have it.
func (r *Roster) unlessNone(cell string) string {
	words := []string{"none", "na", "no", "null", "tbd", "tba", "solo", "alone", "individual", "unassigned", "noteam", "nogroup", "nopartner"}
	if !slices.Contains(words, names.Letters(cell)) {
		return cell
	}
	if note := fmt.Sprintf("the roster's %q is read as an empty cell, and not as the name of a team or an entry", cell); !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
	return ""
}

// bareAddress takes off what a mail program puts around an address that is copied from it.
func bareAddress(text string) string {
	return strings.TrimPrefix(strings.TrimSuffix(text[strings.LastIndex(text, "<")+1:], ">"), "mailto:")
}

func (r *Roster) whyNoStudent(row Row, role string, rolesNameStudents bool) string {
	name := names.Letters(row.Student.Name)
	switch {
	case slices.Equal(row.Cells, r.Heading):
		return "it repeats the heading"
	case isComment(row.Cells):
		return "it is a comment"
	case name == "":
		return "it names nobody"
	case isSummary(row.Student.Name):
		return "it is no student"
	case slices.Contains([]string{"studenttest", "teststudent", "demostudent", "studentdemo", "zzdemozzstudent"}, name),
		strings.HasSuffix(names.Letters(row.Student.Login), "previewuser"):
		return "it is the course's test student"
	case hasWord(role, "instructor", "teacher", "professor", "lecturer", "ta", "assistant", "tutor", "grader", "observer", "demo", "test"),
		rolesNameStudents && role != "" && !isStudentRole(role):
		return "its role is " + role
	}
	return ""
}

// isSummary reports whether a name is a label such as "Points Possible" or "Total: 25 students".
func isSummary(name string) bool {
	labels := []string{"total", "totals", "subtotal", "sum", "count", "average", "averages", "mean", "median", "possible", "posting", "muted"}
	others := []string{"grand", "class", "overall", "points", "manual", "students", "score", "grade", "of"}
	return hasWord(name, labels...) && !slices.ContainsFunc(names.Words(name), func(word string) bool {
		return !slices.Contains(labels, word) && !slices.Contains(others, word) && !isDigits(word)
	})
}

func isStudentRole(role string) bool { return hasWord(role, "student", "learner", "studentenrollment") }

func hasWord(text string, wanted ...string) bool {
	return slices.ContainsFunc(names.Words(text), func(word string) bool { return slices.Contains(wanted, word) })
}

func (r *Roster) note(cells []string, reason string) {
	text := strings.Join(strings.Fields(strings.Join(cells, " ")), " ")
	r.Notes = append(r.Notes, fmt.Sprintf("the roster's row %.50q is left out: %s", text, reason))
}
