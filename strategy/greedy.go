package strategy

import (
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/count"
)

// greedy fires at the cell that the most fleets cover, ties at random.
type greedy struct{}

func (greedy) Aim(now Situation, rng *rand.Rand) board.Cell {
	odds := count.Fleets(now.View)
	if odds.Fleets == 0 {
		return hunt{}.Aim(now, rng)
	}
	return anyOf(rng, odds.Likeliest(now.View.Tried().Complement()))
}
