package web

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv/browsertest"
	"battleship/internal/ui/web/lobby"
)

// These browser tests cover what goes wrong in a classroom: slow links, impatient
// fingers, closed tabs, people who leave, and a server that is restarted.

func gamePath(page *browsertest.Page) string {
	return "games/" + browsertest.Eval[string](page, "location.hash.slice(1)")
}

func playBot(page *browsertest.Page) {
	click(page, "#play-bot:enabled")
	page.WaitText("#status", "Place your fleet")
	click(page, "#ready")
	page.WaitText("#status", "Your turn")
}

func aRestartIsAnnounced(t *testing.T, b *browsertest.Browser) {
	url, stop := serve(t, lobby.New(t.Context(), quick()), "0")
	page := b.Open(t, url)
	enter(page, "A rather long name, this")
	playBot(page)
	second := page.OpenTab(url)
	second.WaitText("#own-games", "your turn")

	stop()
	page.WaitText("#status", "Connection lost")
	second.WaitText("#own-games", "in play")
	assert.NotContains(t, page.Text("body")+browsertest.Eval[string](page, "document.title"), "Your turn")
	page.Look("offline")
	second.Look("offline-lobby")

	// The list of bots fails to load once, as it might while a server starts.
	page.Run(`const real = fetch; window.fetch = (url, ...rest) =>
		url.endsWith("bots") ? (window.fetch = real, Promise.reject()) : real(url, ...rest);
		document.getElementById("targeter").replaceChildren()`)
	serve(t, lobby.New(t.Context(), quick()), strings.TrimPrefix(url, "http://"))
	for _, tab := range []*browsertest.Page{page, second} {
		tab.WaitText("#notices", "The server restarted")
		tab.Wait(`document.getElementById("start").checkVisibility() && document.getElementById("offline").hidden && !document.querySelector("#own-games li")`)
		assert.Equal(t, "A rather long name, this", tab.Text("#you"), "both tabs are signed in again")
		assert.NotContains(t, tab.Text("body"), "expire")
	}
	page.Wait(`document.getElementById("targeter").value === "champion"`)
	page.Reload()
	page.WaitText("#notices", "The server restarted")
	page.Look("restarted")
	playBot(page)
	named(t, url, "Rival").mustPost(t, "games", "person", page.Text("#you"))
	page.WaitText("#notices", "Rival challenges you")
	click(page, "#notices button:nth-child(2)")
	page.WaitText("#notices", "The server restarted")
	click(page, "#notices button")
	assert.Zero(t, page.Count("#notices li"))
}

func challengesShowOnEveryPage(t *testing.T, b *browsertest.Browser) {
	url, _ := serve(t, lobby.New(t.Context(), quick()), "0")
	page, rival := b.Open(t, url), named(t, url, "Rival")
	rival.follow(t, "lobby")
	enter(page, "Port")
	playBot(page)

	offer := "games/" + rival.mustPost(t, "games", "person", "Port")
	page.WaitText("#notices", "Rival challenges you")
	page.Look("challenged")
	click(page, "#notices button")
	page.Wait(`!document.querySelector("#notices li")`)
	assert.Equal(t, lobby.Declined, rival.game(t, offer).Ending)

	challenge := func() string {
		page.Run(`location.hash = ""`)
		click(page, "#people button")
		page.Wait(`document.getElementById("game").checkVisibility()`)
		page.WaitText("#detail", "Waiting for Rival")
		return gamePath(page)
	}
	rival.mustPost(t, challenge()+"/resign", "", "")
	page.WaitText("#status", "Rival declined the challenge")

	unread := challenge()
	assert.Zero(t, page.Count("#notices li"), "that decline has been read")
	click(page, "#to-lobby")
	page.WaitText("#own-games", "waiting for Rival")
	rival.mustPost(t, unread+"/resign", "", "")
	page.WaitText("#notices", "Rival declined your challenge")

	own := challenge()
	assert.Zero(t, page.Count("#notices li"), "and so has this one")
	click(page, "#to-lobby")
	page.WaitText("#own-games", "waiting for Rival")
	assert.Equal(t, own, "games/"+rival.mustPost(t, "games", "person", "Port"), "challenging back joins the same game")
	page.WaitText("#notices", "Rival has joined your game")
	click(page, "#notices a")
	page.WaitText("#detail", "You are playing Rival")

	click(page, "#to-lobby")
	page.WaitText("#notices", "Rival has joined your game")
	rival.mustPost(t, own+"/cancel", "", "")
	page.WaitText("#notices", "Rival cancelled your game")
}

