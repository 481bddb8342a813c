package board

import (
	"fmt"
	"iter"
	"strings"
)

// The lengths of the ships, which are also the results that announce their sinking.
const (
	shortest = 2
	longest  = 5
)

// A Ship is a straight run of 2 to 5 cells on the board. The zero Ship has no cells.
type Ship struct {
	first    Cell
	length   uint8
	vertical bool
}

// NewShip returns the ship that runs between two end cells, given in either order.
func NewShip(end, otherEnd Cell) (Ship, error) {
	first, last := min(end, otherEnd), max(end, otherEnd)
	if last >= Cells {
		return Ship{}, fmt.Errorf("cell number %d is off the board", last)
	}
	rows, cols := last.Row()-first.Row(), last.Col()-first.Col()
	if rows != 0 && cols != 0 {
		return Ship{}, fmt.Errorf("ship %v-%v is not straight: its ends must share a row or a column", end, otherEnd)
	}
	length := rows + cols + 1
	if length < shortest || length > longest {
		return Ship{}, fmt.Errorf("ship %v-%v has length %d: ships have 2 to 5 cells", end, otherEnd, length)
	}
	return Ship{first, uint8(length), rows != 0}, nil
}

// ParseShip reads a ship as String writes it.
func ParseShip(text string) (Ship, error) {
	from, to, _ := strings.Cut(text, "-")
	end, err := ParseCell(from)
	otherEnd, otherErr := ParseCell(to)
	if err != nil || otherErr != nil {
		return Ship{}, fmt.Errorf("%.20q is not a ship: write its two end cells, row first, as in 11-15", text)
	}
	return NewShip(end, otherEnd)
}

// Ships yields every ship of a length: the horizontal ones row by row, then
// the vertical ones.
func Ships(length int) iter.Seq[Ship] {
	return func(yield func(Ship) bool) {
		if length < shortest || length > longest {
			return
		}
		for _, vertical := range [...]bool{false, true} {
			for first := range Cell(Cells) {
				start := first.Col()
				if vertical {
					start = first.Row()
				}
				if start+length-1 <= Size && !yield(Ship{first, uint8(length), vertical}) {
					return
				}
			}
		}
	}
}

// Len returns the number of cells in the ship.
func (s Ship) Len() int { return int(s.length) }

// Vertical reports whether the ship lies in one column.
func (s Ship) Vertical() bool { return s.vertical }

// Ends returns the ship's top or left cell and its bottom or right cell.
func (s Ship) Ends() (first, last Cell) { return s.first, s.first + Cell(s.length-1)*s.step() }

// Cells returns the cells that the ship covers.
func (s Ship) Cells() Set {
	run := uint64(1)<<s.length - 1
	if s.vertical {
		run = firstColumnLo & (1<<(s.length*Size) - 1)
	}
	if s.first >= 64 {
		return Set{0, run << (s.first - 64)}
	}
	return Set{run << s.first, run >> (64 - s.first)}
}

// Name returns what the class calls a ship of this length.
func (s Ship) Name() string { return shipName(s.Len()) }

// String returns the ship's end cells, as in "11-15".
func (s Ship) String() string {
	first, last := s.Ends()
	return first.String() + "-" + last.String()
}

func (s Ship) step() Cell {
	if s.vertical {
		return Size
	}
	return 1
}

func shipName(length int) string {
	return [...]string{2: "PT Boat", 3: "Cruiser", 4: "Destroyer", 5: "Battleship"}[length]
}
