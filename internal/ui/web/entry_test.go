package web

import (
	"net/http"
	"testing"
	"time"

	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/entry"
	"battleship/internal/entry/player"
	"battleship/internal/testenv"
	"battleship/internal/testenv/browsertest"
	"battleship/internal/ui/web/lobby"
	"battleship/referee"
)

// sampleEntries prepares entries of testdata/entries, confined.
func sampleEntries(t *testing.T, paths ...string) (entries []lobby.Entry) {
	t.Helper()
	testenv.Program(t, "python3")
	runner, err := entry.NewRunner(player.Options{})
	require.NoError(t, err)
	t.Cleanup(runner.Close)
	for _, path := range paths {
		e := entry.FromPath("../../../testdata/entries/" + path)
		program, err := runner.Prepare(t.Context(), e)
		require.NoError(t, err)
		entries = append(entries, lobby.Entry{Name: e.Name, Program: program})
	}
	return entries
}

func (c *client) start(t *testing.T, bot string) (path string, err error) {
	t.Helper()
	path = "games/" + c.mustPost(t, "games", "bot", bot)
	_, err = c.post(path+"/fleet", "fleet", sampleFleet)
	return path, err
}

// sweep fires along the rows until the game ends.
func (c *client) sweep(t *testing.T, path string) lobby.GameView {
	t.Helper()
	socket := c.follow(t, path)
	for next := board.Cell(0); ; {
		var u update
		require.NoError(t, wsjson.Read(t.Context(), socket, &u))
		if u.Game.Ending != "" {
			return *u.Game
		}
		if u.Game.Turn == 0 && len(u.Game.Moves) >= 2*int(next) {
			c.mustPost(t, path+"/shots", "cell", next.String())
			next++
		}
	}
}

func TestEntriesAreJudged(t *testing.T) {
	entries := sampleEntries(t, "good/yourmove.py", "bad/samecell.py", "bad/allmiss.py", "bad/zerobased.py")
	url, _ := serve(t, lobby.New(t.Context(), quick(), entries...), "0")
	for name, fault := range map[string]referee.Fault{"yourmove": "", "samecell": "", "allmiss": referee.FalseAnswer, "zerobased": referee.BadShot} {
		person := named(t, url, "Rival of "+name)
		path, err := person.start(t, name)
		require.NoError(t, err)
		game := person.sweep(t, path)
		assert.Empty(t, game.Sides[1].Fleet, name)
		assert.Equal(t, fault, game.Fault, name)
		if fault == "" {
			assert.Equal(t, lobby.Sunk, game.Ending, name)
			assert.Equal(t, board.GameOver, game.Moves[len(game.Moves)-1].Result, name)
		} else {
			assert.Equal(t, []any{lobby.Faulted, 0}, []any{game.Ending, game.Winner}, name)
			assert.NotEmpty(t, game.Reason)
			require.NotNil(t, game.FaultyTurn, name)
			assert.Contains(t, game.Reason, "it answered "+game.FaultyTurn.Read+" with "+game.FaultyTurn.Wrote)
		}
	}
}

func TestRunningEntriesAreBounded(t *testing.T) {
	settings := quick()
	settings.Running, settings.RunningEach = 2, 1
	entries := sampleEntries(t, "good/yourmove.py")
	url, _ := serve(t, lobby.New(t.Context(), settings, entries[0], entries[0]), "0")
	first, second, third := named(t, url, "First"), named(t, url, "Second"), named(t, url, "Third")

	played, err := first.start(t, "yourmove")
	require.NoError(t, err)
	_, err = first.start(t, "yourmove")
	require.ErrorContains(t, err, "429: You have the limit of 1 games in play")
	_, err = second.start(t, "yourmove (2)")
	require.NoError(t, err)
	refused, err := third.start(t, "yourmove")
	require.ErrorContains(t, err, "429: The server is running its limit of 2 entries")
	_, err = third.start(t, "hunt")
	require.NoError(t, err, "a built-in bot needs no process")

	first.mustPost(t, played+"/resign", "", "")
	assert.Eventually(t, func() bool {
		status, _, _ := third.call(http.MethodPost, refused+"/fleet", `{"fleet": "`+sampleFleet+`"}`)
		return status == http.StatusOK
	}, time.Minute, 10*time.Millisecond)
}

