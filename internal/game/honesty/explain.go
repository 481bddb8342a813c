package honesty

import (
	"fmt"
	"slices"
	"strings"

	"battleship/board"
	"battleship/internal/engine/odds"
)

// A Contradiction says why an answer cannot be true. Its parts are clauses, with no capital or full stop.
type Contradiction struct {
	Shot board.Shot
	// Why suits any reader.
	Why string
	// Fix is advice for the author of the program that gave the answer.
	Fix string
}

// Error names the answer and says why it is impossible.
func (c *Contradiction) Error() string {
	return fmt.Sprintf("the result %d (%v) at %v is impossible: %s", c.Shot.Result, c.Shot.Result, c.Shot.Cell, c.Why)
}

// explain says why an answer is impossible, and names the mistakes that fit.
func (c *Checker) explain(shot board.Shot) *Contradiction {
	because := func(why, fix string) *Contradiction { return &Contradiction{shot, why, fix} }
	// From outside, ships that overlap look just like a mistake in answering.
	orBadFleet := func(why, fix string) *Contradiction {
		return because(why, "check that its five ships are straight, do not overlap, and have 5, 4, 3, 2 and 2 cells; and that "+fix)
	}
	cell, result, view := shot.Cell, shot.Result, c.view
	switch {
	case view.Sunk() == board.FleetShips:
		return because("the whole fleet is already sunk", "end the program after 900")
	case view.Misses().Has(cell):
		return because(fmt.Sprintf("%v was called a miss before", cell), "ships cannot move, so a repeated shot on water is 0")
	case view.Hits().Has(cell):
		return because(fmt.Sprintf("%v had been hit before", cell), "a repeated shot does no new damage, so answer it with 1")
	case result == board.GameOver && view.Sunk() < board.FleetShips-1:
		return orBadFleet(fmt.Sprintf("only %d of the 5 ships had been announced as sunk, after %d hits on 16 cells", view.Sunk(), view.Hits().Len()+1),
			"it announces each sinking with the ship's length, and says 9 only for the last")
	case result != board.GameOver && result != board.Miss && c.couldBe(cell, board.GameOver):
		return because("that shot sank the last ship, so the answer must be 900", "the last sinking is announced with 9, not with the ship's length")
	case result.Sunk() && view.Afloat(int(result)) == 0:
		return orBadFleet("no such ship was still afloat"+c.alternatives(cell), "each sinks only once")
	case result.Sunk():
		return orBadFleet(fmt.Sprintf("no ship of %d cells can have sunk at %v", result, cell)+c.alternatives(cell),
			"it answers a ship's length only when all its cells are hit (PT Boat 2, Cruiser 3, Destroyer 4, Battleship 5)")
	case result == board.GameOver:
		return orBadFleet("the last ship cannot have sunk yet"+c.alternatives(cell), "it says 9 only when all 16 cells are hit")
	}
	if sinking, ok := c.missedSinking(shot); ok {
		return orBadFleet(fmt.Sprintf("no fleet fits the answers; they would fit if the hit at %v had been %d (%v)", sinking.Cell, sinking.Result, sinking.Result),
			"when a ship's last cell is hit, it answers the length, not 1")
	}
	if result == board.Miss {
		return orBadFleet(fmt.Sprintf("after %d misses and %d hits that leaves no room for the ships", view.Misses().Len()+1, view.Hits().Len())+c.alternatives(cell),
			"it answers 1 when a shot lands on one")
	}
	return orBadFleet(fmt.Sprintf("by the earlier answers no ship afloat can lie on %v", cell)+c.alternatives(cell),
		"it answers 0 when a shot lands on none")
}

// couldBe reports whether the referee would accept an answer at an untried cell.
func (c *Checker) couldBe(cell board.Cell, result board.Result) bool {
	next := c.view.With(cell, result)
	_, possible := odds.Witness(next)
	return possible && !unannouncedEnd(&next, result)
}

// alternatives lists the answers that the referee would accept.
func (c *Checker) alternatives(cell board.Cell) string {
	var possible []string
	for result := range board.GameOver + 1 {
		if result.Valid() && c.couldBe(cell, result) {
			possible = append(possible, fmt.Sprintf("%d (%v)", result, result))
		}
	}
	return "; the answer could only be " + strings.Join(possible, " or ")
}

// missedSinking finds the latest plain hit that, called a sinking, would make
// all the answers fit.
func (c *Checker) missedSinking(last board.Shot) (board.Shot, bool) {
	shots := append(slices.Clone(c.shots), last)
	for i, shot := range slices.Backward(shots) {
		if shot.Result != board.Hit {
			continue
		}
		for sunk := board.SunkBoat; sunk <= board.SunkBattleship; sunk++ {
			shots[i].Result = sunk
			view := board.ViewOf(shots...)
			if _, possible := odds.Witness(view); possible && !unannouncedEnd(&view, last.Result) {
				return shots[i], true
			}
		}
		shots[i] = shot
	}
	return board.Shot{}, false
}
