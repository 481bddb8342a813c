package belief

import (
	"battleship/board"
	"battleship/internal/engine/berth"
)

// An Enclosure is a boat with the cells beside it that other ships take. The
// fewer other positions share a boat's cells, the later it is found, and that
// depends on the border and on all its neighbours together.
type Enclosure struct {
	Boat  berth.Berth
	Taken board.Set
}

const boatBerths, boatSides = 144, 6

// EnclosureOf returns a ship's enclosure among the cells of others, if it is a boat that touches them.
func EnclosureOf(b berth.Berth, others board.Set) (Enclosure, bool) {
	e := Enclosure{b, b.Sides().Intersect(others)}
	return e, b.Class() == berth.Boat && !e.Taken.Empty()
}

// Enclosures returns every enclosure that is Canonical.
func Enclosures() (all []Enclosure) {
	for b, end := berth.Boat.Range(); b < end; b++ {
		subsets := []board.Set{{}}
		for c := range b.Sides().All() {
			for _, subset := range subsets {
				subsets = append(subsets, subset.With(c))
			}
		}
		for _, taken := range subsets[1:] {
			if e := (Enclosure{b, taken}); e.Canonical() == e {
				all = append(all, e)
			}
		}
	}
	return all
}

// Canonical returns the same enclosure for all turned and flipped copies.
func (e Enclosure) Canonical() Enclosure {
	least := e
	for symmetry := range berth.Symmetries {
		if image := e.turned(symmetry); image.Boat < least.Boat || image.Boat == least.Boat && image.mask() < least.mask() {
			least = image
		}
	}
	return least
}

func (e Enclosure) turned(symmetry int) Enclosure {
	image := Enclosure{Boat: e.Boat.Turned(symmetry)}
	for c := range e.Taken.All() {
		image.Taken = image.Taken.With(berth.TurnedCell(c, symmetry))
	}
	return image
}

// mask has a bit for each cell beside the boat.
func (e Enclosure) mask() (mask int) {
	for c := range e.Boat.Sides().All() {
		mask <<= 1
		if e.Taken.Has(c) {
			mask++
		}
	}
	return mask
}

func (f *PairFactors) excessOf(e Enclosure) *float32 {
	return &f.enclosed[e.Boat-(berth.Count-boatBerths)][e.mask()]
}

// SetEnclosure gives a factor to an enclosure and to all its turned and flipped copies.
func (f *PairFactors) SetEnclosure(e Enclosure, factor float32) {
	for symmetry := range berth.Symmetries {
		*f.excessOf(e.turned(symmetry)) = factor - 1
	}
}

// enclosureFactor returns the factor for a ship among the cells of others.
func (f *PairFactors) enclosureFactor(b berth.Berth, others board.Set) float32 {
	if e, ok := EnclosureOf(b, others); ok && f != nil {
		return 1 + *f.excessOf(e)
	}
	return 1
}
