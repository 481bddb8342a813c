package honesty

import (
	"battleship/board"
	"battleship/internal/game/side"
	"battleship/protocol"
)

// An Evader is an opponent for tests, with no fleet. It gives the least harmful answer that
// some fleet could have given, so that it sinks a program's ships before it loses.
type Evader struct {
	Aim func(board.View) board.Cell

	answers Checker
	state   side.State // for its own shots only
}

// Respond implements protocol.Player.
func (e *Evader) Respond(code protocol.Code) protocol.Code {
	cell, _ := code.Shot() // the referee passes on only shots that are on the board
	result := e.evade(cell)
	if result == board.GameOver {
		return protocol.GameOver
	}
	shot, _ := e.state.Respond(code, func() board.Cell { return e.Aim(e.state.View) }).Shot()
	return protocol.NewCode(result, shot)
}

func (e *Evader) evade(cell board.Cell) board.Result {
	if e.answers.view.Hits().Has(cell) {
		return board.Hit
	}
	for result := range board.GameOver {
		if result.Valid() && e.answers.Add(board.Shot{Cell: cell, Result: result}) == nil {
			return result
		}
	}
	return board.GameOver
}
