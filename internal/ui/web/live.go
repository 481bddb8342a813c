package web

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"battleship/internal/ui/web/lobby"
)

const (
	// subprotocol is offered first, and the token second: it is the one header
	// that a page can set on a WebSocket.
	subprotocol = "battleship"
	// heartbeat repeats the state, so that a page can tell a dead connection from a quiet one.
	heartbeat = 15 * time.Second
	// hallPace spaces out the lobby's updates, which are long and go to everyone.
	hallPace = 300 * time.Millisecond
)

// An update is a message to a page. Each holds the whole state, so a page that
// comes back has nothing to catch up on.
type update struct {
	Lobby *lobby.HallView `json:"lobby,omitempty"`
	Game  *lobby.GameView `json:"game,omitempty"`
	Error string          `json:"error,omitempty"`
	Gone  bool            `json:"gone,omitempty"` // so trying again is of no use
}

// live follows the lobby or a game. It is a WebSocket because a browser keeps
// only six plain connections to a host, and a seventh tab would freeze them all.
func (a api) live(w http.ResponseWriter, r *http.Request) {
	socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{subprotocol}})
	if err != nil {
		return // Accept has answered, to other sites' pages too
	}
	defer socket.CloseNow() //nolint:errcheck // nothing is left to do
	_, token, _ := strings.Cut(r.Header.Get("Sec-WebSocket-Protocol"), ",")
	ctx := socket.CloseRead(r.Context())
	send := func(u update) error {
		ctx, cancel := context.WithTimeout(ctx, writePatience)
		defer cancel()
		return wsjson.Write(ctx, socket, u)
	}
	err = a.follow(ctx, lobby.Token(strings.TrimSpace(token)), r.PathValue("game"), send)
	if refusal, ok := errors.AsType[*lobby.Refusal](err); ok && send(update{Error: refusal.Message, Gone: refusal.Ground == lobby.Missing}) == nil {
		_ = socket.Close(websocket.StatusNormalClosure, "")
	}
}

func (a api) follow(ctx context.Context, token lobby.Token, id string, send func(update) error) error {
	watcher, err := a.lobby.Watch(token, id)
	if err != nil {
		return err
	}
	defer watcher.Close()
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-watcher.Changed:
		case <-time.After(heartbeat):
		}
		if id == "" {
			err = send(update{Lobby: new(a.lobby.Hall(token))})
			time.Sleep(hallPace)
		} else {
			var view lobby.GameView
			if view, err = a.lobby.Game(token, id); err == nil {
				err = send(update{Game: &view})
			}
		}
		if err != nil {
			return err
		}
	}
}
