package player

import (
	"runtime"
	"time"

	"battleship/internal/entry/sandbox"
)

// A Timing is the time that a program took over its answers: what it spent
// computing or asleep, and not what it spent waiting for a busy machine.
type Timing struct {
	Start time.Duration // from its start to its first answer
	Moves int           // the answers after the first
	Total time.Duration // of those
	// Asleep is the part of Start and Total that it was idle. Only Linux can tell.
	Asleep time.Duration
}

// PerMove returns the mean time of the answers after the first, or 0 if there were none.
func (t Timing) PerMove() time.Duration { return t.Total / time.Duration(max(t.Moves, 1)) }

func (t *Timing) add(passed time.Duration, clock *sandbox.Clock, first bool) {
	// The clock misses the time since its last look: all of a quick move, and up to a quarter more than it has seen of a slow one.
	corrected := func(seen time.Duration) time.Duration { return seen*5/4 + sandbox.Tick }
	used := min(passed, corrected(clock.Used()))
	if runtime.GOOS == "linux" && clock.Asleep() > 0 {
		t.Asleep += min(used, corrected(clock.Asleep()))
	}
	if first {
		t.Start = used
		return
	}
	t.Moves++
	t.Total += used
}

// Timing returns the time that the program has taken in this game.
func (s *Session) Timing() Timing { return s.timing }
