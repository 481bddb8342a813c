package browsertest

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
)

// WebKit drives WebKitGTK, which has the engine of an iPhone's browsers, by
// classic WebDriver (https://w3c.github.io/webdriver/). Each tab is a browser
// of its own, so a visitor's tabs share no storage.
func WebKit(t testing.TB) *Browser {
	t.Helper()
	driver := testenv.Program(t, "WebKitWebDriver")
	const toolbarWidth = 500 // this is still narrow enough for a phone's layout
	return &Browser{Name: "webkit", narrowest: toolbarWidth, newVisitor: func(t testing.TB) func() tab {
		return func() tab { return newWebKitTab(t, driver) }
	}}
}

// startDisplay starts an X server, since WebKitGTK has no headless mode, and returns its name.
func startDisplay(t testing.TB) string {
	command := exec.Command(testenv.Program(t, "Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "2000x1300x24")
	output, err := command.StdoutPipe()
	require.NoError(t, err)
	startUntilCleanup(t, command)
	number, err := bufio.NewReader(output).ReadString('\n')
	require.NoError(t, err, "Xvfb did not start")
	return ":" + strings.TrimSpace(number)
}

func startUntilCleanup(t testing.TB, command *exec.Cmd) {
	require.NoError(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Signal(syscall.SIGTERM) // fails only if it has ended
		_ = command.Wait()                          // reports the signal
	})
}

// A webKitTab is a WebDriver session, given as its URL.
type webKitTab string

func newWebKitTab(t testing.TB, driver string) tab {
	display := startDisplay(t) // a window that is covered by another is not painted
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	port := strconv.Itoa(listener.Addr().(*net.TCPAddr).Port)
	require.NoError(t, listener.Close())

	command := exec.Command(driver, "--host=127.0.0.1", "--port="+port)
	command.Env = append(os.Environ(), "HOME="+t.TempDir(), "DISPLAY="+display, "GDK_BACKEND=x11",
		"WEBKIT_DISABLE_COMPOSITING_MODE=1", "NO_AT_BRIDGE=1")
	startUntilCleanup(t, command)
	server := "http://127.0.0.1:" + port
	require.Eventually(t, func() bool {
		_, err := callWebDriver[object](t.Context(), http.MethodGet, server+"/status", nil)
		return err == nil
	}, stepTimeout, 50*time.Millisecond, "WebKitWebDriver did not start")

	ctx, cancel := context.WithTimeout(t.Context(), stepTimeout)
	defer cancel()
	session, err := callWebDriver[struct{ SessionID string }](ctx, http.MethodPost, server+"/session", object{"capabilities": object{}})
	require.NoError(t, err)
	return webKitTab(server + "/session/" + session.SessionID)
}

// callWebDriver sends one command, and returns the value of its reply.
func callWebDriver[Value any](ctx context.Context, method, url string, params object) (value Value, err error) {
	var body []byte
	if params != nil {
		if body, err = json.Marshal(params); err != nil {
			return value, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, url, bytes.NewReader(body))
	if err != nil {
		return value, err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return value, err
	}
	defer response.Body.Close() //nolint:errcheck // only read
	var reply struct{ Value json.RawMessage }
	if err := json.NewDecoder(response.Body).Decode(&reply); err != nil {
		return value, err
	}
	if response.StatusCode != http.StatusOK {
		return value, fmt.Errorf("%s: %s", url, reply.Value)
	}
	err = json.Unmarshal(reply.Value, &value)
	return value, err
}

func (w webKitTab) do(ctx context.Context, command string, params object) error {
	_, err := callWebDriver[object](ctx, http.MethodPost, string(w)+command, params)
	return err
}

func (w webKitTab) navigate(ctx context.Context, url string) error {
	return w.do(ctx, "/url", object{"url": url})
}

func (w webKitTab) reload(ctx context.Context) error { return w.do(ctx, "/refresh", object{}) }

func (w webKitTab) evaluate(ctx context.Context, expression string) (string, error) {
	return callWebDriver[string](ctx, http.MethodPost, string(w)+"/execute/sync", object{"script": "return " + expression, "args": []string{}})
}

func (w webKitTab) click(ctx context.Context, x, y float64, times int) error {
	return w.do(ctx, "/actions", clickActions(x, y, times))
}

func (w webKitTab) press(ctx context.Context, keys string) error {
	return w.do(ctx, "/actions", keyActions(keys))
}

// resize adds the room that the toolbar takes, since WebDriver sets the size of the whole window.
func (w webKitTab) resize(ctx context.Context, width, height int) error {
	text, err := w.evaluate(ctx, "String(outerHeight - innerHeight)")
	if err != nil {
		return err
	}
	toolbar, err := strconv.Atoi(text)
	if err != nil {
		return err
	}
	return w.do(ctx, "/window/rect", object{"width": width, "height": height + toolbar})
}

func (w webKitTab) screenshot(ctx context.Context) ([]byte, error) {
	return callWebDriver[[]byte](ctx, http.MethodGet, string(w)+"/screenshot", nil)
}

func (w webKitTab) close() {
	ctx, cancel := context.WithTimeout(context.Background(), stepTimeout)
	defer cancel()
	_, _ = callWebDriver[object](ctx, http.MethodDelete, string(w), nil) // the test is over in any case
}
