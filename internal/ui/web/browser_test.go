package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/testenv/browsertest"
	"battleship/internal/ui/web/lobby"
)

// TestBrowser shares one browser among its tests, since starting one takes seconds.
func TestBrowser(t *testing.T) {
	browsertest.Each(t, func(t *testing.T, b *browsertest.Browser) {
		run := func(name string, test func(*testing.T, *browsertest.Browser)) {
			t.Run(name, func(t *testing.T) { test(t, b) })
		}
		run("bot", aPersonPlaysABot)
		run("rotate", keysActOnTheShipThatIsShown)
		run("phone", aPhoneKeepsTheStatusAndTheBoardInView)
		if b.Name == "firefox" {
			return
		}
		run("people", twoPeoplePlayAWholeGame)
		run("spectator", aSpectatorSeesShotsButNoShips)
		run("entry", aPersonPlaysAnEntry)
		run("challenges", challengesShowOnEveryPage)
		run("cancel", cancellingNeverResigns)
		run("slow entry", anEntrysTroubleIsItsOwn)
		run("presses", aDoublePressActsOnce)
		run("absence", anAbsentOpponentLoses)
		run("leaving", aPlayerWhoLeavesIsWarnedAndTold)
		run("rematch", aRematchCanBeDeclined)
		run("hang", aShotThatHangsCanBeFiredAgain)
		if b.Name == "webkit" {
			return // its tabs share no storage
		}
		run("restart", aRestartIsAnnounced)
		run("tabs", playersAndDraftsOutliveTheirTabs)
	})
}

func enter(page *browsertest.Page, name string) {
	click(page, "#name")
	page.Keys(name + kb.Enter)
	page.WaitText("#you", name)
}

// forgetLastClick saves waiting until a click at the same place no longer counts as a double click.
func forgetLastClick(page *browsertest.Page) { page.Run("document.body.click()") }

func click(page *browsertest.Page, selector string) {
	forgetLastClick(page)
	page.Click(selector)
}

func tile(which string, cell any) string { return fmt.Sprintf(`#%s [data-cell="%v"]`, which, cell) }

// hulls returns the cells on which a board shows a ship.
func hulls(page *browsertest.Page, which string) []string {
	return browsertest.Eval[[]string](page, `[...document.querySelectorAll("#`+which+` [data-hull]")].map(c => c.dataset.cell)`)
}

// fire waits for the player's turn and fires, unless the game is over first.
func fire(page *browsertest.Page, cell string) bool {
	page.Wait(`/Your turn|win/.test(document.getElementById("status").innerText)`)
	if page.Text("#status") != "Your turn" {
		return false
	}
	click(page, tile("far", cell))
	page.Wait(`!document.querySelector(".sent")`)
	return true
}

func twoPeoplePlayAWholeGame(t *testing.T, b *browsertest.Browser) {
	games := lobby.New(t.Context(), quick())
	url, stop := serve(t, games, "0")
	const hostName, guestName = "Port", "<b>Starboard</b>"
	host, guest := b.Open(t, url), b.Open(t, url)
	host.Wait(`!document.getElementById("welcome").hidden`)
	host.Look("welcome")
	enter(host, hostName)
	click(guest, "#name")
	guest.Keys("port" + kb.Enter)
	guest.WaitText("#notice", "already called")
	guest.Reload()
	enter(guest, guestName)

	pair(t, url, "Crew")
	host.WaitText("#people", guestName)
	click(host, "#people button")
	guest.WaitText("#own-games", "challenges you")
	guest.Look("lobby")
	click(guest, "#own-games .primary")
	guest.WaitText("#detail", "You are playing Port")
	click(host, "#shuffle")
	hostFleet, guestFleet := hulls(host, "near"), hulls(guest, "near")
	require.Len(t, guestFleet, board.FleetCells)
	click(host, "#ready")
	host.WaitText("#status", "Waiting for "+guestName)
	click(guest, "#ready")

	// The host knows where to fire, and the guest fires at water.
	var water []string
	for c := range board.Cell(board.Cells) {
		if !slices.Contains(hostFleet, c.String()) {
			water = append(water, c.String())
		}
	}
	host.Wait(`/turn|aiming/.test(document.getElementById("status").innerText)`)
	if host.Text("#status") != "Your turn" {
		require.True(t, fire(guest, water[len(water)-1]))
	}
	for i, cell := range guestFleet {
		require.True(t, fire(host, cell))
		switch i {
		case 0:
			assert.Equal(t, "0"+cell, host.Text("#moves .code"))
			click(host, tile("far", guestFleet[1]))
			assert.Equal(t, "✕ Wait for your turn.", host.Text("#far .hint"))
		case 3:
			guest.Reload()
			guest.WaitText("#status", "Your turn")
			assert.Equal(t, guestFleet, hulls(guest, "near"), "a reload rejoins")
		case 6:
			stop()
			guest.WaitText("#status", "Connection lost")
			serve(t, games, strings.TrimPrefix(url, "http://"))
			guest.WaitText("#status", "Your turn")
			assert.Zero(t, guest.Count("#notices li"), "a dropped connection is no restart")
		case 9:
			assert.Empty(t, hulls(guest, "far"))
		}
		assert.Equal(t, i < board.FleetCells-1, fire(guest, water[3*i]))
	}
	host.WaitText("#status", "You win!")
	assert.Equal(t, "Port wins", guest.Text("#status"))
	assert.Equal(t, "900", guest.Text("#moves .code"))
	assert.Equal(t, hostFleet, hulls(guest, "far"), "the end reveals the fleets")
	guest.WaitText("#verdicts", "of 16 shots")

	click(host, "#rematch")
	guest.WaitText("#rematch", "Accept the rematch")
	click(guest, "#rematch")
	host.WaitText("#detail", "You are playing "+guestName)
}

