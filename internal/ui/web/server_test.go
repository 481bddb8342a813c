package web

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/entry/sandbox"
	"battleship/internal/ui/site"
	"battleship/internal/ui/web/lobby"
)

const sampleFleet = "11-15 31-61 57-77 83-84 38-39"

func TestMain(m *testing.M) {
	sandbox.ServeIfSupervisor()
	os.Exit(m.Run())
}

func quick() lobby.Settings {
	settings := lobby.Defaults()
	settings.BotPause = 0
	return settings
}

// serve serves a lobby at an address until the test ends or stop is called.
func serve(t testing.TB, l *lobby.Lobby, addr string) (url string, stop func()) {
	t.Helper()
	site, err := site.Listen(addr)
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(context.Background())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		assert.NoError(t, site.Serve(ctx, Handler(l)))
	}()
	stop = func() {
		cancel()
		<-ended
	}
	t.Cleanup(stop)
	return site.URLs()[0], stop
}

// A client uses the API as a page does, on connections of its own.
type client struct {
	url, token string
	http       *http.Client
}

func newClient(url string) *client {
	return &client{url: url, http: &http.Client{Transport: &http.Transport{}}}
}

func (c *client) call(method, path, body string) (int, string, error) {
	request, err := http.NewRequest(method, c.url+"/api/"+path, strings.NewReader(body))
	if err != nil {
		return 0, "", err
	}
	request.Header.Set("Authorization", "Bearer "+c.token)
	response, err := c.http.Do(request)
	if err != nil {
		return 0, "", err
	}
	defer response.Body.Close() //nolint:errcheck // only read
	reply, err := io.ReadAll(response.Body)
	return response.StatusCode, string(reply), err
}

// post sends one field, and returns the reply's token or id, if it has one.
func (c *client) post(path, field, value string) (string, error) {
	status, body, err := c.call(http.MethodPost, path, fmt.Sprintf("{%q: %q}", field, value))
	if err != nil {
		return "", err
	}
	if status != http.StatusOK {
		return "", fmt.Errorf("%s: %d: %s", path, status, body)
	}
	var reply struct{ Token, ID string }
	err = json.Unmarshal([]byte(body), &reply)
	return reply.Token + reply.ID, err
}

func (c *client) mustPost(t testing.TB, path, field, value string) string {
	t.Helper()
	reply, err := c.post(path, field, value)
	require.NoError(t, err)
	return reply
}

func (c *client) follow(t testing.TB, path string) *websocket.Conn {
	t.Helper()
	//nolint:bodyclose // Dial closes it
	socket, _, err := websocket.Dial(t.Context(), c.url+"/api/"+path+"/live", &websocket.DialOptions{Subprotocols: []string{site.Subprotocol, c.token}})
	require.NoError(t, err)
	t.Cleanup(func() { _ = socket.CloseNow() })
	return socket
}

// named returns a client that has joined the lobby.
func named(t testing.TB, url, name string) *client {
	t.Helper()
	c := newClient(url)
	c.token = c.mustPost(t, "people", "name", name)
	return c
}

func (c *client) game(t testing.TB, path string) (view lobby.GameView) {
	t.Helper()
	_, reply, err := c.call(http.MethodGet, path, "")
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal([]byte(reply), &view), reply)
	return view
}

// pair starts a game between two new people, with their fleets placed.
func pair(t testing.TB, url, name string) (players [2]*client, path string) {
	t.Helper()
	for i := range players {
		players[i] = named(t, url, fmt.Sprint(name, " ", i+1))
	}
	path = "games/" + players[0].mustPost(t, "games", "person", "")
	players[1].mustPost(t, path+"/join", "", "")
	for _, player := range players {
		player.mustPost(t, path+"/fleet", "fleet", sampleFleet)
	}
	return players, path
}
