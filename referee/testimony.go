package referee

import (
	"fmt"
	"slices"
	"strings"

	"battleship/board"
	"battleship/internal/engine/berth"
	"battleship/internal/engine/odds"
)

// A testimony is all that one side has said about its fleet. The referee never
// sees the fleet, so it believes a testimony for as long as some fleet fits it.
type testimony struct {
	shots []board.Shot // the first at each cell
	view  board.View
	// witness fitted the view when last asked. Most answers leave it fitting,
	// which spares a search.
	witness board.Fleet
}

// hear takes an answer. If it cannot be true, hear says why.
func (t *testimony) hear(shot board.Shot) (lie string) {
	next := t.view.With(shot.Cell, shot.Result)
	if unannouncedEnd(next, shot.Result) || !t.findWitness(&next) {
		return t.diagnose(shot)
	}
	if !t.view.Tried().Has(shot.Cell) {
		t.shots = append(t.shots, shot)
	}
	t.view = next
	return ""
}

// findWitness reports whether some fleet fits a view, trying the cheap ways first.
func (t *testimony) findWitness(view *board.View) (found bool) {
	if t.witness != (board.Fleet{}) {
		if view.Fits(t.witness) {
			return true
		}
		t.witness, found = moveOneShip(t.witness, view)
	}
	if !found {
		t.witness, found = odds.Witness(*view)
	}
	return found
}

// unannouncedEnd reports a fifth sinking that was not called game over, which
// a View tolerates and the rules do not.
func unannouncedEnd(after board.View, last board.Result) bool {
	return after.Sunk() == board.FleetShips && last != board.GameOver
}

// diagnose names the likeliest mistake behind an impossible answer.
func (t *testimony) diagnose(shot board.Shot) string {
	cell, result, view := shot.Cell, shot.Result, t.view
	switch {
	case view.Misses().Has(cell):
		return fmt.Sprintf("it had called %v a miss before: ships cannot move, so a repeated shot on water is 0", cell)
	case view.Hits().Has(cell):
		return fmt.Sprintf("%v had been hit before: a repeated shot does no new damage, so answer it with 1", cell)
	case result == board.GameOver && view.Sunk() < board.FleetShips-1:
		return fmt.Sprintf("it had announced only %d of its 5 ships as sunk, after %d hits on 16 cells: "+
			"announce each sinking with the ship's length, and say 9 only when the last ship sinks", view.Sunk(), view.Hits().Len()+1)
	case result != board.GameOver && result != board.Miss && t.could(cell, board.GameOver):
		return "that shot sank its last ship: the answer must be 900"
	case result.Sunk() && view.Afloat(int(result)) == 0:
		return "it had no such ship left: a fleet has ships of 5, 4, 3, 2 and 2 cells, and each sinks once" + t.alternatives(cell)
	case result.Sunk():
		return fmt.Sprintf("no ship of %d cells can have sunk at %v: a ship sinks when all its cells are hit, "+
			"and the digit is its length (PT Boat 2, Cruiser 3, Destroyer 4, Battleship 5)", result, cell) + t.alternatives(cell)
	case result == board.GameOver:
		return "its last ship cannot have sunk yet: say 9 only when all 16 cells are hit" + t.alternatives(cell)
	}
	if sinking, ok := t.missedSinking(shot); ok {
		return fmt.Sprintf("no fleet fits its answers; they would fit if the hit at %v had been %d (%v): "+
			"when a ship's last cell is hit, answer its length, not 1", sinking.Cell, sinking.Result, sinking.Result)
	}
	if result == board.Miss {
		return fmt.Sprintf("after %d misses and %d hits that leaves no room for its ships: "+
			"check that it places all five, and answers 1 when a shot lands on one", view.Misses().Len()+1, view.Hits().Len())
	}
	return fmt.Sprintf("by its earlier answers no ship afloat can lie on %v: "+
		"check that its ships are straight, do not overlap, and have 5, 4, 3, 2 and 2 cells", cell) + t.alternatives(cell)
}

// could reports whether an answer at an untried cell would have been believed.
func (t *testimony) could(cell board.Cell, result board.Result) bool {
	next := t.view.With(cell, result)
	_, possible := odds.Witness(next)
	return possible && !unannouncedEnd(next, result)
}

// alternatives lists the answers that would have been believed.
func (t *testimony) alternatives(cell board.Cell) string {
	var believable []string
	for result := range board.GameOver + 1 {
		if result.Valid() && t.could(cell, result) {
			believable = append(believable, fmt.Sprintf("%d (%v)", result, result))
		}
	}
	return "; the answer could only be " + strings.Join(believable, " or ")
}

// missedSinking finds the latest plain hit that, called a sinking, would make
// all the answers fit.
func (t *testimony) missedSinking(last board.Shot) (board.Shot, bool) {
	shots := append(slices.Clone(t.shots), last)
	for i, shot := range slices.Backward(shots) {
		if shot.Result != board.Hit {
			continue
		}
		for sunk := board.SunkBoat; sunk <= board.SunkBattleship; sunk++ {
			shots[i].Result = sunk
			if _, possible := odds.Witness(board.ViewOf(shots...)); possible {
				return shots[i], true
			}
		}
		shots[i] = shot
	}
	return board.Shot{}, false
}

// moveOneShip makes a fleet fit a view by moving a single ship, if that can be
// done. It mends most witnesses in a fraction of the time of a search.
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
