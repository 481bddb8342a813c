// Package standings computes tables, grades and ratings from a lineup and its games,
// with no I/O. The order of the games makes no difference.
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
	lineup  *gamelog.Lineup
	policy  grade.Policy
	games   int
	entries []entryTally
	records records
	// unpaired holds the outcomes of the games whose pair is not whole yet.
	unpaired map[pair][2]outcome
	// ratings holds the last fit, which is slow in a large field. It is nil once a game has been added.
	ratings []*rating.Rating
}

type entryTally struct {
	// tested counts the games in which the entry had to tell the truth about a shot.
	tested   int
	answered bool
	// counted holds its conduct in the games that count for it, and uncounted in those against guests.
	counted, uncounted conduct
	attack, defence    mean
	moveTime           mean // in microseconds
	faults             map[referee.Fault]*FaultCount
	habits             Habits
}

// conduct counts the games that an entry played, and those of them that it spoiled.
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
func NewTally(lineup gamelog.Lineup) *Tally {
	lineup.Grading = lineup.Rules.Weights(lineup.Grading)
	t := &Tally{
		lineup:   &lineup,
		policy:   lineup.Rules.Policy(),
		entries:  make([]entryTally, len(lineup.Entries)),
		records:  newRecords(len(lineup.Programs())),
		unpaired: map[pair][2]outcome{},
	}
	for i := range t.entries {
		t.entries[i].faults = map[referee.Fault]*FaultCount{}
	}
	return t
}

// Add counts a game.
func (t *Tally) Add(game gamelog.Game) {
	t.games++
	t.ratings = nil
	t.addOutcome(game)
	shots := [2][]board.Shot{game.Shots(referee.First), game.Shots(referee.Second)}
	for side := range referee.Nobody {
		if !t.Shows(game, side) {
			continue
		}
		entry, opponent := game.Players[side], game.Players[side.Other()]
		own := &t.entries[entry]
		fault := game.Faults[side]
		if fault != nil {
			own.addFault(game.Number, *fault)
		}
		if !game.Forfeit() {
			own.addPlay(game, side, shots)
		}
		switch {
		case !game.PlayedBy(side):
		case t.lineup.Entries[opponent].Guest && t.policy.Forfeits && !t.lineup.Entries[entry].Guest:
			own.uncounted.add(fault)
		default:
			own.counted.add(fault)
		}
	}
}

// Shows reports whether what a side did in a game is a part of its result.
func (t *Tally) Shows(game gamelog.Game, side referee.Side) bool {
	entry, opponent := game.Players[side], game.Players[side.Other()]
	return t.lineup.Faces(entry, opponent) || t.policy.Forfeits && t.lineup.Entries[opponent].Guest
}

// addPlay counts how quickly and how well a side played. The shots are by side.
func (e *entryTally) addPlay(game gamelog.Game, side referee.Side, shots [2][]board.Shot) {
	e.answered = e.answered || tookPart(game, side)
	if fault := game.Faults[side]; game.AnsweredShot(side) || fault != nil && fault.Kind == referee.FalseAnswer {
		e.tested++
	}
	e.moveTime.sum += int(game.Runs[side].Time)
	e.moveTime.count += game.Runs[side].Moves
	fired, received := shots[side], shots[side.Other()]
	e.habits.addGame(fired, received, game.Clean())
	switch {
	case !game.Clean():
	case game.Winner == side:
		e.attack.add(len(fired))
		e.habits.WinsIn[min(len(fired), board.Cells+1)]++
	case game.Winner == side.Other():
		e.defence.add(len(received))
	}
}

// tookPart reports whether a side wrote a code in the game.
func tookPart(game gamelog.Game, side referee.Side) bool { return len(game.Codes) > int(side) }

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
