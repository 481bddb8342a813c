package policy

import (
	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
)

// wounds sums up the ships that are hit and still afloat.
type wounds struct {
	ships [berth.Classes]float32
	// cells holds their hits.
	cells board.Set
	// spread grows with the number of ways that they may lie.
	spread float32

	// chance holds the chance of such a ship on each untried cell.
	chance grid
	// The rest weight that chance by something of the ship's: whether it is a
	// boat or a cruiser, whether this shot sinks it, its hits, its other untried
	// cells, their mean chance, and how many of them lie between this cell and a hit.
	boat, cruiser, sinking, struck, more, others, between grid
	// And by something of its hits: their chance of being a boat's, and how located their ship's place is.
	maybeBoat, located grid
}

func (w *wounds) set(position *belief.Position, chances *belief.Chances) {
	hits := position.View.Hits()
	var store [128]berth.Berth
	afloat := store[:0]
	var boatAt, locatedAt grid
	for _, list := range [...][]berth.Berth{position.Struck, position.Sure} {
		for _, b := range list {
			chance := chances[b]
			if chance == 0 || b.Cells().Minus(hits).Empty() {
				continue
			}
			afloat = append(afloat, b)
			w.ships[b.Class()] += chance
			w.spread += sqrt(chance)
			for _, c := range b.List() {
				if !hits.Has(c) {
					w.chance[c] += chance
					continue
				}
				locatedAt[c] += float32(chance * chance)
				if b.Class() == berth.Boat {
					boatAt[c] += chance
				}
				if chance > 0.01 {
					w.cells = w.cells.With(c)
				}
			}
		}
	}
	for _, b := range afloat {
		w.describe(b, chances[b], hits, &boatAt, &locatedAt)
	}
}

func (w *wounds) describe(b berth.Berth, chance float32, hits board.Set, boatAt, locatedAt *grid) {
	var struck, others, maybeBoat, located float32
	cells := b.List()
	firstHit, lastHit := len(cells), 0
	for i, c := range cells {
		if hits.Has(c) {
			struck, maybeBoat, located = struck+1, maybeBoat+boatAt[c], located+locatedAt[c]
			firstHit, lastHit = min(firstHit, i), i
		} else {
			others += w.chance[c]
		}
	}
	more := float32(len(cells)) - struck - 1
	for i, c := range cells {
		if hits.Has(c) {
			continue
		}
		switch b.Class() {
		case berth.Boat:
			w.boat[c] += chance
		case berth.Cruiser:
			w.cruiser[c] += chance
		}
		if more == 0 {
			w.sinking[c] += chance
		} else {
			w.others[c] += chance * (others - w.chance[c]) / more
		}
		w.struck[c] += float32(chance * struck)
		w.more[c] += float32(chance * more)
		w.between[c] += float32(chance * float32(max(firstHit-i-1, i-lastHit-1, 0)))
		w.maybeBoat[c] += float32(chance * maybeBoat)
		w.located[c] += chance * located / struck
	}
}
