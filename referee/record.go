package referee

import (
	"battleship/board"
	"battleship/protocol"
)

// A Side is one of the two players of a game. First and Second can index an array.
type Side uint8

// The sides.
const (
	First  Side = iota // reads 000 and fires the first shot
	Second             // answers that shot
	Nobody             // the winner of a draw
)

// Other returns the opposite side. The opposite of Nobody is Nobody.
func (s Side) Other() Side {
	if s == Nobody {
		return Nobody
	}
	return 1 - s
}

// String returns "first", "second" or "nobody".
func (s Side) String() string { return [...]string{"first", "second", "nobody"}[min(s, Nobody)] }

// A Verdict says how a game ended.
type Verdict struct {
	Winner Side
	// Turn is the turn that ended the game, each side counting its own from 1.
	Turn int
	// Foul is what the loser did wrong. It is nil after a sunk fleet or a draw.
	Foul *Foul
}

// Winner returns the winner of a finished game, from its codes and from which
// sides made a fault. A fault loses, and so does writing game over. Nobody
// wins if both sides made a fault, or if neither fleet sank.
func Winner(codes []protocol.Code, faulted [2]bool) Side {
	switch {
	case faulted[First] && faulted[Second]:
		return Nobody
	case faulted[First]:
		return Second
	case faulted[Second]:
		return First
	case len(codes) > 0 && codes[len(codes)-1].Result() == board.GameOver:
		return Side(len(codes) % 2)
	}
	return Nobody
}

// A Record is a whole game.
type Record struct {
	// Codes holds all that the players wrote, First and Second by turns,
	// beginning with the answer to 000. A faulty code is the last.
	Codes []protocol.Code
	Verdict
}

// Shots returns the shots that a side fired, repeats included, with their
// answers. A shot that got no answer, or a faulty one, is left out, so some
// fleet always fits the rest.
func (r Record) Shots(by Side) []board.Shot {
	codes := r.Codes
	if r.Foul != nil && len(codes) > 0 && Side((len(codes)-1)%2) != r.Winner {
		codes = codes[:len(codes)-1]
	}
	shots := make([]board.Shot, 0, len(codes)/2)
	for i := int(by); i+1 < len(codes) && by != Nobody; i += 2 {
		if cell, ok := codes[i].Shot(); ok {
			shots = append(shots, board.Shot{Cell: cell, Result: codes[i+1].Result()})
		}
	}
	return shots
}
