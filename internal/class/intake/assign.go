package intake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/entry/source"
	"battleship/internal/names"
)

// assign gives each student at most one work, and drops what is no one's entry.
func (r *reader) assign(works []*work) []*work {
	if r.Roster == "" {
		return r.withoutStrays(works)
	}
	works = r.matchAll(works)
	if !r.Version1 {
		works = r.joinLooseFiles(r.joinAttempts(works))
	}
	r.settle(works)
	return slices.DeleteFunc(works, func(w *work) bool {
		stray := len(w.rows) == 0 && r.isStray(w)
		if stray {
			r.leaveOut(w.attempt().label, "it holds no program")
		}
		return stray
	})
}

// isStray reports whether a work that is no student's is not worth a warning either.
// A course system's is, because some student is behind it.
func (r *reader) isStray(w *work) bool {
	s := w.attempt()
	return !r.Version1 && !w.hasProgram() && !w.hasPastedCode() && (s.isPlain() && len(s.files) > 0 || s.from == fromMail || w.unmatched != "")
}

// withoutStrays drops, from a download with no roster, messages that hand in
// nothing and write-ups that are named after another entry.
func (r *reader) withoutStrays(works []*work) []*work {
	var programs names.Index
	for i, w := range works {
		if w.hasProgram() {
			programs.Add(w.name(), i)
		}
	}
	return slices.DeleteFunc(works, func(w *work) bool {
		s := w.attempt()
		stray := r.isStray(w) && (s.from == fromMail && len(s.files) == 0 || s.isPlain() && programs.Within(w.name()) != nil)
		if stray {
			r.leaveOut(s.label, "it holds no program")
		}
		return stray
	})
}

// matchAll finds each work's rows, and drops the work of rows that are no students.
func (r *reader) matchAll(works []*work) []*work {
	students, others := r.students, newMatcher(r.roster.Skipped)
	rules := students.rules(func(s submission) string {
		if !s.isPlain() {
			return ""
		}
		e, _ := r.entryOf(&work{attempts: []submission{s}}) // an entry that cannot be read has chosen no name
		return e.ChosenName()
	})
	rules = slices.DeleteFunc(rules, func(one rule) bool { return r.Version1 && !one.version1 })
	otherRules := others.rules(func(submission) string { return "" })
	return slices.DeleteFunc(works, func(w *work) bool {
		other := work{attempts: w.attempts, chosen: w.chosen}
		others.match(&other, otherRules)
		strangers := students.match(w, rules)
		if len(other.rows) > 0 && !other.rule.guess && other.rank < w.rank {
			r.leaveOut(w.attempt().label, "it is from "+r.roster.Skipped[other.rows[0]].Student.Name+", who is no student")
			return true
		}
		if len(w.rows) == 0 {
			return false
		}
		for i := range w.attempts {
			r.dateFromWorksheet(&w.attempts[i], r.roster.Rows[w.rows[0]])
		}
		for _, name := range strangers {
			r.warn("%s, a partner in %s, is not on the roster, and gets no grade", name, w.attempt().label)
		}
		r.addCanvasGroup(w, students)
		if named := students.byName.Find(w.name()); named != nil && !w.rule.team && len(both(named, w.rows)) == 0 {
			r.warn("%s has the name of %s, but counts for %s, by %s", w.attempt().label, r.describe(named, " or "), r.describe(w.rows, " and "), w.rule.by)
		}
		// Anyone can put any name on a message, so there a name is only a guess.
		w.rule.guess = w.rule.guess || w.attempt().from == fromMail && w.rule.by == byName && r.roster.Rows[w.rows[0]].Student.Email != ""
		return false
	})
}

// addCanvasGroup adds the members of a group that one of them handed in for, or
// says that work was matched under a name that is not its student's.
func (r *reader) addCanvasGroup(w *work, m *matcher) {
	name, row := w.name(), r.roster.Rows[w.rows[0]]
	if w.attempt().from != fromCanvas || strings.HasPrefix(name, "anon_") || m.byName.Find(name) != nil {
		return
	}
	if members := m.byTeam.Find(name); slices.Contains(members, w.rows[0]) {
		w.rows = members
	} else if teamOf(row) == "" {
		r.note(`%s handed in under the name %s: if that is a group, add a column headed "team" to the roster, so that its members share the grade`, row.Student.Name, name)
	}
}

