package record

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/journal"
	"battleship/internal/class/roster"
	"battleship/internal/entry"
	"battleship/internal/entry/builtin"
	"battleship/referee"
)

// The files earlier*.go turn the folders of earlier releases into records with the
// same grades. No other code knows those formats, and none of their files is changed.

// An earlierHeader is the first line of a log of version 1, which held all that the record now does.
type earlierHeader struct {
	gamelog.Terms
	// Wanted is set if a time limit cut the games short. Slow then has the games a pairing of each entry that had fewer.
	Wanted  int            `json:"games_wanted"`
	Slow    map[string]int `json:"slow_entries"`
	Entries []earlierEntry `json:"entries"`
}

type earlierEntry struct {
	Name, Fingerprint, Alias         string
	Unjudged, Absent, Held, Accepted string
	HeldIn                           string `json:"held_in"`
	Fault                            *gamelog.Fault
	Audit                            gamelog.Audit
	Origin                           gamelog.Origin
	Students                         []roster.Student
	Unmatched, Undecided             bool
	Submitted                        time.Time
	Late, Starter                    bool
	SameAs                           []string `json:"same_as"`
	Notes                            []string
}

func (e earlierEntry) plays() bool { return e.Absent == "" && e.Held == "" }

// importWeek reads a folder that has no record.
func importWeek(dir, log string) (*Week, error) {
	h, err := readEarlierHeader(dir, log)
	if err != nil {
		return nil, err
	}
	w := &Week{Dir: dir, log: log}
	for _, e := range append([]Event{h.opening()}, h.acceptances()...) {
		if err := w.apply(e); err != nil {
			return nil, fmt.Errorf("cannot read %s: %w", log, err)
		}
	}
	for _, step := range []func() error{func() error { return w.importVerdicts(h) }, w.importOverrides, w.importRoster} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return w, nil
}

func readEarlierHeader(dir, log string) (h earlierHeader, err error) {
	stamp, line, err := journal.Head(log)
	switch {
	case errors.Is(err, fs.ErrNotExist) || err == nil && line == nil:
		return h, noWeek(dir)
	case err != nil:
		return h, err
	case stamp.Format != gamelog.Stamp().Format:
		return h, fmt.Errorf("%s is not a game log: name a folder that battleship tournament wrote", log)
	case stamp.Version != 1:
		return h, fmt.Errorf("%s can be read only as %s, beside the %s of its results folder", log, gamelog.FileName, FileName)
	}
	if err := json.Unmarshal(line, &h); err != nil {
		return h, fmt.Errorf("%s has a damaged header: %w", log, err)
	}
	return h, nil
}

// opening puts the entries in their own order, so that each program's place is its submission's, and the games keep their numbers.
func (h earlierHeader) opening() Event {
	terms := h.Terms
	terms.Within = nil // there it was the last run's limit
	terms.Rounds = max(h.Rounds, h.Wanted)
	e := Event{At: h.Started, Terms: &terms}
	rivals := len(slices.DeleteFunc(slices.Clone(h.Entries), func(e earlierEntry) bool { return len(e.Students) == 0 || e.Held != "" }))
	keys := 0
	for place, old := range h.Entries {
		s := h.submission(old)
		for i := range s.Students {
			keys++
			s.Students[i].Key = gamelog.Key(keys)
		}
		e.Submissions = append(e.Submissions, s)
		if old.plays() {
			p := h.program(old)
			p.Submission = place
			p.Candidate = s.Enrolled || rivals < 2
			e.Submissions[place].Visitor = !s.Unmatched && (p.Command != "" || !p.Candidate)
			e.Programs = append(e.Programs, p)
		}
	}
	return e
}

func (h earlierHeader) submission(old earlierEntry) Submission {
	s := Submission{
		Name: old.Name, Enrolled: len(old.Students) > 0, Unmatched: old.Unmatched, Absent: old.Absent, Held: old.Held,
		Forfeits: old.Absent != "" && old.Held == "", Origin: old.Origin, Alias: old.Alias, Submitted: old.Submitted, Late: old.Late, Notes: old.Notes,
	}
	for _, student := range old.Students {
		s.Students = append(s.Students, Student{Student: student})
	}
	if !s.Enrolled {
		s.Students = []Student{{Student: roster.Student{Name: old.Name}}}
	}
	if old.Undecided {
		s.Held = cmp.Or(s.Held, "work was handed in that may be this student's or another's")
	}
	if old.HeldIn != "" {
		s.Kept = []string{old.HeldIn}
	}
	return s
}

