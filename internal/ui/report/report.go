// Package report makes the pages of a tournament: the instructor's report, the
// public page, each student's feedback, and the live page that a class watches.
// A stored page is one file that needs nothing else.
package report

import (
	"sync"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
	"battleship/referee"
)

// A Report gathers the games of a tournament in bounded memory. It is safe for concurrent use.
type Report struct {
	header gamelog.Header

	mu     sync.Mutex
	tally  *standings.Tally
	sample *sample
	faulty faultyGames
	// latest is the game for the live page: the last one with no fault, and no draw if possible.
	latest *gamelog.Game
}

// New returns the report of no games.
func New(header gamelog.Header) *Report {
	return &Report{header: header, tally: standings.NewTally(header), sample: newSample(header, sampleBytes), faulty: faultyGames{}}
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
	r.sample.offer(game)
	r.faulty.offer(game)
	if game.Clean() && (game.Winner != referee.Nobody || r.latest == nil || r.latest.Winner == referee.Nobody) {
		r.latest = &game
	}
}

// Table returns the instructor's standings so far.
func (r *Report) Table() standings.Table {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.tally.Table()
}
