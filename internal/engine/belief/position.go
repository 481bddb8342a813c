// Package belief estimates where the ships lie when fleets are not all equally
// likely, in microseconds where an exact count takes milliseconds.
//
// The ships on hits are enumerated exactly. The others are taken to be
// independent, and each is then corrected for the chance that another is in its
// way, which is one round of belief propagation: exact for two ships, and good
// to a percent or so for five.
package belief

import (
	"battleship/board"
	"battleship/internal/engine/berth"
)

// maxExplanations bounds the time of a move. A shooter that follows up its hits stays far below it.
const maxExplanations = 20_000

// A Position is a view taken apart, ready to be weighed under many habits. Its
// zero value is ready for Read.
type Position struct {
	View board.View
	// Noise, if set, multiplies the weights of a prior's guard. Read leaves it as it is.
	Noise *Weights

	// Free lists, by class, the berths on no hit where a ship afloat may lie.
	Free [berth.Classes][]berth.Berth
	// Struck lists the berths on hits where a ship may lie but need not.
	Struck []berth.Berth
	// Sure lists the berths where a ship must lie.
	Sure []berth.Berth

	explanations []berth.Explanation
}

// Read sets the position to a view, reusing its memory.
func (p *Position) Read(view *board.View) {
	p.View = *view
	allowed := berth.Allowed(view)
	var uses [berth.Count]int32
	p.explanations = p.explanations[:0]
	berth.Explain(view, &allowed, func(e berth.Explanation) bool {
		p.explanations = append(p.explanations, e)
		for _, b := range e.Berths() {
			uses[b]++
		}
		return len(p.explanations) < maxExplanations
	})

	p.Struck, p.Sure = p.Struck[:0], p.Sure[:0]
	for class := range p.Free {
		p.Free[class] = p.Free[class][:0]
	}
	hits := view.Hits()
	for b := range allowed.All() {
		switch n := int(uses[b]); {
		case !b.Cells().Overlaps(hits):
			p.Free[b.Class()] = append(p.Free[b.Class()], b)
		case n == 0:
		case n == len(p.explanations):
			p.Sure = append(p.Sure, b)
		default:
			p.Struck = append(p.Struck, b)
		}
	}
}

// rulesOut reports whether two sure ships lie as the spacing never has them.
func (p *Position) rulesOut(spacing Spacing) bool {
	for i, a := range p.Sure {
		for _, b := range p.Sure[:i] {
			if spacing.Between(a, b) == 0 {
				return true
			}
		}
	}
	return false
}