func cancellingNeverResigns(t *testing.T, b *browsertest.Browser) {
	url, _ := serve(t, lobby.New(t.Context(), quick()), "0")
	page, rival := b.Open(t, url), named(t, url, "Rival")
	enter(page, "Port")
	path := "games/" + rival.mustPost(t, "games", "person", "Port")
	rival.follow(t, path)
	click(page, "#notices .primary")
	click(page, "#ready")
	page.WaitText("#status", "Waiting for Rival")
	page.Run(`const real = fetch; window.fetch = (...request) => new Promise(go => window.letGo = go).then(() => real(...request))`)
	click(page, "#resign")
	rival.mustPost(t, path+"/fleet", "fleet", sampleFleet)
	page.Run("letGo()")
	page.WaitText("#notice", "has just begun")
	assert.Equal(t, lobby.Playing, rival.game(t, path).Phase)
}

func aDoublePressActsOnce(t *testing.T, b *browsertest.Browser) {
	url, _ := serve(t, lobby.New(t.Context(), quick()), "0")
	page := b.Open(t, url)
	enter(page, "Port")
	// A slow link: actions are listed in posts, and held until let go.
	page.Run(`const real = fetch; window.posts = []; window.held = [];
		window.fetch = (url, options) => options.method !== "POST" ? real(url, options) :
			new Promise(go => { posts.push(url.split("/").pop()); held.push(go) }).then(() => real(url, options))`)
	const letGo = `held.splice(0).forEach(go => go())`

	page.Wait(`!document.getElementById("play-bot").disabled`)
	forgetLastClick(page)
	page.DoubleClick("#play-bot")
	page.Keys(kb.Enter)
	assert.Equal(t, 1, page.Count(`#play-bot[aria-busy="true"]`), "the press shows")
	page.Run(letGo)
	page.WaitText("#status", "Place your fleet")

	// The second press lands on the board that has appeared where Ready was. The page's clock
	// stands still, since on a busy machine the bot's first shot outlasts a double click.
	page.Run(`window.now = performance.now(); performance.now = () => now`)
	click(page, "#ready")
	page.Run(`const {x, y, width, height} = document.getElementById("ready").getBoundingClientRect();
		window.pressAgain = () => document.querySelector("#far .cell").dispatchEvent(
			new MouseEvent("click", {bubbles: true, detail: 2, clientX: x + width/2, clientY: y + height/2}));` + letGo)
	page.WaitText("#status", "Your turn")
	page.Run("pressAgain()")
	page.Keys(kb.Enter + " ")
	assert.Equal(t, "Your turn", page.Text("#status"))

	page.Wait(`!document.querySelector("[aria-busy=true]")`)
	page.Run("now += 1000; pressAgain()") // a second later, it is meant
	click(page, tile("far", 99))
	assert.Equal(t, "Firing at 11…", page.Text("#status"))
	assert.Equal(t, 1, page.Count(tile("far", 11)+".sent"))
	page.Picture("sent")
	page.Run(letGo)
	page.WaitText("#status", "Your turn")
	assert.Equal(t, []string{"games", "fleet", "shots"}, browsertest.Eval[[]string](page, "posts"))
	assert.Equal(t, 1, page.Count("#far .sea [data-mark]"))
}

func playersAndDraftsOutliveTheirTabs(t *testing.T, b *browsertest.Browser) {
	url, _ := serve(t, lobby.New(t.Context(), quick()), "0")
	first := b.Open(t, url)
	click(first, "#name")
	first.Keys("You" + kb.Enter)
	first.WaitText("#notice", "choose another name")
	first.Reload()
	enter(first, "Port")
	var paths [2]string
	var drafts [2][]string
	for i := range paths {
		first.Run(`location.hash = ""`)
		click(first, "#open-game")
		first.WaitText("#status", "Place your fleet")
		first.Wait(`document.getElementById("game").checkVisibility()`)
		paths[i], drafts[i] = gamePath(first), hulls(first, "near")
	}
	require.NotEqual(t, drafts[0], drafts[1])

	second := first.OpenTab(url)
	click(second, "#switch")
	second.WaitText("#known", "Continue as Port")
	enter(second, "Starboard")
	first.Close()
	click(second, "#switch")
	second.Look("switching")
	click(second, "#known :last-child")
	second.WaitText("#you", "Port")
	second.Run(`location.hash = "` + strings.TrimPrefix(paths[0], "games/") + `"`)
	second.WaitText("#status", "Place your fleet")
	assert.Equal(t, drafts[0], hulls(second, "near"))
}

