// Package honesty checks that a side's answers could be true without seeing
// its fleet, and explains an answer that cannot be. The referee, the entry and
// the analyze command all use it, so they agree.
package honesty

import (
	"slices"

	"battleship/board"
	"battleship/internal/engine/berth"
	"battleship/internal/engine/odds"
)

// A Checker follows one side's answers, and accepts them for as long as some
// legal fleet would have given them all. The zero Checker is ready to use.
type Checker struct {
	// Lenient accepts the last ship's length in place of game over, which the referee does not.
	Lenient bool

	shots []board.Shot // the first at each cell
	view  board.View
	// fleet fitted the view when last asked. Most answers leave it fitting, which saves a search.
	fleet board.Fleet
}

// Add accepts an answer and returns nil, or refuses it and says why. A refused
// answer is forgotten, so another can be tried.
func (c *Checker) Add(shot board.Shot) *Contradiction {
	next := c.view.With(shot.Cell, shot.Result)
	if !c.Lenient && unannouncedEnd(&next, shot.Result) || !c.findFleet(&next) {
		return c.explain(shot)
	}
	if !c.view.Tried().Has(shot.Cell) {
		c.shots = append(c.shots, shot)
	}
	c.view = next
	return nil
}

// FirstFalse returns the index of the first answer that the referee would
// refuse, and why. The Contradiction is nil if there is none.
func FirstFalse(shots []board.Shot) (int, *Contradiction) {
	var checker Checker
	for i, shot := range shots {
		if contradiction := checker.Add(shot); contradiction != nil {
			return i, contradiction
		}
	}
	return 0, nil
}

// unannouncedEnd reports a fifth sinking that was not called game over, which
// a View tolerates and the rules do not.
func unannouncedEnd(after *board.View, last board.Result) bool {
	return after.Sunk() == board.FleetShips && last != board.GameOver
}

// findFleet reports whether some fleet fits a view, trying the cheap ways first.
func (c *Checker) findFleet(view *board.View) (found bool) {
	if c.fleet != (board.Fleet{}) {
		if view.Fits(c.fleet) {
			return true
		}
		c.fleet, found = moveOneShip(c.fleet, view)
	}
	if !found {
		c.fleet, found = odds.Witness(*view)
	}
	return found
}

// moveOneShip makes a fleet fit a view by moving a single ship, if that can be
// done. It usually can, in a fraction of the time of a search.
func moveOneShip(fleet board.Fleet, view *board.View) (board.Fleet, bool) {
	ships, cells := fleet.Ships(), fleet.Cells()
	misfit := slices.IndexFunc(ships[:], func(ship board.Ship) bool { return !view.Allows(ship) })
	for i, ship := range slices.Backward(ships[:]) {
		if misfit >= 0 && i != misfit {
			continue
		}
		others := cells.Minus(ship.Cells())
		mustCover, blocked := view.Hits().Minus(others), others.Union(view.Misses())
		for b, end := berth.ClassOf(ship.Len()).Range(); b < end; b++ {
			if !mustCover.Minus(b.Cells()).Empty() || b.Cells().Overlaps(blocked) || !view.Allows(b.Ship()) {
				continue
			}
			ships[i] = b.Ship()
			moved, err := board.NewFleet(ships[:]...)
			return moved, err == nil && view.Fits(moved)
		}
	}
	return board.Fleet{}, false
}
