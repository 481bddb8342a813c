package report

import (
	"encoding/json"
	"net/http"
	"strings"
	"sync"
	"time"

	"battleship/internal/class/gamelog"
)

const (
	// freshFor lets a whole class share one fit of the ratings.
	freshFor = 300 * time.Millisecond
	// PollEvery is how often an open live page asks for news.
	PollEvery = 700 * time.Millisecond
)

// A Live serves the page that follows a tournament. It only shows: it has no
// grades, no seed and nothing that entries printed. The zero Live is ready to use.
type Live struct {
	mu     sync.Mutex
	report *Report
	over   bool
	news   []byte
	madeAt time.Time
}

// news is all that a live page shows.
type news struct {
	// Standings is HTML. It is empty while the entries are being built.
	Standings string        `json:"standings"`
	Game      *gamelog.Line `json:"game"`
	Over      bool          `json:"over"`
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
	if l.news != nil && time.Since(l.madeAt) < freshFor {
		return l.news, nil
	}
	now := news{Over: l.over}
	if l.report != nil {
		var html strings.Builder
		if err := templates().ExecuteTemplate(&html, "live-standings", page{Table: l.report.Table(), Live: true}); err != nil {
			return nil, err
		}
		now.Standings, now.Game = html.String(), l.report.latestLine()
	}
	l.news, err = json.Marshal(now)
	l.madeAt = time.Now()
	return l.news, err
}

func (r *Report) latestLine() *gamelog.Line {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.latest == nil {
		return nil
	}
	return new(withoutEvidence(*r.latest))
}
