package tournament_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/referee/tournament"
)

func field(size int) []string {
	names := make([]string, size)
	for i := range names {
		names[i] = strconv.Itoa(i)
	}
	return names
}

func ExampleSchedule() {
	schedule := tournament.Schedule{Players: []string{"sweeper", "spiral", "checker"}, Rounds: 2}
	for game := range schedule.All() {
		fmt.Println(game.Number, schedule.Players[game.Players[0]], "starts against", schedule.Players[game.Players[1]])
	}
	// Output:
	// 1 sweeper starts against spiral
	// 2 checker starts against sweeper
	// 3 spiral starts against checker
	// 4 spiral starts against sweeper
	// 5 sweeper starts against checker
	// 6 checker starts against spiral
}

func TestEveryPairingSharesItsStarts(t *testing.T) {
	for _, size := range []int{2, 3, 30, 61} {
		schedule := tournament.Schedule{Players: field(size), Rounds: 5, Seed: 1}
		starts, seeds := map[[2]int]int{}, map[uint64]bool{}
		for game := range schedule.All() {
			require.Equal(t, starts[game.Players], game.Rematch)
			starts[game.Players]++
			seeds[game.Seeds[0]], seeds[game.Seeds[1]] = true, true
			found, ok := schedule.Find(game.Players, game.Rematch)
			require.True(t, ok)
			require.Equal(t, game, found)
		}
		assert.Len(t, starts, size*(size-1))
		assert.Len(t, seeds, 2*schedule.Len())
		for players, count := range starts {
			require.ElementsMatch(t, []int{2, 3}, []int{count, starts[[2]int{players[1], players[0]}]})
		}
	}
}

func TestGamesOutsideTheScheduleAreNotFound(t *testing.T) {
	schedule := tournament.Schedule{Players: field(3), Rounds: 2}
	for _, number := range []int{-1, 0, 7} {
		_, ok := schedule.Game(number)
		assert.False(t, ok, number)
	}
	for _, asked := range [][3]int{{0, 0, 0}, {-1, 1, 0}, {0, 3, 0}, {0, 1, 1}, {0, 1, -1}} {
		_, ok := schedule.Find([2]int(asked[:2]), asked[2])
		assert.False(t, ok, asked)
	}
}

func TestSeedsFollowTheNamesAndTheSeedAlone(t *testing.T) {
	seeds := func(seed uint64, names ...string) [2]uint64 {
		game, ok := tournament.Schedule{Players: names, Rounds: 4, Seed: seed}.
			Find([2]int{slices.Index(names, "a"), slices.Index(names, "b")}, 1)
		require.True(t, ok)
		return game.Seeds
	}
	assert.Equal(t, seeds(1, "a", "b"), seeds(1, "b", "late", "a"))
	assert.NotEqual(t, seeds(1, "a", "b"), seeds(2, "a", "b"))
}

func number(_ context.Context, game tournament.Game) (int, error) { return game.Number, nil }

func TestRunPlaysEachGameOnce(t *testing.T) {
	schedule := tournament.Schedule{Players: field(10), Rounds: 10}
	var numbers []int
	require.NoError(t, tournament.Run(t.Context(), schedule.All(), 7, number, func(n int) error {
		numbers = append(numbers, n)
		return nil
	}))
	assert.Len(t, numbers, 450)
	assert.Len(t, slices.Compact(slices.Sorted(slices.Values(numbers))), 450)
}

func TestRunStopsAtTheFirstError(t *testing.T) {
	endless, full := tournament.Schedule{Players: field(2), Rounds: 1e9}, errors.New("disk full")
	calls := 0
	err := tournament.Run(t.Context(), endless.All(), 4, number, func(int) error {
		calls++
		return full
	})
	require.ErrorIs(t, err, full)
	assert.Equal(t, 1, calls)

	ctx, interrupt := context.WithCancel(t.Context())
	var started atomic.Int32
	err = tournament.Run(ctx, endless.All(), 4, func(ctx context.Context, _ tournament.Game) (int, error) {
		if started.Add(1) == 4 {
			interrupt()
		}
		<-ctx.Done()
		return 0, ctx.Err()
	}, func(int) error { return full })
	require.ErrorIs(t, err, context.Canceled)
	assert.EqualValues(t, 4, started.Load())
}
