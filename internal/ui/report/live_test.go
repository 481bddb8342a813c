package report

import (
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/testenv"
	"battleship/internal/testenv/browsertest"
	"battleship/internal/testenv/gametest"
	"battleship/protocol"
	"battleship/referee"
)

// drawn returns a game in which both sides fire at one cell until the limit.
func drawn(game gamelog.Game) gamelog.Game {
	game.Codes, game.Winner = slices.Repeat([]protocol.Code{55}, 2000), referee.Nobody
	return game
}

func TestTheLivePagePrefersAGameWithAWinner(t *testing.T) {
	lineup := gametest.Lineup(4, "a", "b")
	games := gametest.Play(t, lineup)
	gametest.Spoil(&games[3], "a", gamelog.Fault{Kind: referee.Crash, Turn: 9})
	_, shown := reportOf(lineup, []gamelog.Game{drawn(games[0]), games[1], drawn(games[2]), games[3]}).publicNow()
	assert.Equal(t, 2, shown.Number)
}

func testLive(t *testing.T, browser *browsertest.Browser) {
	var current atomic.Pointer[Live]
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if live := current.Load(); live != nil {
			live.Handler().ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	live := new(Live)
	current.Store(live)
	page := browser.Open(t, server.URL)
	page.WaitText("#state", "Live")
	live.Enter("testing for ships that move")
	page.WaitText("main h1", "Testing for ships that move")

	lineup, games := week(t, 1, 20)
	live.Follow(reportOf(unfinished(lineup), games[:100]))
	page.WaitText(".hero", "100 of 200 games")
	assert.Contains(t, page.Text(".caveat"), "provisional")
	assert.Contains(t, page.Text(".ranking"), hostile)
	page.Wait("replay.shown > 1")
	page.Click("#pause")
	assert.Contains(t, page.Text("#game .saying"), "I fire at")
	page.Look("live")

	live.Enter("writing the results")
	page.WaitText("#state", "Writing the results")

	report := reportOf(lineup, games)
	live.Follow(report)
	live.End()
	page.WaitText("#state", "Over")
	assert.Contains(t, page.Text(".finale h1"), report.Table().Rows[0].Alias)
	assert.Zero(t, page.Count("img"))
	page.Look("live-end")

	// The ending stays up when the referee has gone, until the next tournament begins.
	current.Store(nil)
	page.Run("await poll()")
	assert.Contains(t, page.Text("#state"), "Over")
	next := new(Live)
	lineup = gametest.Lineup(2, "one", "other")
	next.Follow(reportOf(unfinished(lineup), []gamelog.Game{drawn(gametest.Play(t, lineup)[0])}))
	current.Store(next)
	page.WaitText(".hero", "1 of 2 games")
	page.Wait("replay.game")
	assert.True(t, browsertest.Eval[bool](page, "(Array.from({length: 30000 / beatMs}, beat), replay.ended)"), "a draw takes half a minute")

	next.End()
	page.WaitText(".hero", "Stopped before the end")
	assert.Zero(t, page.Count(".finale"))
}

func testProjector(t *testing.T, browser *browsertest.Browser) {
	lineup := classOf30(2)
	games := reusedGames(t, lineup)
	var live Live
	live.Follow(reportOf(unfinished(lineup), games[:800]))
	server := httptest.NewServer(live.Handler())
	t.Cleanup(server.Close)
	page := browser.Open(t, server.URL)
	page.Wait("replay.game")
	page.Click("#pause")
	page.Run("replay.show(50)")

	// check requires the standings, and all that a selector names, to be whole, in view and readable.
	check := func(name, selector string) {
		for _, screen := range []struct{ width, height, smallestType int }{{800, 600, 16}, {1024, 768, 20}, {1920, 1080, 25}} {
			page.Resize(screen.width, screen.height)
			page.Run("await new Promise(requestAnimationFrame)") // the page is told of its size before a frame
			page.Picture(name)
			all := "[...document.querySelectorAll('.ranking bdi, .ranking .rate, " + selector + "')]"
			assert.Empty(t, browsertest.Eval[[]string](page, all+`.filter(e => {
				const box = e.getBoundingClientRect();
				return !box.width || box.left < 0 || box.right > innerWidth || box.bottom > innerHeight || e.scrollWidth > e.clientWidth;
			}).map(e => e.textContent)`), "%s at %v", name, screen)
			size := browsertest.Eval[int](page, `parseInt(getComputedStyle(find(".ranking bdi")).fontSize)`)
			assert.GreaterOrEqual(t, size, screen.smallestType, "%s at %v", name, screen)
		}
	}
	assert.Equal(t, 30, page.Count(".ranking bdi"))
	check("projector", ".hero h1, .boards .board, .boards b, .saying")

	live.Follow(reportOf(lineup, games))
	page.Wait(`find(".finale")`)
	check("projector-end", ".finale h1")
	assert.Greater(t, browsertest.Eval[float64](page, `parseFloat(getComputedStyle(find(".finale h1")).fontSize)`), 90.0)

	// A field too large for one screen takes turns, in type no smaller.
	page.Resize(640, 480)
	page.WaitText("#sheet", "Standings")
	assert.Positive(t, browsertest.Eval[int](page, `(turnSheet(1), find(".ranking ol").scrollLeft)`))
}

func testLongNames(t *testing.T, browser *browsertest.Browser) {
	const name = "The Unsinkable Dreadnought of the Second Floor Laboratory "
	lineup := gametest.Lineup(2, name+"A", name+"B", name+"C", name+"D")
	var live Live
	live.Follow(reportOf(unfinished(lineup), reusedGames(t, lineup)[:9]))
	server := httptest.NewServer(live.Handler())
	t.Cleanup(server.Close)
	page := browser.Open(t, server.URL)
	page.Wait("replay.game")
	page.Resize(1920, 1080)
	page.Run("await new Promise(requestAnimationFrame)")
	assert.GreaterOrEqual(t, browsertest.Eval[int](page, `parseInt(getComputedStyle(find(".ranking bdi")).fontSize)`), 40)
}

func TestAStoredWeekIsShownAsItWasPlayed(t *testing.T) {
	testenv.Slow(t)
	stored, err := record.Load("../../../testdata/released/week")
	require.NoError(t, err)
	var live Live
	ended := make(chan error, 1)
	go func() { ended <- live.Rerun(t.Context(), stored) }()
	says := func(text string) bool {
		news, err := live.latest()
		return err == nil && strings.Contains(string(news), text)
	}
	require.Eventually(t, func() bool { return says("provisional") }, time.Minute, 10*time.Millisecond)
	require.NoError(t, <-ended)
	assert.True(t, says("56 of 56 games") && says("finale"))
}
