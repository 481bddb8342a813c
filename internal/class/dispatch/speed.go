package dispatch

import (
	"cmp"
	"slices"
	"time"
)

const (
	// An entry is slow if a game takes it slowGame, and slowFactor times as long as the field's median.
	slowGame   = 500 * time.Millisecond
	slowFactor = 5
	// sleepyGame is the shortest game that is worth overlapping.
	sleepyGame = 100 * time.Millisecond
	// briefGame is the longest game for which keeping to one processor is worth it.
	briefGame = 50 * time.Millisecond
	// typicalMoves stands in for the length of a game until any has ended.
	typicalMoves = 55
)

// A span is a stretch of play.
type span struct {
	own    time.Duration // what the entry spent computing or asleep
	asleep time.Duration
	passed time.Duration // by the clock, so with any wait for a processor
}

func (s span) plus(other span) span {
	return span{s.own + other.own, s.asleep + other.asleep, s.passed + other.passed}
}

func (s span) mostlyAsleep() bool { return s.asleep > 0 && s.asleep >= s.own/2 }

// A turnTotal adds up turns.
type turnTotal struct {
	span
	turns   int
	longest time.Duration
}

// average returns the span of so many average turns.
func (t turnTotal) average(turns float64) span {
	scale := func(total time.Duration) time.Duration {
		return time.Duration(turns * float64(total/time.Duration(max(t.turns, 1))))
	}
	return span{scale(t.own), scale(t.asleep), scale(t.passed)}
}

// A speed is what has been seen of one entry's use of time.
type speed struct {
	// The first turn of a game includes starting the program.
	first, later turnTotal
	// failed holds the turns that got no answer, of which a game has at most one.
	failed span
	// games counts those that no opponent cut short, and moves the later turns in them.
	games, moves int
	// fieldMoves is the mean of those turns over all entries, or 0. It stands in until a game of its own has ended.
	fieldMoves float64

	lane laneKind
	slow bool
}

func (s *speed) addGame(moves int, whole bool) {
	if whole {
		s.games++
		s.moves += moves
	}
}

// perGame returns what a game takes the entry. It does not wait for a game to end, which can take minutes.
func (s *speed) perGame() span {
	moves := cmp.Or(s.fieldMoves, typicalMoves)
	if s.games > 0 {
		moves = float64(s.moves) / float64(s.games)
	}
	failures := turnTotal{span: s.failed, turns: max(s.first.turns, s.games)}
	return s.first.average(1).plus(s.later.average(moves)).plus(failures.average(1))
}

// needsOneProcessor reports whether whole games have shown that the entry gains
// nothing from more. One long turn is enough to say no for the rest of the run.
func (s *speed) needsOneProcessor() bool {
	return s.games > 0 && s.perGame().own < briefGame && s.later.longest < slowGame && s.failed.own < slowGame
}

func (d *Dispatcher) gameTime(players [2]int) span {
	return d.speeds[players[0]].perGame().plus(d.speeds[players[1]].perGame())
}

// classify gives each entry its lane, and reports whether any has moved.
func classify(speeds []speed) (moved bool) {
	var games, moves int
	for i := range speeds {
		games, moves = games+speeds[i].games, moves+speeds[i].moves
	}
	var field []time.Duration
	for i := range speeds {
		speeds[i].fieldMoves = float64(moves) / float64(max(games, 1))
		if own := speeds[i].perGame().own; own > 0 {
			field = append(field, own)
		}
	}
	if len(field) == 0 {
		return false
	}
	slices.Sort(field)
	median := field[(len(field)-1)/2]
	for i := range speeds {
		s, lane := &speeds[i], quick
		game := s.perGame()
		s.slow = game.own >= slowGame && game.own >= slowFactor*median
		switch {
		case game.own >= sleepyGame && game.mostlyAsleep():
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
