package belief

import (
	"math"
	"sync"

	"battleship/board"
	"battleship/internal/engine/berth"
)

// Uniform returns the prior for which all fleets are equally likely.
var Uniform = sync.OnceValue(func() *Prior { return Knowing(Even()) })

// Programs returns the prior over how programs place their ships. Depth,
// orientation, region and spacing are guessed apart, so that a few dozen
// members stand for thousands of combinations.
//
// Most programs are close to uniform, and most of each family's mass is too.
// That also bounds how far a fleet can mislead the shooter with a false habit.
// A small mass is enough to settle the many near ties between cells.
var Programs = sync.OnceValue(func() *Prior { return NewPrior(programs(1), families()...) })

// programs shares a mass between programs that let ships touch and those that do not.
func programs(mass float64) []Guess {
	const apartShare = 0.18
	apart := Even()
	apart.Spacing = Spacing{Side: 0, Corner: 0.5}
	return []Guess{{Mass: mass * (1 - apartShare), Habit: Even()}, {Mass: mass * apartShare, Habit: apart}}
}

var families = sync.OnceValue(func() []*Family { return []*Family{depths(), orientations(), regions()} })

// A trait gives each berth a number. A preference weights berths by a base to that power.
type trait [berth.Count]float64

func shipTrait(of func(board.Ship) float64) *trait {
	t := new(trait)
	for b := range t {
		t[b] = of(berth.Berth(b).Ship())
	}
	return t
}

func cellTrait(of func(row, col float64) float64) *trait {
	const middle = (board.Size + 1) / 2
	var cells [board.Cells]float64
	for c := range board.Cell(board.Cells) {
		cells[c] = of(float64(c.Row()-middle), float64(c.Col()-middle))
	}
	return shipTrait(func(ship board.Ship) float64 {
		return Mean(ship, func(c board.Cell) float64 { return cells[c] })
	})
}

type preferences []Member

// add shares a mass among the preferences of a trait with each of the bases.
func (all *preferences) add(mass float32, t *trait, bases ...float64) {
	for _, base := range bases {
		weights, exponent := new(Weights), math.Log(base)
		for b, value := range t {
			weights[b] = float32(math.Exp(exponent * value))
		}
		*all = append(*all, Member{mass / float32(len(bases)), weights})
	}
}

// family gives the mass that is left to having no preference.
func (all preferences) family() *Family {
	neutral := Member{1, &Even().Weights}
	for _, member := range all {
		neutral.Mass -= member.Mass
	}
	return NewFamily(append([]Member{neutral}, all...))
}

func depths() *Family {
	border := shipTrait(BorderShare)
	touchesBorder := shipTrait(func(ship board.Ship) float64 { return math.Ceil(BorderShare(ship)) })
	var all preferences
	all.add(0.004, border, 8, 100)
	all.add(0.002, border, 0.05)
	all.add(0.001, touchesBorder, 20, 0.002)
	return all.family()
}

func orientations() *Family {
	vertical := shipTrait(func(ship board.Ship) float64 {
		if ship.Vertical() {
			return 1
		}
		return 0
	})
	var all preferences
	all.add(0.04, vertical, 0.15, 1/0.15)
	all.add(0.012, vertical, 0.003)
	all.add(0.006, vertical, 300)
	return all.family()
}

func regions() *Family {
	var all preferences
	// Ships gather on one side, or around one place.
	for _, slope := range [...][2]float64{{1, 0}, {0, 1}, {0.7, 0.7}, {0.7, -0.7}} {
		all.add(0.015, cellTrait(func(row, col float64) float64 { return slope[0]*row + slope[1]*col }), 0.55, 1/0.55)
	}
	for _, down := range [...]float64{-3, 0, 3} {
		for _, across := range [...]float64{-3, 0, 3} {
			all.add(0.005, cellTrait(func(row, col float64) float64 {
				return math.Exp(-((row-down)*(row-down) + (col-across)*(col-across)) / 12)
			}), 60)
		}
	}
	// A bound that is off by one keeps ships out of the last row and column, or out of the first.
	for _, line := range [...]struct {
		mass float32
		at   float64
	}{{0.02, 4}, {0.005, -4}} {
		all.add(line.mass, cellTrait(func(row, col float64) float64 {
			if row == line.at || col == line.at {
				return 1
			}
			return 0
		}), 1e-9)
	}
	return all.family()
}