func TestAnEntryIsNotKeptForSomeoneWhoHasLeft(t *testing.T) {
	settings := quick()
	settings.Idle, settings.EntryAbsence = 30*time.Second, 0 // so it is looked at every second
	url, _ := serve(t, lobby.New(t.Context(), settings, sampleEntries(t, "good/yourmove.py")...), "0")
	path, err := named(t, url, "Gone").start(t, "yourmove")
	require.NoError(t, err)
	socket := newClient(url).follow(t, path)
	var u update
	for u.Game == nil || u.Game.Ending == "" {
		require.NoError(t, wsjson.Read(t.Context(), socket, &u))
	}
	assert.Equal(t, lobby.Abandoned, u.Game.Ending)
}

func aPersonPlaysAnEntry(t *testing.T, b *browsertest.Browser) {
	url, _ := serve(t, lobby.New(t.Context(), quick(), sampleEntries(t, "bad/crash5.py")...), "0")
	page := b.Open(t, url)
	enter(page, "Author")
	page.WaitText("#entries", "crash5")
	page.Look("entries")
	click(page, "#entries button")
	click(page, "#ready")
	cell := board.Cell(0)
	for fire(page, cell.String()) {
		cell++
	}
	assert.Contains(t, page.Text("#moves li"), "gave no answer (crash)")
	assert.Contains(t, page.Text("#moves li:nth-child(2)"), "fired at "+(cell-1).String())
	assert.Equal(t, 1, page.Count(tile("far", cell-1)+".last"))
	assert.Equal(t, "You win!", page.Text("#status"))
	assert.Contains(t, page.Text("#detail"), "crash5 made a fault (crash): ")
	assert.Contains(t, page.Text("#detail"), "ZeroDivisionError")
	page.Look("fault")
}

func anEntrysTroubleIsItsOwn(t *testing.T, b *browsertest.Browser) {
	testenv.Program(t, "sh")
	runner, err := entry.NewRunner(player.Options{MoveTime: time.Minute})
	require.NoError(t, err)
	t.Cleanup(runner.Close)
	var entries []lobby.Entry
	for _, script := range [][2]string{{"slow", `while read c; do case $c in ?55) sleep 50;; esac; echo 011; done`}, {"broken", "exit 3"}} {
		e, err := entry.Parse("sh -c '" + script[1] + "'")
		require.NoError(t, err)
		program, err := runner.Prepare(t.Context(), e)
		require.NoError(t, err)
		entries = append(entries, lobby.Entry{Name: script[0], Program: program})
	}
	url, _ := serve(t, lobby.New(t.Context(), quick(), entries...), "0")
	page := b.Open(t, url)
	enter(page, "Author")
	click(page, `[aria-label="Play slow"]`)
	click(page, "#ready")
	page.WaitText("#status", "Your turn")
	// The test ends the page's wait for a reply, in place of the clock.
	page.Run(`AbortSignal.timeout = () => (window.wait = new AbortController()).signal`)
	click(page, tile("far", 55))
	page.WaitText("#status", "slow is thinking")
	page.Run(`wait.abort()`)
	page.Look("thinking")
	assert.Equal(t, 1, page.Count("#notice[hidden]"))
	assert.Equal(t, 1, page.Count(tile("far", 55)+".sent"))

	// A coin decides who starts, so it takes a few games to see the player go first.
	for wentFirst := false; !wentFirst; {
		page.Run(`location.hash = ""`)
		click(page, `[aria-label="Play broken"]`)
		page.WaitText("#status", "Place your fleet")
		click(page, "#ready")
		wentFirst = fire(page, "44")
		page.WaitText("#moves", "stopped before its first answer")
		assert.NotContains(t, page.Text("#game"), "44")
	}
}
