package belief

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/engine/berth"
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
	h, err := ParseTable("# a comment\n11-12 2.5\n11-21 beside 12 22 1.5\n11-15 21-22 0.25\n")
	require.NoError(t, err)
	of := func(text string) berth.Berth {
		ship, err := board.ParseShip(text)
		require.NoError(t, err)
		return berth.Of(ship)
	}
	assert.InDelta(t, 2.5, h.Weights[of("89-99")], 1e-6)
	assert.InDelta(t, 0.25, h.Spacing.Between(of("68-78"), of("37-77")), 1e-6, "turned, moved and swapped")
	assert.InDelta(t, 1, h.Spacing.Between(of("12-16"), of("22-23")), 1e-6, "on the other colour")
	assert.InDelta(t, 1.5, h.Spacing.Pairs.enclosureFactor(of("98-99"), of("85-89").Cells()), 1e-6)

	again, err := ParseTable(h.Table())
	require.NoError(t, err)
	assert.Equal(t, h, again)
	_, err = ParseTable("11-12\n")
	require.ErrorContains(t, err, "a factor")
}
