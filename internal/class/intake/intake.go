// Package intake turns a course system's download into a tournament's entries. It runs once a week.
//
// It is a pipeline of values, and Read runs its steps in order:
//
//   - items: the files and folders of the download, as source.Item gives them.
//   - submissions: who handed in which items, and when. Each course system has a layout that finds them.
//   - works: one student's or one team's submissions, matched to the roster.
//   - rulings: for each work the attempt that plays, or why none does.
//
// It does not guess. Where it cannot tell, the student waits for the instructor:
//
//  1. Work is a student's if an ID, a login, an address, a whole name or a team fits that
//     student alone, and nothing else about it points elsewhere (match.go).
//  2. While any work matches nobody, no absent student gets 0 (package record).
//  3. A student waits if the latest of their attempts cannot be told, or cannot be played (attempt.go).
//  4. If anything at all came from a student in time, they play or wait (ruling.go).
package intake

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/class/roster"
	"battleship/internal/entry"
	"battleship/internal/entry/source"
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
	// Languages are those that the class takes. With none, it takes any program.
	Languages []source.Language
	// RealNames turns aliases off.
	RealNames bool
	// AliasFile keeps the aliases between weeks. By default it is in the user's
	// configuration folder or, failing that, beside Out.
	AliasFile string
	// Out is the results folder, which is no part of the download.
	Out string
	// DryRun stores nothing, and sets Class.Refusal where a run would fail.
	DryRun bool
}

// A Class is the entries of one tournament.
type Class struct {
	// Records has what the week keeps about each entry, and Programs those that can be played.
	Records  []record.Submission
	Programs []Program
	// Roster is nil if none was given.
	Roster *roster.Roster
	// Warnings belong at the top of the output, before the Notes.
	Warnings []string
	Notes    []string
	// Refusal is why a run would stop before any game. Only a dry run can have one.
	Refusal error

	rulings []ruling // one for each of the Records
}

// A course is what every step of Read may know. No step changes it.
type course struct {
	Options
	roster   *roster.Roster // never nil, but it may have no rows
	students *matcher
	zone     *time.Location // for times that are written without one
	usualDue time.Time      // on a grading worksheet
}

// remarks collects what the steps have to tell the instructor.
type remarks struct{ warnings, notes []string }

func (r *remarks) warn(format string, args ...any) {
	r.warnings = append(r.warnings, fmt.Sprintf(format, args...))
}

func (r *remarks) note(format string, args ...any) {
	r.notes = append(r.notes, fmt.Sprintf(format, args...))
}

func (r *remarks) leaveOut(label, reason string) { r.note("%s is left out: %s", label, reason) }

func newCourse(o Options, class *roster.Roster) course {
	c := course{Options: o, roster: cmp.Or(class, &roster.Roster{}), zone: zoneOf(o.Deadline)}
	c.students = newMatcher(c.roster, c.roster.Rows)
	c.usualDue = usualDue(c.roster, c.zone)
	return c
}

// Read takes in a download. What is wrong with one student's work is no error.
func Read(o Options) (*Class, error) {
	class := &Class{}
	var err error
	if o.Roster != "" {
		if class.Roster, err = roster.Read(o.Roster); err != nil {
			return nil, err
		}
	}
	c := newCourse(o, class.Roster)
	said := &remarks{notes: slices.Clone(c.roster.Notes)}
	if !o.Deadline.IsZero() {
		said.note("The deadline is %s.", timeInWords(o.Deadline))
	}
	rulings, err := c.ruleOnDownload(said)
	if err != nil {
		return nil, fmt.Errorf("cannot take in %s: %w", o.Download, err)
	}
	class.rulings = c.named(append(rulings, c.absences(rulings)...), said)
	c.markShared(class.rulings)
	class.Refusal = c.refusal(class.rulings)
	if class.Refusal != nil && !o.DryRun {
		return nil, class.Refusal
	}
	c.explain(class.rulings, said)
	var lastKey gamelog.Key
	for _, r := range class.rulings {
		class.Records = append(class.Records, c.record(r, lastKey))
		lastKey += gamelog.Key(max(len(r.students), 1))
	}
	class.Programs = programsOf(class.rulings)
	if err := c.giveAliases(class, said); err != nil {
		return nil, err
	}
	class.Warnings = said.warnings
	class.Notes = said.notes
	return class, nil
}

// ruleOnDownload returns a ruling for each work in the download.
func (c course) ruleOnDownload(said *remarks) (rulings []ruling, err error) {
	submissions, err := c.submissions(said)
	if err != nil {
		return nil, err
	}
	var unpacked int
	for _, w := range c.works(submissions, said) {
		r, err := c.rule(w)
		if err != nil {
			return nil, err
		}
		unpacked += r.size()
		if unpacked > maxBytes {
			return nil, errTooLarge
		}
		rulings = append(rulings, r)
	}
	return rulings, nil
}

// refusal returns an error if the download does not go with the roster or the deadline.
func (c course) refusal(rulings []ruling) error {
	// Work that is no program, or that points at some student, says nothing against the roster.
	senders, strangers := map[string]bool{}, map[string]string{}
	isDated := false
	for _, r := range only(rulings, ruling.handedIn) {
		account := r.attempt.senders[0].account()
		switch {
		case !r.unmatched:
			senders[account] = true
		case r.content == playable && len(r.attempt.senders[0].guesses) == 0:
			strangers[account] = r.attempt.label
		}
		isDated = isDated || slices.ContainsFunc(r.attempts, func(s submission) bool { return !s.arrival.at.IsZero() || s.arrival.hasMark })
	}
	isEmpty := !slices.ContainsFunc(rulings, ruling.handedIn)
	switch {
	case c.Download != "" && c.Roster != "" && isEmpty && len(c.Guests) == 0:
		return errors.New(c.Download + " holds no submissions, so the whole class would be absent: is it the right folder?")
	case !c.Deadline.IsZero() && !isEmpty && !isDated:
		return fmt.Errorf("%s gives no times that can be read and no late marks, so the deadline cannot be applied, and no game was played: "+
			"take out any late work, and leave the deadline out. For Moodle, give the assignment's grading worksheet as the roster", c.Download)
	case len(strangers) > max(1, len(senders)):
		return fmt.Errorf("most of the work in %s matches nobody in %s (%d of %d: %s), so no game was played: is it the right roster? "+
			`If it is, add a column headed "entry" to it, and put each work's ID, address or name in its student's row; --dry-run shows the matches`,
			c.Download, c.Roster, len(strangers), len(strangers)+len(senders), shortList(slices.Sorted(maps.Values(strangers))))
	}
	return nil
}
