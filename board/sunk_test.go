package board_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
)

func TestSunkCells(t *testing.T) {
	for position, want := range map[string]string{
		"11:1 12:1":           "",
		"11:1 13:1 12:2":      "12",          // the boat may lie either way
		"12:1 14:1 13:2 15:2": "12 13 14 15", // the second sinking settles the first
		"11:1 12:1 14:1 13:3": "12 13",
		"19:1 21:1 29:2":      "19 29", // no ship wraps round the edge
		"11:1 13:1 12:2 13:2": "12 13", // a repeated shot names the sunk ship
		"11:5":                "11",    // no fleet fits
		// Each boat may lie either way, but the two cover the same cells.
		"12:1 21:1 11:2 22:2": "11 12 21 22",
	} {
		shots, err := board.ParseShots(position)
		require.NoError(t, err)
		var cells []string
		for c := range board.ViewOf(shots...).SunkCells().All() {
			cells = append(cells, c.String())
		}
		assert.Equal(t, want, strings.Join(cells, " "), position)
	}
}

func TestSunkCellsBelongToSunkShips(t *testing.T) {
	fleet, err := board.ParseFleet("11-15 21-24 31-33 16-26 25-35") // all touching
	require.NoError(t, err)
	rng := rand.New(rand.NewPCG(1, 2))
	cells := slices.Collect(fleet.Cells().All())
	for range 300 {
		rng.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
		var view board.View
		var sunk board.Set
		for _, c := range cells {
			result := fleet.Answer(view.Tried(), c)
			view = view.With(c, result)
			if result != board.Hit {
				ship, _ := fleet.ShipAt(c)
				sunk = sunk.Union(ship.Cells())
				require.True(t, view.SunkCells().Has(c))
			}
			require.Zero(t, view.SunkCells().Minus(sunk))
			if view.Hits() == sunk {
				require.Equal(t, sunk, view.SunkCells())
			}
		}
	}
}
