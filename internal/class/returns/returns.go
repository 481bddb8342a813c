// Package returns packs the students' feedback pages so that they go back in one
// step: a zip for Canvas, a zip for Moodle, and an unsent email for each student.
// It sends nothing. A page is packed only where it would reach its student alone.
package returns

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
)

// Folder is the folder, inside a results folder, that Write fills.
const Folder = "return"

// The names inside Folder. The again folder has the same layout, for the feedback that changed.
const (
	canvasFile  = "canvas.zip"
	moodleFile  = "moodle.zip"
	mailFolder  = "mail"
	againFolder = "again"
)

// A Week is a tournament whose feedback pages have been written.
type Week struct {
	// Table has the overrides applied.
	Table standings.Table
	// Entries are those of the lineup.
	Entries []gamelog.Entry
	// Roster may be nil.
	Roster *roster.Roster
	Pages  []Page
	// Again lists the students whose feedback must be sent again, if it has been returned.
	Again []gamelog.Key
}

// A Page is one student's feedback page.
type Page struct {
	// Entry is the place of the student's entry in Week.Entries.
	Entry   int
	Student standings.StudentGrade
	Path    string
}

// A recipient is a student with a page, and what is known of how to reach them.
type recipient struct {
	Page
	entry gamelog.Entry
	// row is nil if there is no roster, or if it does not have the student.
	row *roster.Row
}

// A delivery is the ways in which one student's page goes back.
type delivery struct {
	Page
	// canvas and moodle are the page's paths in those zips, and address is the student's. Each may be empty.
	canvas, moodle, address string
	// obstacle says why the page goes back in none of them. It is a clause.
	obstacle string
}

func (d delivery) goesBack() bool { return d.canvas != "" || d.moodle != "" || d.address != "" }

// Write fills the return folder of a results folder that the caller has locked.
// It returns notes for the instructor: what to upload or send, and whose page is in none of the files.
func Write(resultsDir string, week Week) (notes []string, err error) {
	dir := filepath.Join(resultsDir, Folder)
	againDir := filepath.Join(dir, againFolder)
	going, staying := week.deliveries()
	again := slices.DeleteFunc(slices.Clone(going), func(d delivery) bool { return !slices.Contains(week.Again, d.Student.Key) })
	if err := errors.Join(week.pack(againDir, again), week.pack(dir, going)); err != nil {
		return nil, err
	}
	return slices.Concat(week.notesOnFiles(dir, going), week.notesOn(staying, len(going) == 0)), nil
}

// HasUnsent reports whether feedback waits to be sent again. The instructor deletes its folder to say that it has been.
func HasUnsent(resultsDir string) bool {
	_, err := os.Stat(filepath.Join(resultsDir, Folder, againFolder))
	return err == nil
}

// deliveries returns the pages that can go back, and those that the instructor must hand over. A student who has no grade yet gets none.
func (w Week) deliveries() (going, staying []delivery) {
	recipients := w.recipients()
	moodle := newMoodleUpload(recipients)
	addresses := countAddresses(recipients)
	for _, r := range recipients {
		if r.Student.Grade == nil && !r.Student.Excused() {
			continue
		}
		d := delivery{Page: r.Page}
		var notInCanvas, notInMoodle, notInMail string
		d.canvas, notInCanvas = r.canvasPath()
		d.moodle, notInMoodle = moodle.path(r)
		d.address, notInMail = addresses.of(r)
		d.obstacle = notInMail
		if other := cmp.Or(notInCanvas, notInMoodle); other != "" {
			d.obstacle = other + ", and " + notInMail
		}
		if d.goesBack() {
			going = append(going, d)
		} else {
			staying = append(staying, d)
		}
	}
	return going, staying
}

// recipients leaves out the pages of guests and of work that matched nobody.
func (w Week) recipients() (recipients []recipient) {
	var students []roster.Student
	for _, page := range w.Pages {
		if entry := w.Entries[page.Entry]; entry.Enrolled {
			recipients = append(recipients, recipient{Page: page, entry: entry})
			students = append(students, page.Student.Student)
		}
	}
	for i, row := range w.Roster.RowsOf(students) {
		recipients[i].row = row
	}
	return recipients
}

// pack makes a folder hold the files for some deliveries, and none that were written for others.
func (w Week) pack(dir string, deliveries []delivery) error {
	err := errors.Join(
		writeZip(filepath.Join(dir, canvasFile), deliveries, func(d delivery) string { return d.canvas }),
		writeZip(filepath.Join(dir, moodleFile), deliveries, func(d delivery) string { return d.moodle }),
		w.writeMail(filepath.Join(dir, mailFolder), deliveries))
	_ = os.Remove(dir) // only an empty folder goes
	return err
}
