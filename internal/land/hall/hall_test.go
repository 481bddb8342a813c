package hall

import (
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/land/skirmish"
)

func viewOf(t *testing.T, h *Hall, id string, token Token) View {
	t.Helper()
	synctest.Wait()
	view, _, err := h.View(id, token)
	require.NoError(t, err)
	return view
}

func TestSeatsAreGivenOnlyBeforeTheStart(t *testing.T) {
	h := New(t.Context(), Defaults())
	id, ada, err := h.Open("Ada")
	require.NoError(t, err)
	require.ErrorContains(t, h.Start(id, ada), "two to play")
	for name, refusal := range map[string]string{" ada ": "that name", "": "1 to 20", "a name of more than twenty": "1 to 20"} {
		_, err = h.Join(id, name)
		require.ErrorContains(t, err, refusal)
	}
	for range 3 {
		require.NoError(t, h.AddComputer(id, ada))
	}
	require.ErrorContains(t, h.AddComputer(id, ada), "taken")
	require.ErrorContains(t, h.Start(id, ""), "no seat")
	require.NoError(t, h.Start(id, ada))
	_, err = h.Join(id, "Bo")
	require.ErrorIs(t, err, errBegun)
	require.ErrorContains(t, h.Act(id, "a guess", skirmish.Action{Verb: skirmish.EndTurn}), "no seat")
}

func TestAPersonWhoLeavesHoldsNobodyUp(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		settings := Defaults()
		h := New(t.Context(), settings)
		id, ada, err := h.Open("Ada")
		require.NoError(t, err)
		bo, err := h.Join(id, "Bo")
		require.NoError(t, err)
		require.NoError(t, h.Start(id, bo))

		time.Sleep(settings.Patience - time.Second)
		assert.Equal(t, 1, viewOf(t, h, id, bo).SecondsLeft)
		time.Sleep(10 * time.Second)
		view := viewOf(t, h, id, bo)
		assert.True(t, view.Players[0].IsAway)
		assert.Equal(t, view.You, view.Turn)

		// The last person keeps nobody waiting.
		time.Sleep(10 * settings.Patience)
		assert.Equal(t, view, viewOf(t, h, id, bo))

		require.NoError(t, h.SetAway(id, ada, false))
		require.NoError(t, h.Act(id, bo, skirmish.Action{Verb: skirmish.EndTurn}))
		time.Sleep(settings.Patience / 2)
		view = viewOf(t, h, id, ada)
		assert.Equal(t, []int{0, skirmish.ActionsPerTurn}, []int{int(view.Turn), view.ActionsLeft})
	})
}

func TestTheComputerPlaysAGameOutAndOldGamesMakeRoom(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		settings := Defaults()
		settings.Games = 1
		h := New(t.Context(), settings)
		id, ada, err := h.Open("Ada")
		require.NoError(t, err)
		require.NoError(t, h.AddComputer(id, ada))
		require.NoError(t, h.Start(id, ada))
		require.NoError(t, h.SetAway(id, ada, true))
		time.Sleep(settings.Idle / 2)
		assert.NotEqual(t, skirmish.Nobody, viewOf(t, h, id, ada).Winner)
		_, _, err = h.Open("Bo")
		require.ErrorIs(t, err, ErrFull)

		time.Sleep(settings.Idle)
		_, _, err = h.Open("Bo")
		require.NoError(t, err)
		require.ErrorIs(t, h.Start(id, ada), ErrNoGame)
	})
}