func (h earlierHeader) program(old earlierEntry) Program {
	p := Program{Name: old.Name, Fingerprint: old.Fingerprint, Kind: HandedIn, Fault: old.Fault, Late: old.Late, Starter: old.Starter}
	if old.Accepted != "" {
		p.Kind = Given
		p.Notes = old.Notes
	}
	if len(old.SameAs) > 0 {
		p.Shape = "as " + min(old.Name, slices.Min(old.SameAs))
	}
	if old.Fingerprint == entry.NoFingerprint && old.Unjudged == "" {
		p.Fault = cmp.Or(p.Fault, &gamelog.Fault{Kind: referee.NoShow, Reason: "no program was handed in"})
	}
	// A player with no files has the fingerprint of its command.
	for _, command := range append([]string{builtin.Prefix + old.Name}, h.Source.With...) {
		if !strings.HasPrefix(command, builtin.Prefix) && entry.FingerprintOfCommand(command) == old.Fingerprint {
			p.Command = command
		} else if player, err := builtin.Parse(command); err == nil && entry.FingerprintOfCommand(builtin.Prefix+player.String()) == old.Fingerprint {
			p.Command = builtin.Prefix + player.String()
		}
	}
	return p
}

func (h earlierHeader) acceptances() (events []Event) {
	for place, s := range h.opening().Submissions {
		if old := h.Entries[place]; old.Accepted != "" && old.plays() {
			a := &Acceptance{Program: place, Why: old.Accepted}
			for _, student := range s.Students {
				a.Students = append(a.Students, student.Key)
			}
			events = append(events, Event{At: h.Started, Accept: a})
		}
	}
	return events
}

// importVerdicts works out from the games which programs built, and whether the result was final.
func (w *Week) importVerdicts(h earlierHeader) error {
	found, err := w.countEarlierGames()
	if err != nil {
		return err
	}
	e := Event{At: h.Started}
	final := Final{Within: *cmp.Or(h.Within, new(gamelog.Limit))}
	var rounds []int
	for place, p := range w.Programs {
		old, own := h.Entries[p.Submission], found.programs[place]
		build := Build{Program: place, Fault: own.fault, Unjudged: old.Unjudged}
		slowRounds, isSlow := h.Slow[old.Name]
		if needed := h.Rules.Weights(h.Grading).CleanGames; slowRounds > 0 && own.played() > 0 && own.played() < needed {
			build.Unjudged = fmt.Sprintf("it is slow, and has played only %d games of the %d that a grade needs", own.played(), needed)
		}
		if build.Fault != nil || build.Unjudged != "" || own.played() > 0 {
			e.Builds = append(e.Builds, build)
		}
		if old.Audit != (gamelog.Audit{}) {
			old.Audit.Most = h.Audit
			e.Audits = append(e.Audits, Audit{place, old.Audit})
		}
		if p.Candidate && old.Unjudged == "" {
			final.Field = append(final.Field, place)
		}
		if !isSlow {
			slowRounds = h.Rounds
		}
		rounds = append(rounds, min(slowRounds, h.Rounds))
	}
	// Two entries played the lesser of their numbers of rounds.
	slices.Sort(rounds)
	scheduled := 0
	for i, own := range rounds {
		scheduled += own * (len(rounds) - 1 - i)
	}
	if found.games >= scheduled {
		e.Final = &final
	}
	return w.apply(e)
}

// earlierGames is what the games of an earlier log show.
type earlierGames struct {
	games    int
	programs []earlierConduct
}

type earlierConduct struct {
	// fault is the one for which it forfeited its games without being run.
	fault                       *gamelog.Fault
	againstField, againstGuests int
}

func (c earlierConduct) played() int { return cmp.Or(c.againstField, c.againstGuests) }

func (w *Week) countEarlierGames() (earlierGames, error) {
	found := earlierGames{programs: make([]earlierConduct, len(w.Programs))}
	for game, err := range w.Games() {
		if err != nil {
			return found, err
		}
		found.games++
		for side := range referee.Nobody {
			own := &found.programs[game.Players[side]]
			switch fault := game.Faults[side]; {
			case fault != nil && fault.Turn == 0 && fault.Kind != referee.Timeout:
				own.fault = cmp.Or(own.fault, fault)
			case !game.PlayedBy(side):
			case w.Programs[game.Players[side.Other()]].Candidate || !w.Programs[game.Players[side]].Candidate:
				own.againstField++
			default:
				own.againstGuests++
			}
		}
	}
	return found, nil
}

// importRoster follows the students as those releases did, which a roster with any ties cannot stop.
func (w *Week) importRoster() error {
	class, err := roster.Read(filepath.Join(w.Dir, earlierRosterFile))
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	if err != nil {
		return err
	}
	keys, listed := w.listable()
	rows := class.RowsOf(listed)
	places := make([]int, len(class.Rows))
	for i := range class.Rows {
		places[i] = slices.Index(rows, &class.Rows[i])
	}
	e := w.rosterEvent(class, keys, places)
	e.At = w.Terms.Started
	if slices.ContainsFunc(w.Submissions, func(s Submission) bool { return s.Alias != "" }) {
		for i := range e.Submissions {
			e.Submissions[i].Alias = fmt.Sprint("Newcomer ", i+1)
		}
	}
	return w.apply(e)
}
