package web

import (
	"strings"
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
		page.WaitText("#detail", "Waiting for Rival")
		return gamePath(page)
	}
	rival.mustPost(t, challenge()+"/resign", "", "")
	page.WaitText("#status", "Rival declined the challenge")

	own := challenge()
	page.WaitText("#notices", "Rival declined your challenge") // the earlier one, now that its page is left
	click(page, "#notices button")
	click(page, "#to-lobby")
	page.WaitText("#own-games", "waiting for Rival")
	assert.Equal(t, own, "games/"+rival.mustPost(t, "games", "person", "Port"), "challenging back joins the same game")
	page.WaitText("#notices", "Rival has joined your game")
	click(page, "#notices a")
	page.WaitText("#detail", "You are playing Rival")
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
