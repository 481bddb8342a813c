package class

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/intake"
	"battleship/internal/class/record"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
	"battleship/internal/entry/source"
)

// An Acceptance is the instructor's word on which work is a student's entry.
type Acceptance struct {
	// Student is a name or an identifier, as the instructor typed it.
	Student string
	// Paths are the files, folders or archives of the entry. With none, the student's late work is accepted.
	Paths []string
	Why   string
	// Penalty is the points that the work loses, if it is to play at a cost.
	Penalty *float64
	// Undo withdraws the student's earlier acceptance.
	Undo bool
}

// Accept settles one student's work in the week in Out, plays its games, and publishes.
func Accept(ctx context.Context, o Options, a Acceptance, observer Observer) (Outcome, error) {
	began := time.Now()
	store, student, err := openFor(o.Out, a.Student)
	if err != nil {
		return Outcome{}, err
	}
	defer store.Close()
	if _, err := o.resumedTerms(store.Terms); err != nil {
		return Outcome{}, err
	}
	if err := o.requireConfinement(); err != nil && !a.Undo {
		return Outcome{}, err
	}
	event, err := a.event(store, student, observer)
	if err == nil {
		err = store.Append(event)
	}
	if err != nil {
		return Outcome{}, err
	}
	if override := store.OverrideOf(student.Key); override != nil && !a.Undo {
		observer.Remark(fmt.Sprintf("%s is still %s. To let this work count: battleship grade %s %s --undo",
			student.Label(), override, draw.ShellWord(o.Out), draw.ShellWord(a.Student)))
	}
	lineup := store.Lineup()
	r := newRun(store, o, began, observer)
	r.isInScope = func(program int) bool {
		return program < len(lineup.Entries) && !lineup.Entries[program].Spare && isTheirs(lineup.Entries[program], student.Key)
	}
	return r.playAndPublish(ctx)
}

// openWhole opens a week for a decision.
func openWhole(dir string) (*record.Store, error) {
	store, err := record.Open(dir)
	if err == nil && store.Terms.Shard != (gamelog.Shard{}) {
		store.Close()
		return nil, fmt.Errorf("%s is one shard: merge the shards with battleship report, and give the merged folder", dir)
	}
	return store, err
}

// openFor opens a week for a decision on the one student whom a name or an identifier fits.
func openFor(dir, who string) (*record.Store, gamelog.Member, error) {
	store, err := openWhole(dir)
	if err != nil {
		return nil, gamelog.Member{}, err
	}
	student, err := standings.Find(store.Lineup(), who)
	if err != nil {
		store.Close()
	}
	return store, student, err
}

func isTheirs(e gamelog.Entry, student gamelog.Key) bool {
	return slices.ContainsFunc(e.Students, func(m gamelog.Member) bool { return m.Key == student })
}

func (a Acceptance) event(store *record.Store, student gamelog.Member, observer Observer) (record.Event, error) {
	own := store.Submissions[store.SubmissionOf(student.Key)]
	switch {
	case a.Undo && store.AcceptedFor(student.Key) == nil && store.IsPublished():
		return record.Event{}, fmt.Errorf("no work was accepted for %s, so there is nothing to undo", student.Label())
	case a.Undo:
		return record.Event{Withdraw: student.Key}, nil
	case own.Unmatched || own.Visitor:
		return record.Event{}, fmt.Errorf("%s is no student: give the name or the ID of one on the roster", student.Label())
	}
	accepted := &record.Acceptance{Students: groupOf(store.Week, student.Key), Why: a.Why, Penalty: *cmp.Or(a.Penalty, new(0.0))}
	// Handing in early never costs, so late work plays beside what came in time.
	accepted.Besides = len(a.Paths) == 0 || a.Penalty != nil
	event := record.Event{Accept: accepted}
	var err error
	if len(a.Paths) == 0 {
		accepted.Program, err = lateWorkOf(store.Week, student.Key)
	} else {
		event.Programs, err = a.give(store, accepted, observer)
	}
	if err != nil {
		return event, fmt.Errorf("cannot accept work for %s: %w", student.Label(), err)
	}
	return event, nil
}

