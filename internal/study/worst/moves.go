package worst

import (
	"cmp"
	_ "embed" // for the hard fleets
	"math/rand/v2"
	"slices"
	"strings"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
)

//go:embed hard.txt
var hardFleets string

// HardFleets returns the fleets that earlier searches found.
func HardFleets() (fleets []board.Fleet) {
	for line := range strings.Lines(hardFleets) {
		if fleet, err := board.ParseFleet(line); err == nil {
			fleets = append(fleets, fleet)
		}
	}
	return fleets
}

// startingFleets returns n fleets: up to a quarter are known ones, and the rest
// are random, with and without a liking for the border and for touching.
func startingFleets(known []board.Fleet, n int, rng *rand.Rand) []*candidate {
	fleets := slices.Clone(known[:min(len(known), n/4)])
	habits := []*belief.Habit{belief.Even(), belief.Border(5), belief.Even(), belief.Border(5)}
	habits[2].Spacing.Side, habits[3].Spacing.Side = 4, 4
	for len(fleets) < n {
		fleets = append(fleets, habits[len(fleets)%len(habits)].Place(rng))
	}
	field := make([]*candidate, n)
	for i, fleet := range fleets {
		field[i] = &candidate{fleet: fleet}
	}
	return field
}

// neighbours returns n different fleets that have one ship moved: to where the
// shooter looked last, or beside another ship, or by a cell, or anywhere.
func (c *candidate) neighbours(n int, rng *rand.Rand) (fleets []board.Fleet) {
	for len(fleets) < n {
		ships := c.fleet.Ships()
		ship := &ships[rng.IntN(len(ships))]
		others := c.fleet.Cells().Minus(ship.Cells())
		kind := rng.IntN(6)
		var places []berth.Berth
		for b, end := berth.ClassOf(ship.Len()).Range(); b < end; b++ {
			switch {
			case b.Cells().Overlaps(others) || b.Ship() == *ship:
			case kind == 0 && !b.Sides().Overlaps(others):
			case kind == 1 && !b.Sides().Overlaps(ship.Cells()):
			default:
				places = append(places, b)
			}
		}
		if kind >= 3 {
			slices.SortStableFunc(places, func(a, b berth.Berth) int { return cmp.Compare(c.waits[b], c.waits[a]) })
			places = places[:min(len(places), 12)]
		}
		if len(places) == 0 {
			continue
		}
		*ship = places[rng.IntN(len(places))].Ship()
		if moved, err := board.NewFleet(ships[:]...); err == nil && !slices.Contains(fleets, moved) {
			fleets = append(fleets, moved)
		}
	}
	return fleets
}
