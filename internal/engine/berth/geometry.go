package berth

import (
	"sync"

	"battleship/board"
)

type geometry struct {
	list    [5]board.Cell
	sides   board.Set
	corners board.Set
}

var geometries = func() (all [Count]geometry) {
	for b := range Berth(Count) {
		g := &all[b]
		i := 0
		for c := range b.Cells().All() {
			g.list[i] = c
			i++
		}
		g.sides = b.Cells().Neighbours()
		first, last := b.Ship().Ends()
		for _, row := range [...]int{first.Row() - 1, last.Row() + 1} {
			for _, col := range [...]int{first.Col() - 1, last.Col() + 1} {
				if c, ok := board.At(row, col); ok {
					g.corners = g.corners.With(c)
				}
			}
		}
	}
	return all
}()

// List returns the berth's cells in order. The slice must not be changed.
func (b Berth) List() []board.Cell { return geometries[b].list[:b.Class().Len()] }

// Sides returns the cells that share a side with the berth.
func (b Berth) Sides() board.Set { return geometries[b].sides }

// Corners returns the cells that share only a corner with the berth.
func (b Berth) Corners() board.Set { return geometries[b].corners }

// Symmetries is the number of ways to turn and flip the board.
const Symmetries = 8

// TurnedCell returns a cell's image under a symmetry; symmetry 0 changes nothing.
func TurnedCell(c board.Cell, symmetry int) board.Cell {
	row, col := c.Row(), c.Col()
	if symmetry&1 != 0 {
		row = board.Size + 1 - row
	}
	if symmetry&2 != 0 {
		col = board.Size + 1 - col
	}
	if symmetry&4 != 0 {
		row, col = col, row
	}
	image, _ := board.At(row, col)
	return image
}

// Turned returns the berth's image under a symmetry.
func (b Berth) Turned(symmetry int) Berth { return images()[b][symmetry] }

// images saves the entry's start from turning each berth many times as it reads its tables.
var images = sync.OnceValue(func() *[Count][Symmetries]Berth {
	all := new([Count][Symmetries]Berth)
	for b := range Berth(Count) {
		first, last := b.Ship().Ends()
		for symmetry := range Symmetries {
			ship, _ := board.NewShip(TurnedCell(first, symmetry), TurnedCell(last, symmetry)) // a ship's image is a ship
			all[b][symmetry] = Of(ship)
		}
	}
	return all
})
