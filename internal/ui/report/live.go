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
	// newsLifetime is the least time for which all viewers get the same news. Games
	// wait while news is made, so news also lasts restFactor times as long as it took to make.
	newsLifetime = 300 * time.Millisecond
	restFactor   = 20
	// liveLeaders is how many entries of a large class the page shows.
	liveLeaders = 20
	// PollEvery is how often an open live page asks for news.
	PollEvery = 700 * time.Millisecond
)

// A Live serves the page that follows a tournament. It shows no more than
// public.html does. The zero Live is ready to use.
type Live struct {
	mu     sync.Mutex
	report *Report
	phase  string
	over   bool
	// run tells this tournament from the next one at the same address.
	run  string
	news []byte
	// staleAt is when news must be made again, and askedAt is when a page last asked for it.
	staleAt, askedAt time.Time
}

// news is all that a live page shows.
type news struct {
	Run string `json:"run"`
	// Phase says what the referee is doing.
	Phase string `json:"phase"`
	// Standings is HTML. It is empty until the games begin.
	Standings string  `json:"standings"`
	Game      *replay `json:"game"`
	Over      bool    `json:"over"`
}

// liveStandings is what the template of news.Standings shows.
type liveStandings struct {
	// Table has only the leaders of a large class.
	standings.Table
	// Entries counts the whole class.
	Entries int
	Over    bool
}

// Winners returns the names of the winners, once the result is final.
func (s liveStandings) Winners() []string {
	var winners []string
	for _, row := range s.Rows {
		if row.Winner {
			winners = append(winners, row.Entry)
		}
	}
	return winners
}

// LongestName returns the width in characters of the longest name.
func (s liveStandings) LongestName() (width int) {
	for _, row := range s.Rows {
		width = max(width, draw.Width(row.Entry))
	}
	return width
}

// WinnerLetters returns the width in characters of the winners' names, on one line with a star each.
func (s liveStandings) WinnerLetters() int {
	return draw.Width("★ " + strings.Join(s.Winners(), " ★ "))
}

// Follow shows a report as it grows.
func (l *Live) Follow(report *Report) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.report = report
	l.news = nil
}

// Enter names the phase that the referee is in.
func (l *Live) Enter(phase string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.phase = phase
}

// IsWatched reports whether a page is open.
func (l *Live) IsWatched() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return time.Since(l.askedAt) < 10*PollEvery
}

// End tells the pages that no more games will come.
func (l *Live) End() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.over = true
	l.news = nil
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
	l.askedAt = time.Now()
	if l.news != nil && l.askedAt.Before(l.staleAt) {
		return l.news, nil
	}
	if l.run == "" {
		l.run = rand.Text()
	}
	now := news{Run: l.run, Phase: capitalised(l.phase), Over: l.over}
	if l.report != nil {
		table, game := l.report.publicNow()
		var html strings.Builder
		if err := templates().ExecuteTemplate(&html, "live-standings", liveStandings{table, len(l.report.lineup.Entries), l.over}); err != nil {
			return nil, err
		}
		now.Standings = html.String()
		now.Game = game
	}
	l.news, err = json.Marshal(now)
	l.staleAt = time.Now().Add(max(newsLifetime, restFactor*time.Since(l.askedAt)))
	return l.news, err
}

// publicNow returns the public standings so far, and the latest game if there is one.
func (r *Report) publicNow() (standings.Table, *replay) {
	r.mu.Lock()
	defer r.mu.Unlock()
	count := len(r.lineup.Entries)
	if count > readableRows {
		count = liveLeaders
	}
	table := r.tally.Leaders(count).WithShortNames()
	if r.latest == nil {
		return table, nil
	}
	game := *r.latest
	for side, player := range game.Players {
		game.Names[side] = draw.PlayerName(r.lineup.Entries[player].PublicName())
	}
	return table, new(newReplay(game))
}
