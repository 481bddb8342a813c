package belief

import (
	"battleship/board"
	"battleship/internal/engine/berth"
)

// Chances holds, for each berth, the chance that a ship lies in it.
type Chances = Weights

// A weighing holds the intermediate values of Weigh.
type weighing struct {
	*Position
	spacing Spacing
	field   field
	// shares holds each free berth's part of its class's total weight, beside the sure ships.
	shares Weights
	totals perClass
	// room holds each berth's mean factor with a free ship of each class.
	room [berth.Count]perClass
	// pairs holds the mean factor between two free ships.
	pairs [berth.Classes]perClass
	// free holds how many ships of a class are expected to be free, and alsoFree
	// how many others of each class are free along with one of them.
	free     [berth.Classes]float64
	alsoFree [berth.Classes][berth.Classes]float64
}

// Weigh sets the chances under one habit, and returns the total weight of the
// fleets that fit. If that is 0, so are the chances.
func (p *Position) Weigh(weights *Weights, spacing Spacing, chances *Chances) float64 {
	w := weighing{Position: p, spacing: spacing}
	*chances = Chances{}
	w.computeShares(weights)
	total := w.weighExplanations(weights, chances)
	if total > 0 {
		w.placeFreeShips(chances)
	}
	return total
}

func (w *weighing) computeShares(weights *Weights) {
	var near, taken board.Set
	for _, sure := range w.Sure {
		taken = taken.Union(sure.Cells())
		near = near.Union(sure.Cells())
		if w.spacing != Indifferent() {
			near = near.Union(surroundings(sure))
		}
	}
	for class, list := range w.Free {
		var total float32
		for _, b := range list {
			weight := weights[b]
			if b.Cells().Overlaps(near) {
				for _, sure := range w.Sure {
					weight *= w.spacing.Between(b, sure)
				}
				weight *= w.spacing.Pairs.enclosureFactor(b, taken)
			}
			w.shares[b] = weight
			total += weight
		}
		w.totals[class] = total
		if total > 0 {
			scale := 1 / total
			for _, b := range list {
				w.shares[b] *= scale
			}
		}
	}

	w.field.fill(&w.shares, w.Free[:]...)
	shapes := outlines()
	for class, list := range w.Free {
		pairs := &w.pairs[class]
		for _, b := range list {
			room, share := &w.room[b], w.shares[b]
			w.field.room(room, &shapes[b], w.spacing)
			for other := range pairs {
				pairs[other] += float32(share * room[other])
			}
		}
	}
	for _, b := range w.Struck {
		w.field.room(&w.room[b], &shapes[b], w.spacing)
	}
	for _, b := range w.Sure {
		w.room[b] = perClass{1, 1, 1, 1}
	}
}

func (w *weighing) weighExplanations(weights *Weights, chances *Chances) (total float64) {
	var sums [berth.Count]float64
	for i := range w.explanations {
		e := &w.explanations[i]
		weight := w.weightOf(e, weights)
		if weight == 0 {
			continue
		}
		total += weight
		for _, b := range e.Berths() {
			sums[b] += weight
		}
		for class, left := range e.Left {
			if left == 0 {
				continue
			}
			share := weight * float64(left)
			w.free[class] += share
			for other, n := range e.Left {
				if other == class {
					n--
				}
				w.alsoFree[class][other] += float64(share * float64(n))
			}
		}
	}
	if total == 0 {
		return 0
	}
	for _, list := range [...][]berth.Berth{w.Struck, w.Sure} {
		for _, b := range list {
			chances[b] = float32(sums[b] / total)
		}
	}
	for class, free := range w.free {
		if free > 0 {
			for other := range w.alsoFree[class] {
				w.alsoFree[class][other] /= free
			}
			w.free[class] /= total
		}
	}
	return total
}

func (w *weighing) weightOf(e *berth.Explanation, weights *Weights) float64 {
	weight := 1.0
	placed := e.Berths()
	for i, b := range placed {
		weight *= float64(weights[b])
		if w.spacing != Indifferent() {
			weight *= float64(w.spacing.Pairs.enclosureFactor(b, e.Used))
			for _, other := range placed[:i] {
				weight *= float64(w.spacing.Between(b, other))
			}
		}
	}
	var free [board.FleetShips]int
	n := 0
	for class, left := range e.Left {
		for k := range left {
			factor := w.totals[class] / float32(k+1) // the boats are alike
			for _, b := range placed {
				factor *= w.room[b][class]
			}
			for _, other := range free[:n] {
				factor *= w.pairs[class][other]
			}
			weight *= float64(factor)
			free[n] = class
			n++
		}
	}
	return weight
}

// minRoom keeps a berth alive where two struck ships are both counted against it.
const minRoom = 1e-3

func (w *weighing) placeFreeShips(chances *Chances) {
	if len(w.Struck) > 0 {
		w.field.fill(chances, w.Struck)
	}
	shapes := outlines()
	for class, list := range w.Free {
		if w.free[class] == 0 {
			continue
		}
		var alsoFree perClass
		for other, n := range w.alsoFree[class] {
			alsoFree[other] = float32(min(n, 1))
		}
		secondBoat := float32(w.alsoFree[class][berth.Boat]) - alsoFree[berth.Boat]
		var total float32
		for _, b := range list {
			room := &w.room[b]
			chance := w.shares[b] * (1 - float32(secondBoat*(1-room[berth.Boat])))
			for other := range alsoFree {
				chance *= 1 - float32(alsoFree[other]*(1-room[other]))
			}
			if len(w.Struck) > 0 {
				// Mostly one ship is struck, so the classes exclude each other and their chances add.
				var struck perClass
				w.field.room(&struck, &shapes[b], w.spacing)
				chance *= max(struck[0]+struck[1]+struck[2]+struck[3]-(berth.Classes-1), minRoom)
			}
			chances[b] = chance
			total += chance
		}
		if total > 0 {
			scale := float32(w.free[class]) / total
			for _, b := range list {
				chances[b] *= scale
			}
		}
	}
}

// OnCells returns the chance of a ship on each cell.
func OnCells(chances *Chances) (cells [board.Cells]float32) {
	for b, chance := range chances {
		if chance != 0 {
			for _, c := range berth.Berth(b).List() {
				cells[c] += chance
			}
		}
	}
	return cells
}
