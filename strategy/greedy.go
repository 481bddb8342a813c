package strategy

import (
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/odds"
)

// greedy fires at the cell that the most fleets cover, ties at random.
type greedy struct {
	// openings remembers the slow counts, which recur when one targeter plays many games.
	openings map[board.View]board.Set
}

const (
	slowCount   = 5_000_000 // fleets
	maxOpenings = 100_000
)

func newGreedy() Targeter { return greedy{map[board.View]board.Set{}} }

func (g greedy) Aim(now Situation, rng *rand.Rand) board.Cell {
	likeliest, known := g.openings[now.View]
	if !known {
		odds := odds.Fleets(now.View)
		if odds.Fleets == 0 {
			return hunt{}.Aim(now, rng)
		}
		likeliest = odds.Likeliest(now.View.Tried().Complement())
		if odds.Fleets >= slowCount && len(g.openings) < maxOpenings {
			g.openings[now.View] = likeliest
		}
	}
	return anyOf(rng, likeliest)
}
