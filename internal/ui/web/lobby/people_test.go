package lobby

import (
	"fmt"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func watch(t *testing.T, l *Lobby, token Token, id string) *Watcher {
	t.Helper()
	watcher, err := l.Watch(token, id)
	require.NoError(t, err)
	return watcher
}

func TestAPersonMayComeBackWithTheirToken(t *testing.T) {
	token := enter(t, New(t.Context(), Defaults()), "Port")
	restarted := New(t.Context(), Defaults())
	for range 2 { // once for each of two tabs
		again, err := restarted.Enter("port", token)
		require.NoError(t, err)
		assert.Equal(t, token, again)
	}
	assertRefused(t, Conflict, errorOf(restarted.Enter("Port", token+"X")))
	for name, old := range map[string]Token{"Another name": token, "A short token": "guessable"} {
		fresh, err := restarted.Enter(name, old)
		require.NoError(t, err)
		assert.NotEqual(t, old, fresh, name)
	}
}

func TestTwoPeopleHaveOneChallenge(t *testing.T) {
	l := New(t.Context(), Defaults())
	host, guest := enter(t, l, "host"), enter(t, l, "guest")
	id := open(t, l, host, Opponent{Person: "guest"})
	assert.Equal(t, id, open(t, l, host, Opponent{Person: "guest"}))
	assert.Len(t, see(t, l, guest, open(t, l, guest, Opponent{Bot: "random"})).Challenges, 1)
	assert.Equal(t, id, open(t, l, guest, Opponent{Person: "host"}))
	assert.Equal(t, Placing, see(t, l, host, id).Phase)
	assert.Empty(t, listingOf(t, l, guest).Challenges)
}

func TestTheSharedListingGivesEachViewerTheirSeats(t *testing.T) {
	l := New(t.Context(), Defaults())
	tokens := []Token{""}
	for i := range 4 {
		tokens = append(tokens, enter(t, l, fmt.Sprint(`"`, i)))
	}
	watch(t, l, tokens[2], "")
	for i, host := range tokens[1:] {
		open(t, l, host, Opponent{Person: fmt.Sprint(`"`, (i+1)%4)})
		require.NoError(t, l.Resign(host, open(t, l, host, Opponent{})))
		id := open(t, l, host, Opponent{Bot: "champion"})
		assert.Equal(t, id, listingOf(t, l, "").Games[0].ID, "a change is listed at once")
	}
	for _, token := range tokens {
		listing := listingOf(t, l, token)
		assert.Equal(t, []string{`"1`}, listing.People)
		require.Len(t, listing.Games, 8)
		assert.Equal(t, [2]string{"champion/champion", "champion"}, [2]string{listing.Games[0].Names[1], listing.Games[0].Label})
		for _, summary := range listing.Games {
			assert.Equal(t, see(t, l, token, summary.ID).Summary, summary)
		}
	}
}

func TestOnlyAnAbsentPlayerLosesToAClaim(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(t.Context(), Defaults())
		host, guest, id := begin(t, l, otherFleet)
		atGame := watch(t, l, guest, id)
		watch(t, l, guest, "")
		time.Sleep(5 * time.Minute)
		assertRefused(t, Conflict, l.Claim(host, id))

		atGame.Close()
		time.Sleep(5 * time.Minute)
		assert.Nil(t, see(t, l, host, id).ClaimIn, "the guest may wait in the lobby while the host thinks")
		require.NoError(t, l.Fire(host, id, "11"))
		time.Sleep(59 * time.Second)
		assert.Equal(t, new(1), see(t, l, host, id).ClaimIn)
		assertRefused(t, Conflict, l.Claim(host, id))
		time.Sleep(time.Second)
		require.NoError(t, l.Claim(host, id))
		view := see(t, l, guest, id)
		assert.Equal(t, []any{Over, Abandoned, 0}, []any{view.Phase, view.Ending, view.Winner})
	})
}
