package intake

import (
	"slices"
	"strings"
	"unicode"

	"battleship/internal/class/roster"
	"battleship/internal/names"
)

// A matcher finds whose work a sender's is. Each identifier and name that fits some of the roster's
// students is a clue. The work is a student's, or a team's, only if all its clues agree on them.
type matcher struct {
	rows             []roster.Row
	byKey, byNumber  map[string][]int
	partners         map[string][]int // by TeamKey
	byEntry, byGroup names.Index
	byName, byTeam   names.Index
	byShortName      names.Index
	// byParticipant has the names that Moodle gives to students when marking is anonymous.
	byParticipant names.Index
	// byMention has the names and identifiers that chance would not put in a file's name.
	byMention names.Index
}

// A match is what the roster says of a sender. Students are known by their places on it.
type match struct {
	// rows is empty if the sender matches nobody.
	rows []int
	// by completes "matched by".
	by string
	// guesses are the students whom a sender who matches nobody may be.
	guesses []int
	// mayBeGroup is set if the sender's name is not the student's, and so may be that of a group whom the roster does not have.
	mayBeGroup bool
}

type clue struct {
	by   string
	rows []int
}

func newMatcher(class *roster.Roster, rows []roster.Row) *matcher {
	m := &matcher{rows: rows, byKey: map[string][]int{}, byNumber: map[string][]int{}, partners: map[string][]int{}}
	add := func(index map[string][]int, key string, place int) {
		if key != "" && !slices.Contains(index[key], place) {
			index[key] = append(index[key], place)
		}
	}
	for place, row := range rows {
		spellings := append([]string{row.Student.Name}, row.Spellings...)
		if row.Participant != "" {
			m.byParticipant.Add(class.Cell(row, "Identifier"), place)
		}
		identifiers := slices.Concat(row.Student.Keys(), row.IDs)
		for _, name := range spellings {
			m.byName.Add(name, place)
		}
		for _, identifier := range identifiers {
			add(m.byKey, roster.Key(identifier), place)
		}
		for _, text := range only(slices.Concat(spellings, identifiers, []string{row.Entry, row.Team}), isTelling) {
			m.byMention.Add(text, place)
		}
		add(m.byNumber, roster.Key(row.Participant), place)
		add(m.partners, row.TeamKey(), place)
		m.byEntry.Add(row.Entry, place)
		m.byTeam.Add(row.Team, place)
		m.byGroup.Add(row.Group, place)
		m.byShortName.Add(names.WithoutMiddle(row.Student.Name), place)
	}
	return m
}

// isTelling is false for a letter or a short number, such as that of a week or a version.
func isTelling(text string) bool {
	letters := names.Letters(text)
	return len(letters) >= 4 || len(letters) >= 2 && strings.ContainsFunc(letters, unicode.IsLetter)
}

func (m *matcher) match(s submission, who sender) match {
	for _, text := range []string{s.label, who.Identifier(), who.number, who.Name} {
		if rows := m.byEntry.Find(text); rows != nil {
			return match{rows: rows, by: `the roster's "entry" column`}
		}
	}
	clues := m.clues(who)
	if len(clues) == 0 {
		return match{guesses: m.guesses(s, who)}
	}
	fits := clues[0].rows
	for _, c := range slices.Concat(clues, m.objections(s, who, clues[0])) {
		fits = both(fits, m.withPartners(c.rows))
	}
	// A download's number may be a group's, or from another assignment, so it only tells namesakes apart.
	number := roster.Key(who.number)
	if numbered := both(fits, slices.Concat(m.byNumber[number], m.byKey[number])); len(numbered) == 1 {
		fits = numbered
	}
	group := m.byGroup.Find(who.Name)
	switch {
	case len(fits) > 0 && group != nil:
		return match{rows: group, by: byGroup}
	case m.isOneTeam(fits):
		mayBeGroup := who.namesGroups && len(clues) == 1 && clues[0].by == byID && m.rows[fits[0]].TeamKey() == ""
		return match{rows: fits, by: clues[0].by, mayBeGroup: mayBeGroup}
	}
	return match{guesses: m.guesses(s, who)}
}

