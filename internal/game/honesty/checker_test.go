package honesty_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/game/honesty"
)

// The referee's tests go through every kind of explanation.

const lastShipHit = "11:1 12:1 13:1 14:1 15:5 31:1 32:1 33:1 34:4 51:1 52:1 53:3 71:1 72:2 99:1 89:0 "

func shots(t *testing.T, text string) []board.Shot {
	t.Helper()
	shots, err := board.ParseShots(text)
	require.NoError(t, err)
	return shots
}

func TestOnlyAnswersThatTheRefereeTakesAreOffered(t *testing.T) {
	i, contradiction := honesty.FirstFalse(shots(t, lastShipHit+"98:0 11:0"))
	require.NotNil(t, contradiction)
	assert.Equal(t, 16, i)
	assert.Contains(t, contradiction.Error(), "the answer could only be 9 (game over)")
}

func TestTheLastShipsLengthPassesOnlyIfLenient(t *testing.T) {
	for _, lenient := range []bool{false, true} {
		checker := honesty.Checker{Lenient: lenient}
		for _, shot := range shots(t, lastShipHit) {
			require.Nil(t, checker.Add(shot))
		}
		require.NotNil(t, checker.Add(shots(t, "98:3")[0]), "and a refused answer is forgotten")
		assert.Equal(t, lenient, checker.Add(shots(t, "98:2")[0]) == nil)
	}
}
