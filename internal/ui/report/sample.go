package report

import (
	"cmp"
	"math"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
	"battleship/referee"
)

const (
	// sampleBytes is the room that a page has for each pairing's first games.
	sampleBytes = 4 << 20
	// maxFaultyGames is how many games are kept for each kind of fault of each entry.
	maxFaultyGames = 200
)

// A sample keeps each pairing's first games, as many as fit an equal share of
// the room. The order of offers does not matter.
type sample struct {
	share    int
	pairings map[[2]int]*pairingSample
}

type pairingSample struct {
	games []gamelog.Game // by number
	bytes int
	// firstDropped is the lowest number that did not fit.
	firstDropped int
}

func newSample(header gamelog.Header, room int) *sample {
	pairings := len(header.Entries) * (len(header.Entries) - 1) / 2
	return &sample{room / pairings, map[[2]int]*pairingSample{}}
}

func (s *sample) offer(game gamelog.Game) {
	key := [2]int{slices.Min(game.Players[:]), slices.Max(game.Players[:])}
	p := s.pairings[key]
	if p == nil {
		p = &pairingSample{firstDropped: math.MaxInt}
		s.pairings[key] = p
	}
	if game.Number >= p.firstDropped {
		return
	}
	at, _ := slices.BinarySearchFunc(p.games, game, byNumber)
	p.games, p.bytes = slices.Insert(p.games, at, game), p.bytes+replayBytes(game)
	for p.bytes > s.share {
		last := p.games[len(p.games)-1]
		p.games, p.bytes, p.firstDropped = p.games[:len(p.games)-1], p.bytes-replayBytes(last), last.Number
	}
}

// games returns the sample and some more games, each once, by number.
func (s *sample) games(more ...gamelog.Game) []gamelog.Game {
	for _, pairing := range s.pairings {
		more = append(more, pairing.games...)
	}
	slices.SortFunc(more, byNumber)
	return slices.CompactFunc(more, func(a, b gamelog.Game) bool { return a.Number == b.Number })
}

func byNumber(a, b gamelog.Game) int { return cmp.Compare(a.Number, b.Number) }

// faultyGames holds the games that show each kind of fault of each entry, the
// best example first. The order of offers does not matter.
type faultyGames map[entryFault][]faultyGame

type entryFault struct {
	entry int
	kind  referee.Fault
}

// A faultyGame is a game, and the side of it that made a fault.
type faultyGame struct {
	gamelog.Game
	Side referee.Side
}

// Fault returns the side's fault.
func (g faultyGame) Fault() gamelog.Fault { return *g.Faults[g.Side] }

// offer leaves out forfeits, which have nothing to replay.
func (f faultyGames) offer(game gamelog.Game) {
	for side := range referee.Nobody {
		if game.Faults[side] == nil || game.Forfeit() {
			continue
		}
		key, offered := entryFault{game.Players[side], game.Faults[side].Kind}, faultyGame{game, side}
		at, _ := slices.BinarySearchFunc(f[key], offered, func(a, b faultyGame) int {
			return standings.CompareExamples(standings.FaultCount{Game: a.Number, Fault: a.Fault()}, standings.FaultCount{Game: b.Number, Fault: b.Fault()})
		})
		if at < maxFaultyGames {
			kept := slices.Insert(f[key], at, offered)
			f[key] = kept[:min(len(kept), maxFaultyGames)]
		}
	}
}
