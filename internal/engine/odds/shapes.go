package odds

import (
	"iter"
	"math/bits"
	"sync"

	"battleship/board"
	"battleship/internal/engine/berth"
)

const (
	dominoCount  = 144
	trominoCount = 382
)

// Dominoes are numbered like the boats' berths, from 0.
type dominoSet [(dominoCount + 63) / 64]uint64

type trominoSet [(trominoCount + 63) / 64]uint64

type tromino struct {
	cells    [3]board.Cell
	dominoes [2]uint8
}

// A footprint holds the dominoes and trominoes that share a cell with something.
type footprint struct {
	dominoes  dominoSet
	trominoes trominoSet
}

type shapeTables struct {
	trominoes [trominoCount]tromino
	ofCell    [board.Cells]footprint
	ofBerth   [berth.Count]footprint
	// reach holds the cells from which a tromino can meet the berth.
	reach [berth.Count]board.Set
}

var shapes = sync.OnceValue(func() *shapeTables {
	t := new(shapeTables)
	next := 0
	for d := range dominoCount {
		cells := boatOf(d).Cells()
		for c := range cells.All() {
			t.ofCell[c].dominoes[d/64] |= 1 << (d % 64)
		}
		for other := range d {
			if !cells.Overlaps(boatOf(other).Cells()) {
				continue
			}
			shape := &t.trominoes[next]
			shape.dominoes = [2]uint8{uint8(d), uint8(other)}
			i := 0
			for c := range cells.Union(boatOf(other).Cells()).All() {
				shape.cells[i] = c
				t.ofCell[c].trominoes[next/64] |= 1 << (next % 64)
				i++
			}
			next++
		}
	}
	for b := range berth.Berth(berth.Count) {
		t.ofBerth[b] = t.footprint(b.Cells())
		near := b.Cells().Union(b.Cells().Neighbours())
		t.reach[b] = near.Union(near.Neighbours())
	}
	return t
})

func boatOf(domino int) berth.Berth {
	first, _ := berth.Boat.Range()
	return first + berth.Berth(domino)
}

func (t *shapeTables) footprint(cells board.Set) (f footprint) {
	for c := range cells.All() {
		for i, word := range t.ofCell[c].dominoes {
			f.dominoes[i] |= word
		}
		for i, word := range t.ofCell[c].trominoes {
			f.trominoes[i] |= word
		}
	}
	return f
}

// beside returns the dominoes and trominoes that share no cell with the cells.
func (t *shapeTables) beside(cells board.Set) footprint {
	f := t.footprint(cells)
	invert(f.dominoes[:], dominoCount)
	invert(f.trominoes[:], trominoCount)
	return f
}

func invert(words []uint64, size int) {
	for i := range words {
		words[i] = ^words[i]
	}
	words[len(words)-1] &= 1<<(size%64) - 1
}

func (f *footprint) and(g *footprint) (both footprint) {
	for i := range f.dominoes {
		both.dominoes[i] = f.dominoes[i] & g.dominoes[i]
	}
	for i := range f.trominoes {
		both.trominoes[i] = f.trominoes[i] & g.trominoes[i]
	}
	return both
}

// shared returns, as a term, how many dominoes and trominoes are in both footprints.
func (f *footprint) shared(g *footprint) term {
	dominoes, trominoes := 0, 0
	for i := range f.dominoes {
		dominoes += bits.OnesCount64(f.dominoes[i] & g.dominoes[i])
	}
	for i := range f.trominoes {
		trominoes += bits.OnesCount64(f.trominoes[i] & g.trominoes[i])
	}
	return term(dominoes<<dominoShift + 2*trominoes)
}

// common yields the numbers of the bits set in both a and b.
func common(a, b []uint64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range a {
			for word &= b[i]; word != 0; word &= word - 1 {
				if !yield(i*64 + bits.TrailingZeros64(word)) {
					return
				}
			}
		}
	}
}