// joinAttempts makes one work of the dated attempts of a student or a team, such as mail from two addresses.
func (r *reader) joinAttempts(works []*work) []*work {
	slices.SortStableFunc(works, func(a, b *work) int { return a.rank - b.rank })
	first := map[string]*work{}
	return slices.DeleteFunc(works, func(w *work) bool {
		s := w.attempt()
		if len(w.rows) == 0 || s.at.IsZero() {
			return false
		}
		key := teamOf(r.roster.Rows[w.rows[0]])
		if key == "" {
			key = fmt.Sprint(w.rows)
		}
		into := first[key]
		// A course system's two senders are two people, even if the roster has one of that name.
		// And a student's name in someone else's subject line does not replace their work.
		if into == nil || w.rule.inTitle || s.from != fromMail && s.from == into.attempt().from && slices.Equal(w.rows, into.rows) {
			first[key] = cmp.Or(into, w)
			return false
		}
		if slices.Equal(w.rows, into.rows) {
			r.note("%s, from %s, also counts as %s's: it matched by %s", s.label, cmp.Or(s.senders[0].Identifier(), w.name()), r.studentNames(w.rows), w.rule.by)
		}
		into.attempts, into.rows = append(into.attempts, w.attempts...), distinct(append(into.rows, w.rows...))
		into.sortAttempts()
		return true
	})
}

// joinLooseFiles adds a student's modules, headers and data in a plain folder to their main program.
func (r *reader) joinLooseFiles(works []*work) []*work {
	loose := map[string][]*work{}
	for _, w := range works {
		if s := w.attempt(); s.isPlain() && len(w.rows) > 0 && len(s.files) == 1 && s.files[0].name == s.label && (isSource(s.label) || source.IsHeader(s.label)) {
			loose[fmt.Sprint(w.rows)] = append(loose[fmt.Sprint(w.rows)], w)
		}
	}
	joined := map[*work]bool{}
	for _, group := range loose {
		if len(group) == 1 {
			continue
		}
		var mains, parts []*work
		for _, w := range group {
			if hasMain(w.attempt().files[0]) {
				mains = append(mains, w)
			} else {
				parts = append(parts, w)
			}
		}
		if len(mains) != 1 {
			continue
		}
		s := mains[0].attempt()
		for _, part := range parts {
			s.files, joined[part] = append(s.files, part.attempt().files...), true
		}
		// The student's name was put before the names that the files know each other by.
		prefix, code := commonPrefix(s.files, func(i item) string { return i.name }, "_"), newCodeText(slices.Clone(s.files))
		if !slices.ContainsFunc(s.files, func(i item) bool { return code.mentions(i.name) }) {
			for i, file := range s.files {
				s.files[i].name = strings.TrimPrefix(file.name, prefix)
			}
		}
	}
	return slices.DeleteFunc(works, func(w *work) bool { return joined[w] })
}

// settle decides between works that claim one student. Then partners who have none share their team's.
func (r *reader) settle(works []*work) {
	owners, byTeam := map[int]*work{}, map[string]*work{}
	claim := func(w *work) {
		wanted := distinct(w.rows)
		w.rows = slices.DeleteFunc(slices.Clone(wanted), func(place int) bool {
			return owners[place] != nil && (!r.Version1 || owners[place].rank < w.rank)
		})
		for _, place := range w.rows {
			owners[place] = w
		}
		if len(w.rows) == 0 && len(wanted) > 0 {
			w.mayBe = wanted
			w.unmatched = fmt.Sprintf("also matches %s, whose work is taken to be %s", r.studentNames(wanted), owners[wanted[0]].attempt().label)
		}
	}
	// Of two works that match equally well the later counts. Without times, that is likelier to be the later by name.
	ranked := slices.Clone(works)
	slices.Reverse(ranked)
	slices.SortStableFunc(ranked, func(a, b *work) int { return cmp.Or(a.rank-b.rank, b.attempt().at.Compare(a.attempt().at)) })
	r.unmatchNamesakes(ranked)
	for _, w := range ranked {
		if w.hasProgram() {
			claim(w)
			for _, place := range w.rows {
				team := teamOf(r.roster.Rows[place])
				byTeam[team] = cmp.Or(byTeam[team], w)
			}
		}
	}
	for place, row := range r.roster.Rows {
		if w := byTeam[teamOf(row)]; w != nil && teamOf(row) != "" && owners[place] == nil {
			owners[place], w.rows = w, distinct(append(w.rows, place))
		}
	}
	for _, w := range ranked {
		if !w.hasProgram() {
			claim(w)
		}
	}
}

// unmatchNamesakes takes the student from two senders whom a course system tells apart and the roster does not.
func (r *reader) unmatchNamesakes(works []*work) {
	senders := map[string][]*work{}
	for _, w := range works {
		if s := w.attempt(); len(w.rows) == 1 && w.rule.by == byName && !s.isPlain() && s.from != fromMail {
			senders[fmt.Sprint(s.from, w.rows)] = append(senders[fmt.Sprint(s.from, w.rows)], w)
		}
	}
	for _, same := range senders {
		for _, w := range same {
			if len(same) > 1 {
				w.mayBe, w.rows = w.rows, nil
			}
		}
	}
}

func distinct(places []int) []int { return slices.Compact(slices.Sorted(slices.Values(places))) }
