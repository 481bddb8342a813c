// Package odds counts exactly the fleets that fit a view.
//
// The three long ships are enumerated and the boats are counted in closed form.
// Call a free position of a boat a domino, and two dominoes that share a cell a
// tromino. Beside long ships that leave E dominoes and W trominoes free, one
// boat has E positions and two have E(E-1)/2 - W.
//
// A domino has two cells, so it meets at most two ships, and E is exactly a sum
// of terms for each ship and for each pair. So is W, but for the few trominoes
// that meet all three. With the pairs' terms in tables, a triple of ships costs
// three additions and a product, done eight triples at a time where the
// processor can. The same sums, run backwards, tell where the boats lie.
package odds

import (
	"sync"

	"battleship/board"
	"battleship/internal/engine/berth"
)

// Odds says how many fleets fit a view, the two boats being alike.
type Odds struct {
	Fleets int64
	// Cells holds, for each cell, how many of those fleets have a ship on it.
	Cells [board.Cells]int64
}

// Chance returns the share of the fleets that have a ship on c.
func (o *Odds) Chance(c board.Cell) float64 {
	if o.Fleets == 0 {
		return 0
	}
	return float64(o.Cells[c]) / float64(o.Fleets)
}

// Likeliest returns those of the cells that the most fleets cover.
func (o *Odds) Likeliest(among board.Set) board.Set {
	var best board.Set
	most := int64(-1)
	for c := range among.All() {
		if o.Cells[c] > most {
			best, most = board.Set{}, o.Cells[c]
		}
		if o.Cells[c] == most {
			best = best.With(c)
		}
	}
	return best
}

// Fleets counts the fleets that fit the view. It is safe for concurrent use.
func Fleets(view board.View) Odds { return countWith(fastestSweep(), &view) }

// counters keeps the tables, half a megabyte, from being allocated for each count.
var counters = sync.Pool{New: func() any { return new(counter) }}

func countWith(sweep sweepFunc, view *board.View) Odds {
	c := counters.Get().(*counter)
	defer counters.Put(c)
	c.count(sweep, view)
	return oddsOf(c.fleets, &c.fleetsAt)
}

func oddsOf(fleets int64, fleetsAt *[berth.Count]int64) Odds {
	odds := Odds{Fleets: fleets}
	for b, n := range fleetsAt {
		if n != 0 {
			for c := range berth.Berth(b).Cells().All() {
				odds.Cells[c] += n
			}
		}
	}
	return odds
}
