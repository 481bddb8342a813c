package class

import (
	"sync"

	"battleship/internal/class/gamelog"
	"battleship/referee"
)

// An entry is no longer run once it has timed out in timeoutsInARow games
// in a row, or in timeoutsInAll games that are more than one in timeoutShare.
const (
	timeoutsInARow = 3
	timeoutsInAll  = 5
	timeoutShare   = 5
)

// faultsWithEvidence is how many of an entry's faults of a kind keep what it printed, so that it cannot fill the log.
const faultsWithEvidence = 3

// conduct is what an entry has done so far in a run.
type conduct struct {
	mu                               sync.Mutex
	running, games, timeouts, inARow int
	excluded                         bool
	faults                           map[faultClass]int
}

// A faultClass keeps apart the games that count for an entry, since its feedback shows no others.
type faultClass struct {
	kind   referee.Fault
	counts bool
}

// An ending is what a game showed about an entry's use of time.
type ending int

const (
	cutShort ending = iota // by its opponent or by the referee
	inTime
	timedOut
)

func endingOf(game gamelog.Game, side referee.Side) ending {
	switch fault := game.Faults[side]; {
	case fault != nil && fault.Kind == referee.Timeout:
		return timedOut
	case fault != nil || game.Clean():
		return inTime
	}
	return cutShort
}

func (c *conduct) begin() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running++
}

func (c *conduct) end(how ending) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.running--
	switch how {
	case cutShort:
	case inTime:
		c.games++
		c.inARow = 0
	case timedOut:
		c.games++
		c.inARow++
		c.timeouts++
		// When many long games overlap, those that time out end first, and so seem to be
		// in a row. So the games that are still running count as games without a time-out.
		inARow := c.inARow >= timeoutsInARow && c.inARow*timeoutShare > c.running
		often := c.timeouts >= timeoutsInAll && c.timeouts*timeoutShare > c.games+c.running
		c.excluded = c.excluded || inARow || often
	}
}

func (c *conduct) exclude() {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.excluded = true
}

func (c *conduct) isExcluded() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.excluded
}

// count adds a fault, and returns how many of its kind there have been.
func (c *conduct) count(kind faultClass) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.faults == nil {
		c.faults = map[faultClass]int{}
	}
	c.faults[kind]++
	return c.faults[kind]
}

// forfeit returns the fault that keeps the entry out of its next game, if there is one.
func (e *entrant) forfeit() *gamelog.Fault {
	switch {
	case e.fault != nil:
		return e.fault
	case e.conduct.isExcluded():
		return &gamelog.Fault{Kind: referee.Timeout, Reason: "it kept timing out, so it loses its remaining games without being run"}
	}
	return nil
}

// charge counts a fault, and returns what the log keeps of it.
func (e *entrant) charge(fault gamelog.Fault, counts bool) *gamelog.Fault {
	if e.conduct.count(faultClass{fault.Kind, counts}) > faultsWithEvidence {
		fault.Evidence = ""
	}
	return &fault
}
