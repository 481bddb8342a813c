package web

import (
	"bytes"
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"battleship/internal/ui/site"
	"battleship/internal/ui/web/lobby"
)

// lobbyPace spaces out the lobby's updates, which are long and go to everyone.
const lobbyPace = 300 * time.Millisecond

// An update is a message to a page. Each holds the whole state, so a page that
// comes back has nothing to catch up on. The lobby's page gets "lobby" in place of Game.
type update struct {
	Server string          `json:"server"` // changes when the server restarts
	Game   *lobby.GameView `json:"game,omitempty"`
	Error  string          `json:"error,omitempty"`
	Gone   bool            `json:"gone,omitempty"` // so trying again is of no use
}

// live follows the lobby or a game.
func (a api) live(ctx context.Context, r *http.Request, token string, socket *websocket.Conn) {
	err := a.follow(ctx, socket, lobby.Token(token), r.PathValue("game"))
	if refusal, ok := errors.AsType[*lobby.Refusal](err); ok {
		if a.send(ctx, socket, update{Error: refusal.Message, Gone: refusal.Kind == lobby.Missing}) == nil {
			_ = socket.Close(websocket.StatusNormalClosure, "")
		}
	}
}

func (a api) follow(ctx context.Context, socket *websocket.Conn, token lobby.Token, id string) error {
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
		case <-time.After(site.Heartbeat):
		}
		if id == "" {
			err = a.sendListing(ctx, socket, token)
			time.Sleep(lobbyPace)
		} else {
			var view lobby.GameView
			if view, err = a.lobby.Game(token, id); err == nil {
				err = a.send(ctx, socket, update{Game: &view})
			}
		}
		if err != nil {
			return err
		}
	}
}

func (a api) send(ctx context.Context, socket *websocket.Conn, u update) error {
	ctx, cancel := context.WithTimeout(ctx, site.WriteTimeout)
	defer cancel()
	u.Server = a.lobby.ID()
	return wsjson.Write(ctx, socket, u)
}

// sendListing copies the lobby's encoded pieces into one message. Writing them one by one would cost a system call each.
func (a api) sendListing(ctx context.Context, socket *websocket.Conn, token lobby.Token) error {
	ctx, cancel := context.WithTimeout(ctx, site.WriteTimeout)
	defer cancel()
	message := a.buffers.Get().(*bytes.Buffer)
	defer a.buffers.Put(message)
	message.Reset()
	message.WriteString(`{"server":"` + a.lobby.ID() + `","lobby":`)
	for _, piece := range a.lobby.Listing(token) {
		message.Write(piece)
	}
	message.WriteString("}")
	return socket.Write(ctx, websocket.MessageText, message.Bytes())
}
