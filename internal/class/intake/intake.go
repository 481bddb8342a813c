// Package intake turns a course system's download into a tournament's entries.
//
// Each course system has a layout, which sorts the download's files into
// submissions: who, when and which files. One sender's submissions make a work.
// Works are matched to the roster, and one attempt of each becomes an entry.
package intake

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/roster"
	"battleship/internal/entry"
	"battleship/referee"
)

// Options say what to take in.
type Options struct {
	// Download is a folder, a zip, an mbox or a saved message. With none there are only the Guests.
	Download string
	// Roster is the path of a class list, or "".
	Roster string
	// Guests play beside the class's entries, and belong to no student.
	Guests []entry.Entry
	// Except has paths inside the download that are no one's work.
	Except []string
	// Deadline is zero if there is none.
	Deadline time.Time
	// LateWorkPlays lets a student compete whose only work is late.
	LateWorkPlays bool
	// RealNames turns aliases off.
	RealNames bool
	// AliasFile keeps the aliases between weeks. By default it is in the user's
	// configuration folder or, failing that, beside Out.
	AliasFile string
	// Out is the results folder.
	Out string
	// Accept is applied on top of the acceptances that are stored in Out. WriteSources stores it.
	Accept *Acceptance
	// Seed is the tournament's. New aliases follow from it and from the class's work, so that shards draw the same.
	Seed uint64
	// DryRun stores nothing.
	DryRun bool
	// Version2 finds the entries and fingerprints that a log of rules 2 has, so that it can be resumed.
	Version2 bool
	// Version1 finds the entries that a log of version 1 has, so that it can be
	// resumed: each item of the folder is one, and students are matched by name alone.
	Version1 bool
}

// A Class is the entries of one tournament.
type Class struct {
	Entries []entry.Entry
	// Records has what the log keeps about each of the Entries.
	Records []gamelog.Entry
	// Roster is nil if none was given.
	Roster *roster.Roster
	// Warnings are about work that matches nobody, and the students who seem
	// absent. They belong at the top of the output, before the Notes.
	Warnings []string
	Notes    []string
	// Settled names the entries that Options.Accept changes, adds or removes.
	Settled []string

	download string
	works    []*work // one for each of the Entries but the guests
}

// A reader holds what the steps of Read share.
type reader struct {
	Options
	download
	class   *Class
	closers []io.Closer
	// unpacked counts the bytes of the entries so far.
	unpacked int64
}

// Read takes in a download. What is wrong with one student's work is no error.
func Read(o Options) (*Class, error) {
	r := &reader{Options: o, download: download{roster: &roster.Roster{}, zone: zoneOf(o.Deadline)}, class: &Class{download: o.Download}}
	defer func() {
		for _, closer := range r.closers {
			_ = closer.Close() // only read
		}
	}()
	if o.Roster != "" {
		var err error
		if r.class.Roster, err = roster.Read(o.Roster); err != nil {
			return nil, err
		}
		if r.roster = r.class.Roster; o.Version1 {
			r.roster = version1Roster(r.roster)
		}
		r.class.Notes = slices.Clone(r.roster.Notes)
	}
	r.students = newMatcher(r.roster.Rows)
	works, err := r.readWorks()
	if err != nil {
		return nil, fmt.Errorf("cannot take in %s: %w", o.Download, err)
	}
	r.enter(works)
	markSamePrograms(r.class)
	if o.Roster != "" && !o.RealNames {
		if err := r.giveAliases(); err != nil {
			return nil, err
		}
	}
	return r.class, nil
}

// readWorks returns the works in the download, each with its students and its entry.
func (r *reader) readWorks() ([]*work, error) {
	submissions, err := r.submissions()
	if err != nil {
		return nil, err
	}
	works := r.assign(bySender(submissions, r.students))
	if len(works)+len(r.Guests) == 0 && r.Download != "" && r.Roster != "" && !r.Version1 {
		const problem = "holds no submissions, so the whole class would be absent: is it the right folder?"
		// A dry run goes on, since its notes tell what was left out.
		if !r.DryRun {
			return nil, errors.New("it " + problem)
		}
		r.warn("%s %s", r.Download, problem)
	}
	for _, w := range works {
		r.chooseAttempt(w)
		if err := r.load(w); err != nil {
			return nil, err
		}
	}
	return works, nil
}

// load reads the attempt that plays or, if nothing in that can be run, another. An error is the whole download's.
func (r *reader) load(w *work) error {
	if w.noShow != "" {
		w.entry = noShow(w.name(), w.noShow)
		return nil
	}
	var err error
	if w.entry, err = r.entryOf(w); errors.Is(err, errDamaged) {
		return err
	}
	if others := slices.Delete(slices.Clone(w.attempts), w.chosen, w.chosen+1); slices.ContainsFunc(others, submission.hasProgram) {
		if reason := whyNothingRuns(w.entry); reason != "" {
			note := fmt.Sprintf("%s is passed over, because %s", w.attempt().label, reason)
			w.attempts, w.leftOut, w.notes = others, nil, nil
			r.chooseAttempt(w)
			err := r.load(w)
			w.notes = append(w.notes, note)
			return err
		}
	}
	for _, file := range w.entry.Files() {
		r.unpacked += int64(len(file.Data))
	}
	if r.unpacked > maxBytes {
		return errTooLarge
	}
	return nil
}

// whyNothingRuns returns why an entry would be a no-show, or "". This machine's trouble is no such reason.
func whyNothingRuns(e entry.Entry) string {
	if e.Foul != nil && e.Foul.Fault == referee.NoShow {
		return e.Foul.Reason
	}
	_, err := e.Recipe()
	if _, machine := errors.AsType[*entry.MachineError](err); err == nil || machine || e.Foul != nil {
		return ""
	}
	return err.Error()
}

func (r *reader) note(format string, args ...any) {
	r.class.Notes = append(r.class.Notes, fmt.Sprintf(format, args...))
}

func (r *reader) leaveOut(label, reason string) { r.note("%s is left out: %s", label, reason) }
