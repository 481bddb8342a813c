package dispatch

import (
	"sync"
	"time"
)

const (
	// Beside a game or a turn that takes as long as slowGame, the referee's own time is nothing.
	slowGame = 500 * time.Millisecond
	// briefGame is the longest game for which keeping to one processor is worth it.
	briefGame = 50 * time.Millisecond
	// A game of fewer than fewestMoves was cut short, since a fleet has 16 cells.
	fewestMoves = 15
	// usualMoves stands in for the length of an entry's games until one has ended.
	usualMoves = 60
)

// A Pace is the time that an entry takes. It leaves out any wait for a processor.
type Pace struct {
	PerGame, PerMove time.Duration

	awake time.Duration // the part of PerGame in which it computes
	timed bool          // it has made a move after its first, which includes starting up
	brief bool          // whole games have shown that it gains nothing from a second processor
}

// Sleeps reports whether the entry spends most of its time asleep.
func (p Pace) Sleeps() bool { return p.awake < p.PerGame/2 }

// Paces returns what is known of each entry.
func (d *Dispatcher) Paces() []Pace {
	paces := make([]Pace, len(d.clocks))
	for i := range d.clocks {
		paces[i] = d.clocks[i].pace()
	}
	return paces
}

// A turnClock adds up the turns of one entry. It is safe for concurrent use.
type turnClock struct {
	mu           sync.Mutex
	first, later turnTotal
	games, moves int // of the games that were not cut short
}

type turnTotal struct {
	turns                 int
	time, asleep, longest time.Duration
}

func (t turnTotal) mean(total time.Duration) time.Duration {
	return total / time.Duration(max(t.turns, 1))
}

func (c *turnClock) total(first bool) *turnTotal {
	if first {
		return &c.first
	}
	return &c.later
}

func (c *turnClock) addTurn(first bool, took, asleep time.Duration) {
	c.mu.Lock()
	defer c.mu.Unlock()
	total := c.total(first)
	total.turns++
	total.time += took
	total.asleep += asleep
	total.longest = max(total.longest, took)
}

func (c *turnClock) addGame(moves int) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.games++
	c.moves += moves
}

func (c *turnClock) longestTurn(first bool) time.Duration {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.total(first).longest
}

// pace does not wait for a game to end, which can take minutes.
func (c *turnClock) pace() Pace {
	c.mu.Lock()
	defer c.mu.Unlock()
	moves := float64(usualMoves)
	if c.games > 0 {
		moves = float64(c.moves) / float64(c.games)
	}
	p := Pace{PerMove: c.later.mean(c.later.time), timed: c.later.turns > 0}
	p.PerGame = c.first.mean(c.first.time) + scale(p.PerMove, moves)
	p.awake = p.PerGame - c.first.mean(c.first.asleep) - scale(c.later.mean(c.later.asleep), moves)
	p.brief = c.games > 0 && p.PerGame < briefGame && c.later.longest < slowGame
	return p
}

// scale multiplies a time. It stops at a century, so that a sum of such times cannot overflow.
func scale(d time.Duration, factor float64) time.Duration {
	const century = 100 * 365 * 24 * time.Hour
	return time.Duration(min(float64(d)*factor, float64(century)))
}
