package intake

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/entry/source"
	"battleship/internal/names"
)

// A work is all that one student, or one team, handed in. An absent student's has no attempts.
type work struct {
	attempts []submission // the earliest first
	match
	// rival is the label of the work that was preferred to this one, for the students in mayBe.
	rival string
}

func (w work) latest() submission { return w.attempts[len(w.attempts)-1] }

func (w work) hasProgram() bool { return slices.ContainsFunc(w.attempts, submission.hasProgram) }

// works gives each student at most one work, and drops what is no one's entry.
func (c course) works(submissions []submission, said *remarks) []work {
	works := c.matched(c.bySender(submissions), said)
	works = c.joinAttempts(joinLooseFiles(works), said)
	return c.withoutStrays(c.settled(works), said)
}

// bySender makes one work of each sender's submissions.
func (c course) bySender(submissions []submission) (works []work) {
	places := map[string]int{}
	for _, s := range submissions {
		key := string(s.system)
		for _, who := range s.senders {
			key += "\x00" + cmp.Or(roster.Key(who.Identifier()), who.number+" "+who.Name)
		}
		if s.isPlain() {
			key = s.label
		} else if who := s.senders[0]; who.unverified && !c.students.hasKeyOf(who) {
			// One address, such as an assistant's or a course system's, may pass on the work of many.
			key += fmt.Sprint(c.students.byName.Within(who.hint))
		}
		if _, known := places[key]; !known {
			places[key] = len(works)
			works = append(works, work{})
		}
		works[places[key]].attempts = append(works[places[key]].attempts, s)
	}
	for _, w := range works {
		c.sortAttempts(w.attempts)
	}
	return works
}

// sortAttempts orders attempts by time and, where they have none, by name, in which 10 follows 9.
func (c course) sortAttempts(attempts []submission) {
	slices.SortStableFunc(attempts, func(a, b submission) int {
		if !a.arrival.at.IsZero() || !b.arrival.at.IsZero() {
			return a.arrival.at.Compare(b.arrival.at)
		}
		digits := regexp.MustCompile(`\d+`)
		pad := func(number string) string { return fmt.Sprintf("%020s", number) }
		return strings.Compare(digits.ReplaceAllStringFunc(a.label, pad), digits.ReplaceAllStringFunc(b.label, pad))
	})
}

// matched finds each work's students, and drops the work of rows that are no students.
func (c course) matched(works []work, said *remarks) (kept []work) {
	others := newMatcher(c.roster.Skipped)
	for _, w := range works {
		s := w.latest()
		w.match = c.students.match(s)
		if other := others.match(s); len(other.rows) > 0 && !other.rule.guess && other.rank < w.rank {
			for _, attempt := range w.attempts {
				said.leaveOut(attempt.label, "it is from "+c.roster.Skipped[other.rows[0]].Student.Name+", who is no student")
			}
			continue
		}
		if len(w.rows) > 0 {
			w = c.withRosterFacts(w, said)
		}
		kept = append(kept, w)
	}
	return kept
}

// withRosterFacts adds to a matched work what only the roster knows: a worksheet's times and a group's members.
func (c course) withRosterFacts(w work, said *remarks) work {
	s := w.latest()
	who := s.senders[0]
	row := c.roster.Rows[w.rows[0]]
	if who.participant != "" && row.Participant != "" {
		w.attempts = slices.Clone(w.attempts)
		for i := range w.attempts {
			w.attempts[i].arrival = c.arrivalIn(row)
		}
	}
	for _, name := range w.strangers {
		said.warn("%s, a partner in %s, is not on the roster, and gets no grade", name, s.label)
	}
	named := c.students.byName.Find(s.senderName())
	members := c.students.byTeam.Find(who.group)
	switch {
	case named != nil && !w.rule.team && len(both(named, w.rows)) == 0:
		said.warn("%s has the name of %s, but counts for %s, by %s", s.label, c.describe(named, " or "), c.describe(w.rows, " and "), w.rule.by)
	case named != nil || who.group == "":
	case slices.Contains(members, w.rows[0]):
		w.rows = members
	case c.students.team(w.rows[0]) == "":
		said.note(`%s handed in under the name %s: if that is a group, add a column headed "team" to the roster, so that its members share the grade; `+
			"if the roster misspells the name, correct it with battleship report --roster",
			row.Student.Name, who.group)
	}
	w.rule.guess = w.rule.guess || who.unverified && w.rule.by == byName && row.Student.Email != ""
	return w
}

