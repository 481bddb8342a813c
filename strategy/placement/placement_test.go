package placement

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
)

const draws = 2000

// share returns how often a placer's fleets pass a test.
func share(t *testing.T, placer Placer, test func(board.Fleet) bool) float64 {
	t.Helper()
	rng, passed := rand.New(rand.NewPCG(1, 1)), 0
	for range draws {
		fleet := placer.Place(rng)
		require.Equal(t, board.FleetCells, fleet.Cells().Len())
		if test(fleet) {
			passed++
		}
	}
	return float64(passed) / draws
}

func touches(around func(board.Ship) board.Set) func(board.Fleet) bool {
	return func(fleet board.Fleet) bool {
		for _, ship := range fleet.Ships() {
			if around(ship).Overlaps(fleet.Cells().Minus(ship.Cells())) {
				return true
			}
		}
		return false
	}
}

func sides(ship board.Ship) board.Set { return ship.Cells().Neighbours() }

func covers(row, col int) func(board.Fleet) bool {
	cell, _ := board.At(row, col)
	return func(fleet board.Fleet) bool { return fleet.Cells().Has(cell) }
}

func battleshipEndsAt(along int) func(board.Fleet) bool {
	return func(fleet board.Fleet) bool {
		ship := fleet.Ships()[0]
		_, last := ship.Ends()
		return ship.Vertical() && last.Row() == along || !ship.Vertical() && last.Col() == along
	}
}

func TestEachPlacerKeepsItsRule(t *testing.T) {
	assert.Zero(t, share(t, Apart(), touches(sides)))
	assert.Positive(t, share(t, Apart(), touches(withBorder)))
	assert.Zero(t, share(t, Spaced(), touches(withBorder)))
	assert.Greater(t, share(t, Retry(), touches(sides)), 0.7)
	assert.Zero(t, share(t, Short(), func(f board.Fleet) bool { return !f.Cells().Minus(rectangle(1, 1, 8, 8)).Empty() }))
	assert.Positive(t, share(t, Short(), covers(8, 8)))
	assert.Zero(t, share(t, Rows(), func(f board.Fleet) bool {
		rows := map[int]bool{}
		for cell := range f.Cells().All() {
			rows[cell.Row()] = true
		}
		return len(rows) != board.FleetShips
	}))
	// Of nine first cells, five push the Battleship to the far side, and two flip it to end on the eighth.
	assert.InDelta(t, 5.0/9, share(t, Clamp(), battleshipEndsAt(9)), 0.04)
	assert.InDelta(t, 2.0/9, share(t, Flip(), battleshipEndsAt(8)), 0.04)
	assert.InDelta(t, 1.0/5, share(t, Retry(), battleshipEndsAt(9)), 0.04)
}

func TestPlacersLeanAsTheirNamesSay(t *testing.T) {
	corner := share(t, Uniform(), covers(1, 1))
	assert.InDelta(t, 0.093, corner, 0.025)
	assert.Greater(t, share(t, Edge(), covers(1, 1)), 2*corner)
	assert.Less(t, share(t, Centre(), covers(1, 1)), corner/4)
	assert.Greater(t, share(t, Hidden(), covers(1, 1)), 1.3*corner)
	assert.Greater(t, share(t, Champion(), covers(1, 1)), 1.5*corner)
}

func TestAFleetFollowsFromTheGeneratorAlone(t *testing.T) {
	for _, placer := range []Placer{Uniform(), Quirky(), Hidden(), Champion(), Retry()} {
		place := func(seed uint64) board.Fleet { return placer.Place(rand.New(rand.NewPCG(seed, 0))) }
		first := place(1)
		assert.NotEqual(t, first, place(2))
		assert.Equal(t, first, place(1))
		assert.Equal(t, first, Fixed(first).Place(nil))
	}
}
