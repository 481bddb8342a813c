package entry

import (
	"fmt"
	"slices"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/names"
	"battleship/referee"
)

// WithNoShows gives each entry to at most one student, under whose name it
// plays, and adds a no-show for each student who has none. The notes tell what
// was renamed, and what could not be matched.
func WithNoShows(entries []Entry, list *roster.Roster) (all []Entry, notes []string) {
	var students []roster.Student
	index := &names.Index{}
	for i, row := range list.Rows {
		students = append(students, row.Student)
		for _, s := range append(row.Spellings, row.Entry) {
			index.Add(s, i)
		}
	}
	all = slices.Clone(entries)
	owners := ownersOf(entries, index)
	for i, e := range entries {
		if owners[i] == nobody {
			notes = append(notes, unlisted(e, students, index))
			continue
		}
		switch name := cleanName(students[owners[i]].Name); {
		case roster.Matches(name, e.Name):
		case e.hasChosenName():
			all[i].Name = name
			notes = append(notes, fmt.Sprintf("%s plays under the roster's name, %s, and not that in its %s", fileName(e.Source), name, settingsFile))
		case !roster.Matches(name, e.handedInAs):
			all[i].Name = name
			notes = append(notes, fmt.Sprintf("%s is taken for the roster's %s", fileName(e.Source), name))
		}
	}
	for place, student := range students {
		name := cleanName(student.Name)
		if !slices.Contains(owners, place) {
			all = append(all, Entry{Name: name, Foul: foul(referee.NoShow, "it is on the roster, and nothing was handed in under that name")})
		}
	}
	return all, notes
}

const nobody = -1

// ownersOf returns each entry's place on the roster. A weaker sign, such as a
// name that the entry gave itself, never takes a student whom a stronger one has found.
func ownersOf(entries []Entry, students *names.Index) []int {
	owners := slices.Repeat([]int{nobody}, len(entries))
	for _, sign := range []func(Entry) []int{
		func(e Entry) []int { return students.Find(e.handedInAs) },
		func(e Entry) []int { return students.Within(e.handedInAs) },
		func(e Entry) []int { return students.Find(fileName(e.Source)) },
		func(e Entry) []int { return students.Find(e.Name) },
	} {
		found := slices.Clone(owners)
		for i, e := range entries {
			if owners[i] != nobody {
				continue
			}
			if places := sign(e); len(places) == 1 && !slices.Contains(found, places[0]) {
				owners[i] = places[0]
			}
		}
	}
	return owners
}

func unlisted(e Entry, students []roster.Student, index *names.Index) string {
	var names []string
	for _, place := range index.Within(e.handedInAs) {
		names = append(names, cleanName(students[place].Name))
	}
	if len(names) > 1 {
		return fmt.Sprintf("%s could be the roster's %s, and counts for none: rename it", fileName(e.Source), strings.Join(names, " or "))
	}
	return e.Name + " is not on the roster, and plays all the same"
}
