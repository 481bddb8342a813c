package roster

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"battleship/internal/names"
)

// addRows sorts the rows under the heading into students and others.
func (r *Roster) addRows(body [][]string, c columns) {
	rows := make([]Row, len(body))
	for i, cells := range body {
		if len(r.Heading) == 1 { // in a list of one column, a comma is part of a name
			cells = []string{strings.Trim(strings.Join(cells, ", "), ", ")}
		}
		rows[i] = r.newRow(cells, c)
	}
	usual := usualOf(rows, c)
	places := map[Student]int{}
	for _, row := range rows {
		if reason := r.whyNoStudent(row, c, usual); reason != "" {
			r.Skipped = append(r.Skipped, row)
			r.note(row.Cells, reason)
			continue
		}
		key := row.Student
		key.Name = names.Key(key.Name)
		at, seen := places[key]
		switch {
		case !seen:
			places[key] = len(r.Rows)
		case r.Rows[at].lastResortID() != row.lastResortID():
			r.Rows[at].Student.OtherID = r.Rows[at].lastResortID()
			row.Student.OtherID = row.lastResortID()
		default:
			r.note(row.Cells, row.Student.Name+` is on the roster more than once, and counts once (for namesakes, add a column headed "id", "email" or "entry")`)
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
	spelled := values(c.names...)
	ids := slices.DeleteFunc(values(c.ids...), r.isRounded)
	logins := values(c.logins...)
	participant := c.participant.in(cells)
	row := Row{
		Student: Student{
			Name:   cmp.Or(spelled...),
			ID:     cmp.Or(ids...),
			Login:  cmp.Or(logins...),
			Email:  bareAddress(cmp.Or(values(c.email)...)),
			System: r.System,
		},
		Spellings:   slices.Concat(spelled, logins),
		IDs:         ids,
		Entry:       r.unlessNone(cmp.Or(values(c.entry)...)),
		Team:        r.unlessNone(cmp.Or(values(c.team)...)),
		Group:       r.unlessNone(cmp.Or(values(c.group)...)),
		Participant: cmp.Or(participantNumber(participant), participant),
		Cells:       append(cells, make([]string, max(0, len(r.Heading)-len(cells)))...),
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
	s.Name = cmp.Or(s.Name, row.Entry, s.Login, s.Email, s.ID, participant, row.Team)
	return row
}

// unlessNone returns "" for a word such as "none", which would make partners of all who have it.
func (r *Roster) unlessNone(cell string) string {
	words := []string{"none", "na", "no", "null", "tbd", "tba", "solo", "alone", "individual", "unassigned", "noteam", "nogroup", "nopartner"}
	if !slices.Contains(words, names.Letters(cell)) {
		return cell
	}
	r.noteOnce(fmt.Sprintf("the roster's %q is read as an empty cell, and not as the name of a team or an entry", cell))
	return ""
}

var roundedNumber = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d([.,]\d+)?E\+\d+$`) })

// isRounded reports whether an ID has lost digits, so that it identifies nobody.
func (r *Roster) isRounded(id string) bool {
	if !roundedNumber().MatchString(id) {
		return false
	}
	r.noteOnce("a spreadsheet has rounded the roster's IDs to scientific notation, as in 2.02601E+11, so those are not used: " +
		"export the roster again, and do not save it from a spreadsheet")
	return true
}

func (r *Roster) noteOnce(note string) {
	if !slices.Contains(r.Notes, note) {
		r.Notes = append(r.Notes, note)
	}
}

// bareAddress takes off what a mail program puts around an address that is copied from it.
func bareAddress(text string) string {
	return strings.TrimPrefix(strings.TrimSuffix(text[strings.LastIndex(text, "<")+1:], ">"), "mailto:")
}

// A usualRow says what the rows of a roster's students have, so that a row without it stands out.
type usualRow struct {
	// studentRole is set if some row gives a student's role in words that we know.
	studentRole bool
	// identifier is set if some row has an ID, a login or an address.
	identifier bool
}

func usualOf(rows []Row, c columns) (usual usualRow) {
	for _, row := range rows {
		usual.studentRole = usual.studentRole || isStudentRole(c.role.in(row.Cells))
		usual.identifier = usual.identifier || row.Student.Identifier() != ""
	}
	return usual
}

func (r *Roster) whyNoStudent(row Row, c columns, usual usualRow) string {
	name := names.Letters(row.Student.Name)
	role := c.role.in(row.Cells)
	switch {
	case slices.Equal(trimmed(row.Cells), r.Heading):
		return "it repeats the heading"
	case isComment(row.Cells):
		return "it is a comment"
	case name == "":
		return "it names nobody"
	case isSummary(row.Student.Name), usual.identifier && r.describesAssignments(row):
		return "it is no student"
	case slices.Contains([]string{"studenttest", "teststudent", "demostudent", "studentdemo", "zzdemozzstudent"}, name),
		strings.HasSuffix(names.Letters(row.Student.Login), "previewuser"):
		return "it is the course's test student"
	case hasWord(role, "instructor", "teacher", "professor", "lecturer", "ta", "assistant", "tutor", "grader", "observer", "demo", "test"),
		usual.studentRole && role != "" && !isStudentRole(role):
		return "its role is " + role
	}
	return ""
}

// isSummary reports whether a name is a label such as "Points Possible" or "Total: 25 students".
func isSummary(name string) bool {
	labels := []string{"total", "totals", "subtotal", "sum", "count", "average", "averages", "mean", "median", "possible", "posting", "muted"}
	others := []string{"grand", "class", "overall", "points", "manual", "students", "score", "grade", "of"}
	return hasWord(name, labels...) && hasOnlyWords(name, slices.Concat(labels, others))
}

// describesAssignments reports whether a row is one such as Google Classroom's "Date" and "Points".
// Those words can be names too, so the row must also lack any ID, login or address.
func (r *Roster) describesAssignments(row Row) bool {
	if row.Student.Identifier() != "" || row.Entry != "" {
		return false
	}
	labels := []string{
		"date", "due", "deadline", "points", "pts", "marks", "max", "maximum", "out", "of", "weight", "category", "topic", "score", "grade", "assigned",
	}
	if hasOnlyWords(row.Student.Name, labels) && names.Letters(row.Student.Name) != "max" {
		return true
	}
	// In any language, such a row lies above the students and has a date or a number for an assignment.
	// Its label takes the place of one part of the name, or in Canvas of a name with no section.
	first, last := r.titles.nameParts()
	hasOnePart := first != nil && last != nil && hasWords(first.in(row.Cells)) != hasWords(last.in(row.Cells))
	hasFigure := slices.ContainsFunc(row.Cells, func(cell string) bool { return strings.ContainsAny(cell, "0123456789") })
	lacksSection := r.System == Canvas && r.Cell(row, "Section") == ""
	return len(r.Rows) == 0 && hasFigure && (hasOnePart || lacksSection)
}

func isStudentRole(role string) bool { return hasWord(role, "student", "learner", "studentenrollment") }

func hasWord(text string, wanted ...string) bool {
	return slices.ContainsFunc(names.Words(text), func(word string) bool { return slices.Contains(wanted, word) })
}

// hasOnlyWords reports whether each word of a text is a number or one of the allowed words.
func hasOnlyWords(text string, allowed []string) bool {
	return !slices.ContainsFunc(names.Words(text), func(word string) bool { return !slices.Contains(allowed, word) && !isDigits(word) })
}

func (r *Roster) note(cells []string, reason string) {
	text := strings.Join(strings.Fields(strings.Join(cells, " ")), " ")
	r.Notes = append(r.Notes, fmt.Sprintf("the roster's row %.50q is left out: %s", text, reason))
}
