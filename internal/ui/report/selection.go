package report

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
	"battleship/referee"
)

const (
	// replayBytes is the room that a report has for games.
	replayBytes = 4 << 20
	// faultExamples is how many games are kept for each kind of fault of each entry.
	faultExamples = 3
)

// A selection keeps each pairing's first games, as many as fit an equal share
// of the room, and examples of every fault. The order of offers does not matter.
type selection struct {
	share    int
	pairings map[[2]int]*pairingGames
	faults   map[entryFault][]faultExample
}

type keptGame struct {
	number int
	json   json.RawMessage
}

type pairingGames struct {
	games []keptGame // by number
	bytes int
	// tooLate is the lowest number that did not fit.
	tooLate int
}

type entryFault struct {
	entry int
	kind  referee.Fault
}

type faultExample struct {
	standings.FaultCount
	keptGame
}

func newSelection(header gamelog.Header, room int) *selection {
	pairings := len(header.Entries) * (len(header.Entries) - 1) / 2
	return &selection{room / pairings, map[[2]int]*pairingGames{}, map[entryFault][]faultExample{}}
}

func (s *selection) offer(game gamelog.Game) {
	key := [2]int{slices.Min(game.Players[:]), slices.Max(game.Players[:])}
	pairing := s.pairings[key]
	if pairing == nil {
		pairing = &pairingGames{tooLate: math.MaxInt}
		s.pairings[key] = pairing
	}
	if game.Number < pairing.tooLate {
		pairing.add(keep(game), s.share)
	}
	for side, fault := range game.Faults {
		if fault != nil {
			s.offerExample(entryFault{game.Players[side], fault.Kind}, game, *fault)
		}
	}
}

func (p *pairingGames) add(game keptGame, share int) {
	at, _ := slices.BinarySearchFunc(p.games, game, byNumber)
	p.games, p.bytes = slices.Insert(p.games, at, game), p.bytes+len(game.json)
	for p.bytes > share {
		last := p.games[len(p.games)-1]
		p.games, p.bytes, p.tooLate = p.games[:len(p.games)-1], p.bytes-len(last.json), last.number
	}
}

func (s *selection) offerExample(key entryFault, game gamelog.Game, fault gamelog.Fault) {
	examples, offered := s.faults[key], standings.FaultCount{Game: game.Number, Fault: fault}
	at, _ := slices.BinarySearchFunc(examples, offered, func(e faultExample, f standings.FaultCount) int {
		return standings.CompareExamples(e.FaultCount, f)
	})
	if at < faultExamples {
		examples = slices.Insert(examples, at, faultExample{offered, keep(game)})
		s.faults[key] = examples[:min(len(examples), faultExamples)]
	}
}

func keep(game gamelog.Game) keptGame {
	text, _ := json.Marshal(withoutEvidence(game)) // a Line has only strings and numbers
	return keptGame{game.Number, text}
}

// withoutEvidence leaves out what the report shows once, with the entry.
func withoutEvidence(game gamelog.Game) gamelog.Line {
	line := game.Line()
	for i := range line.Faults {
		line.Faults[i].Evidence = ""
	}
	return line
}

func byNumber(a, b keptGame) int { return cmp.Compare(a.number, b.number) }

// games returns all that were kept, in order.
func (s *selection) games() []json.RawMessage {
	var all []keptGame
	for _, pairing := range s.pairings {
		all = append(all, pairing.games...)
	}
	for _, examples := range s.faults {
		for _, example := range examples {
			all = append(all, example.keptGame)
		}
	}
	slices.SortFunc(all, byNumber)
	games := make([]json.RawMessage, 0, len(all))
	for _, game := range slices.CompactFunc(all, func(a, b keptGame) bool { return a.number == b.number }) {
		games = append(games, game.json)
	}
	return games
}
