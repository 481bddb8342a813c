package main

import (
	"flag"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/engine/belief"
	"battleship/internal/engine/policy"
)

func TestTheGradientIsTheSlopeOfTheOutput(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	l := newLearner(rng)
	_, last := l.Layer(policy.Layers - 1)
	for i := range last {
		last[i] = float32(rng.NormFloat64())
	}
	l.transpose()
	var a policy.Activations
	for i := range a[0] {
		a[0][i] = float32(rng.NormFloat64())
	}
	l.Forward(&a)
	l.backpropagate(&a, 1)
	before := a.Outputs()[0]
	assert.NotZero(t, before)
	for range 200 {
		const nudge = 1e-3
		i := rng.IntN(len(l.Network))
		l.Network[i] += nudge
		l.Forward(&a)
		l.Network[i] -= nudge
		require.InDelta(t, (a.Outputs()[0]-before)/nudge, l.adam.gradient[i], 0.02)
	}
}

func TestTheRecipesWriteFilesThatLoad(t *testing.T) {
	out := filepath.Join(t.TempDir(), "out")
	run := func(train func(*flag.FlagSet, []string) error, args ...string) []byte {
		require.NoError(t, train(flag.NewFlagSet("test", flag.ContinueOnError), append(args, "-out", out)))
		data, err := os.ReadFile(out)
		require.NoError(t, err)
		return data
	}
	first := run(trainShots, "-games", "3")
	_, err := policy.DecodeNetwork(first)
	require.NoError(t, err)
	assert.Equal(t, first, run(trainShots, "-games", "3", "-from", out), "the actor waits for its critic")

	h, err := belief.ParseTable(string(run(trainFleets, "-rounds", "2", "-games", "10", "-common", "0.5")))
	require.NoError(t, err)
	assert.NotEqual(t, belief.Even(), h)

	// Four rounds renew a population. No fleet takes over 81 shots, so the first guard has no boosts.
	guard := func(allowed string) *belief.Habit {
		h, err := belief.ParseTable(string(run(trainGuard, "-rounds", "4", "-games", "1", "-fleets", "24", "-allowed", allowed)))
		require.NoError(t, err)
		return h
	}
	assert.NotEqual(t, guard("81"), guard("30"))
}
