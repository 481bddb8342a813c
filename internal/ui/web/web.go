// Package web is the lobby in a browser: one embedded page, a JSON API to act,
// and a WebSocket to follow what happens.
package web

import (
	"embed"
	"io"
	"net/http"

	"battleship/internal/ui/site"
	"battleship/internal/ui/web/lobby"
)

//go:embed static
var static embed.FS

// Handler serves a lobby. It is meant to stand behind a site.Site's guards.
func Handler(l *lobby.Lobby) http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, static, "static/page.html")
	})
	mux.Handle("GET /static/{file}", http.FileServerFS(static))
	mux.Handle("GET /static/look.css", text("text/css", site.CSS))
	mux.Handle("GET /static/look.js", text("text/javascript", site.JS))
	newAPI(l).route(mux)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'")
		w.Header().Set("Cache-Control", "no-store")
		mux.ServeHTTP(w, r)
	})
}

func text(mediaType, content string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", mediaType+"; charset=utf-8")
		_, _ = io.WriteString(w, content) // fails only if the browser has gone
	}
}
