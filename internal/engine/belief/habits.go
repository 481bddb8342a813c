package belief

import (
	"math"
	"sync"

	"battleship/board"
	"battleship/internal/engine/berth"
)

// Uniform returns the prior for which all fleets are equally likely.
var Uniform = sync.OnceValue(func() *Prior { return Knowing(Even()) })

// Wary returns the prior that expects any of the habits that people have. Depth,
// orientation, region and spacing are guessed apart, so that a few dozen
// members stand for tens of thousands of combinations. Each family keeps much
// of its mass on no taste at all, which bounds the loss against uniform fleets.
var Wary = sync.OnceValue(func() *Prior {
	return NewPrior(&Even().Weights, []Spaced{
		{0.977, Indifferent()},
		{0.012, Spacing{Side: 0, Corner: 1}},
		{0.005, Spacing{Side: 0, Corner: 0}},
		{0.006, Spacing{Side: 4, Corner: 1}},
	}, depths(), orientations(), regions())
})

// A trait gives each berth a number. A taste weights berths by a base to that power.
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

// split returns the trait scaled apart for the boats and for the longer ships.
func (t *trait) split(boats, others float64) *trait {
	scaled := *t
	for b := range scaled {
		if berth.Berth(b).Class() == berth.Boat {
			scaled[b] *= boats
		} else {
			scaled[b] *= others
		}
	}
	return &scaled
}

type tastes []Member

func noTaste(mass float32) tastes { return tastes{{mass, &Even().Weights}} }

// add shares a mass among the tastes of a trait with each of the bases.
func (all *tastes) add(mass float32, t *trait, bases ...float64) {
	for _, base := range bases {
		weights, exponent := new(Weights), math.Log(base)
		for b, value := range t {
			weights[b] = float32(math.Exp(exponent * value))
		}
		*all = append(*all, Member{mass / float32(len(bases)), weights})
	}
}

func depths() *Family {
	ring := func(depth int) *trait {
		return shipTrait(func(ship board.Ship) float64 { return RingShare(ship, depth) })
	}
	border := ring(0)
	ashore := shipTrait(func(ship board.Ship) float64 { return math.Ceil(RingShare(ship, 0)) })
	depth := cellTrait(func(row, col float64) float64 { return max(math.Abs(row), math.Abs(col)) })
	cornerward := cellTrait(func(row, col float64) float64 { return math.Abs(row) + math.Abs(col) })

	all := noTaste(0.66)
	all.add(0.012, border, 2.5, 8, 300)
	all.add(0.125, border, 30)
	all.add(0.12, border, 0.03)
	all.add(0.018, border, 0.2, 0.002)
	all.add(0.012, ashore, 8, 300, 0.1, 0.002)
	all.add(0.012, depth, 0.15, 0.45, 2)
	all.add(0.012, cornerward, 0.45, 1.5, 2.5, 5)
	all.add(0.008, ring(1), 5, 40, 0.1)
	all.add(0.008, border.split(1, 0), 8, 60, 0.05)
	all.add(0.005, border.split(0, 1), 20, 0.03)
	all.add(0.008, border.split(1, -1), 6, 30, 0.1)
	return NewFamily(all)
}

func orientations() *Family {
	vertical := shipTrait(func(ship board.Ship) float64 {
		if ship.Vertical() {
			return 1
		}
		return 0
	})
	all := noTaste(0.95)
	all.add(0.012, vertical, 0.2, 5)
	all.add(0.022, vertical, 0.003)
	all.add(0.012, vertical, 300)
	all.add(0.004, vertical.split(1, -1), 0.02, 50)
	return NewFamily(all)
}

func regions() *Family {
	all := noTaste(0.95)
	for _, slope := range [...][2]float64{{1, 0}, {0, 1}, {0.7, 0.7}, {0.7, -0.7}} {
		all.add(0.009, cellTrait(func(row, col float64) float64 { return slope[0]*row + slope[1]*col }), 0.4, 0.7, 1/0.7, 1/0.4)
		all.add(0.002, cellTrait(func(row, col float64) float64 { return math.Abs(slope[0]*row + slope[1]*col) }), 0.35, 2.5)
	}
	// Ships along every second row and column, as loops with a step of two leave them.
	oddLine := shipTrait(func(ship board.Ship) float64 {
		first, _ := ship.Ends()
		if ship.Vertical() {
			return float64(first.Col() % 2)
		}
		return float64(first.Row() % 2)
	})
	all.add(0.006, oddLine, 0.01, 100)
	return NewFamily(all)
}
