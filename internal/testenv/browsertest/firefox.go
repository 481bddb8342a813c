package browsertest

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
)

// firefoxPreferences keeps Firefox off the network, and makes it start few processes.
const firefoxPreferences = `
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("dom.ipc.processPrelaunch.enabled", false);
user_pref("dom.ipc.processCount", 1);
user_pref("fission.autostart", false);
user_pref("extensions.webextensions.remote", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("ui.prefersReducedMotion", 1);
`

// Firefox starts Firefox, and drives it by WebDriver BiDi.
func Firefox(t testing.TB) *Browser {
	t.Helper()
	program, profile := testenv.Program(t, "firefox-esr", "firefox"), t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxPreferences), 0o600))
	command := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port", "0", "about:blank")
	command.Env = append(os.Environ(), "HOME="+profile, "MOZ_CRASHREPORTER_DISABLE=1")
	// Its helper processes share this pipe, so Wait also waits until they stop writing to the profile.
	command.Stderr, command.WaitDelay = new(strings.Builder), stepTimeout
	require.NoError(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Kill() // fails only if it has ended
		_ = command.Wait()         // reports the kill
	})

	var address struct {
		Host string `json:"ws_host"`
		Port int    `json:"ws_port"`
	}
	require.Eventually(t, func() bool {
		text, err := os.ReadFile(filepath.Join(profile, "WebDriverBiDiServer.json"))
		return err == nil && json.Unmarshal(text, &address) == nil
	}, stepTimeout, 100*time.Millisecond, "Firefox did not start")
	session := dialBiDi(t, fmt.Sprintf("ws://%s:%d/session", address.Host, address.Port))

	return &Browser{Name: "firefox", newVisitor: func(t testing.TB) func() tab {
		visitor := session.mustCall(t, "browser.createUserContext", object{}).UserContext
		return func() tab {
			id := session.mustCall(t, "browsingContext.create", object{"type": "window", "userContext": visitor}).Context
			session.watch(id, t)
			return firefoxTab{session, id}
		}
	}}
}

type firefoxTab struct {
	session *bidiSession
	id      string
}

func (f firefoxTab) do(ctx context.Context, method string, params object) error {
	params["context"] = f.id
	_, err := f.session.call(ctx, method, params)
	return err
}

func (f firefoxTab) navigate(ctx context.Context, url string) error {
	return f.do(ctx, "browsingContext.navigate", object{"url": url, "wait": "complete"})
}

func (f firefoxTab) reload(ctx context.Context) error {
	return f.do(ctx, "browsingContext.reload", object{"wait": "complete"})
}

func (f firefoxTab) evaluate(ctx context.Context, expression string) (string, error) {
	result, err := f.session.call(ctx, "script.evaluate", object{"expression": expression, "target": object{"context": f.id}, "awaitPromise": true})
	if result.ExceptionDetails != nil {
		return "", errors.New(result.ExceptionDetails.Text)
	}
	return result.Result.Value, err
}

func (f firefoxTab) click(ctx context.Context, x, y float64, times int) error {
	return f.do(ctx, "input.performActions", clickActions(x, y, times))
}

func (f firefoxTab) press(ctx context.Context, keys string) error {
	return f.do(ctx, "input.performActions", keyActions(keys))
}

func (f firefoxTab) resize(ctx context.Context, width, height int) error {
	return f.do(ctx, "browsingContext.setViewport", object{"viewport": object{"width": width, "height": height}})
}

func (f firefoxTab) screenshot(ctx context.Context) ([]byte, error) {
	result, err := f.session.call(ctx, "browsingContext.captureScreenshot", object{"context": f.id, "origin": "document"})
	return result.Data, err
}

func (f firefoxTab) close() {
	f.session.watch(f.id, nil)
	ctx, cancel := context.WithTimeout(context.Background(), stepTimeout)
	defer cancel()
	_ = f.do(ctx, "browsingContext.close", object{}) // the tab ends with the browser in any case
}
