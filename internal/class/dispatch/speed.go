package dispatch

import (
	"slices"
	"time"
)

const (
	// An entry is slow if a game takes it slowGame, and slowFactor times as long as the field's median.
	slowGame   = 500 * time.Millisecond
	slowFactor = 5
	// sleepyGame is the shortest game that is worth overlapping.
	sleepyGame = 100 * time.Millisecond
	// typicalMoves stands in for the length of an entry's games until one has ended.
	typicalMoves = 55
)

// A turnTotal adds up turns.
type turnTotal struct {
	turns        int
	time, asleep time.Duration
	longest      time.Duration // of those that were answered
}

// times returns the time and the sleep in so many average turns.
func (t turnTotal) times(turns float64) (total, asleep time.Duration) {
	count := time.Duration(max(t.turns, 1))
	return time.Duration(turns * float64(t.time/count)), time.Duration(turns * float64(t.asleep/count))
}

// A speed is what has been seen of one entry's use of time.
type speed struct {
	// The first turn of a game includes starting the program.
	first, later turnTotal
	// games counts those that were played to the end, and moves the later turns in them.
	games, moves int

	lane laneKind
	slow bool
}

func (s *speed) addGame(moves int, clean bool) {
	if clean {
		s.games++
		s.moves += moves
	}
}

// perGame returns the time that a game takes the entry, and how much of it is
// sleep. It does not wait for a game to end, which can take minutes.
func (s *speed) perGame() (total, asleep time.Duration) {
	moves := float64(typicalMoves)
	if s.games > 0 {
		moves = float64(s.moves) / float64(s.games)
	}
	start, startAsleep := s.first.times(1)
	total, asleep = s.later.times(moves)
	return start + total, startAsleep + asleep
}

// classify gives each entry its lane, and reports whether any has moved.
func classify(speeds []speed) (moved bool) {
	var field []time.Duration
	for i := range speeds {
		if total, _ := speeds[i].perGame(); total > 0 {
			field = append(field, total)
		}
	}
	if len(field) == 0 {
		return false
	}
	slices.Sort(field)
	median := field[(len(field)-1)/2]
	for i := range speeds {
		s, lane := &speeds[i], quick
		total, asleep := s.perGame()
		s.slow = total >= slowGame && total >= slowFactor*median
		switch {
		case total >= sleepyGame && asleep >= total/2:
			lane = sleeping
		case s.slow:
			lane = computing
		}
		moved = moved || lane != s.lane
		s.lane = lane
	}
	return moved
}

// Slow reports whether an entry has proved far slower than most of the field.
func (d *Dispatcher) Slow(entry int) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.speeds[entry].slow
}
