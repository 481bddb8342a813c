package strategy

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
)

func TestChancesFollowTheAnswers(t *testing.T) {
	shots, err := board.ParseShots("11:1 21:0")
	require.NoError(t, err)
	chances := Chances(board.ViewOf(shots...))
	assert.InDelta(t, 1, chances[0], 0, "the hit")
	assert.InDelta(t, 0, chances[board.Size], 0, "the miss")
	assert.InDelta(t, 1, chances[1], 0, "the ship on the corner can only run along the top")
	var total float64
	for _, chance := range chances {
		total += chance
	}
	assert.InDelta(t, board.FleetCells, total, 1e-9)
}

func TestFalseAnswersLeaveNoChances(t *testing.T) {
	assert.Zero(t, Chances(board.ViewOf(board.Shot{Cell: 0, Result: board.SunkBattleship})))
}
