package roster

import (
	"slices"
	"strings"

	"battleship/internal/names"
)

// A heading finds columns by their titles, whatever the case and punctuation.
type heading struct {
	cells []string
	index names.Index
}

func newHeading(cells []string) *heading {
	h := &heading{cells: cells}
	for i, cell := range cells {
		h.index.Add(cell, i)
	}
	return h
}

// A field is the columns that together hold one value, such as first and last name.
type field []int

// all returns a field for each title that is there. "first+last" takes two columns.
func (h *heading) all(titles ...string) (fields []field) {
	for _, title := range titles {
		var f field
		for part := range strings.SplitSeq(title, "+") {
			if found := h.index.Find(part); found != nil {
				f = append(f, found[0])
			}
		}
		if len(f) == 1+strings.Count(title, "+") {
			fields = append(fields, f)
		}
	}
	return fields
}

// first returns the field of the first title that is there, or nil.
func (h *heading) first(titles ...string) field {
	if fields := h.all(titles...); fields != nil {
		return fields[0]
	}
	return nil
}

func (h *heading) has(titles ...string) bool { return h.first(titles...) != nil }

func (f field) in(row []string) string {
	var words []string
	for _, column := range f {
		if column < len(row) {
			words = append(words, strings.Fields(row[column])...)
		}
	}
	return strings.Join(words, " ")
}

func (h *heading) system() System {
	switch {
	case h.has("identifier+github_username"):
		return GitHubClassroom
	case h.has("identifier+last modified (grade)", "identifier+full name", "identifier+maximum grade"):
		return MoodleWorksheet
	case h.has("end-of-line indicator", "OrgDefinedId"):
		return Brightspace
	case h.has("student+id+section", "last name+first name+id+section"):
		return Canvas
	case h.has("last name+first name+username+student id"),
		h.has("username") && slices.ContainsFunc(h.cells, func(cell string) bool { return strings.Contains(cell, "[Total Pts:") }):
		return Blackboard
	case h.has("first name+id number+email address"):
		return MoodleGradebook
	case h.has("sid+email"):
		return Gradescope
	}
	return Plain
}

// columns says where each fact about a student is. The lists have the best first.
type columns struct {
	names, ids, logins                           []field
	email, entry, team, group, role, participant field
}

// nameParts returns the columns of the first and the last name. Either may be nil.
func (h *heading) nameParts() (first, last field) {
	first = h.first("first name", "first names", "given name", "given names", "forename", "forenames", "student first name", "first")
	last = h.first("last name", "surname", "family name", "student last name", "last")
	return first, last
}

func (h *heading) columns() columns {
	c := columns{
		names: h.all("name", "student", "student name", "full name", "names", "students", "last, first"),
		ids: h.all("id", "canvas user id", "OrgDefinedId", "student id", "sid", "id number", "student number", "student no",
			"university id", "matriculation number", "sis user id", "user id", "integration id", "anonymous id"),
		logins: h.all("username", "login", "sis login id", "login id", "netid", "github username", "github"),
		email:  h.first("email", "email address", "student email", "student email address", "school email", "mail"),
		entry:  h.first("entry", "entry name"),
		team:   h.first("team", "team name", "group name"),
		group:  h.first("group", "groups"),
		role:   h.first("role"),
	}
	if first, last := h.nameParts(); first != nil && last != nil {
		c.names = append(c.names, slices.Concat(first, last))
	}
	identifier := h.all("identifier")
	switch h.system() {
	case GitHubClassroom: // its name column is the GitHub profile's, which is often empty
		c.names = append(identifier, c.names...)
	case MoodleWorksheet: // there a group is the team that handed in together
		c.participant = identifier[0]
		c.team = h.first("team", "group")
	default:
		c.ids = append(c.ids, identifier...)
	}
	return c
}

// columnsOver returns the columns, with those that only the rows under the heading can tell.
func (h *heading) columnsOver(body [][]string) columns {
	c := h.columns()
	// Beside one part of a name, a column headed "name" may hold the whole or only the other part.
	first, last := h.nameParts()
	name := h.first("name")
	part := slices.Concat(first, last)
	lacksPart := func(row []string) bool {
		return hasWords(part.in(row)) && !hasWord(name.in(row), names.Words(part.in(row))...)
	}
	if name != nil && len(part) == 1 && inMostRows(body, lacksPart) {
		others := slices.DeleteFunc(c.names, func(f field) bool { return slices.Equal(f, name) })
		c.names = append([]field{slices.Concat(first, name, last)}, others...)
	}
	for column, title := range h.cells {
		f := field{column}
		if c.email != nil || !strings.Contains(names.Letters(title), "mail") {
			continue
		}
		// An adviser's address is in many rows, and a student's own in one.
		if mostlyDistinct(body, f) && holdsAddresses(body, f) {
			c.email = f
		}
	}
	return c
}

func inMostRows(body [][]string, holds func(row []string) bool) bool {
	return 2*len(slices.DeleteFunc(slices.Clone(body), holds)) < len(body)
}

func mostlyDistinct(body [][]string, f field) bool {
	values := map[string]bool{}
	for _, row := range body {
		values[f.in(row)] = true
	}
	return 2*len(values) > len(body)
}

func holdsAddresses(body [][]string, f field) bool {
	return inMostRows(body, func(row []string) bool { return strings.Contains(f.in(row), "@") })
}

// count returns how many of the columns can name a student.
func (c columns) count() int {
	fields := slices.Concat(c.names, c.ids, c.logins, []field{c.email, c.entry, c.team, c.participant})
	return len(slices.DeleteFunc(fields, func(f field) bool { return f == nil }))
}
