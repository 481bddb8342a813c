package gamelog

import (
	"time"

	"battleship/internal/entry/answer"
	"battleship/referee"
)

// A Run says how one side's program was run in a game. It is zero after a
// forfeit, and in logs from before runs were recorded.
type Run struct {
	// Seed is the BATTLESHIP_SEED that it was given.
	Seed    int            `json:"seed"`
	Spacing answer.Spacing `json:"spacing,omitempty"`
	// Start is the time until its first answer.
	Start Microseconds `json:"start_us"`
	// Moves counts its later answers, and Time is what they took in all.
	Moves int          `json:"moves"`
	Time  Microseconds `json:"moves_us"`
}

// Microseconds is a time as a game's line holds it.
type Microseconds int64

// Duration returns the same time as a time.Duration.
func (m Microseconds) Duration() time.Duration { return time.Duration(m) * time.Microsecond }

// Input returns all that a side read in the game, ready to be its standard
// input again. It is empty after a forfeit.
func (g Game) Input(side referee.Side) string {
	if g.Forfeit() {
		return ""
	}
	return g.Runs[side].Spacing.Input(g.record(), side)
}
