// Package referee runs one game between two players, and returns who won and
// every code that they wrote. It never sees a fleet: it accepts a player's
// answers for as long as some legal fleet would have given them.
//
// [InProcess] makes a player of a Go value. Package [battleship/referee/program]
// makes one of a program that reads and writes codes through pipes.
package referee

import (
	"context"

	"battleship/protocol"
)

// A Player is one side of one game, as the referee sees it.
type Player interface {
	// Turn sends a code and returns the answer, legal or not. A *Foul is the
	// player's own failure and loses the game; any other error is the
	// referee's. Turn is not called with a game-over code: whoever started the
	// player also ends it.
	Turn(ctx context.Context, sent protocol.Code) (protocol.Code, error)
}

// A Fault is a way to break the rules or to fail. Its text appears in results, and does not change.
type Fault string

// The faults. The first one in a game decides it, against the side that made it.
const (
	NoShow      Fault = "no-show"      // not handed in, or nothing in it can be run
	Build       Fault = "build"        // it does not compile
	Crash       Fault = "crash"        // it ended before the game did
	Timeout     Fault = "timeout"      // no answer in time
	Flood       Fault = "flood"        // too much standard output in one turn
	BadCode     Fault = "bad-code"     // the first digit is 6, 7 or 8
	BadShot     Fault = "bad-shot"     // the shot is off the board
	FalseAnswer Fault = "false-answer" // no legal fleet fits its answers
	NoGameOver  Fault = "no-game-over" // it ended at its 16th hit without answering 9
)

// A Foul is a fault with its reason, in words that a beginner can act on.
type Foul struct {
	Fault  Fault
	Reason string
}

func (f *Foul) Error() string { return string(f.Fault) + ": " + f.Reason }
