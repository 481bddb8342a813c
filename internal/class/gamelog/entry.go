package gamelog

import "time"

// An Entry is one program in a tournament, or a student's absence.
type Entry struct {
	Name string `json:"name"`
	// Fingerprint changes when the submission does.
	Fingerprint string `json:"fingerprint"`
	// Unjudged says what the referee's machine lacked to run the entry. Its
	// games are then left unplayed.
	Unjudged string `json:"unjudged,omitempty"`
	// Students get the entry's grade. There are none for a guest, or for work
	// that matched nobody.
	Students []Student `json:"students,omitempty"`
	// Alias is the name that the class sees, if that is not Name.
	Alias     string    `json:"alias,omitempty"`
	Submitted time.Time `json:"submitted,omitzero"`
	Late      bool      `json:"late,omitempty"`
	// SameAs names the entries that are the same program.
	SameAs []string `json:"same_as,omitempty"`
	// Starter marks an unchanged starter from battleship init.
	Starter bool `json:"starter,omitempty"`
	// Notes tell what the referee guessed or adapted to, such as which file is the program.
	Notes []string `json:"notes,omitempty"`
}

// A Student is a person, by all the identifiers that are known.
type Student struct {
	Name  string `json:"name"`
	ID    string `json:"id,omitempty"`
	Login string `json:"login,omitempty"`
	Email string `json:"email,omitempty"`
}
