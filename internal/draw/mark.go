package draw

import "battleship/board"

// A Mark is what a cell of a board shows. Its character is the one drawn.
type Mark byte

// The marks. An unhit cell of a known ship is the first letter of its name.
const (
	Untried Mark = '.'
	Miss    Mark = 'o'
	Hit     Mark = 'X'
	Sunk    Mark = '#'
	Unknown Mark = '?' // fired at, with no valid answer
)

// Marks returns what each cell shows after the shots at a fleet. With the zero
// Fleet it shows what the shooter knows: a hit is Sunk only if it surely
// belongs to a sunk ship.
func Marks(shots []board.Shot, fleet board.Fleet) [board.Cells]Mark {
	view := board.ViewOf(shots...)
	wrecks := wrecks(view, fleet)
	var marks [board.Cells]Mark
	for c := range board.Cell(board.Cells) {
		switch {
		case wrecks.Has(c):
			marks[c] = Sunk
		case view.Hits().Has(c):
			marks[c] = Hit
		case view.Misses().Has(c):
			marks[c] = Miss
		case view.Tried().Has(c):
			marks[c] = Unknown
		default:
			marks[c] = Untried
		}
	}
	for _, ship := range fleet.Ships() {
		for c := range ship.Cells().Minus(view.Tried()).All() {
			marks[c] = Mark(ship.Name()[0])
		}
	}
	return marks
}

// wrecks returns cells that are sure to belong to sunk ships.
func wrecks(view board.View, fleet board.Fleet) board.Set {
	var all board.Set
	if fleet != (board.Fleet{}) {
		for _, ship := range fleet.Ships() {
			if ship.Cells().Minus(view.Hits()).Empty() {
				all = all.Union(ship.Cells())
			}
		}
		return all
	}
	if view.Sunk() == board.FleetShips {
		return view.Hits()
	}
	// Settling one wreck can settle its neighbour, so go round until nothing changes.
	sinkings := view.Sinkings()
	var sure [board.FleetShips]board.Set
	for {
		before := all
		for i, sinking := range sinkings {
			sure[i] = sureCells(view, sinking, all.Minus(sure[i])).Union(sure[i])
			all = all.Union(sure[i])
		}
		if all == before {
			return all
		}
	}
}

// sureCells returns the cells common to all the places, clear of taken, where
// the ship of a sinking can lie.
func sureCells(view board.View, sinking board.Shot, taken board.Set) board.Set {
	common, found := board.SetOf(sinking.Cell), false
	last := int(sinking.Result) - 1
	for _, step := range [...]struct{ down, right int }{{0, 1}, {1, 0}} {
		for back := range last + 1 {
			row, col := sinking.Cell.Row()-back*step.down, sinking.Cell.Col()-back*step.right
			end, endOK := board.At(row, col)
			otherEnd, otherOK := board.At(row+last*step.down, col+last*step.right)
			if !endOK || !otherOK {
				continue
			}
			ship, err := board.NewShip(end, otherEnd)
			switch {
			case err != nil || ship.Cells().Overlaps(taken) || !view.Allows(ship):
			case found:
				common = common.Intersect(ship.Cells())
			default:
				common, found = ship.Cells(), true
			}
		}
	}
	return common
}

func (s Style) mark(m Mark) string {
	text := string(rune(m))
	switch m {
	case Untried:
		return s.paint(faint, text)
	case Miss:
		return s.paint(cyan, text)
	case Hit, Unknown:
		return s.paint(yellow, text)
	case Sunk:
		return s.paint(red, text)
	default:
		return s.paint(green, text)
	}
}
