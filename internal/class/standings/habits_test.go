package standings

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/class/gamelog"
	"battleship/internal/testenv/gametest"
	"battleship/referee"
)

func TestHeatMapsLeaveOutGamesThatEndedAtOnce(t *testing.T) {
	header := gametest.Header(4, "hunt/edge", "hunt/centre", "crasher")
	games := gametest.Play(t, header)
	spoilFirst(games, everyGame, "crasher", gamelog.Fault{Kind: referee.Crash, Turn: 1})
	table := tableOf(header, games)
	habits := rowOf(t, table, "hunt/edge").Habits
	assert.Equal(t, [3]int{8, 4, 4}, [3]int{habits.Played, habits.AimedGames, habits.FoundGames})
	assert.Zero(t, rowOf(t, table, "crasher").Habits.AimedGames)
}

func TestAdviceFitsThePlayer(t *testing.T) {
	header := gametest.Header(6, "hunt/uniform", "random/uniform")
	table := tableOf(header, gametest.Play(t, header))
	advice := func(entry string) string { return strings.Join(rowOf(t, table, entry).Habits.Advice(), "\n") }
	assert.NotRegexp(t, "already fired|neighbours|checkerboard|same place", advice("hunt/uniform"))
	assert.Contains(t, advice("random/uniform"), "fire at its four neighbours")
	assert.NotRegexp(t, "already fired|same place", advice("random/uniform"))
}

func TestWastedShotsAreCounted(t *testing.T) {
	// 11 is shut in by misses, 12 is a repeat, and 99 leaves the hit at 55.
	shots, err := board.ParseShots("12:0 21:0 11:0 12:0 55:1 99:0 56:2")
	require.NoError(t, err)
	var habits Habits
	habits.AddGame(shots, new(Habits))
	assert.Equal(t, []share{{1, 7}, {1, 7}, {1, 2}, {2, 5}}, []share{habits.repeated, habits.noRoom, habits.notFollowedUp, habits.besideMiss})
}

func TestAFleetThatNeverChangesIsNoticed(t *testing.T) {
	shots, err := board.ParseShots("11:1 12:1 13:1 14:1 15:5 21:0 31:1 32:1 33:1 34:4")
	require.NoError(t, err)
	var shooter, target Habits
	shooter.AddGame(shots, &target)
	assert.False(t, target.FixedFleet, "one game shows nothing")
	shooter.AddGame(shots, &target)
	assert.Contains(t, target.Advice()[0], "same place in every game")
	shooter.AddGame([]board.Shot{{Cell: shots[0].Cell, Result: board.Miss}}, &target)
	assert.False(t, target.FixedFleet)
}

// BenchmarkTallyAdd measures what each game of a match or a tournament costs to count.
func BenchmarkTallyAdd(b *testing.B) {
	header := gametest.Header(20, "hunt/uniform", "hunt/edge")
	games, tally := gametest.Play(b, header), NewTally(header)
	for i := 0; b.Loop(); i++ {
		tally.Add(games[i%len(games)])
	}
}
