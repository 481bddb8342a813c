package intake

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"battleship/internal/entry"
	"battleship/internal/entry/source"
	"battleship/referee"
)

// A status is what can become of an attempt. Of a work's attempts, the latest with the highest status counts.
type status int

const (
	onlyText   status = iota // held
	noProgram                // absent: nothing came, or only documents
	onlyLate                 // absent
	unplayable               // held
	plays
	undated // held, because it may be the one that should play
)

// A verdict is one attempt, read and measured against the deadline.
type verdict struct {
	attempt submission // with the files that it takes from earlier attempts
	status  status
	reason  string // why it does not play
	late    bool
	entry   entry.Entry
}

// chooseAttempt rules on a work. An error is the whole download's.
func (c course) chooseAttempt(w work) (ruling, error) {
	r := ruling{work: w, unmatched: c.Roster != "" && len(w.rows) == 0}
	verdicts := make([]verdict, len(w.attempts))
	r.chosen = len(w.attempts) - 1
	for i, s := range slices.Backward(w.attempts) {
		if verdicts[r.chosen].status >= plays && !s.arrival.unreadable {
			continue
		}
		v, err := c.judge(completed(w.attempts[:i+1]))
		if err != nil {
			return r, err
		}
		if i == len(w.attempts)-1 || v.status > r.status {
			r.chosen = i
			r.verdict = v
		}
		verdicts[i] = verdict{status: v.status, reason: v.reason}
	}
	r.notes = slices.Clone(r.attempt.notes)
	for i, s := range w.attempts {
		if i > r.chosen && s.mayHideWork() && r.status != undated {
			r.notes = append(r.notes, s.label+" is passed over, because "+cmp.Or(verdicts[i].reason, "it came after the deadline"))
		}
	}
	return r, nil
}

// lateWork returns the attempt that would play if there were no deadline, if the deadline keeps it out.
func (c course) lateWork(r ruling) (*verdict, error) {
	mayBeLate := func(s submission) bool {
		late, doubt := s.arrival.against(c.Deadline)
		return late || doubt != ""
	}
	if c.Deadline.IsZero() || r.unmatched || !slices.ContainsFunc(r.attempts, mayBeLate) {
		return nil, nil
	}
	anyTime := c
	anyTime.Deadline = time.Time{}
	latest, err := anyTime.chooseAttempt(r.work)
	isTheSame := r.status == plays && latest.entry.Fingerprint() == r.entry.Fingerprint()
	if err != nil || latest.status != plays || !mayBeLate(latest.attempt) || isTheSame {
		return nil, err
	}
	return &latest.verdict, nil
}

// judge reads an attempt, unless it is too late to count.
func (c course) judge(s submission) (verdict, error) {
	late, timeDoubt := s.arrival.against(c.Deadline)
	v := verdict{attempt: s, late: late, entry: unread(s.senderName())}
	isRefused := late && !c.Deadline.IsZero()
	if s.isPlain() || s.hasProgram() && !isRefused {
		var err error
		if v.entry, err = load(s); errors.Is(err, source.ErrDamaged) {
			return v, asDownloadError(err)
		}
	}
	v.status, v.reason = statusOf(s, v.entry)
	switch {
	case isRefused && (s.hasWork() || v.status != noProgram):
		v.status = onlyLate
		v.reason = c.whyLate(s.arrival)
	case v.status == plays && timeDoubt != "" && s.arrival.forward == nil:
		v.status = undated
		v.reason = timeDoubt
	case s.doubt != "" || v.status == plays && timeDoubt != "":
		v.status = unplayable
		v.reason = cmp.Or(s.doubt, timeDoubt)
	}
	return v, nil
}

func (c course) whyLate(a arrival) string {
	if a.at.IsZero() {
		return "it is late, by the course system's own mark, and late work does not compete"
	}
	deadline := a.due(c.Deadline)
	return fmt.Sprintf("it is late: it came at %s, after the deadline of %s, and late work does not compete",
		timeText(a.at.In(deadline.Location())), timeText(deadline))
}

// load returns an attempt's entry. If the files cannot be read, the entry says why too.
func load(s submission) (e entry.Entry, err error) {
	// A plain folder's entry keeps all its files, as it does in a match. The loader names those that are too large.
	files := only(s.files, func(i source.Item) bool { return s.isPlain() || !source.IsWriteUp(i.Name) || i.Size > source.MaxBytes })
	if s.err != nil {
		e = entry.Unreadable(s.senderName(), s.err)
	} else {
		e, err = entry.Load(s.senderName(), files)
	}
	e.Source = cmp.Or(s.diskPath, s.label)
	return e, err
}

// statusOf says whether an attempt holds a program that can be played, whenever it came.
func statusOf(s submission, e entry.Entry) (status, string) {
	// Trouble with this machine, or a mistake in the entry's settings, is for the build to report.
	_, err := e.Recipe()
	_, isMachines := errors.AsType[*entry.MachineError](err)
	isNoShow := e.Foul != nil && e.Foul.Fault == referee.NoShow
	if !isNoShow && (err == nil || isMachines || e.Foul != nil) {
		return plays, ""
	}
	var all []string // with what archives hold in place of the archives
	for _, file := range e.Files() {
		all = append(all, file.Name)
	}
	all = append(all, e.LeftOut...)
	isUnpacked := len(all) > 0
	for _, file := range only(s.files, func(i source.Item) bool { return !isUnpacked || !source.IsArchive(i.Name) }) {
		all = append(all, file.Name)
	}
	onlyDocuments := len(all) > 0 && len(only(all, isDocument)) == len(all)
	holdsCode := func(i source.Item) bool { return isDocument(i.Name) && source.LooksLikeCode(string(i.Start())) }
	switch {
	case !s.hasProgram() && source.LooksLikeCode(s.text):
		return unplayable, "the program was pasted in as text, and is not a file"
	case len(s.extras) > 0 && !s.hasProgram():
		return unplayable, "a file in it has no name"
	case onlyDocuments && slices.ContainsFunc(s.files, holdsCode):
		return unplayable, "the program seems to be inside a document, and is not a source file"
	case onlyDocuments && s.hasLink():
		return unplayable, "no program came, only " + shortList(all) + " and text with a link"
	case onlyDocuments:
		return noProgram, all[0] + " is not a program, and nothing else is: hand in the source code"
	case !isNoShow:
		return unplayable, err.Error()
	case e.Foul.Reason != "":
		return unplayable, e.Foul.Reason
	case len(all) > 0:
		return unplayable, shortList(all) + " is not named as source code, and nothing else is"
	case s.hasLink():
		return unplayable, "no file came, only text with a link"
	}
	return onlyText, "no file came, only text"
}

// unread returns an entry that has no files.
func unread(name string) entry.Entry {
	return entry.Entry{Name: name, Source: name, Foul: &referee.Foul{Fault: referee.NoShow}}
}
