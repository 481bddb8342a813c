package coach

import (
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
	"battleship/internal/engine/odds"
)

// A partFleet is what one game showed of a fleet.
type partFleet struct {
	// explanations lists the ways to put ships on the hits, and free the berths for the other ships.
	explanations []berth.Explanation
	free         [berth.Classes][]berth.Berth
	witness      board.Fleet
}

// partFleetOf reports false if no fleet fits the view, or its hits are too scattered to explain quickly.
func partFleetOf(view board.View) (partFleet, bool) {
	const mostExplanations = 1000
	allowed := berth.Allowed(&view)
	part := partFleet{free: berth.Clear(&allowed, view.Hits())}
	listed := berth.Explain(&view, &allowed, func(e berth.Explanation) bool {
		part.explanations = append(part.explanations, e)
		return len(part.explanations) < mostExplanations
	})
	if !listed {
		return partFleet{}, false
	}
	var fits bool
	part.witness, fits = odds.Witness(view)
	return part, fits
}

// complete draws a whole fleet that fits the game, about as the habit would.
func (f *partFleet) complete(habit *belief.Habit, rng *rand.Rand) board.Fleet {
	var totals [berth.Classes]float32
	for class, berths := range f.free {
		for _, b := range berths {
			totals[class] += habit.Weights[b]
		}
	}
	e, ok := drawFrom(rng, f.explanations, func(e berth.Explanation) float32 {
		weight := float32(1)
		for i, b := range e.Berths() {
			weight *= weightBeside(habit, b, e.Berths()[:i])
		}
		for class, left := range e.Left {
			for placed := range left {
				weight *= totals[class] / float32(placed+1) // the two boats are alike
			}
		}
		return weight
	})
	for class := range e.Left {
		for ok && e.Left[class] > 0 {
			var b berth.Berth
			b, ok = drawFrom(rng, f.free[class], func(b berth.Berth) float32 { return weightBeside(habit, b, e.Berths()) })
			e = e.With(b)
		}
	}
	if !ok {
		return f.witness // the ships drawn first left no room for the rest
	}
	var ships []board.Ship
	for _, b := range e.Berths() {
		ships = append(ships, b.Ship())
	}
	fleet, _ := board.NewFleet(ships...) // ships that overlap have no weight
	return fleet
}

func weightBeside(habit *belief.Habit, b berth.Berth, others []berth.Berth) float32 {
	weight := habit.Weights[b]
	for _, other := range others {
		weight *= habit.Spacing.Between(b, other)
	}
	return weight
}

// drawFrom draws an item by weight. It reports false if none has any.
func drawFrom[Item any](rng *rand.Rand, items []Item, weightOf func(Item) float32) (drawn Item, ok bool) {
	var total float32
	for _, item := range items {
		weight := weightOf(item)
		total += weight
		if weight > 0 && rng.Float32()*total <= weight {
			drawn = item
		}
	}
	return drawn, total > 0
}
