package intake

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"time"

	"battleship/internal/class/results"
	"battleship/internal/class/stored"
	"battleship/internal/entry"
	"battleship/internal/entry/source"
)

const acceptedVersion = 1

// acceptances is the record that a results folder stores.
type acceptances struct {
	Version int        `json:"version"`
	List    []accepted `json:"accepted"`

	changed bool
}

// accepted is one student's entry, as the instructor gave it.
type accepted struct {
	// Entry is the entry's name, and Student an identifier that finds it if that name changes.
	Entry   string    `json:"entry"`
	Student string    `json:"student"`
	Why     string    `json:"why"`
	At      time.Time `json:"at"`
	// Folder holds the files, inside results.AcceptedFolder.
	Folder    string    `json:"folder"`
	Submitted time.Time `json:"submitted,omitzero"`
	// Replaces has the identity of each attempt in the download that is this entry. That sender has no row of their own.
	Replaces []string `json:"replaces,omitempty"`

	entry entry.Entry
	files []source.Item // that are not stored yet
}

func readAcceptances(out string) (acceptances, error) {
	if out == "" {
		return acceptances{}, nil
	}
	all, err := stored.Read[acceptances](filepath.Join(out, results.AcceptedFile), "a record of accepted work", acceptedVersion)
	all.Version = acceptedVersion
	for i, a := range all.List {
		all.List[i].entry = entry.FromPath(filepath.Join(out, results.AcceptedFolder, folderName(a.Folder)))
	}
	return all, err
}

// missing returns an error if the stored files of an acceptance are gone.
func (all acceptances) missing() error {
	for _, a := range all.List {
		if len(a.entry.Files()) == 0 {
			return fmt.Errorf("the files that were accepted for %s cannot be read in %s: put them back, "+
				"or use battleship accept again, with or without --undo", a.Entry, a.entry.Source)
		}
	}
	return nil
}

// write stores the record if it has changed. The files of an acceptance that was undone stay.
func (all acceptances) write(out string) error {
	if !all.changed {
		return nil
	}
	for _, a := range only(all.List, func(a accepted) bool { return a.files != nil }) {
		dir := filepath.Join(out, results.AcceptedFolder, folderName(a.Folder))
		if err := errors.Join(os.RemoveAll(dir), writeWhole(dir, a.entry.Files().Write)); err != nil {
			return err
		}
	}
	return stored.Write(filepath.Join(out, results.AcceptedFile), all)
}

// placeIn returns the place of the student's ruling, or -1.
func (a accepted) placeIn(rulings []ruling) int {
	place := slices.IndexFunc(rulings, func(r ruling) bool { return !r.unmatched && r.entry.Name == a.Entry && r.handle() == a.Student })
	if place < 0 {
		place, _ = findStudent(rulings, a.Student)
	}
	return place
}

func (a accepted) replaces(r ruling) bool {
	return len(r.rows) == 0 && (a.takes(r.attempt) || slices.ContainsFunc(r.attempts, a.takes))
}

func (a accepted) takes(s submission) bool { return slices.Contains(a.Replaces, s.identity()) }

// warnOfUnused names the other attempts of a sender whose row is gone, since one address may send the work of several students.
func (c course) warnOfUnused(all acceptances, r ruling, said *remarks) {
	for _, kept := range r.keptAttempts() {
		if !slices.ContainsFunc(all.List, func(a accepted) bool { return a.takes(kept.submission) }) {
			said.warn("%s is not used. It came from the same sender as work that you accepted. If it is another student's: %s",
				kept.label, c.acceptCommand("STUDENT", c.heldPath(kept.folder)))
		}
	}
}

// withAccepted gives students the entries that were accepted for them, under the names that they have already.
func (c course) withAccepted(all acceptances, rulings []ruling, said *remarks) []ruling {
	rulings = slices.Clone(rulings)
	byTeam := map[string]*ruling{}
	for _, a := range all.List {
		place := a.placeIn(rulings)
		if place < 0 {
			said.warn("Work was accepted for %s, who is no longer in the class, so it does not play", a.Entry)
			continue
		}
		r := &rulings[place]
		a.entry.Name = r.entry.Name
		r.verdict = verdict{attempt: r.attempt, status: plays, entry: a.entry}
		r.attempt.arrival.at = cmp.Or(a.Submitted, r.attempt.arrival.at)
		r.accepted = a.Why
		r.notes = nil
		byTeam[r.team] = r
	}
	// Partners who handed in no program share what was accepted for their team.
	delete(byTeam, "")
	isPartner := func(r ruling) bool { return r.status == noProgram && byTeam[r.team] != nil }
	for _, partner := range only(rulings, isPartner) {
		r := byTeam[partner.team]
		r.rows = slices.Concat(r.rows, partner.rows)
		r.students = slices.Concat(r.students, partner.students)
	}
	return slices.DeleteFunc(rulings, func(r ruling) bool {
		isReplaced := r.accepted == "" && slices.ContainsFunc(all.List, func(a accepted) bool { return a.replaces(r) })
		if isReplaced {
			c.warnOfUnused(all, r, said)
		}
		return isReplaced || isPartner(r)
	})
}
