// Package policy chooses a shot from the chances of the berths. The likeliest
// cell is not the best one: a miss is cheap if the search needed that cell
// anyway. A small network, trained by self-play, scores each likely cell by the
// shots that it saves.
package policy

import (
	"math"
	"math/rand/v2"

	"battleship/board"
)

// A Rule chooses one of an outlook's untried cells.
type Rule func(*Outlook, *rand.Rand) board.Cell

// byNetwork returns the rule that draws a cell by the softmax of the network's
// scores. The temperature is the loss, in shots, that makes a cell e times less likely.
//
// The bonus goes, in the opening, to the checkerboard colour that holds the corners.
// The two colours are almost as good as each other, but without it the network
// searches the other one in five games of six, and a rival can hide from that.
func byNetwork(temperature float64, bonus float32) Rule {
	const openingShots = 6
	return func(o *Outlook, rng *rand.Rand) board.Cell {
		candidates := o.Candidates()
		if candidates.Len() == 1 {
			return candidates.First()
		}
		var scorer Scorer
		scorer.Set(Trained(), o)
		// The highest score under Gumbel noise is a draw from the softmax.
		return highest(candidates, func(c board.Cell) float32 {
			score := scorer.Score(c) - float32(temperature*math.Log(rng.ExpFloat64()))
			if c%2 == 0 && board.Cells-o.untried.Len() < openingShots {
				score += bonus
			}
			return score
		})
	}
}

// ByChance returns the rule that fires at the likeliest cell. While no ship is
// wounded, the checkerboard colour with fewer live cells gets a bonus, as a share.
func ByChance(bonus float32) Rule {
	return func(o *Outlook, rng *rand.Rand) board.Cell {
		colour := func(c board.Cell) int { return int(c % 2) } // the board's width is odd
		var live [2]int
		for c := range o.untried.All() {
			if o.Hit[c] > 0 {
				live[colour(c)]++
			}
		}
		factors := [2]float32{1, 1}
		if o.wounds.cells.Empty() {
			factors[min(max(live[0]-live[1]+1, 0), 1)] += bonus
		}
		return highest(o.untried, func(c board.Cell) float32 {
			return o.Hit[c] * factors[colour(c)] * (1 + float32(1e-4*rng.Float32()))
		})
	}
}

func highest(cells board.Set, score func(board.Cell) float32) board.Cell {
	best, bestScore := cells.First(), float32(math.Inf(-1))
	for c := range cells.All() {
		if s := score(c); s > bestScore {
			best, bestScore = c, s
		}
	}
	return best
}
