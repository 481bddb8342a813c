package player_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"battleship/internal/entry/player"
)

func TestEntrySeedsFitAnIntegerAndAreUnrelated(t *testing.T) {
	steps := map[int]bool{}
	for seed := range uint64(1000) {
		assert.Positive(t, player.EntrySeed(seed))
		assert.Less(t, player.EntrySeed(seed), 1_000_000_000)
		steps[player.EntrySeed(seed+1)-player.EntrySeed(seed)] = true
	}
	assert.Len(t, steps, 1000)
}
