package class

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/referee"
)

func TestWhichRoundsCount(t *testing.T) {
	// Entries 1 and 3 are quick, and 0 and 2 are slow. A pairing has as many rounds as its slower entry.
	for name, c := range map[string]struct {
		played          [4]int
		atLeast, rounds int
		fewer           map[int]int
	}{
		"all kept up":                        {played: [4]int{40, 40, 40, 40}, rounds: 40},
		"a quick entry is never set apart":   {played: [4]int{40, 40, 40, 2}, rounds: 2},
		"level at half of the games":         {played: [4]int{20, 40, 30, 40}, rounds: 20},
		"one is too far behind":              {played: [4]int{18, 40, 30, 40}, rounds: 30, fewer: map[int]int{0: 18}},
		"both are, and one has no rounds":    {played: [4]int{0, 40, 6, 40}, rounds: 40, fewer: map[int]int{0: 0, 2: 6}},
		"resuming takes no final round away": {played: [4]int{30, 40, 40, 40}, atLeast: 36, rounds: 40, fewer: map[int]int{0: 30}},
		"nothing is level":                   {played: [4]int{0, 0, 0, 0}},
	} {
		played := make([][]int, len(c.played))
		for a := range played {
			for b := range played {
				played[a] = append(played[a], min(c.played[a], c.played[b]))
			}
			played[a][a] = 0
		}
		rounds, fewer := level([]contender{{0, true}, {1, false}, {2, true}, {3, false}}, played, c.atLeast)
		assert.Equal(t, c.rounds, rounds, name)
		if len(fewer)+len(c.fewer) > 0 {
			assert.Equal(t, c.fewer, fewer, name)
		}
	}
}

func TestTheGamesStopSoonerWhenRecordingIsSlow(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		b := budget{began: time.Now(), within: 20 * time.Minute, entries: 30}
		ctx, stop := b.watch(t.Context())
		defer stop()
		assert.Equal(t, 27*time.Second, b.end().Sub(b.playUntil()))

		b.spendSince(time.Now().Add(-10 * time.Second))
		<-ctx.Done()
		require.ErrorIs(t, context.Cause(ctx), errOutOfTime)
		assert.Equal(t, 87*time.Second, time.Until(b.end()))
	})
}

func TestACrashJustBeforeAnInterruptionIsNotStored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stored []int
		games := heldCrashes{store: func(game gamelog.Game) error {
			stored = append(stored, game.Number)
			return nil
		}}
		add := func(number int, fault *gamelog.Fault) {
			game := gamelog.Game{Faults: [2]*gamelog.Fault{nil, fault}}
			game.Number = number
			require.NoError(t, games.add(game))
		}
		crash := &gamelog.Fault{Kind: referee.Crash, Turn: 3}
		add(1, crash)
		add(2, &gamelog.Fault{Kind: referee.BadShot, Turn: 3})
		time.Sleep(holdFor)
		add(3, nil)
		add(4, crash)

		ctx, interrupt := context.WithTimeout(t.Context(), holdFor/2)
		defer interrupt()
		require.Error(t, games.flush(ctx))
		assert.Equal(t, []int{2, 1, 3}, stored)

		require.NoError(t, games.flush(t.Context()))
		assert.Equal(t, []int{2, 1, 3, 4}, stored)
	})
}