func anAbsentOpponentLoses(t *testing.T, b *browsertest.Browser) {
	settings := quick()
	settings.Absence = time.Second
	url, _ := serve(t, lobby.New(t.Context(), settings), "0")
	page, rival := b.Open(t, url), named(t, url, "Rival")
	enter(page, "Port")
	path := "games/" + rival.mustPost(t, "games", "person", "Port")
	rival.mustPost(t, path+"/fleet", "fleet", sampleFleet)
	rivalsPage := rival.follow(t, path)
	click(page, "#notices .primary")
	click(page, "#ready")
	page.Wait(`/turn|aiming/.test(document.getElementById("status").innerText)`)
	assert.Equal(t, 1, page.Count("#claim[hidden]"))

	require.NoError(t, rivalsPage.CloseNow())
	page.Wait(`document.querySelector("#claim:enabled:not([hidden])")`)
	page.Look("left")
	click(page, "#claim")
	page.WaitText("#detail", "Rival left the game.")
	assert.Equal(t, "You win!", page.Text("#status"))
}

// beginWith has a page accept a challenge, and returns once it is the page's turn.
func beginWith(t *testing.T, page *browsertest.Page, rival *client) (path string) {
	path = "games/" + rival.mustPost(t, "games", "person", page.Text("#you"))
	rival.follow(t, path)
	rival.mustPost(t, path+"/fleet", "fleet", sampleFleet)
	click(page, "#notices .primary")
	click(page, "#ready")
	awaitTurn(t, page, rival, path)
	return path
}

// awaitTurn waits for play to begin, and has the rival fire if they start.
func awaitTurn(t *testing.T, page *browsertest.Page, rival *client, path string) {
	page.Wait(`/turn|aiming/.test(document.getElementById("status").innerText)`)
	if page.Text("#status") != "Your turn" {
		rival.mustPost(t, path+"/shots", "cell", "99")
	}
	page.WaitText("#status", "Your turn")
}

func aPlayerWhoLeavesIsWarnedAndTold(t *testing.T, b *browsertest.Browser) {
	settings := quick()
	settings.Absence = 0
	url, _ := serve(t, lobby.New(t.Context(), settings), "0")
	page, first, second := b.Open(t, url), named(t, url, "First"), named(t, url, "Second")
	enter(page, "Port")
	path := beginWith(t, page, first)

	second.mustPost(t, "games", "person", "Port")
	page.WaitText("#notices", "Second challenges you. First can claim the win if you leave your game.")
	click(page, "#notices .primary")
	page.WaitText("#notices", "It is your turn against First, who can claim the win")
	page.Look("away")

	// With two games in play, the warning is about the one on the page.
	newer := gamePath(page)
	second.follow(t, newer)
	second.mustPost(t, newer+"/fleet", "fleet", sampleFleet)
	click(page, "#ready")
	awaitTurn(t, page, second, newer)
	click(page, "#notices a")
	page.WaitText("#notices", "It is your turn against Second")
	click(page, "#notices button")
	third := named(t, url, "Third")
	offer := "games/" + third.mustPost(t, "games", "person", "Port")
	page.Wait(`/Third challenges you. First can claim|Second has joined/.test(document.getElementById("notices").innerText)`)
	assert.NotContains(t, page.Text("#notices"), "Second can claim")
	third.mustPost(t, offer+"/cancel", "", "")
	second.mustPost(t, newer+"/resign", "", "")
	page.WaitText("#notices", "Third cancelled")
	click(page, "#to-lobby")
	page.WaitText("#notices", "It is your turn against First")

	first.mustPost(t, path+"/claim", "", "")
	page.WaitText("#notices", "First won your game, because you stayed away")
	click(page, "#notices a")
	page.WaitText("#detail", "You left the game.")
	click(page, "#to-lobby")
	page.WaitText("#own-games", "First won")
	assert.Zero(t, page.Count("#notices li"))
}

func aRematchCanBeDeclined(t *testing.T, b *browsertest.Browser) {
	url, _ := serve(t, lobby.New(t.Context(), quick()), "0")
	page, rival := b.Open(t, url), named(t, url, "Rival")
	enter(page, "Port")
	path := beginWith(t, page, rival)
	rival.mustPost(t, path+"/resign", "", "")
	page.WaitText("#status", "You win!")
	page.Resize(320, 480)
	page.Run(`document.getElementById("log").scrollIntoView()`)
	next := "games/" + rival.mustPost(t, path+"/rematch", "", "")
	page.WaitText("#detail", "Rival asks for a rematch.")
	assert.Positive(t, boxOf(page, "#rematch").Top, "it is in sight from the review")
	page.Look("rematch")

	page.Run(`window.labels = [...document.querySelectorAll("#banner button")].map(button => button.firstChild)`)
	newClient(url).follow(t, path)
	page.WaitText("#spectators", "1 watching")
	assert.True(t, browsertest.Eval[bool](page, `labels.every(label => label.isConnected)`), "a redraw must not disturb a press")
	click(page, "#no-rematch")
	page.WaitText("#rematch", "Play again")
	assert.Equal(t, lobby.Declined, rival.game(t, next).Ending)
}