// clues returns what fits any student, the surest first.
func (m *matcher) clues(who sender) []clue {
	all := []clue{{byID, m.byKey[roster.Key(who.ID)]}, {"login", m.byKey[roster.Key(who.Login)]}, {"email", m.byKey[roster.Key(who.Email)]}}
	hasKey := slices.ContainsFunc(all, func(c clue) bool { return c.rows != nil })
	// A course system that gives a namesake another ID knows that they are not the sender.
	isPossible := func(place int) bool { return hasKey || !who.IsApartFrom(m.rows[place].Student) }
	all = append(all,
		clue{"name", only(m.byName.Find(who.Name), isPossible)},
		clue{"participant number", m.byParticipant.Find(who.Name + " " + who.number)},
		clue{"team", m.byTeam.Find(who.Name)},
		clue{byGroup, m.byGroup.Find(who.Name)},
		clue{"the ID, login or email that is its name", m.byKey[roster.Key(who.Name)]})
	if all = only(all, func(c clue) bool { return len(c.rows) > 0 }); len(all) > 0 {
		return all
	}
	for _, rows := range m.byMention.Mentioned(who.title) {
		all = append(all, clue{byMention, rows})
	}
	return all
}

const (
	byID      = "ID"
	byGroup   = "group"
	byMention = "a part of its name"
)

// objections returns what gives work to nobody, but may show that it is not the student's of its first clue.
func (m *matcher) objections(s submission, who sender, first clue) (all []clue) {
	for _, address := range s.quoted {
		all = append(all, clue{rows: m.byKey[roster.Key(address)]})
	}
	if s.system == roster.Email {
		for _, rows := range m.byMention.Mentioned(namesOf(s.files)) {
			all = append(all, clue{rows: rows})
		}
	}
	if first.by == byMention { // Mary Ann Lee may be Mary Lee, and not Ann Lee
		all = append(all, clue{rows: m.withoutMiddleNames(who.Name)})
	}
	return only(all, func(c clue) bool { return len(c.rows) > 0 })
}

// guesses returns every student at whom anything about the work points.
func (m *matcher) guesses(s submission, who sender) []int {
	mailbox, _, _ := strings.Cut(who.Email, "@")
	named := slices.Concat(append(m.mentions(s), m.byMention.Within(who.Name+" "+who.Identifier()))...)
	return distinct(slices.Concat(named, m.byKey[roster.Key(who.ID)], m.byName.Find(mailbox), m.withoutMiddleNames(who.Name)))
}

// mentions returns the students of each name or identifier that is in a submission's headers or in the names of its files.
func (m *matcher) mentions(s submission) [][]int {
	return m.byMention.Mentioned(strings.Join(append([]string{s.hint, namesOf(s.files), textIf(s.isPlain(), s.label)}, s.quoted...), " "))
}

func (m *matcher) withoutMiddleNames(name string) []int {
	return slices.Concat(m.byShortName.Find(name), m.byName.Find(names.WithoutMiddle(name)))
}

func (m *matcher) withPartners(places []int) []int {
	all := slices.Clone(places)
	teams := map[string]bool{}
	for _, place := range places {
		if team := m.rows[place].TeamKey(); !teams[team] {
			teams[team] = true
			all = append(all, m.partners[team]...)
		}
	}
	return distinct(all)
}

// isOneTeam reports whether the places are those of one student, or of partners.
func (m *matcher) isOneTeam(places []int) bool {
	return len(places) > 0 && len(both(places, m.withPartners(places[:1]))) == len(places)
}

// knows reports whether any of a submission's senders is on the roster. A group does not count, since it may be a section.
func (m *matcher) knows(s submission) bool {
	return slices.ContainsFunc(s.senders, func(who sender) bool {
		return slices.ContainsFunc(m.clues(who), func(c clue) bool { return c.by != byGroup })
	})
}

func (m *matcher) at(places []int) (students []roster.Student) {
	for _, place := range places {
		students = append(students, m.rows[place].Student)
	}
	return students
}

func both(a, b []int) []int {
	b = distinct(b)
	return only(a, func(place int) bool {
		_, found := slices.BinarySearch(b, place)
		return found
	})
}

func distinct(places []int) []int { return slices.Compact(slices.Sorted(slices.Values(places))) }