// groupOf returns a student, and then those who share their entry or will share what is accepted.
func groupOf(week *record.Week, student gamelog.Key) []gamelog.Key {
	others := week.Partners(student)
	for _, e := range week.Lineup().Entries {
		if isTheirs(e, student) {
			for _, member := range e.Students {
				others = append(others, member.Key)
			}
		}
	}
	slices.Sort(others)
	return append([]gamelog.Key{student}, slices.DeleteFunc(slices.Compact(others), func(key gamelog.Key) bool { return key == student })...)
}

func lateWorkOf(week *record.Week, student gamelog.Key) (int, error) {
	for program, e := range week.Lineup().Programs() {
		if week.Programs[program].Kind == record.LateWork && isTheirs(e, student) {
			return program, nil
		}
	}
	return 0, errors.New("the folder has no late work of theirs that can be played: give the files to judge after the student's name")
}

// give completes an acceptance with the program at the paths. It stores and returns that program, unless the week has it already.
func (a Acceptance) give(store *record.Store, accepted *record.Acceptance, observer Observer) ([]record.Program, error) {
	given, err := intake.ReadGiven(a.Paths, store.Roster)
	if err != nil {
		return nil, err
	}
	student := accepted.Students[0]
	given.Submission = store.SubmissionOf(student)
	own := store.Submissions[given.Submission]
	accepted.InTime = own.Held != "" && !own.Late
	accepted.Takes = a.unmatchedAmong(store.Week, student, given)
	for _, place := range accepted.Takes {
		taken := store.Submissions[place]
		accepted.InTime = !taken.Late
		given.Submitted = cmp.Or(given.Submitted, taken.Submitted)
		for _, folder := range taken.Kept {
			if path := filepath.Join(store.Dir, folder); len(taken.Kept) > 1 && !intake.HoldsAny(path, a.Paths) {
				observer.Remark(fmt.Sprintf("%s came from the same sender, and is not used. Accept it too if it is another student's.", path))
			}
		}
	}
	accepted.InTime = accepted.InTime && a.Penalty == nil

	for program, e := range store.Lineup().Programs() {
		isInReach := isTheirs(e, student) || slices.Contains(accepted.Takes, store.Programs[program].Submission)
		if isInReach && e.Fingerprint == given.Fingerprint {
			accepted.Program = program
			return nil, nil
		}
	}
	accepted.Program = len(store.Programs)
	given.Name = store.ProgramNames().Take(own.Name)
	program, err := store.Folder.KeepProgram(given.Program, given.Entry)
	return []record.Program{program}, err
}

// unmatchedAmong returns the unmatched submissions that the paths hold: those whose folder is given,
// or else the one whose program they are a copy of. It leaves out any that another student has taken.
func (a Acceptance) unmatchedAmong(week *record.Week, student gamelog.Key, given intake.Program) []int {
	var free []int
	if earlier := week.AcceptedFor(student); earlier != nil {
		free = slices.Clone(earlier.Takes)
	}
	for _, e := range week.Lineup().Entries {
		if e.Unmatched && !slices.Contains(free, e.Seat-1) {
			free = append(free, e.Seat-1)
		}
	}
	byFolder := slices.DeleteFunc(slices.Clone(free), func(place int) bool {
		return !slices.ContainsFunc(week.Submissions[place].Kept, func(folder string) bool { return intake.HoldsAny(filepath.Join(week.Dir, folder), a.Paths) })
	})
	// A student whose own work is held is being given that, even if another's is the same program.
	if len(byFolder) > 0 || week.Submissions[given.Submission].Held != "" {
		return byFolder
	}
	var byContent []int
	hasSameData := func(x, y source.File) bool { return bytes.Equal(x.Data, y.Data) }
	for program, p := range week.Programs {
		if !slices.Contains(free, p.Submission) {
			continue
		}
		if e, err := week.Entry(program); err == nil && slices.EqualFunc(e.Files(), given.Entry.Files(), hasSameData) {
			byContent = append(byContent, p.Submission)
		}
	}
	if len(byContent) > 1 {
		return nil
	}
	return byContent
}
