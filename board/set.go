package board

import (
	"iter"
	"math/bits"
)

// A Set is a set of cells. The zero Set is empty.
type Set struct {
	// A cell's number is its bit:
	//
	//	lo   0  1 ..  8   row 1
	//	     :            :
	//	    54 55 .. 62   row 7
	//	    63            row 8, column 1
	//	hi      0 ..  7   row 8
	//	     8  9 .. 16   row 9
	lo, hi uint64
}

const (
	hiMask = 1<<(Cells-64) - 1

	firstColumnLo = 0x8040201008040201
	firstColumnHi = 1 << 8
	lastColumnLo  = 0x4020100804020100
	lastColumnHi  = 1<<7 | 1<<16
)

// SetOf returns the set of the given cells.
func SetOf(cells ...Cell) Set {
	var s Set
	for _, c := range cells {
		s = s.With(c)
	}
	return s
}

// With returns s with c added.
func (s Set) With(c Cell) Set { return Set{s.lo | 1<<c, s.hi | 1<<(c-64)} }

// Has reports whether c is in s.
func (s Set) Has(c Cell) bool { return (s.lo>>c|s.hi>>(c-64))&1 != 0 }

// Union returns the cells in s or t.
func (s Set) Union(t Set) Set { return Set{s.lo | t.lo, s.hi | t.hi} }

// Intersect returns the cells in both s and t.
func (s Set) Intersect(t Set) Set { return Set{s.lo & t.lo, s.hi & t.hi} }

// Minus returns the cells in s but not in t.
func (s Set) Minus(t Set) Set { return Set{s.lo &^ t.lo, s.hi &^ t.hi} }

// Complement returns the cells of the board that are not in s.
func (s Set) Complement() Set { return Set{^s.lo, ^s.hi & hiMask} }

// Overlaps reports whether s and t share a cell.
func (s Set) Overlaps(t Set) bool { return s.lo&t.lo|s.hi&t.hi != 0 }

// Empty reports whether s has no cells.
func (s Set) Empty() bool { return s.lo|s.hi == 0 }

// Len returns the number of cells in s.
func (s Set) Len() int { return bits.OnesCount64(s.lo) + bits.OnesCount64(s.hi) }

// First returns the lowest-numbered cell of s, which must not be empty.
func (s Set) First() Cell {
	if s.lo != 0 {
		return Cell(bits.TrailingZeros64(s.lo))
	}
	return Cell(64 + bits.TrailingZeros64(s.hi))
}

// All yields the cells of s row by row.
func (s Set) All() iter.Seq[Cell] {
	return func(yield func(Cell) bool) {
		for rest := s; !rest.Empty(); {
			cell := rest.First()
			if rest.lo != 0 {
				rest.lo &= rest.lo - 1
			} else {
				rest.hi &= rest.hi - 1
			}
			if !yield(cell) {
				return
			}
		}
	}
}

// Neighbours returns the cells outside s that share a side with a cell of s.
func (s Set) Neighbours() Set {
	left := s.Minus(Set{firstColumnLo, firstColumnHi}).shiftDown(1)
	right := s.Minus(Set{lastColumnLo, lastColumnHi}).shiftUp(1)
	return left.Union(right).Union(s.shiftDown(Size)).Union(s.shiftUp(Size)).Minus(s)
}

func (s Set) shiftUp(n uint) Set   { return Set{s.lo << n, (s.hi<<n | s.lo>>(64-n)) & hiMask} }
func (s Set) shiftDown(n uint) Set { return Set{s.lo>>n | s.hi<<(64-n), s.hi >> n} }
