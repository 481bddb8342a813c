package standings

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/roster"
	"battleship/internal/draw"
	"battleship/internal/names"
)

// A candidate is somebody whom the instructor may mean by a name or an identifier.
type candidate struct {
	student roster.Student
	// records holds the student as each list has given them. It is empty for what is no student's.
	records []roster.Student
	// entryNames holds the other names that their work goes by.
	entryNames []string
}

// Find returns the one student of a lineup whom a name or an identifier fits.
func Find(lineup gamelog.Lineup, who string) (gamelog.Member, error) {
	var candidates []candidate
	var members []gamelog.Member
	listed := map[int]bool{}
	for _, e := range lineup.Entries {
		if e.Seat != 0 && listed[e.Seat] {
			continue
		}
		listed[e.Seat] = true
		for _, member := range e.Students {
			c := candidate{student: member.Student, entryNames: []string{e.Name, e.Alias}}
			if !e.Guest && !e.Unmatched {
				c.records = []roster.Student{member.Student}
			}
			candidates = append(candidates, c)
			members = append(members, member)
		}
	}
	found, err := findCandidate(candidates, who)
	if err != nil {
		return gamelog.Member{}, err
	}
	return members[found], nil
}

// findCandidate returns the place of the one candidate whom a name or an identifier fits.
// A part of a name is not enough, since a wrong guess could change another student's grade.
func findCandidate(candidates []candidate, who string) (int, error) {
	if roster.Key(who) == "" {
		return 0, errors.New("the student is blank: give a name or an ID")
	}
	for _, fits := range []func(candidate) bool{
		func(c candidate) bool { return roster.Key(c.student.Identifier()) == roster.Key(who) },
		func(c candidate) bool {
			return slices.ContainsFunc(c.records, func(record roster.Student) bool { return record.Is(who) })
		},
		func(c candidate) bool {
			return slices.ContainsFunc(c.entryNames, func(name string) bool { return names.Match(name, who) })
		},
		func(c candidate) bool { return names.Match(draw.PlayerName(c.student.Name), who) },
	} {
		// Names that differ only in accents or word order belong to different students.
		found := placesOf(candidates, func(c candidate) bool { return fits(c) && names.Key(c.student.Name) == names.Key(who) })
		if found == nil {
			found = placesOf(candidates, fits)
		}
		if len(found) == 1 {
			return found[0], nil
		}
		if len(found) > 1 {
			return 0, fmt.Errorf("%.60q could be %s: give the name or ID of just one", who, choices(candidates, found))
		}
	}
	similar := placesOf(candidates, func(c candidate) bool {
		return slices.ContainsFunc(names.Words(who), func(word string) bool { return strings.Contains(names.Letters(c.student.Name), word) })
	})
	if similar != nil {
		return 0, fmt.Errorf("no student has the name or ID %.60q: did you mean %s?", who, choices(candidates, similar))
	}
	return 0, fmt.Errorf("no student has the name or ID %.60q: the gradebook lists them", who)
}

func placesOf(candidates []candidate, fits func(candidate) bool) []int {
	var places []int
	for place, c := range candidates {
		if fits(c) {
			places = append(places, place)
		}
	}
	return places
}

func choices(candidates []candidate, places []int) string {
	const maxChoices = 5
	var texts []string
	for _, place := range places[:min(len(places), maxChoices)] {
		texts = append(texts, Label(candidates[place].student))
	}
	return strings.Join(texts, " or ")
}

// Label names a student in a terminal, as in "Ada Lovelace (4101)".
func Label(student roster.Student) string { return draw.Safe(draw.PlayerName(student.Label())) }
