package side_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/game/side"
	"battleship/protocol"
)

func newState(t *testing.T) *side.State {
	t.Helper()
	fleet, err := board.ParseFleet("11-15 31-61 57-77 83-84 38-39")
	require.NoError(t, err)
	return &side.State{Fleet: fleet}
}

func corner() board.Cell { return 0 }

func TestATurnRecordsBothShots(t *testing.T) {
	state := newState(t)
	var answers []protocol.Code
	for _, code := range []protocol.Code{0, 183, 84, 84, 0} {
		answers = append(answers, state.Respond(code, corner))
	}
	assert.Equal(t, []protocol.Code{11, 111, 211, 111, 11}, answers)
	assert.Len(t, state.Fired, 4)
	assert.Len(t, state.Received, 3, "00 is no shot")
	assert.Equal(t, board.SetOf(corner()), state.View.Hits())
	assert.False(t, state.Over())
}

func TestTheEndings(t *testing.T) {
	loser := newState(t)
	for cell := range loser.Fleet.Cells().All() {
		require.False(t, loser.Over())
		loser.Respond(protocol.NewCode(board.Miss, cell), corner)
	}
	assert.True(t, loser.Over() && loser.Lost())

	winner := newState(t)
	winner.Respond(protocol.Start, corner)
	assert.Equal(t, protocol.GameOver, winner.Respond(955, corner))
	assert.False(t, winner.Lost())
	assert.Empty(t, winner.Received, "no shot comes with game over")
}
