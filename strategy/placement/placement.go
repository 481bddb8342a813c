// Package placement holds the ways to hide a fleet.
package placement

import (
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
)

// A Placer draws a fleet. It takes all its randomness from rng.
type Placer interface {
	Place(rng *rand.Rand) board.Fleet
}

// Fixed returns a placer that always gives the same fleet.
func Fixed(fleet board.Fleet) Placer { return fixed(fleet) }

type fixed board.Fleet

func (f fixed) Place(*rand.Rand) board.Fleet { return board.Fleet(f) }

// Uniform returns a placer for which every legal fleet is equally likely.
func Uniform() Placer { return belief.Even() }

// Apart returns a placer that is uniform among the fleets in which no two
// ships share a side.
func Apart() Placer {
	apart := belief.Even()
	apart.Spacing.Side = 0
	return apart
}

// Edge returns a placer that weights a ship by 30 to the power of the share
// of its cells on the border.
func Edge() Placer { return belief.Border(30) }

// Centre is like Edge, with 0.03 for 30.
func Centre() Placer { return belief.Border(0.03) }
