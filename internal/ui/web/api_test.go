package web

import (
	"net/http"
	"strings"
	"testing"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/ui/site"
	"battleship/internal/ui/web/lobby"
)

func TestRefusalsSayWhy(t *testing.T) {
	settings := quick()
	settings.Games = 1
	url, _ := serve(t, lobby.New(t.Context(), settings), "0")
	players, game := pair(t, url, "Crew")
	for _, c := range []struct {
		from               *client
		method, path, body string
		status             int
		reason             string
	}{
		{newClient(url), "POST", game + "/shots", `{"cell": "11"}`, 401, "by name first"},
		{players[0], "POST", game + "/shots", `{"cell": "A1"}`, 400, "not a cell"},
		{players[0], "POST", game + "/shots", `{"cell": 11}`, 400, "JSON object of strings"},
		{players[0], "POST", game + "/fleet", `{"fleet": "` + sampleFleet + `"}`, 409, "no longer be moved"},
		{players[0], "POST", "people", strings.Repeat(" ", 10*site.MaxRequestBytes), 413, "at most 1024 bytes"},
		{players[0], "POST", "games", "", 429, "limit of 1 games"},
		{players[0], "GET", game + "/odds/0", "", 403, "against a bot"},
		{players[0], "GET", game + "/odds/x", "", 400, "whole number"},
		{players[0], "GET", "games/none", "", 404, "no such game"},
		{players[0], "GET", game + "/resign", "", 405, "Not Allowed"},
	} {
		status, reply, err := c.from.call(c.method, c.path, c.body)
		require.NoError(t, err)
		assert.Equal(t, c.status, status, c.path)
		assert.Contains(t, reply, c.reason)
	}
}

func TestAPagePastTheLimitIsToldSo(t *testing.T) {
	settings := quick()
	settings.Watchers = 1
	url, _ := serve(t, lobby.New(t.Context(), settings), "0")
	players, game := pair(t, url, "Crew")
	var first, second update
	require.NoError(t, wsjson.Read(t.Context(), players[0].follow(t, game), &first))
	assert.Equal(t, "Crew 1", first.Game.You)
	require.NoError(t, wsjson.Read(t.Context(), players[1].follow(t, game), &second))
	assert.Contains(t, second.Error, "limit of 1 open pages")
	assert.False(t, second.Gone)
}

func TestOtherSitesCannotFollow(t *testing.T) {
	url, _ := serve(t, lobby.New(t.Context(), quick()), "0")
	//nolint:bodyclose // Dial closes it
	_, response, err := websocket.Dial(t.Context(), url+"/api/lobby/live",
		&websocket.DialOptions{HTTPHeader: http.Header{"Origin": {"http://other.example"}}})
	require.Error(t, err)
	assert.Equal(t, http.StatusForbidden, response.StatusCode)
}
