package standings

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/class/gamelog"
	"battleship/internal/testenv/gametest"
	"battleship/referee"
)

func TestHeatMapsLeaveOutGamesThatEndedAtOnce(t *testing.T) {
	lineup := gametest.Lineup(4, "hunt/edge", "hunt/centre", "crasher")
	games := gametest.Play(t, lineup)
	spoilFirst(games, everyGame, "crasher", gamelog.Fault{Kind: referee.Crash, Turn: 1})
	table := tableOf(lineup, games)
	habits := rowOf(t, table, "hunt/edge").Habits
	assert.Equal(t, [3]int{8, 4, 4}, [3]int{habits.Played, habits.AimedGames, habits.FoundGames})
	assert.Zero(t, rowOf(t, table, "crasher").Habits.AimedGames)
}

func TestAFleetThatNeverChangesIsNoticed(t *testing.T) {
	shots, err := board.ParseShots("11:1 12:1 13:1 14:1 15:5 21:0 31:1 32:1 33:1 34:4")
	require.NoError(t, err)
	var target Habits
	target.addGame(nil, shots, true)
	assert.False(t, target.FixedFleet, "one game shows nothing")
	target.addGame(nil, shots, true)
	assert.True(t, target.FixedFleet)
	target.addGame(nil, []board.Shot{{Cell: shots[0].Cell, Result: board.Miss}}, true)
	assert.False(t, target.FixedFleet)
}

// BenchmarkTallyAdd measures what each game of a match or a tournament costs to count.
func BenchmarkTallyAdd(b *testing.B) {
	lineup := gametest.Lineup(20, "hunt/uniform", "hunt/edge")
	games, tally := gametest.Play(b, lineup), NewTally(lineup)
	for i := 0; b.Loop(); i++ {
		tally.Add(games[i%len(games)])
	}
}
