package worst

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/engine/belief"
)

func lateCells() board.Set { return board.SetOf(30, 31, 49, 50) }

// sinkLate leaves four cells in the middle for last, with much noise about how long that takes.
func sinkLate(fleet board.Fleet, rng *rand.Rand) (shots []board.Cell) {
	length := 30 + rng.IntN(20) + 3*fleet.Cells().Intersect(lateCells()).Len()
	for _, cell := range rng.Perm(board.Cells) {
		if !lateCells().Has(board.Cell(cell)) && len(shots) < length {
			shots = append(shots, board.Cell(cell))
		}
	}
	return shots
}

func TestAPopulationFindsWhereAShooterLooksLast(t *testing.T) {
	population, rng := NewPopulation(40, nil), rand.New(rand.NewPCG(1, 1))
	for range 40 {
		population.Step(sinkLate, belief.Even().Place, rng)
	}
	scores := maps.Collect(population.All())
	hardest := slices.MaxFunc(slices.Collect(maps.Keys(scores)), func(a, b board.Fleet) int { return cmp.Compare(scores[a], scores[b]) })
	assert.True(t, lateCells().Minus(hardest.Cells()).Empty(), "%v", hardest)
	assert.InDelta(t, 51.5, scores[hardest], 3, "the highest score was also lucky")
}

func TestTheSearchFindsWhereAShooterLooksLast(t *testing.T) {
	played := 0
	shoot := func(_ context.Context, games []Game) (all [][]board.Cell, _ error) {
		for _, game := range games {
			played++
			all = append(all, sinkLate(game.Fleet, rand.New(rand.NewPCG(game.Seed, uint64(played)))))
		}
		return all, nil
	}
	fleet, err := Search(t.Context(), shoot, nil, 5000, rand.New(rand.NewPCG(1, 1)))
	require.NoError(t, err)
	assert.True(t, lateCells().Minus(fleet.Cells()).Empty(), "%v", fleet)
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
