package intake

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"battleship/internal/class/roster"
	"battleship/internal/entry"
	"battleship/internal/entry/source"
	"battleship/internal/names"
)

// An Acceptance is the instructor's word on which work is a student's entry.
type Acceptance struct {
	// Student is a name or an identifier, as the instructor typed it.
	Student string
	// Paths are the files, folders or archives of the entry. With none, the student's late work is accepted.
	Paths []string
	Why   string
	// Undo withdraws the student's earlier acceptance.
	Undo bool
}

// acceptances returns the stored acceptances, changed as Options.Accept asks, and the entries which that concerns.
func (c course) acceptances(rulings []ruling) (all acceptances, settled []string, err error) {
	all, err = readAcceptances(c.Out)
	if err != nil || c.Accept == nil {
		return all, nil, cmp.Or(err, all.missing())
	}
	at, err := findStudent(rulings, c.Accept.Student)
	if err != nil {
		return all, nil, err
	}
	isTheirs := func(a accepted) bool {
		place := a.placeIn(rulings)
		return place == at || place >= 0 && rulings[at].team != "" && rulings[place].team == rulings[at].team
	}
	changed := only(all.List, isTheirs)
	all.List = slices.DeleteFunc(all.List, isTheirs)
	all.changed = true
	if c.Accept.Undo && len(changed) == 0 {
		return all, nil, fmt.Errorf("no work was accepted for %s, so there is nothing to undo", rulings[at].entry.Name)
	}
	if !c.Accept.Undo {
		a, err := c.accept(rulings[at], rulings)
		if err != nil {
			return all, nil, fmt.Errorf("cannot accept work for %s: %w", rulings[at].entry.Name, err)
		}
		all.List = append(all.List, a)
		changed = append(changed, a)
	}
	for _, r := range rulings {
		if r.team != "" && r.team == rulings[at].team || slices.ContainsFunc(changed, func(a accepted) bool { return a.replaces(r) }) {
			settled = append(settled, r.entry.Name)
		}
	}
	return all, append(settled, rulings[at].entry.Name), all.missing()
}

// findStudent returns the place of the ruling that the instructor means by a name or an identifier.
func findStudent(rulings []ruling, typed string) (int, error) {
	for _, isMeant := range []func(ruling) bool{
		func(r ruling) bool { return names.Key(r.entry.Name) == names.Key(typed) },
		func(r ruling) bool {
			return slices.ContainsFunc(r.students, func(s roster.Student) bool { return s.Is(typed) }) || names.Match(r.entry.Name, typed)
		},
	} {
		var found []string
		place := -1
		for i, r := range rulings {
			if !r.unmatched && !r.guest && isMeant(r) {
				found = append(found, r.entry.Name)
				place = i
			}
		}
		if len(found) > 1 {
			return -1, fmt.Errorf("%q could be %s: give the student's ID or the entry's whole name", typed, strings.Join(found, " or "))
		}
		if len(found) == 1 {
			return place, nil
		}
	}
	return -1, fmt.Errorf("no student is called %q: give a name, an ID, a login or an address from the roster, or without one an entry's name", typed)
}

// accept reads the work that Options.Accept gives for a student.
func (c course) accept(student ruling, rulings []ruling) (accepted, error) {
	a := accepted{Entry: student.entry.Name, Student: student.handle(), Why: c.Accept.Why, At: time.Now().Truncate(time.Second)}
	given, err := c.givenWork(student)
	if err != nil {
		return a, err
	}
	e, err := load(given)
	if err != nil {
		return a, err
	}
	// The entry is made of the copy that will be stored, so that it has the same fingerprint whenever it is read.
	for _, file := range e.Files() {
		a.files = append(a.files, source.InMemory(file.Name, file.Data))
	}
	if a.entry, err = entry.Load(a.Entry, a.files); err == nil {
		_, err = a.entry.Recipe()
	}
	if err != nil {
		return a, err
	}
	a.Folder = fmt.Sprintf("%s-%.8s", student.folder, a.entry.Fingerprint())
	a.Submitted = given.arrival.at.UTC()
	spare := only(rulings, func(r ruling) bool { return r.handedIn() && len(r.rows) == 0 && r.entry.Name != a.Entry })
	for _, r := range spare {
		for _, kept := range append(r.keptAttempts(), keptAttempt{r.attempt, r.folder}) {
			isInDownload := kept.label == given.label && kept.system == given.system || holdsAny(kept.diskPath, c.Accept.Paths)
			isGiven := isInDownload || holdsAny(c.heldPath(kept.folder), c.Accept.Paths)
			if isGiven && !slices.Contains(a.Replaces, kept.identity()) {
				a.Replaces = append(a.Replaces, kept.identity())
			}
		}
	}
	// The instructor may also give a copy of unmatched work, from anywhere and under other names.
	hasSameData := func(x, y source.File) bool { return bytes.Equal(x.Data, y.Data) }
	isCopied := func(r ruling) bool {
		return r.unmatched && slices.EqualFunc(r.entry.Files(), a.entry.Files(), hasSameData)
	}
	if copied := only(spare, isCopied); len(a.Replaces) == 0 && len(copied) == 1 && len(c.Accept.Paths) > 0 {
		a.Replaces = []string{copied[0].attempt.identity()}
	}
	return a, nil
}

// givenWork returns the files at the given paths as one submission or, with no paths, the student's late work.
func (c course) givenWork(student ruling) (submission, error) {
	if len(c.Accept.Paths) == 0 {
		anyTime := c
		anyTime.Deadline = time.Time{}
		if student.handedIn() {
			r, err := anyTime.chooseAttempt(student.work)
			if late, doubt := r.attempt.arrival.against(c.Deadline); err != nil || r.status == plays && (late || doubt != "") {
				return r.attempt, err
			}
		}
		return submission{}, errors.New("the student has no late work that can be played: give the files to judge after the student's name")
	}
	var items []source.Item
	for _, path := range c.Accept.Paths {
		item, err := source.At(path)
		if err != nil {
			return submission{}, err
		}
		items = append(items, item)
	}
	// A saved message gives its attachments, and a course system's files get their own names back.
	sorted, err := c.sortItems("", items)
	var s submission
	if len(sorted.found) > 1 {
		return s, fmt.Errorf("the paths hold %d submissions: give only the files of one", len(sorted.found))
	}
	if len(sorted.found) == 1 {
		s = sorted.found[0]
	}
	for _, item := range sorted.rest {
		s.add(item)
	}
	return s, err
}
