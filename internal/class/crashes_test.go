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

func TestACrashJustBeforeAnInterruptionIsNotStored(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var stored []int
		games := delayedCrashes{store: func(game gamelog.Game) error {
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
		time.Sleep(crashDelay)
		add(3, nil)
		add(4, crash)

		ctx, interrupt := context.WithTimeout(t.Context(), crashDelay/2)
		defer interrupt()
		require.Error(t, games.flush(ctx))
		assert.Equal(t, []int{2, 1, 3}, stored)

		require.NoError(t, games.flush(t.Context()))
		assert.Equal(t, []int{2, 1, 3, 4}, stored)
	})
}
