package web

import (
	"context"
	"fmt"
	"net/http"
	"testing"
	"time"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/land/hall"
	"battleship/internal/testenv/browsertest"
	"battleship/internal/ui/site"
)

// serve starts a server whose reply to a request comes so long after the change that it made.
func serve(t *testing.T, replyDelay time.Duration) (url string) {
	t.Helper()
	server, err := site.Listen("127.0.0.1:0")
	require.NoError(t, err)
	settings := hall.Defaults()
	settings.ComputerPause = 0
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan error)
	handler := Handler(hall.New(ctx, settings))
	delayed := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		handler.ServeHTTP(w, r)
		if r.Method == http.MethodPost {
			time.Sleep(replyDelay)
		}
	})
	go func() { ended <- server.Serve(ctx, delayed) }()
	t.Cleanup(func() {
		cancel()
		assert.NoError(t, <-ended)
	})
	return server.URLs()[0]
}

func tile(name string) string { return fmt.Sprintf(`#map [data-cell="%s"]`, name) }

func has(page *browsertest.Page, selector string) {
	page.Wait(fmt.Sprintf("document.querySelector(%q)", selector))
}

func sit(t *testing.T, b *browsertest.Browser, url, name string) *browsertest.Page {
	t.Helper()
	page := b.Open(t, url)
	page.Click("#name")
	page.Keys(name + kb.Enter)
	page.WaitText("#seated", "(you)")
	return page
}

// order selects a unit, unless it is selected, and clicks on the tile that it is to go to or strike.
func order(page *browsertest.Page, from, to string) {
	if page.Count(tile(from)+".chosen") == 0 {
		page.Click(tile(from))
	}
	has(page, tile(to)+":is(.open, .target)")
	before := page.Text("#headline")
	page.Click(tile(to))
	page.Wait(fmt.Sprintf("document.getElementById('headline').textContent !== %q", before))
}

func TestBrowser(t *testing.T) {
	browsertest.Each(t, func(t *testing.T, b *browsertest.Browser) {
		t.Run("people", func(t *testing.T) { twoPeoplePlayToTheEnd(t, b) })
		t.Run("computer", func(t *testing.T) { aPersonPlaysTheComputerByKeyboard(t, b) })
	})
}

func twoPeoplePlayToTheEnd(t *testing.T, b *browsertest.Browser) {
	ada := sit(t, b, serve(t, 0), "Ada")
	ada.Click("#start")
	ada.WaitText("#notice", "It takes two")
	bo := sit(t, b, ada.Text("#link"), "<b>Bo</b>")
	ada.WaitText("#seated", "<b>Bo</b>")
	ada.Look("skirmish-gathering")
	bo.Click("#start")
	passRound := func() {
		ada.Click("#end")
		bo.WaitText("#headline", "Your turn")
		bo.Click("#end")
		ada.WaitText("#headline", "Your turn: 3 actions")
	}

	ada.WaitText("#headline", "Your turn: 3 actions left, 100 points")
	ada.Click("#buy-chariot")
	ada.Click(tile("55"))
	ada.WaitText("#notice", "within 2 tiles of your camp")
	ada.Click(tile("22"))
	bo.WaitText(tile("22"), "30")
	ada.WaitText("#headline", "2 actions left, 40 points")
	ada.Click(tile("22"))
	ada.Click(tile("23"))
	ada.WaitText("#notice", "cannot move in the turn in which it is bought")
	colourOfChosen := `getComputedStyle(document.querySelector("#map .chosen")).backgroundColor`
	has(ada, tile("23")+".chosen")
	assert.Equal(t, "rgb(46, 158, 91)", browsertest.Eval[string](ada, colourOfChosen), "green")
	bo.Click(tile("22"))
	assert.Equal(t, "rgb(217, 48, 37)", browsertest.Eval[string](bo, colourOfChosen), "red")

	for _, step := range [][2]string{{"22", "44"}, {"44", "66"}, {"66", "88"}} {
		passRound()
		order(ada, step[0], step[1])
	}
	bo.Reload()
	bo.WaitText("#players", "<b>Bo</b> (you)")
	passRound()
	order(ada, "88", "89")
	has(ada, tile("99")+".target")
	ada.Look("skirmish")

	// Both camps wear alike from the siege on, so the blows decide.
	for order(ada, "89", "99"); ada.Count("#controls[hidden]") == 0; order(ada, "89", "99") {
		ada.Click("#end")
		bo.WaitText("#headline", "Your turn")
		bo.Click("#end")
		ada.Wait(`/Your turn: 3|win/.test(document.getElementById("headline").textContent)`)
		if ada.Count("#controls[hidden]") > 0 {
			break
		}
	}
	ada.WaitText("#headline", "You win.")
	bo.WaitText("#headline", "Ada wins.")
}

func aPersonPlaysTheComputerByKeyboard(t *testing.T, b *browsertest.Browser) {
	// A key that is pressed as soon as the last action shows must count, however late that action's reply is.
	url := serve(t, 500*time.Millisecond)
	page := sit(t, b, url, "Ada")
	page.Click("#add-computer")
	page.WaitText("#seated", "Computer")
	page.Click("#start")
	page.WaitText("#headline", "Your turn")
	page.Keys("2" + kb.ArrowDown + kb.Enter)
	page.WaitText(tile("22"), "20")
	page.Keys("e")
	page.WaitText("#round", "Round 2")
	page.Keys(kb.Enter + kb.ArrowRight + kb.ArrowDown + kb.Enter)
	page.WaitText("#log", "archer went from 22 to 33")
	page.Click("#away")
	page.WaitText("#headline", "win")
	page.Look("skirmish-end")

	page.Run(`location.hash = "nosuchgame"`)
	page.WaitText("#notice", "no such game")
	page.WaitText("#sit", "Open a game")
}
