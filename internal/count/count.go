// Package count counts exactly the fleets that fit a view.
package count

import "battleship/board"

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
func Fleets(view board.View) Odds { return Plain(view) }
