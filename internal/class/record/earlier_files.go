package record

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/gradebook"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/class/stored"
	"battleship/internal/entry"
	"battleship/internal/names"
)

// The files that earlier releases kept beside the log.
const (
	earlierRosterFile    = "roster-copy.csv"
	earlierOverridesFile = "overrides.json"
	earlierGradesFile    = "grades.json"
	earlierManifestFile  = "return/manifest.json"
)

type earlierChange struct {
	At      time.Time
	Student roster.Student
	gamelog.Override
	Undo bool
}

func (c earlierChange) override() *gamelog.Override {
	if c.Undo {
		return nil
	}
	return &c.Override
}

func readEarlierChanges(dir string) ([]earlierChange, error) {
	file, err := stored.Read[struct{ Changes []earlierChange }](filepath.Join(dir, earlierOverridesFile), "a file of changed grades", 1)
	return file.Changes, err
}

// importOverrides leaves out the changes that fit nobody, which had no effect.
func (w *Week) importOverrides() error {
	changes, err := readEarlierChanges(w.Dir)
	if err != nil {
		return err
	}
	var directory roster.Directory
	for _, student := range w.students {
		directory.People = append(directory.People, []roster.Student{student.Student})
	}
	for _, change := range changes {
		if person := directory.Add([]roster.Student{change.Student})[0]; person < len(w.students) {
			if err := w.apply(Event{At: change.At, Grade: &Decision{w.students[person].Key, change.override()}}); err != nil {
				return fmt.Errorf("%s is damaged: %w", filepath.Join(w.Dir, earlierOverridesFile), err)
			}
		}
	}
	return nil
}

// eventsToStore returns a copy of the week's events. If they were imported, it adds what only
// a command that writes needs: where each program's files are, and what was last published.
func (w *Week) eventsToStore() ([]Event, error) {
	events := slices.Clone(w.events)
	if exists(filepath.Join(w.Dir, FileName)) && filepath.Base(w.log) == gamelog.FileName {
		return events, nil
	}
	events[0].Programs = withEarlierSources(w.Dir, events[0].Programs)
	if !exists(filepath.Join(w.Dir, GradebookFile)) {
		return events, nil
	}
	table, err := w.Results()
	if err != nil {
		return nil, err
	}
	book, _ := gradebook.OfWeek(table).CSV(w.Roster)
	published := &Publication{Marks: map[gamelog.Key]string{}}
	again, err := earlierPagesToSendAgain(w.Dir)
	for _, student := range table.Students() {
		published.Marks[student.Key] = student.Mark()
		if slices.Contains(again, names.Letters(student.Name+student.Identifier())) {
			published.Again = append(published.Again, student.Key)
		}
	}
	return append(events, Event{Gradebook: Hash(book), Published: published}), err
}

// withEarlierSources finds each program's folder by its fingerprint, or else by its name.
func withEarlierSources(dir string, programs []Program) []Program {
	folders, _ := os.ReadDir(filepath.Join(dir, SourcesFolder)) // the first release kept no sources
	fingerprints, byFingerprint := map[string]string{}, map[string]string{}
	for _, folder := range folders {
		fingerprint := entry.FromPath(filepath.Join(dir, SourcesFolder, folder.Name())).Fingerprint()
		fingerprints[folder.Name()] = fingerprint
		byFingerprint[fingerprint] = folder.Name()
	}
	programs = slices.Clone(programs)
	for i, p := range programs {
		folder := FolderName(p.Name)
		if other, found := byFingerprint[p.Fingerprint]; found && fingerprints[folder] != p.Fingerprint {
			folder = other
		}
		if fingerprint, found := fingerprints[folder]; found && p.Command == "" {
			programs[i].Folder = path.Join(SourcesFolder, folder)
			programs[i].Fingerprint = fingerprint
		}
	}
	return programs
}

// earlierPagesToSendAgain returns the Letters of those pages' names.
func earlierPagesToSendAgain(dir string) (pages []string, err error) {
	type manifest struct {
		Pages map[string]struct{ Again string }
	}
	file, err := stored.Read[manifest](filepath.Join(dir, earlierManifestFile), "a list of returned pages", 1)
	for name, page := range file.Pages {
		if page.Again != "" {
			pages = append(pages, names.Letters(strings.TrimSuffix(name, ".html")))
		}
	}
	return pages, err
}

// importEarlier reads a season's folder that has no record.
func (s *Season) importEarlier() error {
	type grades struct {
		Term *struct {
			Folders    []string
			Assignment string
			Season     standings.Season
		}
	}
	changes, changesErr := readEarlierChanges(s.dir)
	file, gradesErr := stored.Read[grades](filepath.Join(s.dir, earlierGradesFile), "a file of grades", 1)
	errs := []error{changesErr, gradesErr}
	for _, change := range changes {
		errs = append(errs, s.apply(SeasonEvent{At: change.At, Grade: &SeasonDecision{change.Student, change.override()}}))
	}
	if term := file.Term; term != nil {
		plan := &SeasonPlan{Weeks: term.Folders, DropLowest: term.Season.DropLowest, Assignment: term.Assignment}
		if class, err := roster.Read(filepath.Join(s.dir, earlierRosterFile)); err == nil {
			plan.Roster = class.Text
		} else if !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		errs = append(errs, s.apply(SeasonEvent{Plan: plan, Published: &term.Season}))
	}
	return errors.Join(errs...)
}
