package lobby

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/strategy"
)

const (
	sampleFleet = "11-15 31-61 57-77 38-39 83-84"
	otherFleet  = "91-95 19-49 22-24 55-56 71-72"
)

func enter(t *testing.T, l *Lobby, name string) Token {
	t.Helper()
	token, err := l.Enter(name, "")
	require.NoError(t, err)
	return token
}

func open(t *testing.T, l *Lobby, host Token, against Opponent) string {
	t.Helper()
	id, err := l.Open(host, against)
	require.NoError(t, err)
	return id
}

func see(t *testing.T, l *Lobby, viewer Token, id string) GameView {
	t.Helper()
	view, err := l.Game(viewer, id)
	require.NoError(t, err)
	return view
}

type listingView struct {
	Viewer
	People []string
	Games  []Summary
}

func listingOf(t *testing.T, l *Lobby, viewer Token) (view listingView) {
	t.Helper()
	require.NoError(t, json.Unmarshal(bytes.Join(l.Listing(viewer), nil), &view))
	return view
}

func assertRefused(t *testing.T, want Kind, err error) {
	t.Helper()
	var refusal *Refusal
	if assert.ErrorAs(t, err, &refusal) {
		assert.Equal(t, want, refusal.Kind, refusal.Message)
	}
}

func errorOf[T any](_ T, err error) error { return err }

// begin returns a game in play, in which the host fires first.
func begin(t *testing.T, l *Lobby, guestFleet string) (host, guest Token, id string) {
	t.Helper()
	host, guest = enter(t, l, "host"), enter(t, l, "guest")
	id = open(t, l, host, Opponent{})
	l.games[id].first = 0
	require.NoError(t, l.Place(host, id, sampleFleet))
	require.NoError(t, l.Accept(guest, id))
	require.NoError(t, l.Place(guest, id, guestFleet))
	return host, guest, id
}

func TestNames(t *testing.T) {
	l := New(t.Context(), Defaults())
	assert.Equal(t, "Zoë K", listingOf(t, l, enter(t, l, "  Zoe\u0308 \t K ")).You)
	assertRefused(t, Conflict, errorOf(l.Enter("ZOË k", "")))
	for _, name := range []string{"", " ", "\u200d", "a\x1b[2J", "a\u202eb", "You", " yOU ", "Ｙｏｕ", "Y\u200dou", strings.Repeat("x", maxNameLength+1)} {
		assertRefused(t, Invalid, errorOf(l.Enter(name, "")))
	}
}

func TestTheServerDecides(t *testing.T) {
	l := New(t.Context(), Defaults())
	host, guest, id := begin(t, l, otherFleet)
	spectator := enter(t, l, "spectator")

	assertRefused(t, Conflict, l.Fire(guest, id, "11"))
	assertRefused(t, Forbidden, l.Fire(spectator, id, "11"))
	assertRefused(t, Forbidden, l.Resign(spectator, id))
	assertRefused(t, Nameless, l.Fire("host", id, "11"))
	assertRefused(t, Missing, l.Fire(host, "other", "11"))
	assertRefused(t, Invalid, l.Fire(host, id, "10"))
	assertRefused(t, Invalid, l.Place(host, id, "11-15 11-41 57-77 83-84 38-39"))
	assertRefused(t, Conflict, l.Place(host, id, otherFleet))
	assertRefused(t, Conflict, l.Accept(spectator, id))
	assertRefused(t, Forbidden, errorOf(l.Odds(host, id, 0)))
	assertRefused(t, Conflict, errorOf(l.Review(id)))
	assertRefused(t, Conflict, errorOf(l.Rematch(host, id)))

	require.NoError(t, l.Fire(host, id, "55"))
	require.NoError(t, l.Fire(guest, id, "99"))
	assertRefused(t, Conflict, l.Fire(host, id, "55"))
	require.NoError(t, l.Fire(host, id, "56"))
	require.NoError(t, l.Fire(guest, id, "11"))
	var codes []string
	for _, move := range see(t, l, "", id).Moves {
		codes = append(codes, move.Code)
	}
	assert.Equal(t, []string{"055", "199", "056", "211"}, codes)

	require.NoError(t, l.Resign(guest, id))
	assertRefused(t, Conflict, l.Fire(host, id, "57"))
	view := see(t, l, "", id)
	assert.Equal(t, 0, view.Winner)
	assert.Equal(t, otherFleet, view.Sides[1].Fleet)
	review, err := l.Review(id)
	require.NoError(t, err)
	assert.Equal(t, MoveReview{447805528.0 / 4416787616, "55", 1115392724.0 / 4416787616}, review[1])
}

// Two fleets that give the same answers must look the same, to the byte. The
// sinking at 12 takes 11 from one and 13 from the other.
func TestAHiddenFleetLeavesNoTrace(t *testing.T) {
	var seen [2]string
	for i, hidden := range []string{"11-12 13-43 91-95 75-77 58-59", "12-13 11-41 19-59 75-77 97-98"} {
		l := New(t.Context(), Defaults())
		host, guest, id := begin(t, l, hidden)
		for _, cell := range []string{"11", "13", "12"} {
			require.NoError(t, l.Fire(host, id, cell))
			require.NoError(t, l.Fire(guest, id, cell))
		}
		text, err := json.Marshal([]any{see(t, l, host, id), see(t, l, "", id), listingOf(t, l, host)})
		require.NoError(t, err)
		seen[i] = strings.ReplaceAll(string(text), id, "")
	}
	assert.Equal(t, seen[0], seen[1])
}

