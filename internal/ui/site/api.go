package site

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"

	"github.com/coder/websocket"
)

// This is the server's side of static/server.js.

const (
	// MaxRequestBytes is the longest body of a request.
	MaxRequestBytes = 1024
	// WriteTimeout is how long a page may take to accept a reply or a message.
	WriteTimeout = 10 * time.Second
	// Heartbeat is how often a socket repeats the state, so that a page can tell a dead connection from a quiet one.
	Heartbeat = 15 * time.Second
	// Subprotocol is offered first, and the token second: it is the one header that a page can set on a WebSocket.
	Subprotocol = "battleship"
)

// Answer serves requests that have a token and a JSON body. It replies with JSON, or with a refusal in plain text.
//
// The token is in a header. Unlike a cookie, a browser never adds that by itself, nor shares it with servers on other ports.
func Answer[Body, Reply any](statusOf func(error) int, handle func(r *http.Request, token string, body Body) (Reply, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		var body Body
		var reply Reply
		status, err := readBody(w, r, &body)
		if err == nil {
			reply, err = handle(r, strings.TrimPrefix(r.Header.Get("Authorization"), "Bearer "), body)
			status = statusOf(err)
		}
		_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(WriteTimeout))
		if err != nil {
			http.Error(w, err.Error(), status)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(reply) // fails only if the browser has gone
	}
}

func readBody(w http.ResponseWriter, r *http.Request, into any) (status int, err error) {
	text, err := io.ReadAll(http.MaxBytesReader(w, r.Body, MaxRequestBytes))
	if err == nil && len(text) > 0 {
		err = json.Unmarshal(text, into)
	}
	if err == nil {
		return http.StatusOK, nil
	}
	status = http.StatusBadRequest
	if _, isTooLarge := errors.AsType[*http.MaxBytesError](err); isTooLarge {
		status = http.StatusRequestEntityTooLarge
	}
	return status, fmt.Errorf("a request is a JSON object of strings, at most %d bytes long: %w", MaxRequestBytes, err)
}

// Follow serves a page that only listens. The context ends when the page goes. It is a WebSocket
// because a browser keeps only six plain connections to a host, and a seventh tab would freeze them all.
func Follow(tell func(ctx context.Context, r *http.Request, token string, socket *websocket.Conn)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		socket, err := websocket.Accept(w, r, &websocket.AcceptOptions{Subprotocols: []string{Subprotocol}})
		if err != nil {
			return // Accept has answered, to other sites' pages too
		}
		defer socket.CloseNow() //nolint:errcheck // nothing is left to do
		_, token, _ := strings.Cut(r.Header.Get("Sec-WebSocket-Protocol"), ",")
		tell(socket.CloseRead(r.Context()), r, strings.TrimSpace(token), socket)
	}
}
