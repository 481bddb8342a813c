package report

import (
	"cmp"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
	"battleship/referee"
)

// A sample keeps the first games of a tournament, as many as fit its room. It
// takes them round by round, and within a round so that all entries get about
// as many. The order of offers does not matter.
type sample struct {
	players int
	// room is the number of bytes that are left for replays.
	room int

	games []*gamelog.Game
	// firstDropped is the first game that did not fit.
	firstDropped *gamelog.Game
}

func (s *sample) offer(game *gamelog.Game) {
	if s.firstDropped != nil && s.compare(game, s.firstDropped) >= 0 {
		return
	}
	at, _ := slices.BinarySearchFunc(s.games, game, s.compare)
	s.games = slices.Insert(s.games, at, game)
	s.room -= replayBytes(*game)
	for s.room < 0 {
		last := len(s.games) - 1
		s.firstDropped = s.games[last]
		s.games = s.games[:last]
		s.room += replayBytes(*s.firstDropped)
	}
}

// compare orders games by round. Within a round it groups the games whose players'
// places have the same sum, since no entry plays twice in such a group.
func (s *sample) compare(a, b *gamelog.Game) int {
	group := func(g *gamelog.Game) int { return (g.Players[0] + g.Players[1]) % s.players }
	return cmp.Or(cmp.Compare(a.Round, b.Round), cmp.Compare(group(a), group(b)), cmp.Compare(a.Number, b.Number))
}

// faultyGames holds the games that show each kind of fault of each entry, the
// best example first. The order of offers does not matter.
type faultyGames struct {
	// limit is how many games are kept for each kind of fault of each entry.
	limit int
	games map[entryFault][]faultyGame
}

type entryFault struct {
	entry int
	kind  referee.Fault
}

// newFaultyGames keeps fewer games for each entry of a large class.
func newFaultyGames(players int) faultyGames {
	const perEntry, perClass = 200, 20_000
	return faultyGames{min(perEntry, perClass/max(players, 1)), map[entryFault][]faultyGame{}}
}

// A faultyGame is a game, and the side of it that made a fault.
type faultyGame struct {
	gamelog.Game
	Side referee.Side
	// Ruling and Program are set for a feedback page.
	Ruling  string
	Program program
}

// Fault returns the side's fault.
func (g faultyGame) Fault() gamelog.Fault { return *g.Faults[g.Side] }

// offer leaves out forfeits, which have nothing to replay.
func (f faultyGames) offer(game gamelog.Game, side referee.Side) {
	if game.Faults[side] == nil || game.Forfeit() {
		return
	}
	key := entryFault{game.Players[side], game.Faults[side].Kind}
	offered := faultyGame{Game: game, Side: side}
	at, _ := slices.BinarySearchFunc(f.games[key], offered, compareExamples)
	if at < f.limit {
		kept := slices.Insert(f.games[key], at, offered)
		f.games[key] = kept[:min(len(kept), f.limit)]
	}
}

func compareExamples(a, b faultyGame) int {
	return standings.CompareExamples(standings.FaultCount{Game: a.Number, Fault: a.Fault()}, standings.FaultCount{Game: b.Number, Fault: b.Fault()})
}