func aPersonPlaysABot(t *testing.T, b *browsertest.Browser) {
	url, _ := serve(t, lobby.New(t.Context(), quick()), "0")
	page := b.Open(t, url)
	enter(page, "Skipper")
	click(page, "#play-bot:enabled")
	page.WaitText("#status", "Place your fleet")
	assert.Equal(t, "You are playing champion.", page.Text("#detail"))
	arrange(t, page)
	click(page, "#ready")

	page.WaitText("#status", "Your turn")
	click(page, "#coach")
	page.WaitText("#far .hint", "4,416,787,616 fleets possible. Likeliest: 55.")
	assert.Equal(t, "25", page.Text(tile("far", 55)))
	page.Focus(tile("far", 55))
	page.Keys(kb.ArrowUp + kb.ArrowRight)
	assert.Regexp(t, `^✓ Fire at 46: code [01]46, 24% to hit`, page.Text("#far .hint"))
	page.Keys(kb.Enter)
	page.WaitText("#far .hint", "46 is a ")
	assert.Zero(t, page.Count(`.hint.bad, [data-allowed="false"]`), "a good shot shows its result, not a refusal")

	page.Reload()
	for shots := 1; shots < 12; shots++ {
		page.WaitText("#far .hint", "Likeliest") // the coach is still on
		require.True(t, fire(page, browsertest.Eval[string](page, `document.querySelector("#far .best").dataset.cell`)))
	}
	page.WaitText("#status", "Your turn")
	page.Focus("#far .best")
	page.Look("playing")
	page.Run(`window.confirm = () => true`)
	click(page, "#resign")
	page.WaitText("#log-title", "Review")
	assert.Contains(t, page.Text("#moves"), "24%; the likeliest was 55, at 25%")
	page.Look("over")
	click(page, `#moves button[value="18"]`)
	for _, move := range []int{19, 20, 21} {
		page.WaitText("#table", fmt.Sprintf("Move %d.", move))
		assert.Positive(t, page.Count(".active .sea .best"))
		assert.Equal(t, (move-1)/2, page.Count(".active .sea [data-mark]"))
		assert.Equal(t, move/2, page.Count(".waters:not(.active) .sea [data-mark]"))
		assert.Zero(t, page.Count(`[data-hull][data-mark="miss"]`))
		click(page, "#later")
	}
	page.Look("review")

	page.Resize(390, 664)
	click(page, `#moves button[value="2"]`)
	page.WaitText("#table", "Move 3.")
	page.Wait(`(box => box.top >= 0 && box.bottom <= innerHeight)(document.querySelector(".active .sea").getBoundingClientRect())`)
}

