// Package report makes the pages of a tournament: report.html, one file that
// needs nothing else, and the live page that a class watches.
package report

import (
	"sync"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
)

// A Report gathers the games of a tournament in bounded memory. It is safe for concurrent use.
type Report struct {
	mu        sync.Mutex
	tally     *standings.Tally
	selection *selection
	// latest is the last game worth watching.
	latest *gamelog.Game
}

// New returns the report of no games.
func New(header gamelog.Header) *Report {
	return &Report{tally: standings.NewTally(header), selection: newSelection(header, replayBytes)}
}

// Read returns the report of the logs of one tournament.
func Read(paths ...string) (*Report, error) {
	header, games, err := gamelog.Merge(paths...)
	if err != nil {
		return nil, err
	}
	r := New(header)
	for game, err := range games {
		if err != nil {
			return nil, err
		}
		r.Add(game)
	}
	return r, nil
}

// Add counts a game.
func (r *Report) Add(game gamelog.Game) {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.tally.Add(game)
	r.selection.offer(game)
	if game.Clean() || !game.Forfeit() && (r.latest == nil || !r.latest.Clean()) {
		r.latest = &game
	}
}

// Table returns the standings so far.
func (r *Report) Table() standings.Table {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.tally.Table()
}
