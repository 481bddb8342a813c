package class

import (
	"strings"
	"sync"

	"battleship/internal/class/gamelog"
	"battleship/internal/draw"
	"battleship/referee"
)

// An entry is no longer run once it has timed out in timeoutsInARow games
// running, or in timeoutsInAll games that are more than one in timeoutShare.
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
	mu                      sync.Mutex
	games, timeouts, inARow int
	benched                 bool
	faults                  map[referee.Fault]int
}

func (c *conduct) played(timedOut bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.games++
	if !timedOut {
		c.inARow = 0
		return
	}
	c.timeouts++
	c.inARow++
	c.benched = c.benched || c.inARow >= timeoutsInARow || c.timeouts >= timeoutsInAll && c.timeouts*timeoutShare > c.games
}

func (c *conduct) isBenched() bool {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.benched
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
func (s *seat) forfeit() *gamelog.Fault {
	switch {
	case s.foul != nil:
		return s.charge(s.foul, 0, "")
	case s.conduct.isBenched():
		return s.charge(&referee.Foul{Fault: referee.Timeout, Reason: "it kept timing out, so it forfeits its remaining games without being run"}, 0, "")
	}
	return nil
}

// charge turns a foul into what the log keeps. A reason's later lines, such as
// a compiler's message, count as evidence.
func (s *seat) charge(foul *referee.Foul, turn int, evidence string) *gamelog.Fault {
	reason, more, _ := strings.Cut(foul.Reason, "\n")
	fault := &gamelog.Fault{Kind: foul.Fault, Turn: turn, Reason: draw.Clip(strings.TrimRight(reason, ":"), reasonColumns)}
	if s.conduct.count(foul.Fault) <= faultsWithEvidence {
		evidence = strings.Trim(more+"\n\n"+evidence, "\n")
		fault.Evidence = draw.SafeLines(evidence[:min(len(evidence), evidenceBytes)])
	}
	return fault
}
