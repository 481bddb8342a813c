package scout

import (
	"math"
	"sync"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
)

// Hiding sums up where a rival puts its ships.
type Hiding struct {
	// Ships sums, for each berth, the chance that a ship lay there, given a
	// game's answers. A ship that was never found still counts, spread over
	// the places that the shots left for it.
	Ships belief.Weights
	// Games sums the games' weights, and Squares their squares.
	Games, Squares float32
	// Pairs counts pairs of sunk ships; Sides and Corners those that touched so.
	Pairs, Sides, Corners float32
	KnownFleets           KnownFleets
	Styles                Styles
	// Change is the evidence, in nats, that its habit has changed.
	Change float32
}

// trust is the chance that the next fleet follows the habit that was learnt.
func (h *Hiding) trust() float64 {
	games := float64(h.Games)
	return games / (games + 1) / (1 + 0.02*math.Exp(float64(h.Change)))
}

// fullEvidence is the number of answers from which a game counts in full.
const fullEvidence = 25

// observe adds a game, which it reads in the light of what was learnt of the rival before.
func (h *Hiding) observe(answers []board.Shot, learnt *Rival) {
	var position belief.Position
	var chances, expected belief.Chances
	view := board.ViewOf(answers...)
	position.Read(&view)
	asAnyone := belief.Programs().Estimate(&position, &chances)
	if asAnyone == 0 || len(answers) == 0 {
		return // false answers tell nothing
	}
	asLearnt := learnt.Estimate(&position, &expected)
	trusted := h.trust() * asLearnt
	if trusted > 0 {
		belief.Blend(&chances, &expected, float32(trusted/(trusted+(1-h.trust())*asAnyone)))
	}

	changed := detectChange(&h.Change, math.Log(asAnyone/asLearnt))
	if changed {
		h.KnownFleets = KnownFleets{}
	}
	keep := pastWeight(changed)
	h.KnownFleets.observe(&view, &chances)
	weight := min(float32(view.Tried().Len()+view.Hits().Len())/fullEvidence, 1)
	fade(keep, h.Ships[:], h.Styles[:])
	h.Styles.observe(&position, learnt.habit(), weight)
	for b, chance := range chances {
		h.Ships[b] += float32(weight * chance)
	}
	h.Games = float32(h.Games*keep) + weight
	h.Squares = float32(h.Squares*keep*keep) + float32(weight*weight)
	h.Pairs *= keep
	h.Sides *= keep
	h.Corners *= keep
	h.countPairs(position.Sure)
}

// countPairs counts how each two of one fleet's ships touch.
func (h *Hiding) countPairs(ships []berth.Berth) {
	for i, ship := range ships {
		for _, other := range ships[:i] {
			h.Pairs++
			if ship.Sides().Overlaps(other.Cells()) {
				h.Sides++
			} else if ship.Corners().Overlaps(other.Cells()) {
				h.Corners++
			}
		}
	}
}

// HabitOf returns the habit that a rival's whole fleets show, followed only as
// far as they differ from uniform fleets by more than chance.
func HabitOf(fleets []board.Fleet) *belief.Habit {
	h := Hiding{Games: float32(len(fleets)), Squares: float32(len(fleets))}
	for _, fleet := range fleets {
		var berths [board.FleetShips]berth.Berth
		for i, ship := range fleet.Ships() {
			berths[i] = berth.Of(ship)
			h.Ships[berths[i]]++
		}
		h.countPairs(berths[:])
	}
	return h.habit()
}

// How often two ships of a uniform fleet share a side, or only a corner. A test checks them.
const sideRate, cornerRate = 0.155, 0.035

func (h *Hiding) spacing() belief.Spacing {
	// A count within a factor of 1.4 of the expected one is taken as no habit, since chance often gives that.
	factor := func(seen, expected float32) float32 { return min(1.4*(seen+1)/(expected+1), 1) }
	return belief.Spacing{Side: factor(h.Sides, sideRate*h.Pairs), Corner: factor(h.Corners, cornerRate*h.Pairs)}
}

