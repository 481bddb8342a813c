package grid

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
	sunk := sunkCells(view, fleet)
	var marks [board.Cells]Mark
	for c := range board.Cell(board.Cells) {
		switch {
		case sunk.Has(c):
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

// sunkCells returns the cells that are known to belong to sunk ships.
func sunkCells(view board.View, fleet board.Fleet) board.Set {
	if fleet == (board.Fleet{}) {
		return view.SunkCells()
	}
	var sunk board.Set
	for _, ship := range fleet.Ships() {
		if ship.Cells().Minus(view.Hits()).Empty() {
			sunk = sunk.Union(ship.Cells())
		}
	}
	return sunk
}

func (p Pen) mark(m Mark) string {
	text := string(rune(m))
	switch m {
	case Untried:
		return p.Paint(Faint, text)
	case Miss:
		return p.Paint(Cyan, text)
	case Hit, Unknown:
		return p.Paint(Yellow, text)
	case Sunk:
		return p.Paint(Red, text)
	default:
		return p.Paint(Green, text)
	}
}
