package placement

import (
	"math/rand/v2"

	"battleship/board"
)

// These placers follow the code that beginners write: they place one ship at a
// time, longest first, and draw again only the ship that does not fit.

// Retry returns the commonest placer: a random cell and direction, drawn again until the ship fits.
func Retry() Placer {
	return oneByOne{draw: func(rng *rand.Rand, _ int) start { return anywhere(rng) }}
}

// Spaced is like Retry, but no two ships touch, even at a corner.
func Spaced() Placer {
	return oneByOne{draw: Retry().(oneByOne).draw, reserved: withBorder}
}

// Clamp is like Retry, but pushes a ship that overhangs back onto the board.
func Clamp() Placer {
	return oneByOne{draw: func(rng *rand.Rand, length int) start {
		s := anywhere(rng)
		s.along = min(s.along, board.Size+1-length)
		return s
	}}
}

// Flip is like Retry, but a ship that overhangs runs the other way from its first cell.
func Flip() Placer {
	return oneByOne{draw: func(rng *rand.Rand, length int) start {
		s := anywhere(rng)
		if s.along+length-1 > board.Size {
			s.along -= length - 1
		}
		return s
	}}
}

// Short is like Retry with bounds that are off by one, so it never uses the last row or column.
func Short() Placer {
	return oneByOne{draw: func(rng *rand.Rand, length int) start {
		return start{1 + rng.IntN(board.Size-1), 1 + rng.IntN(board.Size-length), rng.IntN(2) == 0}
	}}
}

// Rows returns a placer that gives each ship a row of its own, which saves checking for overlaps.
func Rows() Placer {
	return oneByOne{
		draw: func(rng *rand.Rand, _ int) start {
			s := anywhere(rng)
			s.vertical = false
			return s
		},
		reserved: func(ship board.Ship) board.Set {
			first, _ := ship.Ends()
			return rectangle(first.Row(), 1, first.Row(), board.Size)
		},
	}
}

// A start is a ship's first cell: the row or column that the ship lies in, and how far along that it starts.
type start struct {
	line, along int
	vertical    bool
}

func anywhere(rng *rand.Rand) start {
	return start{1 + rng.IntN(board.Size), 1 + rng.IntN(board.Size), rng.IntN(2) == 0}
}

func (s start) ship(length int) (board.Ship, bool) {
	cell := func(along int) (board.Cell, bool) {
		if s.vertical {
			return board.At(along, s.line)
		}
		return board.At(s.line, along)
	}
	first, _ := cell(s.along)
	last, onBoard := cell(s.along + length - 1)
	ship, err := board.NewShip(first, last)
	return ship, onBoard && err == nil
}

type oneByOne struct {
	draw func(rng *rand.Rand, length int) start
	// reserved, if set, returns the cells that a ship keeps free of later ones.
	reserved func(board.Ship) board.Set
}

func (p oneByOne) Place(rng *rand.Rand) board.Fleet {
	var ships []board.Ship
	var taken board.Set
	for len(ships) < board.FleetShips {
		length := board.Lengths()[len(ships)]
		if ship, ok := p.draw(rng, length).ship(length); ok && !ship.Cells().Overlaps(taken) {
			ships, taken = append(ships, ship), taken.Union(ship.Cells())
			if p.reserved != nil {
				taken = taken.Union(p.reserved(ship))
			}
		}
	}
	fleet, _ := board.NewFleet(ships...) // the ships have the right lengths and do not overlap
	return fleet
}

func withBorder(ship board.Ship) board.Set {
	first, last := ship.Ends()
	return rectangle(first.Row()-1, first.Col()-1, last.Row()+1, last.Col()+1)
}

func rectangle(top, left, bottom, right int) (cells board.Set) {
	for row := top; row <= bottom; row++ {
		for col := left; col <= right; col++ {
			if cell, ok := board.At(row, col); ok {
				cells = cells.With(cell)
			}
		}
	}
	return cells
}
