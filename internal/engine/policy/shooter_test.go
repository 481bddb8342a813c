package policy

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/engine/belief"
)

// openings returns how many different sets of first six misses a shooter has in 100 games.
func openings(t *testing.T, shooter *Shooter, prior *belief.Prior) int {
	rng, seen := rand.New(rand.NewPCG(1, 1)), map[board.Set]bool{}
	for range 100 {
		var view board.View
		for range 6 {
			cell, ok := shooter.Shoot(&view, prior, rng)
			require.True(t, ok)
			view = view.With(cell, board.Miss)
		}
		seen[view.Misses()] = true
	}
	return len(seen)
}

func TestTheChampionSeldomRepeatsAnOpening(t *testing.T) {
	assert.Greater(t, openings(t, Champion(), belief.Guarded()), 80)
	assert.Less(t, openings(t, Solver(), belief.Uniform()), 60)
}

func TestNoiseIsDrawnOnceAGame(t *testing.T) {
	shooter, rng := Champion(), rand.New(rand.NewPCG(1, 1))
	factorsAfter := func(view board.View) belief.Weights {
		_, ok := shooter.Shoot(&view, belief.Uniform(), rng)
		require.True(t, ok)
		return *shooter.position.Noise
	}
	first := factorsAfter(board.View{})
	assert.Equal(t, first, factorsAfter(board.ViewOf(board.Shot{Cell: 40})))
	assert.NotEqual(t, first, factorsAfter(board.View{}))
}
