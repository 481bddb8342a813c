package browsertest

import (
	"context"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// A Page is one tab.
type Page struct {
	// Close closes the tab before the test ends.
	Close func()

	t       testing.TB
	browser *Browser
	tab     tab
	newTab  func() tab
	size    screen
}

// A screen is the size of a window, in CSS pixels.
type screen struct{ width, height int }

// OpenTab shows a URL in another tab of the same visitor.
func (p *Page) OpenTab(url string) *Page {
	p.t.Helper()
	page := &Page{t: p.t, browser: p.browser, tab: p.newTab(), newTab: p.newTab}
	page.Close = sync.OnceFunc(page.tab.close)
	p.t.Cleanup(page.Close)
	page.Resize(1100, 620) // a small laptop has few pixels to paint without a GPU
	page.Navigate(url)
	return page
}

func (p *Page) step(what string, do func(context.Context) error) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), stepTimeout)
	defer cancel()
	require.NoError(p.t, do(ctx), what)
}

// Navigate loads a URL. To change only the part after #, Run a script that sets location.hash.
func (p *Page) Navigate(url string) {
	p.t.Helper()
	p.step("loading "+url, func(ctx context.Context) error { return p.tab.navigate(ctx, url) })
}

// Reload loads the page again.
func (p *Page) Reload() {
	p.t.Helper()
	p.step("reloading", p.tab.reload)
}

// Back goes back to an earlier address within the page, and waits until the page has been told.
func (p *Page) Back() {
	p.t.Helper()
	p.Run(`await new Promise(done => { addEventListener("popstate", () => setTimeout(done), {once: true}); history.back() })`)
}

// Resize gives the window another size, or the nearest that the browser allows.
func (p *Page) Resize(width, height int) {
	p.t.Helper()
	width = max(width, p.browser.narrowest)
	p.size = screen{width, height}
	p.step("resizing", func(ctx context.Context) error { return p.tab.resize(ctx, width, height) })
	p.Wait(fmt.Sprintf("matchMedia('(width: %dpx) and (height: %dpx)').matches", width, height))
}

// Eval returns the value of a JavaScript expression, which may be a promise.
func Eval[T any](p *Page, expression string) (value T) {
	p.t.Helper()
	p.step(expression, func(ctx context.Context) error {
		text, err := p.tab.evaluate(ctx, asJSON(expression))
		if err != nil {
			return err
		}
		return json.Unmarshal([]byte(text), &value)
	})
	return value
}

func asJSON(expression string) string {
	return `(async () => JSON.stringify(await (` + expression + `)) ?? "null")()`
}

// Run runs JavaScript statements, which may await.
func (p *Page) Run(script string) {
	p.t.Helper()
	Eval[*bool](p, "(async () => {"+script+"})()")
}

// Wait waits until a JavaScript expression is truthy. It outlasts a navigation.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), stepTimeout)
	defer cancel()
	for {
		done, err := p.tab.evaluate(ctx, asJSON("Boolean("+expression+")"))
		if done == "true" {
			return
		}
		if ctx.Err() != nil {
			p.t.Fatalf("timed out waiting for %s (%v); the page says:\n%s", expression, err, p.Text("body"))
		}
		time.Sleep(30 * time.Millisecond)
	}
}

func first(selector string) string { return fmt.Sprintf("document.querySelector(%q)", selector) }

// WaitText waits until the first element of a CSS selector contains the text.
func (p *Page) WaitText(selector, text string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("%s?.innerText.includes(%q)", first(selector), text))
}

// Text returns the text that the first element of a CSS selector shows.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	return strings.TrimSuffix(Eval[string](p, first(selector)+".innerText"), "\n") // WebKit adds one after a block
}

// Count returns the number of elements of a CSS selector.
func (p *Page) Count(selector string) int {
	p.t.Helper()
	return Eval[int](p, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

// Focus gives the keyboard to the first element of a CSS selector.
func (p *Page) Focus(selector string) {
	p.t.Helper()
	p.Wait(first(selector) + "?.checkVisibility()")
	p.Run(first(selector) + ".focus()")
}

// Click waits until the first element of a CSS selector is visible, and clicks it with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	p.click(selector, 1)
}

// DoubleClick is like Click, but presses twice at the same place without waiting.
func (p *Page) DoubleClick(selector string) {
	p.t.Helper()
	p.click(selector, 2)
}

func (p *Page) click(selector string, times int) {
	p.t.Helper()
	p.Wait(first(selector) + "?.checkVisibility()")
	// The middle of a link that wraps may lie outside it, so take its first line.
	middle := Eval[[2]float64](p, `(e => {
		e.scrollIntoView({block: "nearest", inline: "nearest", behavior: "instant"});
		const box = e.getClientRects()[0];
		return [box.x + box.width/2, box.y + box.height/2];
	})(`+first(selector)+")")
	p.step("clicking "+selector, func(ctx context.Context) error { return p.tab.click(ctx, middle[0], middle[1], times) })
}

// Keys types into the focused element. Package chromedp/kb names the special keys.
func (p *Page) Keys(keys string) {
	p.t.Helper()
	p.step("typing", func(ctx context.Context) error { return p.tab.press(ctx, keys) })
}

// brokenWords lists the words that wrap in the middle. One of over twelve letters may have to.
const brokenWords = `[...document.querySelectorAll("body :not(script)")].flatMap(e => [...e.childNodes]).flatMap(node =>
	[...node.nodeValue?.matchAll(/(?<![^\s-])\p{L}{2,12}(?![^\s-])/gu) ?? []].filter(word => {
		const range = new Range();
		range.setStart(node, word.index);
		range.setEnd(node, word.index + word[0].length);
		return new Set([...range.getClientRects()].map(box => box.top)).size > 1;
	}).map(String))`

// Look checks that the page neither scrolls sideways nor breaks a word, on two
// phones, a small projector and a large one. It takes a Picture on each.
func (p *Page) Look(name string) {
	p.t.Helper()
	before := p.size
	for _, size := range []screen{{320, 640}, {390, 844}, {1024, 768}, {1920, 1080}} {
		p.Resize(size.width, size.height)
		assert.LessOrEqual(p.t, Eval[int](p, "document.documentElement.scrollWidth"), p.size.width, "%s scrolls sideways", name)
		assert.Empty(p.t, Eval[[]string](p, brokenWords), "%s breaks words at %d px", name, p.size.width)
		p.Picture(name)
	}
	p.Resize(before.width, before.height)
}

// Picture saves the whole page as NAME-WIDTH-BROWSER.png, if $SCREENSHOTS names
// a folder. With SCREENSHOTS_DARK=1, Chromium takes it in dark colours.
func (p *Page) Picture(name string) {
	p.t.Helper()
	folder := os.Getenv("SCREENSHOTS")
	if folder == "" {
		return
	}
	require.NoError(p.t, os.MkdirAll(folder, 0o750))
	p.step("taking a screenshot", func(ctx context.Context) error {
		picture, err := p.tab.screenshot(ctx)
		if err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(folder, fmt.Sprintf("%s-%d-%s.png", name, p.size.width, p.browser.Name)), picture, 0o600)
	})
}
