package strategy

import (
	"math/rand/v2"

	"battleship/board"
)

// random fires at any untried cell.
type random struct{}

func (random) Aim(now Situation, rng *rand.Rand) board.Cell {
	return anyOf(rng, now.View.Tried().Complement())
}
