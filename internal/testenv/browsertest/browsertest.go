// Package browsertest drives Chromium, Firefox and WebKit for tests. Whatever
// goes wrong, a script's exception included, fails the test.
//
// A browser takes seconds to start, so related tests share one as subtests.
package browsertest

import (
	"context"
	"os"
	"testing"
	"time"
)

// stepTimeout is long, since only a failing test waits it out.
const stepTimeout = 90 * time.Second

// A Browser is a running browser. It closes with the test that started it.
type Browser struct {
	Name string
	// narrowest is the least width of its window, if it has one.
	narrowest int
	// newVisitor makes a profile with empty storage, and returns a function that opens its tabs.
	newVisitor func(testing.TB) func() tab
}

// A tab is the part of a Page that differs between browsers.
type tab interface {
	navigate(ctx context.Context, url string) error
	reload(ctx context.Context) error
	// evaluate awaits an expression whose value is a string.
	evaluate(ctx context.Context, expression string) (string, error)
	click(ctx context.Context, x, y float64, times int) error
	press(ctx context.Context, keys string) error
	resize(ctx context.Context, width, height int) error
	screenshot(ctx context.Context) ([]byte, error)
	close()
}

// Each runs a test in Chromium and then in Firefox. With WEBKIT=1 it also runs
// it in WebKit, which takes longer and needs an X server.
func Each(t *testing.T, test func(*testing.T, *Browser)) {
	t.Run("chromium", func(t *testing.T) { test(t, Chromium(t)) })
	t.Run("firefox", func(t *testing.T) { test(t, Firefox(t)) })
	if os.Getenv("WEBKIT") != "" {
		t.Run("webkit", func(t *testing.T) { test(t, WebKit(t)) })
	}
}

// Open shows a URL to a new visitor, who shares no storage with any other. The
// page has a laptop's screen, and closes with the test.
func (b *Browser) Open(t testing.TB, url string) *Page {
	t.Helper()
	first := &Page{t: t, browser: b, newTab: b.newVisitor(t)}
	return first.OpenTab(url)
}
