package worst

import (
	"context"
	"errors"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
)

// The shooter leaves four cells in the middle for last, with much noise about how long that takes.
func TestTheSearchFindsWhereAShooterLooksLast(t *testing.T) {
	late := board.SetOf(30, 31, 49, 50)
	played := 0
	shoot := func(_ context.Context, games []Game) (all [][]board.Cell, _ error) {
		for _, game := range games {
			played++
			rng := rand.New(rand.NewPCG(game.Seed, uint64(played)))
			length := 30 + rng.IntN(20) + 3*game.Fleet.Cells().Intersect(late).Len()
			var shots []board.Cell
			for _, cell := range rng.Perm(board.Cells) {
				if !late.Has(board.Cell(cell)) && len(shots) < length {
					shots = append(shots, board.Cell(cell))
				}
			}
			all = append(all, shots)
		}
		return all, nil
	}
	fleet, err := Search(t.Context(), shoot, nil, 5000, rand.New(rand.NewPCG(1, 1)))
	require.NoError(t, err)
	assert.True(t, late.Minus(fleet.Cells()).Empty(), "%v", fleet)
	assert.InEpsilon(t, 5000, played, 0.25)
}

func TestAShootersErrorEndsTheSearch(t *testing.T) {
	broken := errors.New("broken")
	_, err := Search(t.Context(), func(context.Context, []Game) ([][]board.Cell, error) { return nil, broken }, nil, 100, rand.New(rand.NewPCG(1, 1)))
	require.ErrorIs(t, err, broken)
}

func TestEveryHardFleetIsRead(t *testing.T) {
	assert.Len(t, HardFleets(), strings.Count(hardFleets, "\n")-strings.Count(hardFleets, "#"))
}
