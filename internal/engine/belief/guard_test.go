package belief

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestTheGuardCountsForMoreOnceTheShipsFoundAreOfItsKind(t *testing.T) {
	guard, err := ParseTable("11-15 20\n11-12 20\n")
	require.NoError(t, err)
	const corner = 80
	// lean returns how far the guard raises the chance of a ship in the last corner.
	lean := func(shots string) float32 {
		guarded, _ := estimate(t, Guarding(guard, 0.1), shots)
		plain, _ := estimate(t, Programs(), shots)
		return guarded[corner] / plain[corner]
	}
	afterHard, afterUsual := lean("11:1 12:1 13:1 14:1 15:5"), lean("33:1 34:1 35:1 36:1 37:5")
	assert.Greater(t, afterHard, float32(2))
	assert.InDelta(t, 1, afterUsual, 0.3)
}

func TestOnlyTheGuardIsNoisy(t *testing.T) {
	noise := Border(3).Weights
	moves := func(prior *Prior) bool {
		var position Position
		var quiet, noisy Chances
		position.Read(&position.View)
		prior.Estimate(&position, &quiet)
		position.Noise = &noise
		prior.Estimate(&position, &noisy)
		return quiet != noisy
	}
	assert.True(t, moves(Guarded()))
	assert.False(t, moves(Programs()))
}
