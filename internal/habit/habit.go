// Package habit describes how a player tends to hide its ships, as a
// distribution over fleets that can be both drawn from and reasoned about.
package habit

import (
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/berth"
)

// A Habit makes a fleet as likely as the product of its berths' weights, times
// Touch for each two ships that share a side.
type Habit struct {
	Weights [berth.Count]float64
	// Touch is 1 for a player who does not care, and 0 for one whose ships never touch.
	Touch float64
}

// Weighted returns the habit that weights each ship and ignores touching.
func Weighted(weight func(board.Ship) float64) *Habit {
	h := &Habit{Touch: 1}
	for b := range berth.Berth(berth.Count) {
		h.Weights[b] = weight(b.Ship())
	}
	return h
}

// Even returns the habit for which all fleets are equally likely.
func Even() *Habit { return Weighted(func(board.Ship) float64 { return 1 }) }

// BorderShare returns the share of a ship's cells that lie on the border.
func BorderShare(ship board.Ship) float64 {
	border := 0
	for c := range ship.Cells().All() {
		if Depth(c) == 0 {
			border++
		}
	}
	return float64(border) / float64(ship.Len())
}

// Depth returns how many cells lie between c and the nearest side, 0 to 4.
func Depth(c board.Cell) int {
	return min(c.Row()-1, board.Size-c.Row(), c.Col()-1, board.Size-c.Col())
}

// Place draws a fleet exactly from the habit. A clash redraws the whole fleet,
// since redrawing one ship would favour the ships drawn first.
func (h *Habit) Place(rng *rand.Rand) board.Fleet {
	var totals [berth.Classes]float64
	for b, weight := range h.Weights {
		totals[berth.Berth(b).Class()] += weight
	}
	for {
		var ships [board.FleetShips]board.Ship
		for i, length := range board.Lengths() {
			class := berth.ClassOf(length)
			ships[i] = h.pick(class, rng.Float64()*totals[class]).Ship()
		}
		if rng.Float64() < h.acceptance(ships) {
			fleet, _ := board.NewFleet(ships[:]...) // acceptance ruled out overlaps
			return fleet
		}
	}
}

func (h *Habit) pick(class berth.Class, at float64) berth.Berth {
	b, end := class.Range()
	for ; b < end-1 && at >= h.Weights[b]; b++ {
		at -= h.Weights[b]
	}
	return b
}

func (h *Habit) acceptance(ships [board.FleetShips]board.Ship) float64 {
	chance := 1.0
	for i, ship := range ships {
		for _, other := range ships[:i] {
			switch {
			case ship.Cells().Overlaps(other.Cells()):
				return 0
			case ship.Cells().Neighbours().Overlaps(other.Cells()):
				chance *= h.Touch
			}
		}
	}
	return chance
}
