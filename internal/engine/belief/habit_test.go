package belief

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
)

// Drawing ship by ship, and redrawing only the one that clashes, would miss these exact shares.
func TestEvenFleetsAreUniform(t *testing.T) {
	const draws, fleets = 60_000, 4416787616
	rng, even := rand.New(rand.NewPCG(1, 1)), Even()
	var corner, centre float64
	for range draws {
		for c := range even.Place(rng).Cells().Intersect(board.SetOf(0, 8, 40, 72, 80)).All() {
			if c == 40 {
				centre++
			} else {
				corner += 0.25
			}
		}
	}
	assert.InDelta(t, 447805528.0/fleets, corner/draws, 0.002)
	assert.InDelta(t, 1115392724.0/fleets, centre/draws, 0.005)
}

func TestShipsKeptApartShareNoSide(t *testing.T) {
	rng, apart := rand.New(rand.NewPCG(2, 2)), Even()
	apart.Spacing.Side = 0
	for range 500 {
		fleet := apart.Place(rng)
		for _, ship := range fleet.Ships() {
			require.False(t, ship.Cells().Neighbours().Overlaps(fleet.Cells()), fleet)
		}
	}
}

func TestTablesRoundTrip(t *testing.T) {
	h := Border(4)
	h.Spacing.Side = 0.5
	read, err := ParseTable("# a comment\n" + h.Table())
	require.NoError(t, err)
	assert.Equal(t, h.Spacing, read.Spacing)
	assert.InDeltaSlice(t, h.Weights[:], read.Weights[:], 0.001)
}