// arrivalIn returns what a row of a grading worksheet says of when its work came and was due.
func (c course) arrivalIn(row roster.Row) (a arrival) {
	if row.Submitted != "" {
		a = arrivalAt(parseWrittenTime(row.Submitted, c.zone))
	}
	if row.Extension != "" {
		a.extension = new(arrivalAt(parseWrittenTime(row.Extension, c.zone)))
	}
	a.markedLate = row.Late
	return a
}

// settled decides between works that claim one student. Then partners who have none share their team's.
func (c course) settled(works []work) []work {
	works = withoutNamesakes(works)
	// Of two works that match equally well the later counts. Without times, that is likelier to be the later by name.
	slices.Reverse(works)
	slices.SortStableFunc(works, func(a, b work) int {
		return cmp.Or(a.rank-b.rank, b.latest().arrival.at.Compare(a.latest().arrival.at))
	})
	owners := map[int]*work{}
	byTeam := map[string]*work{}
	claimed := map[*work]bool{}
	claim := func(w *work) {
		claimed[w] = true
		wanted := distinct(w.rows)
		w.rows = only(wanted, func(place int) bool { return owners[place] == nil })
		if len(w.rows) == 0 && len(wanted) > 0 {
			w.mayBe = wanted
			w.rival = owners[wanted[0]].latest().label
		}
		for _, place := range w.rows {
			owners[place] = w
			if team := c.students.team(place); team != "" && byTeam[team] == nil {
				byTeam[team] = w
			}
		}
	}
	isNoReport := func(w work) bool {
		return slices.ContainsFunc(w.attempts, submission.hasWork) || w.latest().isPlain() && !source.IsDocument(w.latest().label)
	}
	// A program comes first, then anything that may be one in another form, and a report last.
	for _, isDue := range []func(work) bool{work.hasProgram, isNoReport, func(work) bool { return true }} {
		for i := range works {
			if w := &works[i]; !claimed[w] && isDue(*w) {
				claim(w)
			}
		}
		for place := range c.roster.Rows {
			if w := byTeam[c.students.team(place)]; w != nil && owners[place] == nil {
				owners[place] = w
				w.rows = distinct(append(w.rows, place))
			}
		}
	}
	return works
}

// withoutNamesakes takes the student from two senders whom a course system tells apart and the roster does not.
func withoutNamesakes(works []work) []work {
	senders := map[string][]int{}
	for i, w := range works {
		if s := w.latest(); len(w.rows) == 1 && w.rule.by == byName && !s.isPlain() && !s.senders[0].unverified {
			key := fmt.Sprint(s.system, w.rows)
			senders[key] = append(senders[key], i)
		}
	}
	works = slices.Clone(works)
	for _, same := range senders {
		for _, i := range same {
			if len(same) > 1 {
				works[i].mayBe = works[i].rows
				works[i].rows = nil
			}
		}
	}
	return works
}

// withoutStrays drops what has no student and holds no program, such as other mail or a
// second copy of a report. A course system's submission stays, because some student is behind it.
func (c course) withoutStrays(works []work, said *remarks) []work {
	var programs names.Index
	for i, w := range works {
		if c.Roster == "" && w.hasProgram() {
			programs.Add(w.latest().senderName(), i)
		}
	}
	return only(works, func(w work) bool {
		s := w.latest()
		isMail := s.senders[0].unverified
		isStray := isMail && !s.senders[0].unknown || w.rival != "" || s.isPlain() && len(s.files) > 0
		if c.Roster == "" {
			isStray = isMail && len(s.files) == 0 || s.isPlain() && len(s.files) > 0 && programs.Within(s.senderName()) != nil
		}
		isANamesakes := w.rival == "" && len(w.mayBe) > 0
		if !isStray || len(w.rows) > 0 || isANamesakes || slices.ContainsFunc(w.attempts, submission.hasWork) {
			return true
		}
		// A stranger's attachment may be a student's work. Links are in too much other mail to be kept, so they are only called out.
		hasFiles := func(s submission) bool { return submission{files: s.files, extras: s.extras}.mayHideWork() }
		if isMail && slices.ContainsFunc(w.attempts, hasFiles) {
			return true
		}
		for _, attempt := range w.attempts {
			if attempt.hasLink() {
				said.warn("%s, from %s, is left out: it has a link but no program, and matches no student", attempt.label, s.senders[0].Label())
			} else {
				said.leaveOut(attempt.label, "it holds no program")
			}
		}
		return false
	})
}
