package intake

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/roster"
	"battleship/internal/entry"
	"battleship/internal/names"
)

// enter names the works' entries, and adds the absent students and the guests.
func (r *reader) enter(works []*work) {
	slices.SortStableFunc(works, func(a, b *work) int { return strings.Compare(a.attempt().label, b.attempt().label) })
	r.namePlainEntries(works)
	absent := r.absences(works)
	r.warnOfUnknownOrder(works)
	r.warnOfUnmatched(works, absent)
	r.noteUndated(works)
	for _, w := range works {
		r.nameEntry(w)
	}
	c := r.class
	c.works = slices.Concat(works, absent)
	r.tellNamesakesApart(c.works)
	for _, w := range c.works {
		c.Entries = append(c.Entries, w.entry)
	}
	c.Entries = append(c.Entries, r.Guests...)
	c.Notes = append(c.Notes, entry.Distinct(c.Entries)...)
	sendersAreStudents := r.Roster == "" && slices.ContainsFunc(works, func(w *work) bool { return !w.attempt().isPlain() })
	for i, e := range c.Entries {
		record := gamelog.Entry{Name: e.Name, Fingerprint: e.Fingerprint()}
		if i < len(c.works) {
			w := c.works[i]
			record.Students, record.Late, record.Notes = r.studentsOf(w, sendersAreStudents), w.late, w.notes
			record.Unmatched, record.Undecided = r.Roster != "" && len(w.rows) == 0, w.undecided
			if len(w.attempts) > 0 {
				record.Submitted = w.attempt().at
			}
		}
		c.Records = append(c.Records, record)
	}
}

// namePlainEntries tells apart a plain folder's entries that have one name.
func (r *reader) namePlainEntries(works []*work) {
	plain := slices.DeleteFunc(slices.Clone(works), func(w *work) bool { return !w.attempt().isPlain() })
	entries := make([]entry.Entry, len(plain))
	for i, w := range plain {
		entries[i] = w.entry
	}
	r.class.Notes = append(r.class.Notes, entry.Distinct(entries)...)
	for i, w := range plain {
		w.entry = entries[i]
	}
}

// nameEntry gives an entry its students' name. One from a plain folder keeps its own spelling of that.
func (r *reader) nameEntry(w *work) {
	s, e := w.attempt(), &w.entry
	if len(w.rows) == 0 {
		if !s.isPlain() {
			e.Name = names.Clean(w.name())
		}
		return
	}
	name := r.studentNames(w.rows)
	switch row := r.roster.Rows[w.rows[0]]; {
	case s.isPlain() && row.Entry != "" && r.roster.System == roster.Plain:
		name = row.Entry
	case len(w.rows) > 1 && (!s.isPlain() || names.Match(cmp.Or(row.Team, row.Group), w.name())):
		name = cmp.Or(row.Team, name)
	}
	if s.forwarder != "" {
		r.note("%s was forwarded by %s, and is taken for %s's", s.label, s.forwarder, r.studentNames(w.rows))
	}
	if w.rule.guess {
		r.note("%s is taken for the roster's %s, by %s", s.label, r.studentNames(w.rows), w.rule.by)
		w.notes = append(w.notes, fmt.Sprintf("%s was matched by %s", s.label, w.rule.by))
	}
	keeps := names.Match(name, e.Name) || names.Match(name, w.name()) && e.Name != e.ChosenName()
	if !s.isPlain() || !keeps {
		e.Name = names.Clean(name)
	}
}

// absences returns a work with no attempts for each student who has none.
func (r *reader) absences(works []*work) (absent []*work) {
	present, doubtful := map[int]bool{}, map[int]bool{}
	for _, w := range works {
		for _, place := range w.rows {
			present[place] = true
		}
		for _, place := range w.mayBe {
			doubtful[place] = doubtful[place] || len(w.rows) == 0
		}
	}
	byEntry := map[string]*work{}
	for place, row := range r.roster.Rows {
		if present[place] {
			continue
		}
		name := row.Student.Name
		if r.roster.System == roster.Plain && row.Entry != "" {
			if w := byEntry[names.Key(row.Entry)]; w != nil {
				w.rows = append(w.rows, place)
				continue
			}
			name = row.Entry
		}
		reason := "it is on the roster, and nothing was handed in under that name"
		if doubtful[place] {
			reason = "work was handed in that may be this student's or another's: the instructor can say whose on the roster"
		}
		w := &work{rows: []int{place}, undecided: doubtful[place] && !r.Version1, entry: noShow(names.Clean(name), reason)}
		byEntry[names.Key(row.Entry)], absent = w, append(absent, w)
	}
	return absent
}

