// Package web is the lobby in a browser: one embedded page, a JSON API to act,
// and a WebSocket to follow what happens.
package web

import (
	"embed"
	"net/http"

	"battleship/internal/ui/site"
	"battleship/internal/ui/web/lobby"
)

//go:embed static
var static embed.FS

// Handler serves a lobby. It is meant to stand behind a site.Site's guards.
func Handler(l *lobby.Lobby) http.Handler {
	mux := http.NewServeMux()
	newAPI(l).route(mux)
	return site.WithPage(mux, static)
}
