// Package board holds the pieces of the class's Battleship game: cells, sets
// of cells, ships, fleets, and the View that a shooter has of a hidden fleet.
//
// All types are small, comparable values that are safe to copy.
package board

import "fmt"

const (
	// Size is the number of rows and of columns.
	Size = 9
	// Cells is the number of cells on the board.
	Cells = Size * Size
)

// A Cell is a square of the board, numbered row by row from 0 at the top left
// to Cells-1, so that it can index an array.
type Cell uint8

// At returns the cell in a row and a column, both counted from 1, and whether
// they are on the board.
func At(row, col int) (Cell, bool) {
	if row < 1 || row > Size || col < 1 || col > Size {
		return 0, false
	}
	return Cell((row-1)*Size + col - 1), true
}

// ParseCell reads a cell as String writes it.
func ParseCell(text string) (Cell, error) {
	if len(text) == 2 {
		if cell, ok := At(int(text[0])-'0', int(text[1])-'0'); ok {
			return cell, nil
		}
	}
	return 0, fmt.Errorf("%.20q is not a cell: write the row, then the column, each 1 to 9, as in 45", text)
}

// Row returns the cell's row, from 1 to Size.
func (c Cell) Row() int { return int(c)/Size + 1 }

// Col returns the cell's column, from 1 to Size.
func (c Cell) Col() int { return int(c)%Size + 1 }

// String returns the row digit and the column digit: "11" is the top left.
func (c Cell) String() string { return string([]byte{byte('0' + c.Row()), byte('0' + c.Col())}) }
