package belief

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/engine/odds"
)

func estimate(t *testing.T, prior *Prior, shots string) (cells [board.Cells]float32, likelihood float64) {
	parsed, err := board.ParseShots(shots)
	require.NoError(t, err)
	view := board.ViewOf(parsed...)
	var position Position
	var chances Chances
	position.Read(&view)
	likelihood = prior.Estimate(&position, &chances)
	return OnCells(&chances), likelihood
}

func TestUniformBeliefFollowsTheExactCounts(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var position Position
	var chances Chances
	var squares, cells float64
	for range 8 {
		fleet := Even().Place(rng)
		for view := (board.View{}); view.Sunk() < board.FleetShips; {
			odds := odds.Fleets(view)
			position.Read(&view)
			assert.InEpsilon(t, float64(odds.Fleets)/4416787616, Uniform().Estimate(&position, &chances), 0.2)
			for c, chance := range OnCells(&chances) {
				miss := float64(chance) - odds.Chance(board.Cell(c))
				require.InDelta(t, 0, miss, 0.06)
				squares, cells = squares+miss*miss, cells+1
			}
			cell := odds.Likeliest(view.Tried().Complement()).First()
			view = view.With(cell, fleet.Answer(view.Tried(), cell))
		}
	}
	assert.Less(t, squares/cells, 0.004*0.004)
}

// The reference draws fleets and keeps those that fit.
func TestBeliefInAHabitFollowsItsFleets(t *testing.T) {
	const shots = "55:0 14:1"
	parsed, err := board.ParseShots(shots)
	require.NoError(t, err)
	view, rng := board.ViewOf(parsed...), rand.New(rand.NewPCG(2, 2))
	for _, spacing := range []Spacing{Indifferent(), {Side: 0, Corner: 1}, {Side: 0.3, Corner: 0}} {
		h := Border(4)
		h.Spacing = spacing
		const draws = 15_000
		var fitting float64
		var covered [board.Cells]float64
		for range draws {
			if fleet := h.Place(rng); view.Fits(fleet) {
				fitting++
				for c := range fleet.Cells().All() {
					covered[c]++
				}
			}
		}
		cells, likelihood := estimate(t, Knowing(h), shots)
		assert.InEpsilon(t, fitting/draws, likelihood, 0.12, "%v", spacing)
		for c, chance := range cells {
			assert.InDelta(t, covered[c]/fitting, chance, 0.05, "%v at %v", spacing, board.Cell(c))
		}
	}
}

func TestSunkShipsTellWhereTheOthersLie(t *testing.T) {
	const border, centre = 8*board.Size + 4, 4*board.Size + 5
	// lean returns how far the prior of programs moves from the uniform one, towards the border.
	lean := func(shots string) float32 {
		programs, _ := estimate(t, Programs(), shots)
		uniform, _ := estimate(t, Uniform(), shots)
		return programs[border] / programs[centre] / (uniform[border] / uniform[centre])
	}
	assert.Greater(t, lean("11:1 12:1 13:1 14:1 15:5 39:1 49:1 59:1 69:4 71:1 81:1 91:3"), float32(1.25))
	assert.Less(t, lean("33:1 34:1 35:1 36:1 37:5 73:1 74:1 75:1 76:4"), float32(1.1))
}

func TestPairFactorsCountOnceAShipIsSunk(t *testing.T) {
	const sunk = "53:1 54:1 55:1 56:1 57:5 11:1 12:1 13:1 14:4 91:1 92:1 93:3 98:1 99:2"
	h, err := ParseTable("53-57 63-64 3\n")
	require.NoError(t, err)
	liking, _ := estimate(t, Knowing(h), sunk)
	even, _ := estimate(t, Uniform(), sunk)
	// Of the three boat positions on each of these cells, one now counts three times.
	const far = board.Size + 7
	for _, cell := range []int{5*board.Size + 2, 3*board.Size + 6} {
		assert.InDelta(t, 5.0/3, liking[cell]/liking[far]/(even[cell]/even[far]), 0.01)
	}
}

func TestLikelihoodsOfAllAnswersAddUp(t *testing.T) {
	const before = "11:1 12:1 13:1 14:1 15:5 55:0 44:0 "
	_, whole := estimate(t, Programs(), before)
	_, miss := estimate(t, Programs(), before+"95:0")
	_, hit := estimate(t, Programs(), before+"95:1")
	assert.InEpsilon(t, whole, miss+hit, 0.05)
	_, impossible := estimate(t, Programs(), before+"95:3")
	assert.Zero(t, impossible)
}
