// Package record keeps a week in a folder that needs nothing outside it.
//
// The folder stores three things, and none of them is ever rewritten: the students' work
// (work.go), the games (package gamelog), and a record of events (event.go). Load adds the
// events up to a Week. Its Lineup says who plays whom, and all results follow from that
// and the games. So a command that is stopped at any point has only left something to do.
package record

import (
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/journal"
	"battleship/internal/class/roster"
)

// FileName is the name of the record in a results folder.
const FileName = "record.jsonl"

func weekStamp() journal.Stamp { return journal.Stamp{Format: "battleship-week", Version: 1} }

// An Event is one line of the record. Its parts happen together, in this order.
// Submissions and programs are known by their places in the record, from 0.
type Event struct {
	At time.Time `json:"at"`
	// Digest is a hash of all that the first event was made from.
	Digest string `json:"digest,omitempty"`
	// Terms replace the earlier ones, and so does the text of a Roster.
	Terms  *gamelog.Terms `json:"terms,omitempty"`
	Roster string         `json:"roster,omitempty"`
	// Corrected holds the students whose rows on that roster differ.
	Corrected   []Student    `json:"corrected,omitempty"`
	Submissions []Submission `json:"submissions,omitempty"`
	Programs    []Program    `json:"programs,omitempty"`

	Builds []Build `json:"builds,omitempty"`
	Audits []Audit `json:"audits,omitempty"`
	// Spar lists programs that are to play the sparring partner.
	Spar []int `json:"spar,omitempty"`

	Accept *Acceptance `json:"accept,omitempty"`
	// Withdraw takes back what was accepted for a student.
	Withdraw gamelog.Key `json:"withdraw,omitempty"`
	// Nobodys says that the work which still matches nobody is no student's or, if it is false, takes that back.
	Nobodys *bool     `json:"nobodys,omitempty"`
	Grade   *Decision `json:"grade,omitempty"`

	Final *Final `json:"final,omitempty"`
	// Gradebook is the hash of a gradebook that is about to be written. Any other has been edited.
	Gradebook string       `json:"gradebook,omitempty"`
	Published *Publication `json:"published,omitempty"`
}

// A Student is a person with their key.
type Student struct {
	Key gamelog.Key `json:"key"`
	roster.Student
}

// A Submission is what came from one student, one team or one guest, even if that is nothing.
// Its fields mean what they do in a gamelog.Entry.
type Submission struct {
	Name     string    `json:"name"`
	Students []Student `json:"students"`
	Enrolled bool      `json:"enrolled,omitempty"`
	// Visitor marks a player that was added to the download's, and Unmatched work that matched nobody on the roster.
	Visitor   bool `json:"visitor,omitempty"`
	Unmatched bool `json:"unmatched,omitempty"`
	// Joined marks a student who came onto the roster after the download was read.
	Joined bool `json:"joined,omitempty"`
	// Absent says why no program came in time, and Held why what came cannot be played.
	Absent string       `json:"absent,omitempty"`
	Held   string       `json:"held,omitempty"`
	Step   gamelog.Step `json:"step,omitempty"`
	// Suggested names the one student whose work it seems to be, if it is unmatched.
	Suggested string `json:"suggested,omitempty"`
	Clues     string `json:"clues,omitempty"`
	// Shared marks work that may be another student's too, such as a partner's whom the roster does not name.
	Shared bool `json:"shared,omitempty"`
	// Kept lists the folders of its held or unmatched attempts, the one that would count first.
	Kept []string `json:"kept,omitempty"`
	// Forfeits marks an absence that is in the field, under rules that have forfeits.
	Forfeits  bool           `json:"forfeits,omitempty"`
	Origin    gamelog.Origin `json:"origin,omitzero"`
	Alias     string         `json:"alias,omitempty"`
	Submitted time.Time      `json:"submitted,omitzero"`
	Late      bool           `json:"late,omitempty"`
	Notes     []string       `json:"notes,omitempty"`
}

// A Program is work that can be played, with a place in the schedule.
type Program struct {
	// Name is the one that the log has. No other program of the week has it.
	Name        string `json:"name"`
	Fingerprint string `json:"fingerprint"`
	// Submission is the one that it is for, and Kind says how.
	Submission int  `json:"submission"`
	Kind       Kind `json:"kind"`
	// Candidate marks a program that is in the field, unless it fails before that is closed.
	Candidate bool `json:"candidate,omitempty"`
	// Folder has its files, inside the results folder. A built-in player has a Command
	// instead, and so has a guest that is run by one in the working folder Dir.
	Folder  string `json:"folder,omitempty"`
	Command string `json:"command,omitempty"`
	Dir     string `json:"dir,omitempty"`
	// Fault is set if it is known without a build that the program cannot run.
	Fault     *gamelog.Fault `json:"fault,omitempty"`
	Submitted time.Time      `json:"submitted,omitzero"`
	Late      bool           `json:"late,omitempty"`
	Notes     []string       `json:"notes,omitempty"`
	// Shape is equal for programs that are the same apart from comments, layout and names.
	Shape   string `json:"shape,omitempty"`
	Starter bool   `json:"starter,omitempty"`
}

// A Kind says how a program came.
type Kind string

// The kinds.
const (
	HandedIn Kind = "handed in"
	// LateWork plays only if it is accepted, or if the weights have a penalty for it.
	LateWork Kind = "late"
	Given    Kind = "accepted"
	Partner  Kind = "sparring partner"
)

// A Build is what came of building a program. With no Fault and nothing Unjudged, it plays.
type Build struct {
	Program int            `json:"program"`
	Fault   *gamelog.Fault `json:"fault,omitempty"`
	// Unjudged says what the referee's machine lacked.
	Unjudged string   `json:"unjudged,omitempty"`
	Notes    []string `json:"notes,omitempty"`
}

// An Audit is one test of a program for ships that move.
type Audit struct {
	Program int `json:"program"`
	gamelog.Audit
}

// An Acceptance is the instructor's word that a program is some students' entry.
type Acceptance struct {
	// Students has the one who was named first, and then any partners.
	Students []gamelog.Key `json:"students"`
	Program  int           `json:"program"`
	Why      string        `json:"why"`
	// Besides leaves their own program in play too, so that they get the better grade.
	Besides bool    `json:"besides,omitempty"`
	Penalty float64 `json:"penalty,omitempty"`
	// InTime says that the work came in time, and so may win.
	InTime bool `json:"in_time,omitempty"`
	// Takes lists the unmatched submissions that were theirs.
	Takes []int `json:"takes,omitempty"`
}

// A Decision replaces the override of a student's grade. With none, it gives back the grade that was earned.
type Decision struct {
	Student  gamelog.Key       `json:"student"`
	Override *gamelog.Override `json:"override"`
}

// A Final says that a run has ended with a final result. The first closes the field.
type Final struct {
	Field  []int         `json:"field,omitempty"`
	Within gamelog.Limit `json:"within,omitzero"`
}

// A Publication says that the results have been written.
type Publication struct {
	// Marks has the grades that differ from those of the publication before.
	Marks map[gamelog.Key]string `json:"marks,omitempty"`
	// Again lists the students whose feedback waits to be sent again.
	Again []gamelog.Key `json:"again,omitempty"`
	// Said has a hash of each note that held for these results.
	Said []string `json:"said,omitempty"`
}
