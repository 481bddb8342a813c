package report

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"time"

	"battleship/internal/class/standings"
	"battleship/internal/draw"
)

const (
	// newsLifetime lets a whole class share one fit of the ratings.
	newsLifetime = 300 * time.Millisecond
	// PollEvery is how often an open live page asks for news.
	PollEvery = 700 * time.Millisecond
)

// A Live serves the page that follows a tournament. It shows no more than
// public.html does. The zero Live is ready to use.
type Live struct {
	mu     sync.Mutex
	report *Report
	over   bool
	// run tells this tournament from the next one at the same address.
	run    string
	news   []byte
	madeAt time.Time
}

// news is all that a live page shows.
type news struct {
	Run string `json:"run"`
	// Standings is HTML. It is empty while the entries are being built.
	Standings string  `json:"standings"`
	Game      *replay `json:"game"`
	Over      bool    `json:"over"`
}

// liveStandings is what the template of news.Standings shows.
type liveStandings struct {
	standings.Table
	Over bool
}

// LongestName returns the width in characters of the longest name.
func (s liveStandings) LongestName() (width int) {
	for _, row := range s.Rows {
		width = max(width, draw.Width(row.Entry))
	}
	return width
}

// LeaderLetters returns the width in characters of the leaders' names, on one line with a star each.
func (s liveStandings) LeaderLetters() (width int) {
	for _, row := range s.Rows {
		if row.Leads {
			width += draw.Width("★ " + row.Entry)
		}
	}
	return width
}

// Follow shows a report as it grows.
func (l *Live) Follow(report *Report) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.report, l.news = report, nil
}

// End tells the pages that no more games will come, and reports whether any is open.
func (l *Live) End() (watched bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.over, l.news = true, nil
	return time.Since(l.madeAt) < 10*PollEvery
}

// Handler serves the page at / and its news at /news.
func (l *Live) Handler() http.Handler {
	mux := http.NewServeMux()
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_ = templates().ExecuteTemplate(w, "live.html", PollEvery.Milliseconds()) // fails only if the viewer has left
	})
	mux.HandleFunc("GET /news", func(w http.ResponseWriter, _ *http.Request) {
		text, err := l.latest()
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", "application/json")
		w.Header().Set("Cache-Control", "no-store")
		_, _ = w.Write(text)
	})
	return mux
}

func (l *Live) latest() (text []byte, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.news != nil && time.Since(l.madeAt) < newsLifetime {
		return l.news, nil
	}
	if l.run == "" {
		l.run = rand.Text()
	}
	now := news{Run: l.run, Over: l.over}
	if l.report != nil {
		table, game := l.report.publicNow()
		var html strings.Builder
		if err := templates().ExecuteTemplate(&html, "live-standings", liveStandings{table, l.over}); err != nil {
			return nil, err
		}
		now.Standings, now.Game = html.String(), game
	}
	l.news, err = json.Marshal(now)
	l.madeAt = time.Now()
	return l.news, err
}

// publicNow returns the public standings so far, and the latest game if there is one.
func (r *Report) publicNow() (_ standings.Table, game *replay) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.latest != nil {
		game = new(r.publicReplay(*r.latest))
	}
	return r.shownTable(r.tally.PublicTable()), game
}
