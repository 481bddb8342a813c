package coach

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"sync"

	"battleship/board"
)

// A Game is one game as the entry saw it. It may stop before either fleet is
// sunk, and either list may be empty.
type Game struct {
	// Number tells the game from the entry's others.
	Number int
	// Fired holds the entry's shots, and Received the shots at its fleet.
	Fired, Received []board.Shot
}

// MostGames is the greatest number of games that a sample keeps.
const MostGames = 400

// The entries of a class share a number of games and of trials, within limits for each entry.
const (
	classGames     = 2400
	smallestSample = 10
	classTrials    = 24_000
	fewestTrials   = 80
	mostTrials     = 2000
)

// A Sample keeps a bounded number of one entry's games. Which games it keeps
// does not depend on the order in which they are added.
type Sample struct {
	games []keptGame // by lot
	limit int
	// trialShare is the entry's share of the class's trials.
	trialShare int
	// imitation returns the style that fits the entry's shots.
	imitation func() style
}

// A keptGame has a lot, which is a hash of its number. The lowest lots are kept,
// so that a sample is spread over all the opponents and rounds.
type keptGame struct {
	Game
	lot uint64
}

// NewSample returns an empty sample for one of a number of entries that will
// all be reviewed. The more entries there are, the less work each gets.
func NewSample(entries int) *Sample {
	entries = max(entries, 1)
	s := &Sample{
		limit:      min(max(classGames/entries, smallestSample), MostGames),
		trialShare: min(classTrials/entries, mostTrials),
	}
	s.imitation = sync.OnceValue(func() style { return imitate(s.aimed()) })
	return s
}

// trials returns the greatest number of simulated games that measure one way of playing.
// With few real games, the doubt lies in them, and more trials would not lessen it.
func (s *Sample) trials() int {
	const trialsPerGame = 25
	return max(min(s.trialShare, trialsPerGame*len(s.games)), fewestTrials)
}

// gamesWith returns the games that have some shots of one kind.
func (s *Sample) gamesWith(shots func(Game) []board.Shot) (games []Game) {
	for _, kept := range s.games {
		if len(shots(kept.Game)) > 0 {
			games = append(games, kept.Game)
		}
	}
	return games
}

func (s *Sample) aimed() []Game {
	return s.gamesWith(func(game Game) []board.Shot { return game.Fired })
}

func lotOf(number int) uint64 { return rand.NewPCG(uint64(number), 0).Uint64() }

// Wants reports whether Add would keep a game, so that a caller need not
// prepare the shots of the others.
func (s *Sample) Wants(number int) bool {
	return len(s.games) < s.limit || lotOf(number) < s.games[s.limit-1].lot
}

// Add offers a game. The sample may keep its slices, which must not change afterwards.
func (s *Sample) Add(game Game) {
	if !s.Wants(game.Number) {
		return
	}
	lot := lotOf(game.Number)
	at, _ := slices.BinarySearchFunc(s.games, lot, func(kept keptGame, lot uint64) int { return cmp.Compare(kept.lot, lot) })
	s.games = slices.Insert(s.games, at, keptGame{game, lot})
	s.games = s.games[:min(len(s.games), s.limit)]
}
