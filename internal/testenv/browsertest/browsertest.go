// Package browsertest drives headless Chromium for tests. Whatever goes wrong,
// a script's exception included, fails the test.
package browsertest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
)

// patience bounds each step. It is long, since only a failing test waits it out.
const patience = time.Minute

// A Page is the one tab of a browser of its own.
type Page struct {
	t   testing.TB
	ctx context.Context
}

// Open starts a browser at a URL, with a laptop's screen. It closes with the test.
func Open(t testing.TB, url string) *Page {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.DisableGPU, chromedp.StartTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root without it
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	ctx, cancel := chromedp.NewContext(allocator)

	messages, watched := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.Type == chromedp.ConsoleException || message.Source == "security" {
				t.Errorf("the page reported: %s (%s:%d)", message.Text, message.URL, message.Line+1)
			}
		}
	}()
	t.Cleanup(func() {
		cancel()
		<-watched
	})
	page := &Page{t, ctx}
	page.show(laptop, "light")
	page.Do(chromedp.Navigate(url))
	return page
}

// Do runs chromedp actions.
func (p *Page) Do(steps ...chromedp.Action[chromedp.Void]) {
	p.t.Helper()
	run(p, chromedp.Steps(steps...), "a step in the browser")
}

func run[T any](p *Page, action chromedp.Action[T], what string) T {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	require.NoError(p.t, err, what)
	return value
}

// Eval returns the value of a JavaScript expression.
func Eval[T any](p *Page, expression string) T {
	p.t.Helper()
	return run(p, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise), expression)
}

// Wait waits until a JavaScript expression is truthy. It outlasts a navigation.
func (p *Page) Wait(expression string) {
	p.t.Helper()
	ctx, cancel := context.WithTimeout(p.ctx, patience)
	defer cancel()
	for {
		done, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if done {
			return
		}
		if ctx.Err() != nil {
			p.t.Fatalf("waited in vain for %s (%v); the page says:\n%s", expression, err, p.Text("body"))
		}
		time.Sleep(20 * time.Millisecond)
	}
}

// WaitText waits until the first element of a CSS selector contains the text.
func (p *Page) WaitText(selector, text string) {
	p.t.Helper()
	p.Wait(fmt.Sprintf("document.querySelector(%q)?.innerText.includes(%q)", selector, text))
}

// Text returns the text that the first element of a CSS selector shows.
func (p *Page) Text(selector string) string {
	p.t.Helper()
	return Eval[string](p, fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

// Click waits until the first element of a CSS selector is visible, and clicks
// its middle with the mouse.
func (p *Page) Click(selector string) {
	p.t.Helper()
	element := fmt.Sprintf("document.querySelector(%q)", selector)
	p.Wait(element + "?.checkVisibility()")
	middle := Eval[[2]float64](p, `(e => {
		e.scrollIntoView({block: "nearest", inline: "nearest", behavior: "instant"});
		const box = e.getBoundingClientRect();
		return [box.x + box.width/2, box.y + box.height/2];
	})(`+element+")")
	p.Do(chromedp.MouseClickXY(middle[0], middle[1]))
}

// Keys types into the focused element. Package chromedp/kb names the special keys.
func (p *Page) Keys(keys string) {
	p.t.Helper()
	p.Do(chromedp.KeyEvent(keys))
}

type screen struct {
	name          string
	width, height int64
}

var (
	projector = screen{"projector", 1920, 1080}
	phone     = screen{"phone", 390, 844}
	// Tests act on a laptop, which has fewer pixels to paint without a GPU.
	laptop = screen{"laptop", 1100, 620}
)

func (p *Page) show(s screen, scheme string) {
	p.t.Helper()
	p.Do(chromedp.EmulateViewport(s.width, s.height))
	_, err := chromedp.Call(p.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"}},
	})
	require.NoError(p.t, err)
}

// Look checks that the page is no wider than a phone or a projector. If
// $SCREENSHOTS names a folder, it saves NAME-SCREEN-SCHEME.png there for both
// screens, in light and dark.
func (p *Page) Look(name string) {
	p.t.Helper()
	folder := os.Getenv("SCREENSHOTS")
	schemes := []string{"dark", "light"}
	if folder == "" {
		schemes = schemes[1:]
	}
	for _, s := range []screen{phone, projector} {
		for _, scheme := range schemes {
			p.show(s, scheme)
			assert.LessOrEqual(p.t, Eval[int64](p, "document.documentElement.scrollWidth"), s.width,
				"%s scrolls sideways on a %s", name, s.name)
			if folder != "" {
				picture := run(p, chromedp.FullScreenshot(100), "screenshot")
				require.NoError(p.t, os.MkdirAll(folder, 0o750))
				require.NoError(p.t, os.WriteFile(filepath.Join(folder, name+"-"+s.name+"-"+scheme+".png"), picture, 0o600))
			}
		}
	}
	p.show(laptop, "light")
}
