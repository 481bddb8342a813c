package intake

import (
	"cmp"
	"slices"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/entry"
	"battleship/internal/names"
)

// A matcher finds the rows of a roster that a sender may be.
type matcher struct {
	rows                                 []roster.Row
	byName, byShortName, byEntry, byTeam names.Index
	byLongIdentifier                     names.Index // those that chance would not put in a file's name
	byID, byKey, byParticipant           map[string][]int
	rules                                []rule // the surest first
}

// A rule is one way to match a sender to the roster.
type rule struct {
	by string // completes "matched by"
	// guess is set if the instructor should be told of each match.
	guess bool
	// inTitle is set if the match rests on text that anyone could have written about anyone.
	inTitle bool
	// team is set if all the rows found share the work. Otherwise several rows are no match.
	team bool
	find func(s submission, who sender) []int
}

// A match is the students of a submission.
type match struct {
	rows      []int    // the students' places on the roster
	rule      rule     // that found them
	rank      int      // the rule's place among the rules
	mayBe     []int    // the students that could not be told apart
	strangers []string // the senders that have no row
}

const (
	byName        = "name"
	byNameInTitle = "a name in its title"
	byChosenName  = "the name in its settings"
)

func newMatcher(rows []roster.Row) *matcher {
	m := &matcher{rows: rows, byID: map[string][]int{}, byKey: map[string][]int{}, byParticipant: map[string][]int{}}
	add := func(index map[string][]int, identifier string, place int) {
		if key := roster.Key(identifier); key != "" && !slices.Contains(index[key], place) {
			index[key] = append(index[key], place)
		}
	}
	for place, row := range rows {
		for _, name := range append([]string{row.Student.Name, row.Entry}, row.Spellings...) {
			m.byName.Add(name, place)
		}
		m.byShortName.Add(names.WithoutMiddle(row.Student.Name), place)
		m.byEntry.Add(row.Entry, place)
		m.byTeam.Add(cmp.Or(row.Team, row.Group), place)
		add(m.byID, row.Student.ID, place)
		add(m.byParticipant, row.Participant, place)
		for _, identifier := range slices.Concat(row.Student.Keys(), row.IDs) {
			add(m.byKey, identifier, place)
			if len(identifier) >= 4 {
				m.byLongIdentifier.Add(identifier, place)
			}
		}
	}
	if len(rows) > 0 {
		m.rules = m.allRules()
	}
	return m
}

func (m *matcher) allRules() []rule {
	inTitle := func(by string, index *names.Index) rule {
		return rule{by: by, guess: true, inTitle: true, find: func(_ submission, who sender) []int { return index.Within(who.hint) }}
	}
	return []rule{
		{by: `the roster's "entry" column`, team: true, find: func(s submission, who sender) []int {
			return firstFound(m.byEntry.Find(s.label), m.byEntry.Find(who.Identifier()), m.byEntry.Find(who.number), m.byEntry.Find(who.Name))
		}},
		{by: "ID", find: func(_ submission, who sender) []int {
			return firstFound(m.byID[roster.Key(who.ID)], m.byKey[roster.Key(who.ID)])
		}},
		{by: "login", find: func(_ submission, who sender) []int { return m.byKey[roster.Key(who.Login)] }},
		{by: "email", find: func(_ submission, who sender) []int { return m.byKey[roster.Key(who.Email)] }},
		{by: "number and name", find: func(_ submission, who sender) []int {
			return both(slices.Concat(m.byParticipant[roster.Key(who.number)], m.byKey[roster.Key(who.number)]), m.byName.Find(who.Name))
		}},
		{by: byName, find: func(_ submission, who sender) []int { return m.byName.Find(who.Name) }},
		{by: "team", team: true, find: func(_ submission, who sender) []int { return m.byTeam.Find(who.Name) }},
		{by: "the ID, login or email that is its name", find: func(_ submission, who sender) []int { return m.byKey[roster.Key(who.Name)] }},
		{by: "participant number", guess: true, find: func(_ submission, who sender) []int { return m.byParticipant[roster.Key(who.participant)] }},
		{by: "the first part of the email address", guess: true, find: func(_ submission, who sender) []int {
			mailbox, _, _ := strings.Cut(who.Email, "@")
			mailbox, _, _ = strings.Cut(mailbox, "+")
			return firstFound(m.byKey[roster.Key(mailbox)], m.byName.Find(mailbox))
		}},
		{by: "name, apart from middle names", guess: true, find: func(_ submission, who sender) []int {
			return firstFound(m.byShortName.Find(who.Name), m.byName.Find(names.WithoutMiddle(who.Name)))
		}},
		inTitle(byNameInTitle, &m.byName),
		inTitle("an ID or email in its title", &m.byLongIdentifier),
		inTitle("a team's name in its title", &m.byTeam),
		{by: byName, find: func(s submission, _ sender) []int { return m.byName.Find(s.label) }},
		{by: byChosenName, guess: true, find: func(s submission, _ sender) []int {
			if !s.isPlain() || s.aside != "" {
				return nil
			}
			e, _ := entry.Load(s.label, s.files) // an entry that cannot be read has chosen no name
			return m.byName.Find(e.ChosenName())
		}},
	}
}

