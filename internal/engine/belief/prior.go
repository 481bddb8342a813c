package belief

import (
	"battleship/board"
)

// A Guess is a habit that a player may have, and how much it is trusted.
type Guess struct {
	Mass  float64
	Habit *Habit
	// Guard marks the habit of a rival that hides from this shooter. Its weights are
	// multiplied by a position's Noise, and not by the families, which such a rival could mislead.
	Guard bool
}

// A Prior is what a shooter believes of fleets before the first shot. It is
// never changed once made.
type Prior struct {
	guesses  []Guess
	families []*Family
	// totalWeights holds the weight of all fleets under each guess.
	totalWeights []float64
}

// NewPrior returns the belief that a player has one of the guessed habits, with
// its weights multiplied by one member of each family.
func NewPrior(guesses []Guess, families ...*Family) *Prior {
	p := &Prior{guesses: guesses, families: families}
	var empty Position
	var chances Chances
	empty.Read(&board.View{})
	for i := range guesses {
		habit := *guesses[i].Habit // a copy, since the caller may change its own
		guesses[i].Habit = &habit
		p.totalWeights = append(p.totalWeights, empty.Weigh(&habit.Weights, habit.Spacing, &chances))
	}
	return p
}

// Knowing returns the prior of a shooter that knows the habit.
func Knowing(h *Habit) *Prior { return NewPrior([]Guess{{Mass: 1, Habit: h}}) }

// Estimate sets the chances in a position, and returns how likely the prior
// makes its answers. If that is 0, the chances mean nothing.
func (p *Prior) Estimate(position *Position, chances *Chances) float64 {
	preference, correction := p.preference(position)
	var total float64
	for i, g := range p.guesses {
		if total > 0 && position.rulesOut(g.Habit.Spacing) {
			continue
		}
		weights, scale := g.Habit.Weights, g.Mass/p.totalWeights[i]
		if g.Guard {
			weights.multiply(position.Noise)
		} else {
			weights.multiply(preference)
			scale *= correction
		}
		if total == 0 {
			total = scale * position.Weigh(&weights, g.Habit.Spacing, chances)
			continue
		}
		var under Chances
		if mass := scale * position.Weigh(&weights, g.Habit.Spacing, &under); mass > 0 {
			total += mass
			Blend(chances, &under, float32(mass/total))
		}
	}
	return total
}

// preference returns the factor that the families give each berth in a position,
// or nil if there are none, and the correction for weighing with it.
func (p *Prior) preference(position *Position) (factors *Weights, correction float64) {
	if len(p.families) == 0 {
		return nil, 1
	}
	factors, correction = new(Weights), 1
	for b := range factors {
		factors[b] = 1
	}
	var store [board.FleetShips]candidates
	ships := position.candidates(store[:0])
	for _, family := range p.families {
		correction *= family.reweigh(ships, factors)
	}
	return factors, correction
}

// multiply multiplies each weight by its factor, if there are any.
func (w *Weights) multiply(factors *Weights) {
	if factors != nil {
		for b, factor := range factors {
			w[b] *= factor
		}
	}
}

// Blend moves the chances a share of the way towards others.
func Blend(chances, others *Chances, share float32) {
	for b, other := range others {
		chances[b] += float32(share * (other - chances[b]))
	}
}