// tellNamesakesApart adds an identifier to each name that several students' entries have.
func (r *reader) tellNamesakesApart(works []*work) {
	holders := map[string]int{}
	for _, w := range works {
		holders[names.Key(w.entry.Name)]++
	}
	for _, w := range works {
		identifier := ""
		if len(w.rows) > 0 {
			identifier = r.roster.Rows[w.rows[0]].Student.Identifier()
		} else if s := w.attempt(); !s.isPlain() {
			identifier = cmp.Or(s.senders[0].Identifier(), s.senders[0].number, "unmatched")
		}
		if holders[names.Key(w.entry.Name)] > 1 && identifier != "" && !r.Version1 {
			w.entry.Name += " (" + names.Clean(identifier) + ")"
		}
	}
}

// studentsOf returns a work's students from the roster or, if there is none, from the download.
func (r *reader) studentsOf(w *work, sendersAreStudents bool) (students []roster.Student) {
	for _, place := range w.rows {
		students = append(students, r.roster.Rows[place].Student)
	}
	if sendersAreStudents {
		for _, who := range w.attempt().senders {
			if who.System == roster.Brightspace { // unlike Moodle's, its number lasts
				who.OtherID = who.number
			}
			students = append(students, who.Student)
		}
	}
	return students
}

func (r *reader) studentNames(places []int) string {
	var all []string
	for _, place := range places {
		all = append(all, r.roster.Rows[place].Student.Name)
	}
	return strings.Join(all, " & ")
}

func (r *reader) warn(format string, args ...any) {
	r.class.Warnings = append(r.class.Warnings, fmt.Sprintf(format, args...))
}

// warnOfUnmatched puts the work that has no student beside the students who have no work.
func (r *reader) warnOfUnmatched(works, absent []*work) {
	example := ""
	for _, w := range works {
		if r.Roster == "" || len(w.rows) > 0 {
			continue
		}
		s, who := w.attempt(), w.attempt().senders[0]
		problem := cmp.Or(w.unmatched, "is not on the roster")
		if w.unmatched == "" && len(w.mayBe) > 0 {
			problem = "could be the roster's " + r.describe(distinct(w.mayBe), " or ")
		}
		label, key := s.label, cmp.Or(who.Identifier(), who.number, who.Name)
		if !strings.Contains(label, key) {
			label += ", from " + describe(who.Student) + ","
		}
		r.warn("%s %s, and counts for no student", label, problem)
		if others := w.otherMessages(); others != nil {
			r.warn("The same sender also sent programs in %s", shortList(others))
		}
		example = cmp.Or(example, key+" for "+s.label)
	}
	if example == "" && len(r.class.Warnings) == 0 {
		return
	}
	var places []int
	for _, w := range absent {
		places = append(places, w.rows...)
	}
	if len(places) > 0 {
		r.warn("These students seem absent: %s", r.describe(places, "; "))
	}
	if example != "" {
		r.warn(`To give work to a student, add a column headed "entry" to the roster, and put the work's ID, address or name in their row, such as %s`, example)
	}
}

func (r *reader) describe(places []int, separator string) string {
	var all []string
	for _, place := range places {
		all = append(all, describe(r.roster.Rows[place].Student))
	}
	return strings.Join(all, separator)
}

func describe(s roster.Student) string {
	if id := s.Identifier(); id != "" && id != s.Name {
		return s.Name + " (" + id + ")"
	}
	return s.Name
}

// warnOfUnknownOrder names each attempt that was chosen among others with no time to go by.
func (r *reader) warnOfUnknownOrder(works []*work) {
	for _, w := range works {
		chosen := w.attempt()
		for i, other := range w.attempts {
			if i != w.chosen && other.at.IsZero() && other.hasProgram() && !slices.EqualFunc(other.files, chosen.files, isSameFile) {
				r.warn("%s plays, but %s has no time that can be read, and may be later: remove the one that should not play", chosen.label, other.label)
				break
			}
		}
	}
}

// noteUndated says how many works a deadline cannot be applied to.
func (r *reader) noteUndated(works []*work) {
	undated := 0
	for _, w := range works {
		if w.attempt().at.IsZero() {
			undated++
		}
	}
	if undated > 0 && !r.Deadline.IsZero() {
		r.note("the download gives no time for %d of its %d submissions: they are late only if the course system marks them so", undated, len(works))
	}
}
