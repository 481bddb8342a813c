package lobby

import "fmt"

// A Refusal is the error of every method of a Lobby, in words for the person refused.
type Refusal struct {
	Kind    Kind
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// A Kind is a kind of Refusal.
type Kind int

// The kinds.
const (
	Invalid   Kind = iota // never legal
	Nameless              // needs a name
	Forbidden             // not for this person
	Missing               // no such game or person
	Conflict              // not now
	Full                  // past a limit
)

func refuse(kind Kind, format string, args ...any) error {
	return &Refusal{kind, fmt.Sprintf(format, args...)}
}
