package class

import (
	"strings"
	"sync"

	"battleship/internal/class/gamelog"
	"battleship/internal/draw"
	"battleship/referee"
)

// An entry is no longer run once it has timed out in timeoutsInARow games
// in a row, or in timeoutsInAll games that are more than one in timeoutShare.
const (
	timeoutsInARow = 3
	timeoutsInAll  = 5
	timeoutShare   = 5
)

// These keep a bad entry from filling the log.
const (
	faultsWithEvidence = 3 // of each kind
	reasonColumns      = 600
	evidenceBytes      = 8 << 10
)

// conduct is what an entry has done so far in a run.
type conduct struct {
	mu                               sync.Mutex
	running, games, timeouts, inARow int
	excluded                         bool
	faults                           map[referee.Fault]int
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

// recall keeps out an entry that an earlier run had stopped running, as a stored game shows.
func (f *field) recall(game gamelog.Game) {
	for side, fault := range game.Faults {
		if fault != nil && fault.Kind == referee.Timeout && fault.Turn == 0 {
			f.entrants[game.Players[side]].conduct.exclude()
		}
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
func (c *conduct) count(kind referee.Fault) int {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.faults == nil {
		c.faults = map[referee.Fault]int{}
	}
	c.faults[kind]++
	return c.faults[kind]
}

// forfeit returns the fault that keeps the entry out of its next game, if there is one.
func (e *entrant) forfeit() *gamelog.Fault {
	switch {
	case e.foul != nil:
		return e.charge(e.foul, 0, "")
	case e.conduct.isExcluded():
		return e.charge(&referee.Foul{Fault: referee.Timeout, Reason: "it kept timing out, so it forfeits its remaining games without being run"}, 0, "")
	}
	return nil
}

// charge turns a foul into what the log keeps. A reason's later lines, such as
// a compiler's message, count as evidence.
func (e *entrant) charge(foul *referee.Foul, turn int, evidence string) *gamelog.Fault {
	reason, more, _ := strings.Cut(foul.Reason, "\n")
	fault := &gamelog.Fault{Kind: foul.Fault, Turn: turn, Reason: draw.Clip(strings.TrimRight(reason, ":"), reasonColumns)}
	if e.conduct.count(foul.Fault) <= faultsWithEvidence {
		evidence = strings.Trim(more+"\n\n"+evidence, "\n")
		fault.Evidence = draw.SafeLines(evidence[:min(len(evidence), evidenceBytes)])
	}
	return fault
}
