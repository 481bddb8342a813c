package belief

import (
	"battleship/board"
	"battleship/internal/engine/berth"
)

// An Arrangement is how two ships lie relative to each other: their classes and
// orientations, the offset between them, and their place on the checkerboard.
//
// It matters because a boat that lies along another ship is found late, since
// few other positions share its cells, and one at a ship's end is found early.
type Arrangement uint16

const (
	shapes       = 2 * berth.Classes
	offsets      = 2*board.Size - 1
	arrangements = 2 * shapes * shapes * offsets * offsets
)

// An arrangement is the sum of a term for each of its ships.
var firstTerms, secondTerms = func() (first, second [berth.Count]Arrangement) {
	for b := range berth.Berth(berth.Count) {
		cell, _ := b.Ship().Ends()
		shape := 2 * int(b.Class())
		if b.Ship().Vertical() {
			shape++
		}
		first[b] = Arrangement((2*shape+int(cell%2))*shapes*offsets*offsets + (board.Size-cell.Row())*offsets + board.Size - cell.Col())
		second[b] = Arrangement(shape*offsets*offsets + (cell.Row()-1)*offsets + cell.Col() - 1)
	}
	return first, second
}()

func arrangementOf(a, b berth.Berth) Arrangement { return firstTerms[a] + secondTerms[b] }

// ArrangementOf returns the same value for all turned, flipped and swapped copies of two ships.
func ArrangementOf(a, b berth.Berth) Arrangement {
	least := arrangementOf(a, b)
	for symmetry := range berth.Symmetries {
		x, y := a.Turned(symmetry), b.Turned(symmetry)
		least = min(least, arrangementOf(x, y), arrangementOf(y, x))
	}
	return least
}

// Near reports whether two ships are at most two steps apart, and do not overlap.
func Near(a, b berth.Berth) bool {
	return surroundings(a).Overlaps(b.Cells()) && !a.Cells().Overlaps(b.Cells())
}

func surroundings(b berth.Berth) board.Set { return b.Sides().Union(b.Sides().Neighbours()) }

// PairFactors holds a factor for each arrangement of two ships that are Near,
// and for each Enclosure.
type PairFactors struct {
	// excess holds each factor less 1, so that the zero value changes nothing.
	excess [arrangements]float32
	// enclosed does the same for each Enclosure, by its boat and its mask.
	enclosed [boatBerths][1 << boatSides]float32
}

// Set gives a factor to two ships and to all their turned, flipped and swapped copies.
func (f *PairFactors) Set(a, b berth.Berth, factor float32) {
	for symmetry := range berth.Symmetries {
		x, y := a.Turned(symmetry), b.Turned(symmetry)
		f.excess[arrangementOf(x, y)], f.excess[arrangementOf(y, x)] = factor-1, factor-1
	}
}

// Of returns the factor for two ships.
func (f *PairFactors) Of(a, b berth.Berth) float32 { return 1 + f.excess[arrangementOf(a, b)] }

// NearPairs returns one pair of ships for each arrangement of two that are Near.
func NearPairs() (pairs [][2]berth.Berth) {
	seen := new(PairFactors)
	for a := range berth.Berth(berth.Count) {
		for b := a + 1; b < berth.Count; b++ {
			inOneFleet := a.Class() != b.Class() || a.Class() == berth.Boat
			if inOneFleet && Near(a, b) && seen.Of(a, b) == 1 {
				seen.Set(a, b, 0)
				pairs = append(pairs, [2]berth.Berth{a, b})
			}
		}
	}
	return pairs
}