func TestAChallengeIsForOnePerson(t *testing.T) {
	l := New(t.Context(), Defaults())
	host, guest, other := enter(t, l, "host"), enter(t, l, "guest"), enter(t, l, "other")
	assertRefused(t, Invalid, errorOf(l.Open(host, Opponent{Person: "host"})))
	assertRefused(t, Missing, errorOf(l.Open(host, Opponent{Person: "nobody"})))
	assertRefused(t, Invalid, errorOf(l.Open(host, Opponent{Bot: "psychic"})))
	id := open(t, l, host, Opponent{Person: "guest"})
	require.NoError(t, l.Place(host, id, sampleFleet))
	assertRefused(t, Forbidden, l.Accept(other, id))
	assertRefused(t, Conflict, l.Accept(host, id))
	assertRefused(t, Conflict, l.Place(guest, id, sampleFleet))
	require.NoError(t, l.Resign(guest, id))
	view := see(t, l, guest, id)
	assert.Equal(t, Cancelled, view.Phase)
	assert.Equal(t, Declined, view.Ending)
	assert.Empty(t, view.Sides[0].Fleet)
}

func TestARematchSwapsTheStart(t *testing.T) {
	l := New(t.Context(), Defaults())
	host, guest, id := begin(t, l, otherFleet)
	require.NoError(t, l.Resign(host, id))
	next, err := l.Rematch(guest, id)
	require.NoError(t, err)
	assert.True(t, see(t, l, host, id).Rematch)
	accepted, err := l.Rematch(host, id)
	require.NoError(t, err)
	require.Equal(t, next, accepted)
	require.NoError(t, l.Place(host, next, sampleFleet))
	require.NoError(t, l.Place(guest, next, sampleFleet))
	view := see(t, l, "", next)
	assert.Equal(t, "guest", view.Names[view.Turn])
}

func TestEveryBotPlaysToTheEnd(t *testing.T) {
	for _, targeter := range strategy.Targeters() {
		synctest.Test(t, func(t *testing.T) {
			l := New(t.Context(), Defaults())
			host := enter(t, l, "host")
			id := open(t, l, host, Opponent{Bot: targeter.Name})
			require.NoError(t, l.Place(host, id, sampleFleet))
			assertRefused(t, Forbidden, errorOf(l.Odds("", id, 0)))
			assertRefused(t, Missing, errorOf(l.Odds(host, id, 5)))
			for c := board.Cell(0); ; c++ {
				time.Sleep(time.Second)
				if see(t, l, host, id).Phase == Over {
					break
				}
				require.NoError(t, l.Fire(host, id, c.String()), targeter.Name)
				moves := see(t, l, host, id).Moves
				require.Equal(t, c.String(), moves[len(moves)-1].Code[1:], "Fire returns with the shot's result in place")
			}
			moves := see(t, l, host, id).Moves
			assert.Equal(t, board.GameOver, moves[len(moves)-1].Result)
			assert.NotEmpty(t, see(t, l, host, id).Sides[1].Fleet)
			next, err := l.Rematch(host, id)
			require.NoError(t, err)
			assert.True(t, see(t, l, host, next).Sides[1].Bot)
		})
	}
}

func TestLimits(t *testing.T) {
	l := New(t.Context(), Settings{People: 2, Games: 3, GamesEach: 2, Watchers: 1, Idle: time.Hour})
	host, guest := enter(t, l, "host"), enter(t, l, "guest")
	assertRefused(t, Full, errorOf(l.Enter("third", "")))

	first := open(t, l, host, Opponent{Person: "guest"})
	open(t, l, host, Opponent{})
	require.ErrorContains(t, errorOf(l.Open(host, Opponent{})), "2 unfinished games")
	open(t, l, guest, Opponent{})
	require.ErrorContains(t, errorOf(l.Open(guest, Opponent{})), "limit of 3 games")
	require.NoError(t, l.Resign(host, first))
	open(t, l, guest, Opponent{})

	watcher, err := l.Watch(host, "")
	require.NoError(t, err)
	assertRefused(t, Full, errorOf(l.Watch(guest, "")))
	watcher.Close()
	require.NoError(t, errorOf(l.Watch(guest, "")))
}

func TestWhatIsIdleExpires(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(t.Context(), Defaults())
		host, guest, id := begin(t, l, otherFleet)
		watcher, err := l.Watch(host, id)
		require.NoError(t, err)
		time.Sleep(29 * time.Minute)
		require.NoError(t, l.Fire(host, id, "11"))
		<-watcher.Changed
		time.Sleep(29 * time.Minute)
		assert.Equal(t, "guest", see(t, l, guest, id).You)

		time.Sleep(3 * time.Minute)
		assert.Len(t, watcher.Changed, 1)
		assertRefused(t, Missing, errorOf(l.Game(host, id)))
		assert.Equal(t, "host", listingOf(t, l, host).You, "a name with a page open is kept")
		enter(t, l, "guest")
	})
}
