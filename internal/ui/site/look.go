package site

import (
	"embed"
	"io/fs"
	"net/http"
)

// CSS is the base stylesheet: colours for light and dark, type, cards, tables,
// controls, and the board with its marks.
//
//go:embed static/look.css
var CSS string

// JS is the script that all pages share. It defines makeBoard and drawShips.
//
//go:embed static/look.js
var JS string

//go:embed static
var shared embed.FS

// WithPage adds to an API its one page, static/page.html. Under /static/ are the files
// beside that, and those that all pages share: the look, and the scripts that talk to a server.
func WithPage(api *http.ServeMux, own fs.FS) http.Handler {
	api.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeFileFS(w, r, own, "static/page.html")
	})
	api.HandleFunc("GET /static/{file}", func(w http.ResponseWriter, r *http.Request) {
		files := own
		if _, err := fs.Stat(own, "static/"+r.PathValue("file")); err != nil {
			files = shared
		}
		http.FileServerFS(files).ServeHTTP(w, r)
	})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; frame-ancestors 'none'")
		w.Header().Set("Cache-Control", "no-store")
		api.ServeHTTP(w, r)
	})
}
