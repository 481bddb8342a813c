package standings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
	"battleship/internal/draw"
)

// A Status says where a student stands. Each student has one, and this file has all the words for it.
type Status string

// The statuses. A student has the first that fits.
const (
	Disqualified Status = "disqualified"
	Excused      Status = "excused"
	SetByHand    Status = "set"
	Left         Status = "left"
	Held         Status = "held"
	Joined       Status = "joined"
	Unmatched    Status = "unmatched"
	NotJudged    Status = "not judged"
	Absent       Status = "absent"
	Graded       Status = "graded"
)

func statusOf(student gamelog.Member, entry *gamelog.Entry, judged bool) Status {
	switch {
	case student.Override != nil:
		return statusUnder(*student.Override)
	case student.Left:
		return Left
	case entry.State == gamelog.Held:
		return Held
	case entry.State == gamelog.Joined:
		return Joined
	case entry.Unmatched:
		return Unmatched
	case !judged:
		return NotJudged
	case entry.State == gamelog.Absent:
		return Absent
	}
	return Graded
}

func statusUnder(override Override) Status {
	switch {
	case override.Disqualified:
		return Disqualified
	case override.Excused:
		return Excused
	}
	return SetByHand
}

// Waits reports whether a grade is missing until the instructor acts.
func (s Status) Waits() bool { return slices.Contains([]Status{Held, Joined, NotJudged, Unmatched}, s) }

// ruling words a status that waits. The reason is a clause, and may name another student.
func (s Status) ruling(reason string) ruling {
	reason = draw.Stopped(reason)
	var found ruling
	switch s {
	case Held:
		found = anyNumber(fmt.Sprintf("The work of NAME is held, and has no grade yet: %s", reason))
		found.own = "The referee found no program of yours that it could surely play. You have no grade until your instructor has looked into it."
	case Joined:
		found = anyNumber("NAME joined the roster after the tournament, and has no grade yet.")
		found.own = "You joined the class after this tournament. You have no grade for it until your instructor gives one."
	case NotJudged:
		found = anyNumber(fmt.Sprintf("The work of NAME is not judged yet, which is no student's fault: %s", reason))
		found.own = "Your entry has not been judged yet, which is not your fault."
	case Unmatched:
		found = ruling{one: "Nobody on the roster matches NAME, so no student gets that grade."}
		found.own = "The referee could not tell whose work this is, so no student has this grade yet."
	default:
		return found
	}
	found.waits = s
	return found
}

// Override is the instructor's decision on a grade.
type Override = gamelog.Override

// A StudentGrade is what one student gets. Partners get the same, unless one has an override.
type StudentGrade struct {
	roster.Student
	// Grade is nil if the student is excused, or if their work has not been judged.
	Grade    *float64  `json:"grade"`
	Override *Override `json:"override,omitempty"`
	Status   Status    `json:"status,omitempty"`

	Key gamelog.Key `json:"-"`
	// Earlier holds the student as they were listed before each correction.
	Earlier []roster.Student `json:"-"`
}

// Excused reports whether the week does not count for the student.
func (s StudentGrade) Excused() bool { return s.Override != nil && s.Override.Excused }

// NoGrade is the Mark of a student who has none.
const NoGrade = "no grade"

// Mark returns the grade, "excused" or NoGrade.
func (s StudentGrade) Mark() string {
	if s.Excused() {
		return string(Excused)
	}
	return cmp.Or(Figure(s.Grade), NoGrade)
}

// Verdict says in a sentence what the student has.
func (s StudentGrade) Verdict() string {
	switch {
	case s.Excused():
		return Label(s.Student) + " is " + draw.Safe(s.Override.String()) + "."
	case s.Grade == nil:
		return Label(s.Student) + " has no grade yet."
	}
	return Label(s.Student) + " has " + Figure(s.Grade) + "."
}

// Badge labels a student on the instructor's page. It is "" where the rest of the row says enough.
func (s StudentGrade) Badge() string {
	switch s.Status {
	case SetByHand:
		return "grade set"
	case Left:
		return "left the roster"
	case Absent, Graded:
		return ""
	}
	return string(s.Status)
}

// note says in a clause what was decided about a student, or returns "".
func (s StudentGrade) note() string {
	switch {
	case s.Override != nil:
		return s.Override.String()
	case s.Status == Left:
		return "no longer on the roster"
	}
	return ""
}

// GradeText returns the row's grade, each partner's if they differ, or a word for why there is none.
func (r Row) GradeText() string {
	var texts []string
	for _, student := range r.Students {
		text := Figure(student.Grade)
		if student.Status == Excused || student.Status == Held {
			text = string(student.Status)
		}
		texts = append(texts, text)
	}
	if len(slices.Compact(slices.Clone(texts))) == 1 {
		return texts[0]
	}
	return strings.Join(texts, " / ")
}

// Waiting returns the status of the row's students who wait, or "".
func (r Row) Waiting() Status {
	for _, student := range r.Students {
		if student.Status.Waits() {
			return student.Status
		}
	}
	return ""
}

// waitingNote gives a waiting row's status and its reason, or returns "".
func (r Row) waitingNote() string {
	if status := r.Waiting(); status != "" && status != Unmatched {
		return string(status) + ": " + r.reason
	}
	return ""
}

// WhyNoGrade tells the row's students why they have no grade yet.
func (r Row) WhyNoGrade() string {
	return cmp.Or(r.Waiting().ruling(r.reason).own, "The roster no longer lists you.")
}

// PartsFor returns a student's grade as a sum, with an override as its last part.
// It returns nil for a student who has no grade.
func (r Row) PartsFor(student StudentGrade) []grade.Part {
	switch {
	case student.Grade == nil:
		return nil
	case student.Override == nil:
		return r.Parts
	}
	change := grade.Part{Name: "Set by the instructor", Points: grade.Round(*student.Grade - grade.Sum(r.Parts)), Why: student.Override.Why}
	if student.Status == Disqualified {
		change.Name = "Disqualified by the instructor"
	}
	return append(slices.Clone(r.Parts), change)
}
