package record

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
)

// CheckMerge returns an error unless the weeks are shards or copies of one tournament.
func CheckMerge(weeks []*Week) error {
	for _, other := range weeks[1:] {
		if err := weeks[0].differenceFrom(other); err != nil {
			return fmt.Errorf("%s and %s are different tournaments: %w; to compare weeks, use battleship season", weeks[0].Dir, other.Dir, err)
		}
		if slices.ContainsFunc(other.events, func(e Event) bool { return e.Accept != nil || e.Grade != nil }) {
			return fmt.Errorf("%s has decisions on students, which a merge takes only from its first folder: give that one first", other.Dir)
		}
	}
	return nil
}

func (w *Week) differenceFrom(other *Week) error {
	// A shard's seed follows from its entries, so a change in those is the first reason to give.
	isSameProgram := func(a, b ProgramState) bool { return a.Name == b.Name && a.Fingerprint == b.Fingerprint }
	for _, p := range other.Programs {
		if !slices.ContainsFunc(w.Programs, func(own ProgramState) bool { return isSameProgram(own, p) }) {
			return fmt.Errorf("only the second has the program %q as it is", p.Name)
		}
	}
	if difference := other.Terms.Difference(w.Terms); difference != nil {
		return fmt.Errorf("the second has %w", difference)
	}
	switch {
	case !slices.EqualFunc(w.Programs, other.Programs, isSameProgram):
		return errors.New("their programs differ")
	case !slices.Equal(w.sizes, other.sizes):
		return fmt.Errorf("the second has --games %d, not %d", other.Terms.Rounds, w.Terms.Rounds)
	case w.Terms.Audit != other.Terms.Audit:
		return fmt.Errorf("the second has --audit %d, not %d", other.Terms.Audit, w.Terms.Audit)
	case w.Terms.Rules != other.Terms.Rules:
		return errors.New("they were played by versions of battleship that grade differently")
	}
	return nil
}

// Merged returns the first week's events, with the others' verdicts. The result is a shard
// only if all are the same shard, and the caller does not ask for the whole tournament.
func Merged(weeks []*Week, isWhole bool) ([]Event, error) {
	events, err := weeks[0].eventsToStore()
	if err != nil {
		return nil, err
	}
	terms := weeks[0].Terms
	for _, other := range weeks[1:] {
		isWhole = isWhole || other.Terms.Shard != terms.Shard
		if other.Terms.Started.Before(terms.Started) {
			terms.Started = other.Terms.Started
		}
		for _, e := range other.events {
			if e.Builds != nil || e.Audits != nil {
				events = append(events, Event{At: e.At, Builds: e.Builds, Audits: e.Audits})
			}
		}
	}
	if isWhole && terms.Shard != (gamelog.Shard{}) {
		// What one shard made of its few games was never anybody's grade.
		events = slices.DeleteFunc(events, func(e Event) bool { return e.Published != nil })
		terms.Shard = gamelog.Shard{}
	}
	return append(events, Event{Terms: &terms}), nil
}

// Join fills the folder with the work and the games of some weeks, and then with their Merged
// events. It must hold no results, unless they are those of the same Join, never published.
func (f *Folder) Join(weeks []*Week, events []Event) (*Store, error) {
	if taken := RefuseTaken(f.Dir); taken != nil {
		stopped, err := Load(f.Dir)
		if err != nil || !f.Has(FileName) || !stopped.beginsWith(events) || stopped.IsPublished() {
			return nil, taken
		}
		return &Store{stopped, f}, nil
	}
	var logs []string
	for _, w := range weeks {
		logs = append(logs, w.log)
	}
	lineup := weeks[0].Lineup()
	if err := f.copyWork(weeks[0].Dir); err != nil {
		return nil, err
	}
	if err := gamelog.Create(f.Path(gamelog.FileName), lineup.Schedule(), gamelog.Read(lineup, logs...)); err != nil {
		return nil, err
	}
	return f.Begin(events...)
}

// beginsWith reports whether the week's first events are the given ones, whenever they happened.
func (w *Week) beginsWith(events []Event) bool {
	text := func(e Event) string {
		e.At = time.Time{}
		line, _ := json.Marshal(e) // it holds only text, times and numbers
		return string(line)
	}
	return len(w.events) >= len(events) && slices.EqualFunc(w.events[:len(events)], events, func(a, b Event) bool { return text(a) == text(b) })
}
