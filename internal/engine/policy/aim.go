// Package policy chooses a shot from the chances of the berths. The likeliest
// cell is not the best one: a miss is cheap if the search needed that cell
// anyway. A small network, trained by self-play, scores each likely cell by the
// shots that it saves.
package policy

import (
	"math"
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
)

// jitter breaks ties, and near ties, at random, so that the search order is hard to learn.
const jitter = 0.002

// A Rule chooses one of an outlook's untried cells.
type Rule func(*Outlook, *rand.Rand) board.Cell

// ByNetwork returns the rule that fires at the cell with the highest score.
func ByNetwork(n Network) Rule {
	return func(o *Outlook, rng *rand.Rand) board.Cell {
		candidates := o.Candidates()
		if candidates.Len() == 1 {
			return candidates.First()
		}
		var scorer Scorer
		scorer.Set(n, o)
		return highest(candidates, func(c board.Cell) float32 { return scorer.Score(c) + float32(jitter*rng.Float32()) })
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

// An Estimator sets the chances in a position, and returns how likely it
// makes the answers. A *belief.Prior is one.
type Estimator interface {
	Estimate(*belief.Position, *belief.Chances) float64
}

// A Shooter joins a belief to a rule, with the memory that they work in.
type Shooter struct {
	Rule     Rule
	position belief.Position
	chances  belief.Chances
	outlook  Outlook
}

// Shoot returns an untried cell, or false if no fleet that the estimator believes in fits the view.
func (s *Shooter) Shoot(view *board.View, estimator Estimator, rng *rand.Rand) (board.Cell, bool) {
	s.position.Read(view)
	if estimator.Estimate(&s.position, &s.chances) == 0 {
		return 0, false
	}
	s.outlook.Set(&s.position, &s.chances)
	if s.outlook.best == 0 {
		return 0, false
	}
	return s.Rule(&s.outlook, rng), true
}
