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
	ashore, edgy := estimate(t, Wary(), "11:1 12:1 13:1 14:1 15:5 39:1 49:1 59:1 69:4")
	assert.Greater(t, ashore[border], 2*ashore[centre])
	inland, _ := estimate(t, Wary(), "33:1 34:1 35:1 36:1 37:5 73:1 74:1 75:1 76:4")
	assert.Less(t, 1.5*inland[border], inland[centre])
	_, even := estimate(t, Uniform(), "11:1 12:1 13:1 14:1 15:5 39:1 49:1 59:1 69:4")
	assert.Greater(t, edgy, even)
}

func TestLikelihoodsOfAllAnswersAddUp(t *testing.T) {
	const before = "11:1 12:1 13:1 14:1 15:5 55:0 44:0 "
	_, whole := estimate(t, Wary(), before)
	_, miss := estimate(t, Wary(), before+"95:0")
	_, hit := estimate(t, Wary(), before+"95:1")
	assert.InEpsilon(t, whole, miss+hit, 0.05)
	_, impossible := estimate(t, Wary(), before+"95:3")
	assert.Zero(t, impossible)
}
