package gamelog

import (
	"cmp"
	"fmt"
	"time"

	"battleship/internal/class/roster"
)

// An Entry is one program in a tournament, or the lack of one.
type Entry struct {
	// Name follows corrections of the roster. Program is the name that the log has, if this is a program.
	Name, Program string
	Fingerprint   string
	State         State
	// Reason says why the entry does not play, as a clause.
	Reason string
	Role   Role
	// Seat is the same for the entries of one student or team, who get the best grade among
	// those that are not Spare. At 0 the entry has a seat to itself.
	Seat int
	// Spare marks an entry that has been replaced or withdrawn, or late work that does not play.
	Spare bool
	// Spars marks a program that plays the sparring partner, because the field has no opponent for it.
	Spars bool
	// InTime marks work that may win although it is outside the field.
	InTime bool
	// Penalty is the points that it loses for being late.
	Penalty float64
	// BuiltIn marks one of our own players, which needs no test for ships that move.
	BuiltIn bool
	// Fault keeps a program from being run at all.
	Fault *Fault
	// Audit is what its tests for ships that move have found.
	Audit Audit

	// Students get the entry's grade. Unless they are Enrolled, the entry's own name stands for one.
	Students []Member
	// Enrolled says that a roster or a course system names the students.
	Enrolled bool
	// Guest marks a program that is no student's, and that plays outside the field for that reason.
	Guest bool
	// Unmatched marks work that matched nobody on the roster.
	Unmatched bool
	// Suggested names the one student whose work that seems to be, as a command would.
	Suggested string
	// Clues says in a sentence where that work came from, and whose it may be.
	Clues string
	// MayBeAbsent marks a student who is held only because some work matches nobody.
	MayBeAbsent bool
	// HeldIn is where held or unmatched work is saved, inside the results folder and with forward slashes.
	HeldIn string
	// AlsoHeldIn has the folders of the same sender's other attempts.
	AlsoHeldIn []string
	Step       Step
	// Accepted is the reason that the instructor gave for accepting this work.
	Accepted string
	Origin   Origin
	// Alias is the name that the class sees, if that is not Name.
	Alias     string
	Submitted time.Time
	// Late marks work that came after the deadline, or that the course system calls late.
	Late bool
	// SameAs names the entries that are the same program, and Starter marks an unchanged starter.
	SameAs  []string
	Starter bool
	// Notes tell what the referee guessed or adapted to, such as which file is the program.
	Notes []string
}

// A State is what has become of an entry's work.
type State int

// The states.
const (
	Plays     State = iota
	NotJudged       // a program that no run has been able to judge, through no fault of its own
	Absent          // no program came in time
	Held            // what came waits for the instructor
	Joined          // the student was not on the roster when the download was read
)

// A Role is what a program is to the others.
type Role int

// The roles.
const (
	InField  Role = iota // an opponent of every other program
	Outside              // it plays the field, and those games count for it alone
	Sparring             // the opponent of the programs that have none in the field
)

// IsProgram reports whether the entry has a place in the schedule.
func (e Entry) IsProgram() bool { return e.State <= NotJudged }

// PublicName returns the name that the class may see.
func (e Entry) PublicName() string { return cmp.Or(e.Alias, e.Name) }

// An Audit is the result of testing a program for ships that move.
type Audit struct {
	// Most is the most games that the test was allowed, and Games those that it played.
	Most  int `json:"most,omitempty"`
	Games int `json:"games"`
	// Unfinished marks a test that was stopped before it could end.
	Unfinished bool `json:"unfinished,omitempty"`
	// Moved gives the evidence that the program's ships move. It is empty if there is none.
	Moved string `json:"moved,omitempty"`
}

// Settles reports whether there is no need for another test of at most so many games.
func (a Audit) Settles(most int) bool {
	return most == 0 || a.Moved != "" || !a.Unfinished && a.Most >= most
}

// An Origin says where in a download an entry's work was found, so that feedback can go back the same way.
type Origin struct {
	System roster.System `json:"system,omitempty"`
	// Item is the name that the course system gave to a file or folder of the attempt that plays.
	Item string `json:"item,omitempty"`
	// Group says that the course system shows a comment on the item to a whole group.
	Group bool `json:"group,omitempty"`
}

// A Key stands for one student in one week, however their name and identifiers are corrected. The first is 1.
type Key int

// A Member is one of an entry's students.
type Member struct {
	Key Key
	roster.Student
	// Earlier holds the student as they were listed before each correction.
	Earlier []roster.Student
	// Left marks a student whom the roster no longer has.
	Left     bool
	Override *Override
}

// An Override is the instructor's decision on a grade: it is set, or the student is excused.
type Override struct {
	Set     *float64 `json:"set,omitempty"`
	Excused bool     `json:"excused,omitempty"`
	// Disqualified also takes away the student's rank and title. It comes with Set.
	Disqualified bool   `json:"disqualified,omitempty"`
	Why          string `json:"why,omitempty"`
}

// Disqualifies reports whether there is an override, and it is a disqualification.
func (o *Override) Disqualifies() bool { return o != nil && o.Disqualified }

// String gives the decision and its reason, as in "excused (ill)".
func (o Override) String() string {
	text := "excused"
	if !o.Excused {
		text = fmt.Sprintf("given %.1f by the instructor", *o.Set)
	}
	if o.Disqualified {
		text = "disqualified and " + text
	}
	if o.Why == "" {
		return text
	}
	return fmt.Sprintf("%s (%s)", text, o.Why)
}

// A Step tells the instructor what must come before the command that accepts some work. In it, FOLDER stands for HeldIn.
type Step string

// WithPath ends a step after which the command takes other files than those in HeldIn.
const WithPath Step = "With its files as PATH, run"
