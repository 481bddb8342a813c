package browsertest

import (
	"context"
	"os"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
)

// Chromium starts Chromium, and drives it by its DevTools protocol.
func Chromium(t testing.TB) *Browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(testenv.Program(t, "chromium", "chromium-browser", "google-chrome")),
		chromedp.DisableGPU, chromedp.StartTimeout(stepTimeout),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		// Otherwise a page that a key has set scrolling moves away under the next click.
		chromedp.Flag("disable-smooth-scrolling", true))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox) // Chromium will not start as root without it
	}
	allocator, release := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(release)
	browser := startContext(allocator, t)
	return &Browser{Name: "chromium", newVisitor: func(t testing.TB) func() tab {
		// The visitor's first tab stays blank, since its storage ends when it closes.
		visitor := startContext(browser, t, chromedp.WithNewBrowserContext())
		return func() tab { return newChromiumTab(visitor, t) }
	}}
}

func startContext(parent context.Context, t testing.TB, options ...chromedp.ContextOption) context.Context {
	t.Helper()
	ctx, cancel := chromedp.NewContext(parent, options...)
	t.Cleanup(cancel)
	_, err := chromedp.Run(ctx, chromedp.Steps())
	require.NoError(t, err)
	return ctx
}

type chromiumTab struct {
	ctx  context.Context
	stop func()
}

func newChromiumTab(visitor context.Context, t testing.TB) tab {
	t.Helper()
	ctx, cancel := chromedp.NewContext(visitor)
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
	scheme := "light"
	if os.Getenv("SCREENSHOTS_DARK") != "" {
		scheme = "dark"
	}
	_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
		Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}, {Name: "prefers-reduced-motion", Value: "reduce"}},
	})
	require.NoError(t, err)
	return chromiumTab{ctx, func() {
		cancel()
		<-watched
	}}
}

// run runs an action in a tab, within the time that is left to a step.
func run[T any](step context.Context, c chromiumTab, action chromedp.Action[T]) (T, error) {
	ctx, cancel := context.WithCancel(c.ctx)
	defer cancel()
	defer context.AfterFunc(step, cancel)()
	return chromedp.Run(ctx, action)
}

func (c chromiumTab) do(ctx context.Context, actions ...chromedp.Action[chromedp.Void]) error {
	_, err := run(ctx, c, chromedp.Steps(actions...))
	return err
}

func (c chromiumTab) navigate(ctx context.Context, url string) error {
	return c.do(ctx, chromedp.Navigate(url))
}

func (c chromiumTab) reload(ctx context.Context) error { return c.do(ctx, chromedp.Reload()) }

func (c chromiumTab) evaluate(ctx context.Context, expression string) (string, error) {
	return run(ctx, c, chromedp.Evaluate[string](expression, chromedp.EvalAwaitPromise))
}

func (c chromiumTab) click(ctx context.Context, x, y float64, times int) error {
	var clicks []chromedp.Action[chromedp.Void]
	for i := range times {
		clicks = append(clicks, chromedp.MouseClickXY(x, y, chromedp.ClickCount(i+1)))
	}
	return c.do(ctx, clicks...)
}

func (c chromiumTab) press(ctx context.Context, keys string) error {
	return c.do(ctx, chromedp.KeyEvent(keys))
}

func (c chromiumTab) resize(ctx context.Context, width, height int) error {
	return c.do(ctx, chromedp.EmulateViewport(int64(width), int64(height)))
}

func (c chromiumTab) screenshot(ctx context.Context) ([]byte, error) {
	return run(ctx, c, chromedp.FullScreenshot(100))
}

func (c chromiumTab) close() { c.stop() }
