package roster

import (
	"cmp"
	"slices"
	"strings"

	"battleship/internal/names"
)

// A System is the course system that a roster or a download came from.
type System string

// The systems. Plain is a list or a folder that was made by hand.
const (
	Plain           System = ""
	Canvas          System = "Canvas"
	MoodleWorksheet System = "Moodle worksheet"
	MoodleGradebook System = "Moodle gradebook"
	Blackboard      System = "Blackboard"
	Brightspace     System = "Brightspace"
	Gradescope      System = "Gradescope"
	GitHubClassroom System = "GitHub Classroom"
	// Email is no course system, but work can come that way.
	Email System = "email"
)

// A Student is a person, by all the identifiers that one system gives.
type Student struct {
	Name string `json:"name"`
	ID   string `json:"id,omitempty"`
	// OtherID is a second number, such as Canvas's SIS User ID.
	OtherID string `json:"other_id,omitempty"`
	Login   string `json:"login,omitempty"`
	Email   string `json:"email,omitempty"`
	// System gave the identifiers. Two systems may number one person differently.
	System System `json:"system,omitempty"`
}

// Identifier returns the best of the student's identifiers, or "".
func (s Student) Identifier() string { return cmp.Or(s.ID, s.Login, s.Email, s.OtherID) }

// Is reports whether a text is the student's name or one of their identifiers.
func (s Student) Is(text string) bool {
	return slices.Contains(s.Keys(), Key(text)) || names.Match(s.Name, text)
}

// Keys returns the Key of each identifier, and of the email address's first
// part, which many schools use as the login.
func (s Student) Keys() (keys []string) {
	mailbox, _, _ := strings.Cut(s.Email, "@")
	loginMailbox, _, _ := strings.Cut(s.Login, "@")
	for _, identifier := range []string{s.ID, s.OtherID, s.Login, s.Email, mailbox, loginMailbox} {
		if key := Key(identifier); key != "" && !slices.Contains(keys, key) {
			keys = append(keys, key)
		}
	}
	return keys
}

// Key is equal for two spellings of one ID, login or address. Case is ignored,
// and so is what a spreadsheet does to a number: 004101 is 4101.0.
func Key(identifier string) string {
	key := strings.TrimPrefix(names.Key(identifier), "#")
	if number := strings.TrimSuffix(key, ".0"); number != "" && isDigits(number) {
		return cmp.Or(strings.TrimLeft(number, "0"), "0")
	}
	return key
}

func isDigits(text string) bool { return strings.Trim(text, "0123456789") == "" }

// compare counts the kinds of identifier that both students have, by whether they are equal.
func (s Student) compare(other Student) (equal, different int) {
	for _, pair := range [][2]string{{s.ID, other.ID}, {s.OtherID, other.OtherID}, {s.Login, other.Login}, {s.Email, other.Email}} {
		switch {
		case pair[0] == "" || pair[1] == "":
		case Key(pair[0]) == Key(pair[1]):
			equal++
		default:
			different++
		}
	}
	return equal, different
}

// IsApartFrom reports whether one system gives the two students different identifiers.
func (s Student) IsApartFrom(other Student) bool {
	equal, different := s.compare(other)
	return s.System == other.System && equal == 0 && different > 0
}

// Label names a student with their identifier, as in "Ada Lovelace (4101)".
func (s Student) Label() string {
	if id := s.Identifier(); id != "" && id != s.Name {
		return s.Name + " (" + id + ")"
	}
	return s.Name
}
