// Package strategy holds the bot and the ways it can choose its shots.
//
// To write your own bot, implement [Targeter], perhaps with the help of [Chances],
// and run it with package [battleship/strategy/entry]. To add a built-in strategy,
// write one file with a Targeter or a placement.Placer, and list it in table.go.
package strategy

import (
	"math/rand/v2"

	"battleship/board"
)

// A Situation is all that an honest player knows when it chooses a shot.
type Situation struct {
	// View is what the player knows of the opponent's fleet.
	View board.View
	// Fleet is the player's own fleet. It is zero in target practice, where nobody shoots back.
	Fleet board.Fleet
	// Incoming lists the opponent's shots at Fleet so far. It must not be changed.
	Incoming []board.Shot
}

// A Targeter chooses the shots of one game at a time.
type Targeter interface {
	// Aim returns a cell that the view has not tried; there always is one. The
	// view may fit no fleet, since opponents can answer falsely. Aim takes all
	// its randomness from rng, so that a seed repeats a game.
	Aim(now Situation, rng *rand.Rand) board.Cell
}

// anyOf returns a random cell of the first set that is not empty.
func anyOf(rng *rand.Rand, choices ...board.Set) board.Cell {
	for _, cells := range choices {
		if cells.Empty() {
			continue
		}
		skip := rng.IntN(cells.Len())
		for c := range cells.All() {
			if skip == 0 {
				return c
			}
			skip--
		}
	}
	return board.Cell(rng.IntN(board.Cells))
}
