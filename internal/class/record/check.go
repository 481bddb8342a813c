package record

import (
	"errors"
	"fmt"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/draw"
)

// The largest tournament.
const (
	MaxEntries = 1000
	MaxGames   = 100_000_000
)

// check returns an error if an event cannot follow the week's, so that apply need not.
func (w *Week) check(e Event) error {
	terms := w.Terms
	if e.Terms != nil {
		terms = *e.Terms
	}
	size := gamelog.Size{Programs: len(w.Programs) + len(e.Programs), Rounds: terms.Rounds}
	switch {
	case terms.Rules > grade.CurrentRules:
		return errNewerRules
	case len(w.events) == 0 && size.Programs > MaxEntries:
		return fmt.Errorf("a tournament takes at most %s entries that play, and this one has %s: split the class into sections",
			draw.Grouped(MaxEntries), draw.Grouped(size.Programs))
	case size.Rounds < 1 || size.Rounds > MaxGames || size.Programs > 4*MaxEntries || size.Games() > MaxGames:
		return fmt.Errorf("a tournament takes 1 to %d games in all, and this one has %d entries and %d games a pairing", MaxGames, size.Programs, size.Rounds)
	case e.Accept != nil && len(e.Accept.Students) == 0:
		return errors.New("an acceptance names no student")
	case e.Grade != nil && !isValid(e.Grade.Override):
		return errBadOverride
	}
	return w.checkReferences(e)
}

var (
	errNewerRules  = errors.New("it is graded by rules that are newer than this battleship's: use a newer one")
	errBadOverride = errors.New("a grade must be either set, to 0 or more, or excused")
)

func isValid(o *gamelog.Override) bool {
	return o == nil || o.Excused == (o.Set == nil) && (o.Set == nil || grade.ValidPoints(*o.Set))
}

func (w *Week) checkReferences(e Event) error {
	students := len(w.students)
	programs := slices.Clone(e.Spar)
	var submissions []int
	var keys []gamelog.Key
	for _, s := range e.Submissions {
		if len(s.Students) == 0 {
			return fmt.Errorf("%.40q has no student", s.Name)
		}
		for _, student := range s.Students {
			if students++; int(student.Key) != students {
				return fmt.Errorf("student %d has the key %d", students, student.Key)
			}
		}
	}
	for _, student := range e.Corrected {
		keys = append(keys, student.Key)
	}
	for _, p := range e.Programs {
		submissions = append(submissions, p.Submission)
	}
	for _, build := range e.Builds {
		programs = append(programs, build.Program)
	}
	for _, audit := range e.Audits {
		programs = append(programs, audit.Program)
	}
	if e.Accept != nil {
		keys = append(keys, e.Accept.Students...)
		programs = append(programs, e.Accept.Program)
		submissions = append(submissions, e.Accept.Takes...)
	}
	if e.Withdraw != 0 {
		keys = append(keys, e.Withdraw)
	}
	if e.Grade != nil {
		keys = append(keys, e.Grade.Student)
	}
	if e.Final != nil {
		programs = append(programs, e.Final.Field...)
	}
	return errors.Join(
		checkRange("student", keys, 1, students),
		checkRange("program", programs, 0, len(w.Programs)+len(e.Programs)-1),
		checkRange("submission", submissions, 0, len(w.Submissions)+len(e.Submissions)-1))
}

func checkRange[Number ~int](kind string, numbers []Number, first, last int) error {
	for _, number := range numbers {
		if int(number) < first || int(number) > last {
			return fmt.Errorf("there is no %s %d", kind, number)
		}
	}
	return nil
}