// match finds each sender by the first rule that gives one student, or one team.
func (m *matcher) match(s submission) match {
	found := match{rank: len(m.rules)}
	for _, who := range s.senders {
		rank := slices.IndexFunc(m.rules, func(r rule) bool {
			rows := only(r.find(s, who), func(place int) bool { return r.team || !m.isSomeoneElse(who, place) })
			if len(rows) > 1 && !r.team && (!r.guess || !m.isOneTeam(rows)) {
				found.mayBe = append(found.mayBe, rows...)
				rows = both(rows, m.byName.Find(who.Name))
				if len(rows) > 1 {
					return false
				}
			}
			found.rows = append(found.rows, rows...)
			return len(rows) > 0
		})
		if rank < 0 {
			found.strangers = append(found.strangers, who.Name)
		} else if rank < found.rank {
			found.rule = m.rules[rank]
			found.rank = rank
		}
	}
	return found
}

// isSomeoneElse reports whether the course system knows that a namesake with another ID is not the sender.
func (m *matcher) isSomeoneElse(who sender, place int) bool {
	sharesKey := slices.ContainsFunc(who.Keys(), func(key string) bool { return slices.Contains(m.byKey[key], place) })
	return who.System != roster.Plain && who.IsApartFrom(m.rows[place].Student) && !sharesKey
}

// knows reports whether a sender is on the roster, by an identifier or by name.
func (m *matcher) knows(who sender) bool { return m.hasKeyOf(who) || m.byName.Find(who.Name) != nil }

func (m *matcher) hasKeyOf(who sender) bool {
	return slices.ContainsFunc(who.Keys(), func(key string) bool { return m.byKey[key] != nil })
}

// isNamedIn reports whether a file's name holds a student's or a team's.
func (m *matcher) isNamedIn(fileName string) bool {
	return firstFound(m.byName.Within(fileName), m.byTeam.Within(fileName), m.byLongIdentifier.Within(fileName)) != nil
}

func (m *matcher) isOneTeam(places []int) bool {
	return m.team(places[0]) != "" && !slices.ContainsFunc(places, func(place int) bool { return m.team(place) != m.team(places[0]) })
}

// team is equal for partners, and empty for a student who has no team.
func (m *matcher) team(place int) string {
	return m.rows[place].TeamKey()
}

func (m *matcher) at(places []int) (students []roster.Student) {
	for _, place := range places {
		students = append(students, m.rows[place].Student)
	}
	return students
}

func firstFound(lists ...[]int) []int {
	for _, list := range lists {
		if len(list) > 0 {
			return list
		}
	}
	return nil
}

func both(a, b []int) []int {
	return only(b, func(place int) bool { return slices.Contains(a, place) })
}

func distinct(places []int) []int { return slices.Compact(slices.Sorted(slices.Values(places))) }
