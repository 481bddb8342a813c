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

// PublicName returns the name that the class may see.
func (e Entry) PublicName() string { return cmp.Or(e.Alias, e.Name) }

// A Student is a person, by all the identifiers that are known.
type Student = roster.Student
