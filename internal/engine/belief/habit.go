package belief

import (
	"math"
	"math/rand/v2"
	"slices"

	"battleship/board"
	"battleship/internal/engine/berth"
)

// Weights holds a number for each berth.
type Weights [berth.Count]float32

// Spacing says how likely a player is to put two ships close together. A factor
// of 1 is as likely as by chance, and 0 is never.
type Spacing struct {
	Side   float32 // the factor for two ships that share a side
	Corner float32 // the factor for two ships that share only a corner
	// Pairs, if set, holds a further factor for each arrangement. Weigh applies
	// it only once one of the two ships has been hit.
	Pairs *PairFactors
}

// Indifferent is the spacing of a player who does not care.
func Indifferent() Spacing { return Spacing{Side: 1, Corner: 1} }

// Between returns the factor for two ships, which is 0 if they overlap.
func (s Spacing) Between(a, b berth.Berth) float32 {
	factor := float32(1)
	if s.Pairs != nil {
		factor = s.Pairs.Of(a, b)
	}
	switch cells := a.Cells(); {
	case cells.Overlaps(b.Cells()):
		return 0
	case cells.Overlaps(b.Sides()):
		return factor * s.Side
	case cells.Overlaps(b.Corners()):
		return factor * s.Corner
	default:
		return factor
	}
}

// A Habit is how a player hides its ships. It makes a fleet as likely as the
// product of its berths' weights and of the spacing's factor for each two of its ships.
type Habit struct {
	Weights Weights
	Spacing Spacing
}

// Weighted returns the habit that weights each ship and ignores touching.
func Weighted(weight func(board.Ship) float64) *Habit {
	h := &Habit{Spacing: Indifferent()}
	for b := range berth.Berth(berth.Count) {
		h.Weights[b] = float32(weight(b.Ship()))
	}
	return h
}

// Even returns the habit for which all fleets are equally likely.
func Even() *Habit { return Weighted(func(board.Ship) float64 { return 1 }) }

// Border returns the habit that weights a ship by base to the power of the
// share of its cells on the border.
func Border(base float64) *Habit {
	return Weighted(func(ship board.Ship) float64 { return math.Pow(base, BorderShare(ship)) })
}

// BorderShare returns the share of a ship's cells that lie on the border.
func BorderShare(ship board.Ship) float64 {
	return Mean(ship, func(c board.Cell) float64 {
		if Depth(c) == 0 {
			return 1
		}
		return 0
	})
}

// Mean returns the mean of a function over a ship's cells.
func Mean(ship board.Ship, of func(board.Cell) float64) float64 {
	sum := 0.0
	for _, c := range berth.Of(ship).List() {
		sum += of(c)
	}
	return sum / float64(ship.Len())
}

// Depth returns how many cells lie between c and the nearest side, 0 to 4.
func Depth(c board.Cell) int {
	return min(c.Row()-1, board.Size-c.Row(), c.Col()-1, board.Size-c.Col())
}

// Normalise scales the weights of each class to a sum of 1.
func (w *Weights) Normalise() {
	totals := w.Totals()
	for b := range w {
		w[b] /= totals[berth.Berth(b).Class()]
	}
}

// Totals returns the sum of each class's weights.
func (w *Weights) Totals() (totals [berth.Classes]float32) {
	for class := range berth.Class(berth.Classes) {
		first, end := class.Range()
		for _, weight := range w[first:end] {
			totals[class] += weight
		}
	}
	return totals
}

// Place draws a fleet from the habit. A clash redraws the whole fleet, since
// redrawing one ship would favour the ships drawn first. The draw is exact,
// except that the product of the spacing's factors is capped: at 256, or at 32 with PairFactors.
func (h *Habit) Place(rng *rand.Rand) board.Fleet {
	totals := h.Weights.runningTotals()
	for {
		if fleet, ok := h.try(totals, rng); ok {
			return fleet
		}
	}
}

// runningTotals returns, for each berth, the sum of its class's weights up to and including it.
func (w *Weights) runningTotals() *Weights {
	totals := *w
	for b := berth.Berth(1); b < berth.Count; b++ {
		if b.Class() == (b - 1).Class() {
			totals[b] += totals[b-1]
		}
	}
	return &totals
}

// try draws five ships, and keeps them as often as the spacing says.
func (h *Habit) try(totals *Weights, rng *rand.Rand) (board.Fleet, bool) {
	const maxPairs = 9 // of five ships that touch, as in any planar graph
	chance := float32(1 / min(math.Pow(float64(max(h.Spacing.Side, 1)), maxPairs), 256))
	if h.Spacing.Pairs != nil {
		chance = 1.0 / 32
	}
	var berths [board.FleetShips]berth.Berth
	var ships [board.FleetShips]board.Ship
	var taken board.Set
	for i, length := range board.Lengths() {
		class := berth.ClassOf(length)
		berths[i] = pick(totals, class, 1-rng.Float32())
		ships[i], taken = berths[i].Ship(), taken.Union(berths[i].Cells())
		for _, other := range berths[:i] {
			chance *= h.Spacing.Between(berths[i], other)
		}
		if chance == 0 {
			return board.Fleet{}, false
		}
	}
	for _, b := range berths {
		chance *= h.Spacing.Pairs.enclosureFactor(b, taken)
	}
	if rng.Float32() >= chance {
		return board.Fleet{}, false
	}
	fleet, _ := board.NewFleet(ships[:]...) // an overlap has no chance
	return fleet, true
}

func pick(totals *Weights, class berth.Class, share float32) berth.Berth {
	first, end := class.Range()
	i, _ := slices.BinarySearch(totals[first:end], share*totals[end-1])
	return first + berth.Berth(i)
}
