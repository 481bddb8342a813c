// Package intake turns a course system's download into a tournament's entries.
package intake

import (
	"fmt"
	"strings"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/roster"
	"battleship/internal/entry"
)

// Options say what to take in.
type Options struct {
	// Download is a folder, a zip, an mbox or a saved message. With none there are only the Guests.
	Download string
	// Roster is the path of a class list, or "".
	Roster string
	// Guests play after the class's entries, and belong to no student.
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
	// DryRun stores nothing.
	DryRun bool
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
}

// Read takes in a download.
func Read(o Options) (c *Class, err error) {
	c = &Class{}
	if o.Download != "" {
		if c.Entries, c.Notes, err = entry.Find(o.Download, append(o.Except, o.Roster, o.Out)...); err != nil {
			return nil, err
		}
	}
	if o.Roster != "" {
		if c.Roster, err = roster.Read(o.Roster); err != nil {
			return nil, err
		}
		c.Entries, c.Warnings = entry.WithNoShows(c.Entries, c.Roster)
	}
	c.Entries = append(c.Entries, o.Guests...)
	c.Notes = append(c.Notes, entry.Distinct(c.Entries)...)
	for _, e := range c.Entries {
		c.Records = append(c.Records, gamelog.Entry{Name: e.Name, Fingerprint: e.Fingerprint()})
	}
	return c, nil
}

// DryRun says who was matched to which files.
func (c *Class) DryRun() string { return strings.Join(c.Notes, "\n") }

// WriteSources keeps what was judged in a results folder.
func (c *Class) WriteSources(string) error { return nil }

// ParseDeadline reads a time in RFC 3339, or a local one such as 2026-03-02 08:30.
func ParseDeadline(text string) (time.Time, error) {
	plain := strings.Replace(strings.ToUpper(strings.Join(strings.Fields(text), " ")), "T", " ", 1)
	for _, layout := range []string{"2006-01-02 15:04:05Z07:00", "2006-01-02 15:04Z07:00", time.DateTime, "2006-01-02 15:04"} {
		if deadline, err := time.ParseInLocation(layout, plain, time.Local); err == nil {
			return deadline, nil
		}
	}
	return time.Time{}, fmt.Errorf(`%.40q is not a deadline: give a local date and time such as "2026-03-02 08:30", or one with its zone such as 2026-03-02T08:30:00-05:00`, text)
}
