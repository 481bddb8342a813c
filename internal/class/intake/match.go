package intake

import (
	"cmp"
	"slices"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/names"
)

// A matcher finds the rows of a roster that a sender may be.
type matcher struct {
	rows                                 []roster.Row
	byName, byShortName, byEntry, byTeam names.Index
	byLongIdentifier                     names.Index // those that chance would not put in a file's name
	byID, byKey, byParticipant           map[string][]int
}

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
	return m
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
	// version1 is set for the rules that a log of version 1 was matched by.
	version1 bool
	find     func(s submission, who sender) []int
}

const byName = "name"

// rules lists the ways to match, the surest first.
func (m *matcher) rules(chosenName func(submission) string) []rule {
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
		{by: byName, version1: true, find: func(_ submission, who sender) []int { return m.byName.Find(who.Name) }},
		{by: "team", team: true, find: func(_ submission, who sender) []int { return m.byTeam.Find(who.Name) }},
		{by: "the ID, login or email that is its name", find: func(_ submission, who sender) []int { return m.byKey[roster.Key(who.Name)] }},
		{by: "participant number", guess: true, find: func(s submission, who sender) []int {
			if s.from != fromMoodle {
				return nil
			}
			return m.byParticipant[roster.Key(who.number)]
		}},
		{by: "the first part of the email address", guess: true, find: func(_ submission, who sender) []int {
			mailbox, _, _ := strings.Cut(who.Email, "@")
			mailbox, _, _ = strings.Cut(mailbox, "+")
			return firstFound(m.byKey[roster.Key(mailbox)], m.byName.Find(mailbox))
		}},
		{by: "name, apart from middle names", guess: true, find: func(_ submission, who sender) []int {
			return firstFound(m.byShortName.Find(who.Name), m.byName.Find(names.WithoutMiddle(who.Name)))
		}},
		{by: "a name in its title", guess: true, inTitle: true, version1: true, find: func(_ submission, who sender) []int { return m.byName.Within(who.hint) }},
		{by: "an ID or email in its title", guess: true, inTitle: true, find: func(_ submission, who sender) []int { return m.byLongIdentifier.Within(who.hint) }},
		{by: "a team's name in its title", guess: true, inTitle: true, find: func(_ submission, who sender) []int { return m.byTeam.Within(who.hint) }},
		{by: byName, version1: true, find: func(s submission, _ sender) []int { return m.byName.Find(s.label) }},
		{by: "the name in its " + entrySettingsFile, guess: true, version1: true, find: func(s submission, _ sender) []int { return m.byName.Find(chosenName(s)) }},
	}
}

// match finds a work's rows, and returns the senders that have none.
func (m *matcher) match(w *work, rules []rule) (strangers []string) {
	s := *w.attempt()
	w.rank = len(rules)
	for _, who := range s.senders {
		found := slices.IndexFunc(rules, func(r rule) bool {
			rows := slices.DeleteFunc(slices.Clone(r.find(s, who)), func(place int) bool {
				// The course system knows that a namesake with another ID is someone else.
				return !r.team && who.System != roster.Plain && who.IsApartFrom(m.rows[place].Student) && !m.sharesKey(who, place)
			})
			if len(rows) > 1 && !r.team && (!r.guess || !m.isOneTeam(rows)) {
				w.mayBe = append(w.mayBe, rows...)
				rows = both(rows, m.byName.Find(who.Name))
				if len(rows) > 1 {
					return false
				}
			}
			w.rows = append(w.rows, rows...)
			return len(rows) > 0
		})
		if found < 0 {
			strangers = append(strangers, who.Name)
		} else if found < w.rank {
			w.rule, w.rank = rules[found], found
		}
	}
	return strangers
}

func (m *matcher) sharesKey(who sender, place int) bool {
	return slices.ContainsFunc(who.Keys(), func(key string) bool { return slices.Contains(m.byKey[key], place) })
}

func (m *matcher) isOneTeam(places []int) bool {
	team := teamOf(m.rows[places[0]])
	return team != "" && !slices.ContainsFunc(places, func(place int) bool { return teamOf(m.rows[place]) != team })
}

// teamOf is equal for partners, and empty for a student who has no team.
func teamOf(row roster.Row) string { return names.Letters(cmp.Or(row.Team, row.Entry)) }

func firstFound(lists ...[]int) []int {
	for _, list := range lists {
		if len(list) > 0 {
			return list
		}
	}
	return nil
}

func both(a, b []int) []int {
	return slices.DeleteFunc(slices.Clone(b), func(place int) bool { return !slices.Contains(a, place) })
}
