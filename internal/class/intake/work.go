package intake

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/entry"
	"battleship/internal/entry/source"
	"battleship/referee"
)

// A work is all that one student, or one team, handed in. An absent student's has no attempts.
type work struct {
	attempts []submission // the earliest first

	rows      []int  // its students' places on the roster
	rule      rule   // that found them
	rank      int    // the rule's place among the rules
	mayBe     []int  // the students that it could not be given to
	unmatched string // why it has no students, if there is more to say than that it matches nobody

	undecided bool // an absent student's work may be among the unmatched

	chosen  int // among the attempts
	late    bool
	noShow  string // why nothing can play, if that is known before any file is read
	leftOut []string
	notes   []string
	entry   entry.Entry
}

// bySender makes one work of each sender's submissions.
func bySender(submissions []submission, students *matcher) (works []*work) {
	known := map[string]*work{}
	for _, s := range submissions {
		key := s.from
		for _, who := range s.senders {
			key += "\x00" + cmp.Or(roster.Key(who.Identifier()), who.number+" "+who.Name)
		}
		if s.isPlain() {
			key = s.label
		} else if who := s.senders[0]; s.from == fromMail && !students.hasKeyOf(who) {
			// One address, such as an assistant's or a course system's, may pass on the work of many.
			key += fmt.Sprint(students.byName.Within(who.hint))
		}
		if known[key] == nil {
			known[key] = &work{}
			works = append(works, known[key])
		}
		known[key].attempts = append(known[key].attempts, s)
	}
	for _, w := range works {
		w.sortAttempts()
	}
	return works
}

func (w *work) sortAttempts() {
	slices.SortStableFunc(w.attempts, func(a, b submission) int { return a.at.Compare(b.at) })
	w.chosen = len(w.attempts) - 1
}

// attempt returns the submission that plays, which is the latest until one is chosen.
func (w *work) attempt() *submission { return &w.attempts[w.chosen] }

// name returns what the download calls the senders.
func (w *work) name() string {
	var all []string
	for _, who := range w.attempt().senders {
		all = append(all, cmp.Or(who.Name, who.Identifier()))
	}
	return strings.Join(all, " & ")
}

func (w *work) hasProgram() bool { return slices.ContainsFunc(w.attempts, submission.hasProgram) }

func (w *work) hasPastedCode() bool {
	return slices.ContainsFunc(w.attempts, func(s submission) bool { return looksLikeCode(s.text) })
}

func (s submission) isPlain() bool { return s.from == "" }

// hasProgram reports whether a submission may hold a program. One that cannot be listed may.
func (s submission) hasProgram() bool {
	return s.err != nil || slices.ContainsFunc(s.files, func(i item) bool {
		return mayBeProgram(i) || strings.EqualFold(path.Base(i.name), entrySettingsFile)
	})
}

// entryOf reads the attempt that plays. If that fails, the entry says why too.
func (r *reader) entryOf(w *work) (entry.Entry, error) {
	s := w.attempt()
	if r.Version1 {
		return entry.FromPath(s.diskPath), nil
	}
	var items []item
	for _, i := range s.files {
		// A plain folder's entry keeps all its files, as it does in a match.
		if !s.isPlain() && isWriteUp(i) {
			w.leftOut = append(w.leftOut, i.name)
		} else {
			items = append(items, i)
		}
	}
	files, err := source.Bundle(nil), s.err
	if err == nil {
		files, err = collect(items)
	}
	if err == nil {
		files, err = openArchives(files)
	}
	e := entry.FromFiles(w.name(), files)
	if err != nil {
		e = entry.Unreadable(w.name(), err)
	}
	e.Source = cmp.Or(s.diskPath, s.label)
	return e, err
}

func noShow(name, reason string) entry.Entry {
	return entry.Entry{Name: name, Source: name, Foul: &referee.Foul{Fault: referee.NoShow, Reason: reason}}
}