// loadDraft stores the fleet 11-15 42-45 66-68 82-83 97-98 as a seat's draft, and returns the cells that the page then shows.
func loadDraft(page *browsertest.Page, seat string) []string {
	page.Run(`localStorage["battleship.drafts"] = JSON.stringify([{key: location.hash.slice(1) + "/` + seat + `", fleet:
		[[5, 0, 0], [4, 3, 1], [3, 5, 5], [2, 7, 1], [2, 8, 6]].map(([length, row, col]) => ({length, row, col, vertical: false}))}])`)
	page.Reload()
	page.WaitText("#status", "Place your fleet")
	return hulls(page, "near")
}

func keysActOnTheShipThatIsShown(t *testing.T, b *browsertest.Browser) {
	url, _ := serve(t, lobby.New(t.Context(), quick()), "0")
	page := b.Open(t, url)
	enter(page, "Port")
	click(page, "#open-game")
	page.WaitText("#status", "Place your fleet")
	draft := loadDraft(page, "0")

	page.Focus(tile("near", 29))
	page.Keys("r")
	assert.Equal(t, draft, hulls(page, "near"), "no ship is selected")
	assert.Contains(t, page.Text("#notice"), "Select a ship")

	page.Focus(tile("near", 43))
	page.Keys("r")
	assert.Equal(t, strings.Fields("11 12 13 14 15 33 43 53 63 66 67 68 82 83 97 98"), hulls(page, "near"))

	// This boat has no room to turn, so it stays in the hand. Enter drops it where the pointer has moved its preview.
	page.Focus(tile("near", 97))
	page.Keys("r")
	assert.Equal(t, "✕ It would stick out of the board.", page.Text("#near .hint"))
	page.Run(`document.querySelector('` + tile("near", 19) + `').dispatchEvent(new PointerEvent("pointermove", {pointerType: "mouse"}))`)
	assert.Equal(t, "✓ Put the PT Boat at 19-29.", page.Text("#near .hint"))
	page.Keys(kb.Enter)
	assert.Equal(t, strings.Fields("11 12 13 14 15 19 29 33 43 53 63 66 67 68 82 83"), hulls(page, "near"))
}

// arrange moves the Battleship, with the mouse and the keyboard, from a known draft.
func arrange(t *testing.T, page *browsertest.Page) {
	assert.NotEqual(t, loadDraft(page, "1"), loadDraft(page, "0"), "the other seat's draft is not taken up")
	click(page, tile("near", 11))
	click(page, tile("near", 27))
	assert.Equal(t, "✕ It would stick out of the board.", page.Text("#near .hint"))
	page.Keys("r")
	assert.Equal(t, "✕ It would overlap the Cruiser.", page.Text("#near .hint"))
	assert.Equal(t, 5, page.Count(`#near [data-allowed="false"]`))
	page.Look("placing")
	page.Keys(kb.ArrowRight + kb.ArrowRight)
	assert.Equal(t, "✓ Put the Battleship at 29-69.", page.Text("#near .hint"))
	page.Keys(kb.Enter)
	click(page, tile("near", 82))
	click(page, "#rotate")
	click(page, tile("near", 72))
	assert.Equal(t, strings.Fields("29 39 42 43 44 45 49 59 66 67 68 69 72 82 97 98"), hulls(page, "near"))
}

func aSpectatorSeesShotsButNoShips(t *testing.T, b *browsertest.Browser) {
	url, _ := serve(t, lobby.New(t.Context(), quick()), "0")
	players, path := pair(t, url, "Crew")
	page := b.Open(t, url)
	click(page, "#other-games a")
	page.WaitText("#status", "is aiming")
	if strings.HasPrefix(page.Text("#status"), "Crew 2") {
		players[1].mustPost(t, path+"/shots", "cell", "99")
	}
	for _, cells := range [][2]string{{"55", "22"}, {"83", "41"}, {"84", "42"}, {"12", "51"}} {
		for i, cell := range cells {
			players[i].mustPost(t, path+"/shots", "cell", cell)
		}
	}
	page.WaitText("#moves .code", "151")
	assert.Equal(t, 2, page.Count(`#far [data-mark="sunk"]`))
	assert.Zero(t, page.Count("[data-hull]"))
	page.Look("watching")
	players[0].mustPost(t, path+"/resign", "", "")
	page.WaitText("#detail", "Crew 1 resigned.")
	assert.Equal(t, 2*board.FleetCells, page.Count("[data-hull]"))

	page.Navigate(url + "/?#expired")
	page.WaitText("#notices", "no such game")
	page.WaitText("#other-games", "Crew 2 won")
}