func aShotThatHangsCanBeFiredAgain(t *testing.T, b *browsertest.Browser) {
	handler := Handler(lobby.New(t.Context(), quick()))
	var shots atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/shots") && shots.Add(1) == 1 {
			_, _ = io.Copy(io.Discard, r.Body) // only then does the server notice that the browser gives up
			<-r.Context().Done()
			return
		}
		handler.ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	page := b.Open(t, server.URL)
	enter(page, "Port")
	playBot(page)

	// The test ends the page's wait for a reply, in place of the clock.
	page.Run(`AbortSignal.timeout = () => (window.wait = new AbortController()).signal`)
	click(page, tile("far", 55))
	page.WaitText("#status", "Firing at 55")
	require.Eventually(t, func() bool { return shots.Load() == 1 }, time.Minute, 10*time.Millisecond)
	page.Run(`wait.abort()`)
	page.WaitText("#notice", "The server did not answer")
	page.Picture("hang")
	require.True(t, fire(page, "55"))
	assert.Equal(t, 1, page.Count("#far .sea [data-mark]"))
}

// A box is where an element is in the window.
type box struct{ Top, Bottom float64 }

func boxOf(page *browsertest.Page, selector string) box {
	return browsertest.Eval[box](page, fmt.Sprintf("document.querySelector(%q).getBoundingClientRect()", selector))
}

// assertStill allows for a scroll position that is rounded to whole pixels. A line that wraps moves the board by far more.
func assertStill(t *testing.T, page *browsertest.Page, before box) {
	t.Helper()
	now := boxOf(page, "#far .sea")
	assert.InDeltaSlice(t, []float64{before.Top, before.Bottom}, []float64{now.Top, now.Bottom}, 2, "the board stays still")
}

func aPhoneKeepsTheStatusAndTheBoardInView(t *testing.T, b *browsertest.Browser) {
	url, _ := serve(t, lobby.New(t.Context(), quick()), "0")
	page := b.Open(t, url)
	rival, other := named(t, url, "Wilhelmina Wommelsdorff"), named(t, url, "Maximilian Montgomery Jr")
	enter(page, "Port")
	page.Resize(320, 480)
	path := "games/" + rival.mustPost(t, "games", "person", "Port")
	rivalsPage := rival.follow(t, path)
	click(page, "#notices .primary")
	click(page, "#ready")
	page.WaitText("#detail", "They are placing their fleet.")
	assert.Positive(t, boxOf(page, "#status").Top, "the status is in view after Ready")

	require.NoError(t, rivalsPage.CloseNow())
	page.WaitText("#status", "Wilhelmina Wommelsdorff is away")
	page.Picture("placer-away")
	rivalsPage = rival.follow(t, path)
	rival.mustPost(t, path+"/fleet", "fleet", sampleFleet)
	awaitTurn(t, page, rival, path)

	for i, width := range []int{700, 320} {
		page.Resize(width, 640)
		before := boxOf(page, "#far .sea")
		fire(page, fmt.Sprint(11+i))
		page.WaitText("#status", "is aiming")
		assertStill(t, page, before)
		page.Picture("aiming")
		rival.mustPost(t, path+"/shots", "cell", fmt.Sprint(11+i))
		page.WaitText("#status", "Your turn")
		assertStill(t, page, before)
	}

	before := boxOf(page, "#far .sea")
	offer := "games/" + other.mustPost(t, "games", "person", "Port")
	page.WaitText("#notices", "challenges you")
	page.Picture("challenged-phone")
	assertStill(t, page, before)
	assert.Less(t, boxOf(page, "#notices").Bottom, before.Top, "the notice is clear of the board")
	click(page, "#notices button:nth-child(2)")
	assert.Zero(t, page.Count("#notices li"))
	assert.Equal(t, lobby.Waiting, other.game(t, offer).Phase, "Later leaves the challenge open")

	require.NoError(t, rivalsPage.CloseNow())
	page.WaitText("#claim", "Claim the win in")
	page.Wait(`document.getElementById("claim").checkVisibility()`)
	page.Picture("left-phone")
	assertStill(t, page, before) // another button fits beside the first
}
