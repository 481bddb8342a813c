package record

import (
	"maps"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
)

// A Week is what the events of one tournament add up to.
type Week struct {
	// Dir is the results folder.
	Dir   string
	Terms gamelog.Terms
	// Roster is the latest, or nil.
	Roster      *roster.Roster
	Submissions []Submission
	Programs    []ProgramState
	// Weights lists each set of weights that the week has had, the earliest first.
	Weights []grade.Weights
	// Marks has the grades as they were last published, or is nil. Again and Said are from that publication.
	Marks map[gamelog.Key]string
	Again []gamelog.Key
	Said  []string

	events        []Event
	log           string // the path of the games
	sizes         []gamelog.Size
	students      []studentState // by key, less 1
	final         *Final
	restIsNobodys bool
	gradebooks    []string
}

// A ProgramState is a program, with what has been found out about it.
type ProgramState struct {
	Program
	// Build is nil until one has been tried. Once one has given a verdict, no other replaces it.
	Build *Build
	// Audit is the result of its most telling test. Tests counts those in which it has played.
	Audit gamelog.Audit
	Tests int

	inClosedField, spars bool
	// longestCut is the most games that any of its unfinished tests was allowed.
	longestCut int
}

// WasCutShort reports whether a test of the program, of at most so many games, has been left unfinished.
func (p ProgramState) WasCutShort(most int) bool { return p.longestCut >= most }

// IsJudged reports whether the program is known to build, or known not to.
func (p ProgramState) IsJudged() bool {
	return p.Fault != nil || p.Build != nil && p.Build.Unjudged == ""
}

type studentState struct {
	gamelog.Member
	submission int
	accepted   *Acceptance
}

// NewWeek returns the week of some events, which no folder stores.
func NewWeek(events ...Event) (*Week, error) {
	w := &Week{}
	for _, event := range events {
		if err := w.apply(event); err != nil {
			return nil, err
		}
	}
	return w, nil
}

// apply adds an event to the week. After an error the week is as it was.
func (w *Week) apply(e Event) error {
	if err := w.check(e); err != nil {
		return err
	}
	if e.Roster != "" {
		class, err := roster.Parse(e.Roster)
		if err != nil {
			return err
		}
		w.Roster = class
	}
	if e.Terms != nil {
		w.Terms = *e.Terms
		if !slices.Contains(w.Weights, w.Terms.Grading) {
			w.Weights = append(w.Weights, w.Terms.Grading)
		}
	}
	w.events = append(w.events, e)
	w.applyStudents(e)
	w.applyPrograms(e)
	w.applyDecisions(e)
	w.applyResults(e)
	return nil
}

func (w *Week) student(key gamelog.Key) *studentState { return &w.students[key-1] }

func (w *Week) applyStudents(e Event) {
	for _, s := range e.Submissions {
		for _, student := range s.Students {
			w.students = append(w.students, studentState{Member: gamelog.Member{Key: student.Key, Student: student.Student}, submission: len(w.Submissions)})
		}
		w.Submissions = append(w.Submissions, s)
	}
	for _, corrected := range e.Corrected {
		student := w.student(corrected.Key)
		student.Earlier = append(student.Earlier, student.Student)
		student.Student = corrected.Student
		w.Submissions[student.submission].Enrolled = true
	}
}

func (w *Week) applyPrograms(e Event) {
	for _, p := range e.Programs {
		w.Programs = append(w.Programs, ProgramState{Program: p})
	}
	w.sizes = gamelog.GrownTo(w.sizes, gamelog.Size{Programs: len(w.Programs), Rounds: w.Terms.Rounds})
	for _, build := range e.Builds {
		if p := &w.Programs[build.Program]; !p.IsJudged() {
			p.Build = &build
			p.Fault = build.Fault
		}
	}
	for _, audit := range e.Audits {
		p := &w.Programs[audit.Program]
		p.Tests += min(audit.Games, 1)
		if audit.Unfinished {
			p.longestCut = max(p.longestCut, audit.Most)
		}
		if isMoreTelling(audit.Audit, p.Audit) {
			p.Audit = audit.Audit
		}
	}
	for _, program := range e.Spar {
		w.Programs[program].spars = true
	}
}

// isMoreTelling never lets a conviction, or a test that was passed, give way to a test that was cut short.
func isMoreTelling(later, earlier gamelog.Audit) bool {
	switch {
	case earlier.Moved != "" || later.Moved != "":
		return earlier.Moved == ""
	case later.Unfinished:
		return earlier.Unfinished || earlier.Most == 0
	}
	return earlier.Unfinished || later.Most >= earlier.Most
}

func (w *Week) applyDecisions(e Event) {
	if e.Accept != nil {
		for _, key := range e.Accept.Students {
			w.student(key).accepted = e.Accept
		}
	}
	if e.Withdraw != 0 && w.student(e.Withdraw).accepted != nil {
		for _, key := range w.student(e.Withdraw).accepted.Students {
			w.student(key).accepted = nil
		}
	}
	if e.Nobodys != nil {
		w.restIsNobodys = *e.Nobodys
	}
	if e.Grade != nil {
		w.student(e.Grade.Student).Override = e.Grade.Override
	}
}

func (w *Week) applyResults(e Event) {
	if e.Final != nil {
		if w.final == nil {
			for _, program := range e.Final.Field {
				w.Programs[program].inClosedField = true
			}
		}
		w.final = e.Final
	}
	if e.Gradebook != "" {
		w.gradebooks = append(w.gradebooks, e.Gradebook)
	}
	if e.Published != nil {
		if w.Marks == nil {
			w.Marks = map[gamelog.Key]string{}
		}
		maps.Copy(w.Marks, e.Published.Marks)
		w.Again = e.Published.Again
		w.Said = e.Published.Said
	}
}

// IsFinal reports whether the field is closed.
func (w *Week) IsFinal() bool { return w.final != nil }

// IsPublished reports whether the results have been written since the last event.
func (w *Week) IsPublished() bool { return w.events[len(w.events)-1].Published != nil }

// WroteGradebook reports whether a gradebook with some content was written here.
func (w *Week) WroteGradebook(content []byte) bool {
	return slices.Contains(w.gradebooks, Hash(content))
}

// Digest returns the hash of all that the week was opened with. It is "" for a week that an earlier release began.
func (w *Week) Digest() string { return w.events[0].Digest }

// SubmissionOf returns the place of a student's own submission.
func (w *Week) SubmissionOf(key gamelog.Key) int { return w.student(key).submission }

// AcceptedFor returns the acceptance that holds for a student, or nil.
func (w *Week) AcceptedFor(key gamelog.Key) *Acceptance { return w.student(key).accepted }

// OverrideOf returns the instructor's decision that holds for a student's grade, or nil.
func (w *Week) OverrideOf(key gamelog.Key) *gamelog.Override { return w.student(key).Override }
