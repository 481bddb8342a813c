package board

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

const (
	// FleetShips is the number of ships in a fleet.
	FleetShips = 5
	// FleetCells is the number of cells that a fleet covers.
	FleetCells = 16
)

// Lengths returns the lengths of a fleet's ships, longest first.
func Lengths() [FleetShips]int { return [...]int{5, 4, 3, 2, 2} }

// A Fleet is five ships of the right lengths that do not overlap; they may
// touch. Fleets with the same ships are equal. The zero Fleet has no ships.
type Fleet struct {
	ships [FleetShips]Ship
}

// NewFleet returns the fleet of the ships, given in any order.
func NewFleet(ships ...Ship) (Fleet, error) {
	var f Fleet
	if len(ships) != FleetShips {
		return Fleet{}, fmt.Errorf("a fleet has 5 ships, of lengths 5, 4, 3, 2 and 2, not %d", len(ships))
	}
	copy(f.ships[:], ships)
	slices.SortFunc(f.ships[:], func(a, b Ship) int {
		return cmp.Or(cmp.Compare(b.length, a.length), cmp.Compare(a.first, b.first))
	})
	var lengths [FleetShips]int
	for i, ship := range f.ships {
		lengths[i] = ship.Len()
		for _, other := range f.ships[:i] {
			if shared := ship.Cells().Intersect(other.Cells()); !shared.Empty() {
				return Fleet{}, fmt.Errorf("ships %v and %v overlap at %v: move one of them", other, ship, shared.First())
			}
		}
	}
	if lengths != Lengths() {
		return Fleet{}, fmt.Errorf("the ships have lengths %v: a fleet needs %v", lengths, Lengths())
	}
	return f, nil
}

// ParseFleet reads five ships separated by spaces or commas, as in
// "11-15 31-61 57-77 83-84 38-39".
func ParseFleet(text string) (Fleet, error) {
	var ships []Ship
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		ship, err := ParseShip(field)
		if err != nil {
			return Fleet{}, err
		}
		ships = append(ships, ship)
	}
	return NewFleet(ships...)
}

// Ships returns the fleet's ships, longest first.
func (f Fleet) Ships() [FleetShips]Ship { return f.ships }

// Cells returns the cells that the fleet covers.
func (f Fleet) Cells() Set {
	var cells Set
	for _, ship := range f.ships {
		cells = cells.Union(ship.Cells())
	}
	return cells
}

// ShipAt returns the ship on a cell, if there is one.
func (f Fleet) ShipAt(c Cell) (Ship, bool) {
	for _, ship := range f.ships {
		if ship.Cells().Has(c) {
			return ship, true
		}
	}
	return Ship{}, false
}

// Answer returns the true result of a shot at c, given the cells fired at earlier.
// A repeated shot at a ship is a Hit.
func (f Fleet) Answer(earlier Set, c Cell) Result {
	ship, ok := f.ShipAt(c)
	switch shots := earlier.With(c); {
	case !ok:
		return Miss
	case earlier.Has(c) || !ship.Cells().Minus(shots).Empty():
		return Hit
	case f.Cells().Minus(shots).Empty():
		return GameOver
	default:
		return Result(ship.length)
	}
}

// String returns the fleet as ParseFleet reads it.
func (f Fleet) String() string {
	var names [FleetShips]string
	for i, ship := range f.ships {
		names[i] = ship.String()
	}
	return strings.Join(names[:], " ")
}

func isSeparator(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }
