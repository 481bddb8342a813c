package gamelog

import (
	"cmp"
	"time"

	"battleship/internal/class/roster"
)

// An Entry is one program in a tournament, or a student's absence.
type Entry struct {
	Name string `json:"name"`
	// Fingerprint changes when the submission does.
	Fingerprint string `json:"fingerprint"`
	// Unjudged says what the referee's machine lacked to run the entry. Its
	// games are then left unplayed.
	Unjudged string `json:"unjudged,omitempty"`
	// Absent says why a student has no program in the tournament. The student is graded as a no-show.
	Absent string `json:"absent,omitempty"`
	// Held says why a student's work cannot be played. The student has no grade until the instructor settles it.
	Held string `json:"held,omitempty"`
	// HeldIn is where held or unmatched work is saved, inside the results folder and with forward slashes.
	HeldIn string `json:"held_in,omitempty"`
	// Fault is set only if no other entry plays, so that there is no game to record it in.
	// It comes from the build, or from a trial game against a built-in player.
	Fault *Fault `json:"fault,omitempty"`
	// Accepted is the reason that the instructor gave for accepting this work.
	Accepted string `json:"accepted,omitempty"`
	// Audit is the result of the test for ships that move. It is zero until that test has ended.
	Audit Audit `json:"audit,omitzero"`
	// Earned is the games a pairing that the entry had in the last final result. It is
	// kept while a resumed tournament is unfinished, so that a time limit takes none of them away.
	Earned int `json:"games_earned,omitempty"`
	// Origin says how the work came, so that feedback can go back the same way.
	Origin Origin `json:"origin,omitzero"`
	// Students get the entry's grade. With no roster they are as the download
	// gives them. There are none for a guest, or for work that is Unmatched.
	Students []Student `json:"students,omitempty"`
	// Unmatched marks work that matched nobody on the roster.
	Unmatched bool `json:"unmatched,omitempty"`
	// Undecided marks the absence of students whose work may be among the Unmatched. They have no grade.
	Undecided bool `json:"undecided,omitempty"`
	// Alias is the name that the class sees, if that is not Name.
	Alias     string    `json:"alias,omitempty"`
	Submitted time.Time `json:"submitted,omitzero"`
	// Late marks work that came after the deadline, or that the course system calls late.
	Late bool `json:"late,omitempty"`
	// SameAs names the entries that are the same program.
	SameAs []string `json:"same_as,omitempty"`
	// Starter marks an unchanged starter from battleship init.
	Starter bool `json:"starter,omitempty"`
	// Notes tell what the referee guessed or adapted to, such as which file is the program.
	Notes []string `json:"notes,omitempty"`
}

// An Audit is the result of testing an entry for ships that move.
type Audit struct {
	Games int `json:"games"`
	// Unfinished marks a test that a time limit stopped before it could end.
	Unfinished bool `json:"unfinished,omitempty"`
	// Moved gives the evidence that the entry's ships move. It is empty if there is none.
	Moved string `json:"moved,omitempty"`
}

// IsBetterThan reports whether this result says more than another of the same entry.
func (a Audit) IsBetterThan(other Audit) bool {
	return other.Moved == "" && (a.Moved != "" || a.Games > other.Games)
}

// An Origin says where in a download an entry's work was found.
type Origin struct {
	System roster.System `json:"system,omitempty"`
	// Item is the name that the course system gave to a file or folder of the attempt that plays.
	Item string `json:"item,omitempty"`
}

// Plays reports whether the entry has a place in the schedule. Those that have none come last in a Header.
func (e Entry) Plays() bool { return e.Absent == "" && e.Held == "" }

// PublicName returns the name that the class may see.
func (e Entry) PublicName() string { return cmp.Or(e.Alias, e.Name) }

// A Student is a person, by all the identifiers that are known.
type Student = roster.Student