// habit returns the habit that the games show.
func (h *Hiding) habit() *belief.Habit {
	learnt := &belief.Habit{Weights: h.smoothed(), Spacing: h.spacing()}
	even := evenChances()
	for b := range learnt.Weights {
		learnt.Weights[b] /= even[b]
	}
	return learnt
}

var evenChances = sync.OnceValue(func() *belief.Chances {
	var position belief.Position
	chances := new(belief.Chances)
	position.Read(&board.View{})
	belief.Uniform().Estimate(&position, chances)
	return chances
})

// smoothed returns the chance of a ship in each berth. A few hundred games put
// only two ships in each, so raw counts would be mostly noise. It starts from
// uniform fleets and follows the counts through ever finer groupings of berths,
// each as far as they differ by more than chance (empirical Bayes).
func (h *Hiding) smoothed() belief.Weights {
	chances := *evenChances()
	if h.Games == 0 {
		return chances
	}
	games := h.Games * h.Games / h.Squares // as many equal games would be as telling
	for _, g := range groupings() {
		var seen, expected [berth.Count]float32
		for b, group := range &g.of {
			seen[group] += h.Ships[b] * games / h.Games
			expected[group] += float32(chances[b] * games)
		}
		excess, squares := excessVariance(seen[:g.groups], expected[:g.groups])
		excess -= float32(math.Sqrt(float64(2 * squares))) // its standard error, if there is no habit
		if excess <= 0 {
			continue
		}
		// The weight, in ships, of the belief that a group is as expected.
		priorWeight := squares / excess
		for b, group := range &g.of {
			chances[b] *= (seen[group] + priorWeight) / (expected[group] + priorWeight)
		}
		chances.Normalise()
		for b, end := berth.Boat.Range(); b < end; b++ {
			chances[b] *= 2
		}
	}
	return chances
}

// excessVariance returns the sum of the counts' squared errors, less what chance alone
// would give, and the sum of the squares of what was expected. Their ratio
// estimates the variance of the true rates, as shares of the expected ones.
func excessVariance(seen, expected []float32) (excess, squares float32) {
	for i, e := range expected {
		excess += float32((seen[i]-e)*(seen[i]-e)) - seen[i]
		squares += float32(e * e)
	}
	return excess, squares
}

// A grouping sorts the berths into numbered groups.
type grouping struct {
	of     [berth.Count]uint16
	groups int
}

var groupings = sync.OnceValue(func() []*grouping {
	by := func(key func(berth.Berth, board.Ship) int) *grouping {
		g := new(grouping)
		numbers := map[int]uint16{}
		for b := range berth.Berth(berth.Count) {
			k := key(b, b.Ship())
			if _, known := numbers[k]; !known {
				numbers[k] = uint16(len(numbers))
			}
			g.of[b] = numbers[k]
		}
		g.groups = len(numbers)
		return g
	}
	// 0 for a ship that keeps off the border, 1 for one that ends on it, 2 for one along it.
	borderContact := func(ship board.Ship) int {
		share := belief.BorderShare(ship)
		return int(math.Ceil(share) + math.Floor(share))
	}
	middle := func(b berth.Berth) board.Cell { return b.List()[len(b.List())/2] }
	return []*grouping{
		by(func(_ berth.Berth, ship board.Ship) int { return borderContact(ship) }),
		by(func(_ berth.Berth, ship board.Ship) int {
			first, last := ship.Ends()
			return min(last.Row()-first.Row(), 1)
		}),
		by(func(b berth.Berth, ship board.Ship) int { return 3*int(b.Class()) + borderContact(ship) }),
		by(func(b berth.Berth, _ board.Ship) int { return (middle(b).Row()-1)/3*3 + (middle(b).Col()-1)/3 }),
		by(func(b berth.Berth, _ board.Ship) int { return int(belief.Orbit(b)) }),
		by(func(b berth.Berth, _ board.Ship) int { return int(b) }),
	}
})
