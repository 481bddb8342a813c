package belief

import (
	"battleship/board"
)

// A Spaced is one guess at how a player spaces its ships, and how much it is trusted.
type Spaced struct {
	Mass    float64
	Spacing Spacing
}

// A Prior is what a shooter believes of fleets before the first shot. It is
// never changed once made.
type Prior struct {
	base     Weights
	families []*Family
	spacings []Spaced
	// totalWeights holds the weight of all fleets under each spacing.
	totalWeights []float64
}

// NewPrior returns the belief that a player's weights are base times one
// member of each family, and that it keeps one of the spacings.
func NewPrior(base *Weights, spacings []Spaced, families ...*Family) *Prior {
	p := &Prior{base: *base, families: families, spacings: spacings}
	var empty Position
	var chances Chances
	empty.Read(&board.View{})
	for _, s := range spacings {
		p.totalWeights = append(p.totalWeights, empty.Weigh(base, s.Spacing, &chances))
	}
	return p
}

// Knowing returns the prior of a shooter that knows the habit.
func Knowing(h *Habit) *Prior { return NewPrior(&h.Weights, []Spaced{{1, h.Spacing}}) }

// Estimate sets the chances in a position, and returns how likely the prior
// makes its answers. If that is 0, the chances mean nothing.
func (p *Prior) Estimate(position *Position, chances *Chances) float64 {
	weights, correction := p.base, 1.0
	if len(p.families) > 0 {
		var store [board.FleetShips]candidates
		ships := position.candidates(store[:0])
		for _, family := range p.families {
			correction *= family.reweigh(ships, &weights)
		}
	}
	var total float64
	for i, s := range p.spacings {
		scale := s.Mass / p.totalWeights[i]
		if total == 0 {
			total = scale * position.Weigh(&weights, s.Spacing, chances)
			continue
		}
		if position.rulesOut(s.Spacing) {
			continue
		}
		var under Chances
		if mass := scale * position.Weigh(&weights, s.Spacing, &under); mass > 0 {
			total += mass
			Blend(chances, &under, float32(mass/total))
		}
	}
	if total == 0 {
		return 0
	}
	return total * correction
}

// Blend moves the chances a share of the way towards others.
func Blend(chances, others *Chances, share float32) {
	for b, other := range others {
		chances[b] += float32(share * (other - chances[b]))
	}
}
