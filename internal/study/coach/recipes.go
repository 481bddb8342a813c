package coach

import (
	"math/rand/v2"
	"strings"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
)

// A recipe is a way to hide that adds a line or two to placing each ship at random.
//
// Boats in the corners, or every ship on the rim, would last longer against a
// shooter that counts. But they lose to any that adapts, as the champion does.
type recipe int

// The recipes, the simplest first.
const (
	atRandom recipe = iota
	boatsOnRim
	apart
	boatsOnRimAndApart
	recipes
)

// allows reports whether a ship may stay where it was drawn.
func (r recipe) allows(ship board.Ship, earlier board.Set) bool {
	const boat = 2
	wantsRim := ship.Len() == boat && (r == boatsOnRim || r == boatsOnRimAndApart)
	if r == apart || r == boatsOnRimAndApart {
		earlier = earlier.Union(earlier.Neighbours())
	}
	return !ship.Cells().Overlaps(earlier) && (!wantsRim || belief.BorderShare(ship) == 1)
}

// place follows the recipe as a student's program would: one ship at a time, the longest first.
func (r recipe) place(rng *rand.Rand) board.Fleet {
	var ships []board.Ship
	var taken board.Set
	for len(ships) < board.FleetShips {
		first, end := berth.ClassOf(board.Lengths()[len(ships)]).Range()
		if ship := (first + berth.Berth(rng.IntN(int(end-first)))).Ship(); r.allows(ship, taken) {
			ships = append(ships, ship)
			taken = taken.Union(ship.Cells())
		}
	}
	fleet, _ := board.NewFleet(ships...) // the ships have the right lengths and do not overlap
	return fleet
}

func (r recipe) advice() string {
	const (
		start = "Draw each ship's row, column and direction at random, and draw them again if it leaves the board or overlaps another ship. "
		rim   = "For the two boats of 2 cells, also draw again unless both cells lie in row 1, row 9, column 1 or column 9. " +
			"Most programs search there late. "
		gap = "Also draw again if a cell of the ship is directly above, below, left or right of another ship. " +
			"Then a shot that misses one ship cannot find another by luck. "
	)
	return strings.TrimSpace(start + [recipes]string{atRandom: "Let ships touch.", boatsOnRim: rim, apart: gap, boatsOnRimAndApart: rim + gap}[r])
}
