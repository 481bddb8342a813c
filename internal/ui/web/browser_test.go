package web

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/testenv/browsertest"
	"battleship/internal/ui/web/lobby"
)

func enter(page *browsertest.Page, name string) {
	page.Click("#name")
	page.Keys(name + kb.Enter)
	page.WaitText("#you", name)
}

func tile(waters string, cell any) string { return fmt.Sprintf(`#%s [data-cell="%v"]`, waters, cell) }

func count(page *browsertest.Page, selector string) int {
	return browsertest.Eval[int](page, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

// hulls returns the cells on which a board shows a ship.
func hulls(page *browsertest.Page, waters string) []string {
	return browsertest.Eval[[]string](page, `[...document.querySelectorAll("#`+waters+` [data-hull]")].map(c => c.dataset.cell)`)
}

// fire waits for the player's turn and fires, unless the game is over first.
func fire(page *browsertest.Page, cell string) bool {
	page.Wait(`/Your turn|win/.test(document.getElementById("status").innerText)`)
	if page.Text("#status") != "Your turn" {
		return false
	}
	page.Click(tile("far", cell))
	page.Wait(fmt.Sprintf("document.querySelector(%q).dataset.mark", tile("far", cell)))
	return true
}

func TestTwoBrowsersPlayAWholeGame(t *testing.T) {
	t.Parallel()
	hall := lobby.New(t.Context(), quick())
	url, stop := serve(t, hall, "0")
	const hostName, guestName = "Port", "<b>Starboard</b>"
	host, guest := browsertest.Open(t, url), browsertest.Open(t, url)
	host.Wait(`!document.getElementById("welcome").hidden`)
	host.Look("welcome")
	enter(host, hostName)
	guest.Click("#name")
	guest.Keys("port" + kb.Enter)
	guest.WaitText("#notice", "already called")
	guest.Do(chromedp.Reload())
	enter(guest, guestName)

	pair(t, url, "Crew")
	host.WaitText("#people", guestName)
	host.Click("#people button")
	guest.WaitText("#own-games", "challenges you")
	guest.Look("lobby")
	guest.Click("#own-games .primary")
	guest.WaitText("#detail", "You are playing Port")
	host.Click("#shuffle")
	hostFleet, guestFleet := hulls(host, "near"), hulls(guest, "near")
	require.Len(t, guestFleet, board.FleetCells)
	host.Click("#ready")
	host.WaitText("#status", "Waiting for "+guestName)
	guest.Click("#ready")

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
			host.Click(tile("far", guestFleet[1]))
			assert.Equal(t, "✕ Wait for your turn.", host.Text("#far .hint"))
		case 3:
			guest.Do(chromedp.Reload())
			guest.WaitText("#status", "Your turn")
			assert.Equal(t, guestFleet, hulls(guest, "near"), "a reload rejoins")
		case 6:
			stop()
			guest.Wait(`!document.getElementById("offline").hidden`)
			serve(t, hall, strings.TrimPrefix(url, "http://"))
			guest.Wait(`document.getElementById("offline").hidden`)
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

	host.Click("#rematch")
	guest.WaitText("#rematch", "Accept the rematch")
	guest.Click("#rematch")
	host.WaitText("#detail", "You are playing "+guestName)
}

func TestABrowserPlaysABot(t *testing.T) {
	t.Parallel()
	url, _ := serve(t, lobby.New(t.Context(), quick()), "0")
	page := browsertest.Open(t, url)
	enter(page, "Skipper")
	page.Wait(`document.getElementById("placer").value`)
	page.Click("#play-bot")
	page.WaitText("#status", "Place your fleet")
	assert.Equal(t, "You are playing champion/champion.", page.Text("#detail"))
	arrange(t, page)
	page.Click("#ready")

	page.WaitText("#status", "Your turn")
	page.Click("#coach")
	page.WaitText("#far .hint", "4,416,787,616 fleets possible. Best: 55.")
	assert.Equal(t, "25", page.Text(tile("far", 55)))
	page.Do(chromedp.Focus(tile("far", 55)))
	page.Keys(kb.ArrowUp + kb.ArrowRight)
	assert.Regexp(t, `^✓ Fire at 46: code [01]46, 24% to hit`, page.Text("#far .hint"))
	page.Keys(kb.Enter)
	page.WaitText("#far .hint", "✕ You have fired at 46.")

	for shots := 1; ; shots++ {
		page.Wait(`document.querySelector("#far .best") || /win/.test(document.getElementById("status").innerText)`)
		if shots == 15 && count(page, "#far .best") > 0 {
			page.WaitText("#status", "Your turn")
			page.Do(chromedp.Focus("#far .best"))
			page.Look("playing")
		}
		if !fire(page, browsertest.Eval[string](page, `document.querySelector("#far .best")?.dataset.cell ?? ""`)) {
			break
		}
	}
	page.WaitText("#log-title", "Review")
	assert.Contains(t, page.Text("#moves"), "24%; the best was 55, at 25%")
	page.Look("over")
	page.Click(`#moves button[value="20"]`)
	for _, move := range []int{21, 22, 23} {
		page.WaitText("#table", fmt.Sprintf("Move %d:", move))
		assert.Positive(t, count(page, ".active .sea .best"))
		assert.Equal(t, (move-1)/2, count(page, ".active .sea [data-mark]"))
		assert.Equal(t, move/2, count(page, ".waters:not(.active) .sea [data-mark]"))
		assert.Zero(t, count(page, `[data-hull][data-mark="miss"]`))
		page.Click("#later")
	}
	page.Look("review")
}

// arrange moves the Battleship, with the mouse and the keyboard, from a known draft.
func arrange(t *testing.T, page *browsertest.Page) {
	draftOf := func(seat string) []string {
		browsertest.Eval[chromedp.Void](page, `sessionStorage.draft = JSON.stringify({owner: location.hash.slice(1) + "/`+seat+`", fleet:
			[[5, 0, 0], [4, 3, 1], [3, 5, 5], [2, 7, 1], [2, 8, 6]].map(([length, row, col]) => ({length, row, col, vertical: false}))})`)
		page.Do(chromedp.Reload())
		page.WaitText("#status", "Place your fleet")
		return hulls(page, "near")
	}
	assert.NotEqual(t, draftOf("1"), draftOf("0"), "the other seat's draft is not taken up")
	page.Click(tile("near", 11))
	page.Click(tile("near", 27))
	assert.Equal(t, "✕ It would stick out of the board.", page.Text("#near .hint"))
	page.Keys("r")
	assert.Equal(t, "✕ It would overlap the Cruiser.", page.Text("#near .hint"))
	assert.Equal(t, 5, count(page, `#near [data-allowed="false"]`))
	page.Look("placing")
	page.Keys(kb.ArrowRight + kb.ArrowRight)
	assert.Equal(t, "✓ Put the Battleship at 29-69.", page.Text("#near .hint"))
	page.Keys(kb.Enter)
	page.Click(tile("near", 82))
	page.Click("#rotate")
	page.Click(tile("near", 72))
	assert.Equal(t, strings.Fields("29 39 42 43 44 45 49 59 66 67 68 69 72 82 97 98"), hulls(page, "near"))
}

func TestASpectatorSeesShotsButNoShips(t *testing.T) {
	t.Parallel()
	url, _ := serve(t, lobby.New(t.Context(), quick()), "0")
	players, path := pair(t, url, "Crew")
	page := browsertest.Open(t, url)
	page.Click("#other-games a")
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
	assert.Equal(t, 2, count(page, `#far [data-mark="sunk"]`))
	assert.Zero(t, count(page, "[data-hull]"))
	page.Look("watching")
	players[0].mustPost(t, path+"/resign", "", "")
	page.WaitText("#detail", "Crew 1 resigned.")
	assert.Equal(t, 2*board.FleetCells, count(page, "[data-hull]"))

	page.Do(chromedp.Navigate(url + "/?#expired"))
	page.WaitText("#notice", "no such game")
	page.WaitText("#other-games", "Crew 2 won")
}
