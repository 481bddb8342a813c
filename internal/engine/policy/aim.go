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

// Variety says how far shots may stray from the best, so that a rival cannot predict them.
type Variety struct {
	// The temperatures, with no ship wounded and with one. A temperature is the
	// loss, in shots, that makes a cell e times less likely to be chosen.
	Searching, Finishing float64
	// CornerColour is a bonus, in the opening, for the checkerboard colour that
	// holds the corners. The two colours are almost as good as each other, but
	// left alone the network searches the other one in five games of six.
	CornerColour float32
}

var (
	// Steady only breaks ties and near ties.
	Steady = Variety{Searching: 0.0005, Finishing: 0.0005}
	// Mixed costs about a third of a shot a game.
	Mixed = Variety{Searching: 0.016, Finishing: 0.005, CornerColour: 0.08}
)

const openingShots = 6

// Temperature returns the temperature for an outlook.
func (v Variety) Temperature(o *Outlook) float64 {
	if o.wounds.cells.Empty() {
		return v.Searching
	}
	return v.Finishing
}

// Bonus returns what is added to a cell's score.
func (v Variety) Bonus(o *Outlook, c board.Cell) float32 {
	if c%2 == 0 && board.Cells-o.untried.Len() < openingShots {
		return v.CornerColour
	}
	return 0
}

// A Rule chooses one of an outlook's untried cells.
type Rule func(*Outlook, *rand.Rand) board.Cell

// ByNetwork returns the rule that draws a cell by the softmax of the network's scores.
func ByNetwork(n Network, variety Variety) Rule {
	return func(o *Outlook, rng *rand.Rand) board.Cell {
		candidates := o.Candidates()
		if candidates.Len() == 1 {
			return candidates.First()
		}
		var scorer Scorer
		scorer.Set(n, o)
		temperature := variety.Temperature(o)
		// The highest score under Gumbel noise is a draw from the softmax.
		return highest(candidates, func(c board.Cell) float32 {
			return scorer.Score(c) + variety.Bonus(o, c) - float32(temperature*math.Log(rng.ExpFloat64()))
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

// X
func (o *Outlook) X() (best float32, wounded bool) { return o.best, !o.wounds.cells.Empty() }
