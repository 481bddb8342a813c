package policy

import (
	"math"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
)

type grid [board.Cells]float32

// An Outlook is a position's chances, summed up in the terms that the network reads.
type Outlook struct {
	untried board.Set

	// Hit holds the chance of a hit on each untried cell, and best the greatest.
	Hit  grid
	best float32

	// Ships that are not hit yet, by class.
	hidden [berth.Classes]search
	// focus is the shortest class that is likely to be hidden: it decides how long the search takes.
	focus berth.Class
	plan  plan

	wounds wounds
}

// Set sums up a position under its chances.
func (o *Outlook) Set(position *belief.Position, chances *belief.Chances) {
	*o = Outlook{untried: position.View.Tried().Complement()}
	o.wounds.set(position, chances)
	o.Hit = o.wounds.chance
	for class := range berth.Class(berth.Classes) {
		s := &o.hidden[class]
		s.set(class, position.Free[class], chances)
		if s.ships > 0 {
			for c, chance := range s.chance {
				o.Hit[c] += chance
			}
		}
		if s.ships >= min(0.3, o.hidden[o.focus].ships) && s.ships > 0 {
			o.focus = class
		}
	}
	for c := range o.untried.All() {
		o.best = max(o.best, o.Hit[c])
	}
	if o.best < certain && o.hidden[o.focus].ships > 0 {
		o.plan.set(o.focus, position.Free[o.focus], chances, &o.hidden[o.focus])
	}
}

const (
	// certain is the chance above which a hit is taken without scoring: it has to be fired anyway.
	certain = 0.995
	// minShareOfBest is the share of the best chance below which a cell is not scored.
	minShareOfBest = 0.2
)

// Candidates returns the cells worth scoring. There is one unless no cell is untried.
func (o *Outlook) Candidates() (cells board.Set) {
	least := minShareOfBest * o.best
	if o.best >= certain {
		least = o.best
	}
	for c := range o.untried.All() {
		if o.Hit[c] >= least {
			cells = cells.With(c)
		}
	}
	return cells
}

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }
