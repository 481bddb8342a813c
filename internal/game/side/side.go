// Package side keeps one side's state in a game: its fleet, the shots each
// way, and whether the game is over. Bots, test opponents and people all play
// through it, so they all give the same true answers.
package side

import (
	"battleship/board"
	"battleship/protocol"
)

// DrawnAfter is the number of shots by each side after which a game is a draw.
const DrawnAfter = 1000

// A State is what one honest side knows. Set Fleet before the first turn, and
// only read the other fields. A turn is Hear and then, unless the game is Over, Fire.
type State struct {
	Fleet board.Fleet
	// Fired holds this side's shots that have been answered, and Received the
	// opponent's, in order, repeats included.
	Fired, Received []board.Shot
	// View is what Fired tells of the opponent's fleet.
	View board.View

	struck  board.Set    // the cells of Received
	answer  board.Result // to the opponent's last shot
	aimed   board.Cell
	waiting bool // for the result of the shot at aimed
	over    bool
}

// Hear takes the opponent's code: the result of this side's last shot, then a
// shot at Fleet. A shot that names no cell counts as a miss, and a result that
// is not valid stays unknown.
func (s *State) Hear(code protocol.Code) {
	if s.waiting {
		s.waiting = false
		s.Fired = append(s.Fired, board.Shot{Cell: s.aimed, Result: code.Result()})
		s.View = s.View.With(s.aimed, code.Result())
	}
	s.over = s.over || code.Result() == board.GameOver || s.SankAll()
	if s.over {
		return
	}
	s.answer = board.Miss
	if cell, ok := code.Shot(); ok {
		s.answer = s.Fleet.Answer(s.struck, cell)
		s.struck = s.struck.With(cell)
		s.Received = append(s.Received, board.Shot{Cell: cell, Result: s.answer})
	}
	s.over = s.Lost()
}

// Fire returns the code that answers the opponent's last shot and fires at a cell.
func (s *State) Fire(cell board.Cell) protocol.Code {
	s.aimed = cell
	s.waiting = true
	return protocol.NewCode(s.answer, cell)
}

// Respond plays a whole turn. It calls aim for the shot, unless the game is over.
func (s *State) Respond(code protocol.Code, aim func() board.Cell) protocol.Code {
	s.Hear(code)
	if s.over {
		return protocol.GameOver
	}
	return s.Fire(aim())
}

// Aimed returns the cell of the shot that waits for its result, if one does.
func (s *State) Aimed() (board.Cell, bool) { return s.aimed, s.waiting }

// Struck returns the cells that the opponent has fired at.
func (s *State) Struck() board.Set { return s.struck }

// Over reports whether either fleet is sunk, or the opponent has said game over.
func (s *State) Over() bool { return s.over }

// Lost reports whether this side's fleet is sunk.
func (s *State) Lost() bool { return s.answer == board.GameOver }

// SankAll reports whether the opponent has announced five sinkings.
func (s *State) SankAll() bool { return s.View.Sunk() == board.FleetShips }
