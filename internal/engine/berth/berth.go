// Package berth numbers every position that a ship can take, so that sets of
// positions are bit sets and weights are arrays.
package berth

import (
	"iter"
	"math/bits"

	"battleship/board"
)

// A Class is a kind of ship. A fleet has one of each, and a second Boat.
type Class uint8

// The classes, longest first.
const (
	Battleship Class = iota
	Destroyer
	Cruiser
	Boat
	Classes = 4
)

// ClassOf returns the class of ships of a length.
func ClassOf(length int) Class { return Class(5 - length) }

// Len returns the length of the class's ships.
func (c Class) Len() int { return 5 - int(c) }

// Range returns the class's first berth and the one after its last.
func (c Class) Range() (first, end Berth) { return starts[c], starts[c+1] }

// A Berth is a position of a ship of one class, from 0 to Count-1, in the
// order of the classes and then of board.Ships.
type Berth uint16

// Count is the number of berths: 90, 108, 126 and 144 for the four classes.
const Count = 468

var starts = [Classes + 1]Berth{0, 90, 198, 324, Count}

var ships, cells, classes = func() (ships [Count]board.Ship, cells [Count]board.Set, classes [Count]Class) {
	next := 0
	for class := range Class(Classes) {
		for ship := range board.Ships(class.Len()) {
			ships[next], cells[next], classes[next] = ship, ship.Cells(), class
			next++
		}
	}
	return ships, cells, classes
}()

var covering = func() (covering [board.Cells]Set) {
	for b := range Berth(Count) {
		for c := range b.Cells().All() {
			covering[c].Add(b)
		}
	}
	return covering
}()

// Of returns the berth of a ship.
func Of(ship board.Ship) Berth {
	first, _ := ship.Ends()
	start, end := ClassOf(ship.Len()).Range()
	if ship.Vertical() {
		return (start+end)/2 + Berth(first)
	}
	return start + Berth((first.Row()-1)*(board.Size+1-ship.Len())+first.Col()-1)
}

// Ship returns the ship that lies in the berth.
func (b Berth) Ship() board.Ship { return ships[b] }

// Cells returns the cells of the berth.
func (b Berth) Cells() board.Set { return cells[b] }

// Class returns the class of the berth's ship.
func (b Berth) Class() Class { return classes[b] }

// A Set is a set of berths.
type Set [(Count + 63) / 64]uint64

// Allowed returns the berths that the view allows, less those that lie on no
// hit although all ships of their class are sunk.
func Allowed(view *board.View) Set {
	var allowed Set
	hits, misses := view.Hits(), view.Misses()
	for class := range Class(Classes) {
		// The view judges alike all berths that lie on no tried cell, so one answer serves.
		open, asked := view.Afloat(class.Len()) > 0, false
		for b, end := class.Range(); b < end; b++ {
			switch {
			case cells[b].Overlaps(misses):
			case cells[b].Overlaps(hits):
				if view.Allows(ships[b]) {
					allowed.Add(b)
				}
			case open:
				if !asked {
					open, asked = view.Allows(ships[b]), true
				}
				if open {
					allowed.Add(b)
				}
			}
		}
	}
	return allowed
}

// Covering returns the berths that lie on a cell.
func Covering(c board.Cell) *Set { return &covering[c] }

// Add puts b in the set.
func (s *Set) Add(b Berth) { s[b/64] |= 1 << (b % 64) }

// Has reports whether b is in the set.
func (s *Set) Has(b Berth) bool { return s[b/64]>>(b%64)&1 != 0 }

// And returns the berths in both sets.
func (s *Set) And(t *Set) (both Set) {
	for i := range s {
		both[i] = s[i] & t[i]
	}
	return both
}

// All yields the berths of the set in order.
func (s *Set) All() iter.Seq[Berth] {
	return func(yield func(Berth) bool) {
		for i, word := range s {
			for ; word != 0; word &= word - 1 {
				if !yield(Berth(i*64 + bits.TrailingZeros64(word))) {
					return
				}
			}
		}
	}
}
