// Package report makes the pages of a tournament: the instructor's report, the
// public page, each student's feedback, and the live page that a class watches.
// A stored page is one file that needs nothing else.
package report

import (
	"sync"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/class/standings"
	"battleship/referee"
)

// A Report gathers the games of a tournament, in memory that does not grow with
// their number. It is safe for concurrent use.
type Report struct {
	lineup gamelog.Lineup
	// week has the programs' files. It is nil unless the report was read from one.
	week *record.Week

	mu      sync.Mutex
	tally   *standings.Tally
	replays *sample
	faulty  faultyGames
	reviews reviews
	// latest is the game for the live page: the last one with no fault, and no draw if possible.
	latest *gamelog.Game
}

// New returns the report of no games.
func New(lineup gamelog.Lineup) *Report {
	players := len(lineup.Programs())
	return &Report{
		lineup:  lineup,
		tally:   standings.NewTally(lineup),
		replays: &sample{players: players, room: maxReplayBytes},
		faulty:  newFaultyGames(players),
		reviews: newReviews(lineup.Entries[:players]),
	}
}

// Read returns the report of a week.
func Read(week *record.Week) (*Report, error) {
	r := New(week.Lineup())
	r.week = week
	for game, err := range week.Games() {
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
	r.replays.offer(&game)
	for side := range referee.Nobody {
		if r.tally.Shows(game, side) {
			r.faulty.offer(game, side)
			r.reviews.offer(game, side)
		}
	}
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
