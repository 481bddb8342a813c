// Package standings computes tables, grades and ratings from games. Its memory
// does not grow with their number, and their order makes no difference.
package standings

import (
	"cmp"
	"slices"

	"battleship/board"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/rating"
	"battleship/referee"
)

// A Tally adds up the games of one tournament. It is not safe for concurrent use.
type Tally struct {
	header  gamelog.Header
	policy  grade.Policy
	games   int
	entries []entryTally
	records records
	// students counts the entries that are known to be a student's, and rivals those of them that are not held.
	students, rivals int
	// ratings holds the last fit, which is slow in a large field. It is nil once a game has been added.
	ratings []*rating.Rating
}

type entryTally struct {
	// tested counts the games in which the entry had to tell the truth about a shot.
	tested   int
	answered bool
	// rounds is the most games that it has had against one opponent.
	rounds int
	// counted holds its conduct in the games that count for it, and uncounted in those against guests.
	counted, uncounted conduct
	attack, defence    mean
	moveTime           mean // in microseconds
	faults             map[referee.Fault]*FaultCount
	habits             Habits
}

// conduct counts the games that an entry played, and those of them that it spoiled. A game
// is played once the entry has answered a shot or made a fault, so a forfeit is not.
type conduct struct{ played, crashed, faulty int }

func (c *conduct) add(fault *gamelog.Fault) {
	c.played++
	if fault == nil {
		return
	}
	c.faulty++
	if slices.Contains(stopsRunning(), fault.Kind) {
		c.crashed++
	}
}

// A FaultCount is how often an entry made one kind of fault, with an example.
type FaultCount struct {
	Count int `json:"count"`
	// Game is the number of the example's game. It is 0 if the log has no game that shows the fault.
	Game int `json:"game"`
	gamelog.Fault
	// Audit marks the verdict of the test for ships that move, whose games are not in the log.
	Audit bool `json:"audit,omitempty"`
}

type mean struct{ sum, count int }

func (m *mean) add(value int) {
	m.sum += value
	m.count++
}

func (m mean) value() *float64 {
	if m.count == 0 {
		return nil
	}
	return new(float64(m.sum) / float64(m.count))
}

// NewTally returns the tally of no games.
func NewTally(header gamelog.Header) *Tally {
	header.Grading = header.Rules.Weights(header.Grading)
	t := &Tally{
		header:  header,
		policy:  header.Rules.Policy(),
		entries: make([]entryTally, len(header.Entries)),
		records: newRecords(len(header.Playing())),
	}
	for i, entry := range header.Entries {
		t.entries[i].faults = map[referee.Fault]*FaultCount{}
		if len(entry.Students) == 0 {
			continue
		}
		t.students++
		if entry.Held == "" {
			t.rivals++
		}
	}
	if t.isAlone(0) {
		t.entries[0].addTrial(header.Entries[0].Fault, header.Rounds)
	}
	return t
}

// isAlone reports whether an entry is the only one that plays, and was judged in a trial game for lack of opponents.
func (t *Tally) isAlone(entry int) bool {
	return t.records.players == 1 && entry == 0 && t.header.Entries[entry].Unjudged == ""
}

// addTrial counts the one game by which an entry with no opponents is judged. The fault is nil if it made none.
func (e *entryTally) addTrial(fault *gamelog.Fault, rounds int) {
	e.rounds = rounds
	if fault == nil {
		return
	}
	e.addFault(0, *fault)
	wroteNothing := slices.Contains([]referee.Fault{referee.Crash, referee.Timeout, referee.Flood}, fault.Kind)
	e.answered = fault.Turn > 1 || fault.Turn == 1 && !wroteNothing
}

// Add counts a game.
func (t *Tally) Add(game gamelog.Game) {
	t.games++
	t.ratings = nil
	for side := range referee.Nobody {
		own := &t.entries[game.Players[side]]
		record := t.records.at(game.Players[side], game.Players[side.Other()])
		record.add(game, side)
		own.rounds = max(own.rounds, record.score().Games())
		if fault := game.Faults[side]; fault != nil {
			own.addFault(game.Number, *fault)
		}
		if !game.Forfeit() {
			t.addConduct(game, side)
			t.addPlay(game, side)
		}
	}
}

func (t *Tally) addConduct(game gamelog.Game, side referee.Side) {
	entry, opponent := game.Players[side], game.Players[side.Other()]
	own := &t.entries[entry]
	own.answered = own.answered || tookPart(game, side)
	fault := game.Faults[side]
	// The first player's first code answers no shot.
	answeredShot := len(game.Codes) > 2-int(side)
	if answeredShot || fault != nil && fault.Kind == referee.FalseAnswer {
		own.tested++
	}
	switch {
	case !answeredShot && fault == nil:
	case t.isStray(opponent) && !t.isStray(entry):
		own.uncounted.add(fault)
	default:
		own.counted.add(fault)
	}
}

// addPlay counts how quickly and how well a side played.
func (t *Tally) addPlay(game gamelog.Game, side referee.Side) {
	own, opponent := &t.entries[game.Players[side]], &t.entries[game.Players[side.Other()]]
	own.moveTime.sum += int(game.Runs[side].Time)
	own.moveTime.count += game.Runs[side].Moves
	shots := game.Shots(side)
	own.habits.addGame(shots, game.Clean(), &opponent.habits)
	if game.Clean() && game.Winner == side {
		own.attack.add(len(shots))
		opponent.defence.add(len(shots))
		own.habits.WinsIn[min(len(shots), board.Cells+1)]++
	}
}

// tookPart reports whether a side wrote a code in the game.
func tookPart(game gamelog.Game, side referee.Side) bool { return len(game.Codes) > int(side) }

// isStray reports whether an entry is a guest or unmatched work, among students who can
// meet each other. Games against it are left out of their results, so that it changes no grade.
func (t *Tally) isStray(entry int) bool {
	return len(t.header.Entries[entry].Students) == 0 && t.rivals > 1
}

// neverAnswered reports whether the entry made faults and wrote no code in any game.
func (e *entryTally) neverAnswered() bool { return len(e.faults) > 0 && !e.answered }

// conduct returns the games by which the entry is graded. Those against
// guests are used only if no student's program could play it.
func (e *entryTally) conduct() conduct {
	if e.counted.played == 0 {
		return e.uncounted
	}
	return e.counted
}

// CompareExamples orders faults by how well they show their kind: those in
// play first, then those with evidence, then the earliest.
func CompareExamples(a, b FaultCount) int {
	return cmp.Or(trueFirst(a.Turn > 0, b.Turn > 0), trueFirst(a.Evidence != "", b.Evidence != ""), cmp.Compare(a.Game, b.Game))
}

func (e *entryTally) addFault(number int, fault gamelog.Fault) {
	example := FaultCount{Game: number, Fault: fault}
	kept := e.faults[fault.Kind]
	if kept == nil {
		kept = &example
		e.faults[fault.Kind] = kept
	}
	kept.Count++
	if CompareExamples(example, *kept) < 0 {
		kept.Game = number
		kept.Fault = fault
	}
}
