// Package standings computes tables, grades and ratings from games. Its memory
// does not grow with their number, and their order makes no difference.
package standings

import (
	"cmp"

	"battleship/board"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/rating"
	"battleship/referee"
)

// OpeningShots is how many of a game's first shots count towards Habits.Aimed.
const OpeningShots = 20

// A Tally adds up the games of one tournament.
type Tally struct {
	header  gamelog.Header
	games   int
	entries []entryTally
}

type entryTally struct {
	against         []Score
	rated           []rating.Score
	attack, defence mean
	faults          map[referee.Fault]*FaultCount
	habits          Habits
}

// A Score counts games by how they ended. A double forfeit is a loss for both.
type Score struct {
	Wins   int `json:"wins"`
	Losses int `json:"losses"`
	Draws  int `json:"draws"`
}

// Games returns the number of games.
func (s Score) Games() int { return s.Wins + s.Losses + s.Draws }

// A FaultCount is how often an entry made one kind of fault, with an example.
type FaultCount struct {
	Count int `json:"count"`
	// Game is the number of the example's game.
	Game int `json:"game"`
	gamelog.Fault
}

// Habits shows how an entry plays.
type Habits struct {
	// Played counts its games that were not forfeits.
	Played int `json:"played"`
	// Found counts, by cell, the games in which a ship of its was hit there.
	Found [board.Cells]int `json:"found"`
	// Aimed counts, by cell, the games in which it fired one of its OpeningShots there.
	Aimed [board.Cells]int `json:"aimed"`
	// WinsIn counts the fleets that it sank by the shots that they took. The
	// last place holds all that took more shots than there are cells.
	WinsIn [board.Cells + 2]int `json:"winsIn"`
}

type mean struct{ sum, count int }

func (m *mean) add(value int) { m.sum, m.count = m.sum+value, m.count+1 }

func (m mean) value() *float64 {
	if m.count == 0 {
		return nil
	}
	return new(float64(m.sum) / float64(m.count))
}

// NewTally returns the tally of no games.
func NewTally(header gamelog.Header) *Tally {
	n := len(header.Entries)
	t := &Tally{header: header, entries: make([]entryTally, n)}
	for i := range t.entries {
		t.entries[i] = entryTally{against: make([]Score, n), rated: make([]rating.Score, n), faults: map[referee.Fault]*FaultCount{}}
	}
	return t
}

// Add counts a game.
func (t *Tally) Add(game gamelog.Game) {
	t.games++
	for side := range referee.Nobody {
		own, opponent := &t.entries[game.Players[side]], game.Players[side.Other()]
		shots := game.Shots(side)
		score, rated := &own.against[opponent], &own.rated[opponent]
		switch fault := game.Faults[side]; {
		case fault != nil:
			score.Losses++
			own.addFault(game.Number, *fault)
			if fault.Turn > 0 {
				rated.Fouled++
			}
		case !game.Clean():
			score.Wins++
		case game.Winner == side:
			score.Wins++
			rated.Won++
			own.attack.add(len(shots))
			own.habits.WinsIn[min(len(shots), board.Cells+1)]++
			t.entries[opponent].defence.add(len(shots))
		case game.Winner == referee.Nobody:
			score.Draws++
			rated.Won, rated.Lost = rated.Won+0.5, rated.Lost+0.5
		default:
			score.Losses++
			rated.Lost++
		}
		if !game.Forfeit() {
			addHabits(shots, &own.habits, &t.entries[opponent].habits)
		}
	}
}

// CompareExamples orders faults by how well they show their kind: those in
// play first, then those with evidence, then the earliest.
func CompareExamples(a, b FaultCount) int {
	return cmp.Or(trueFirst(a.Turn > 0, b.Turn > 0), trueFirst(a.Evidence != "", b.Evidence != ""), cmp.Compare(a.Game, b.Game))
}

func (e *entryTally) addFault(number int, fault gamelog.Fault) {
	kept := e.faults[fault.Kind]
	if kept == nil {
		kept = &FaultCount{Game: number, Fault: fault}
		e.faults[fault.Kind] = kept
	}
	kept.Count++
	if CompareExamples(FaultCount{Game: number, Fault: fault}, *kept) < 0 {
		kept.Game, kept.Fault = number, fault
	}
}

func addHabits(shots []board.Shot, shooter, target *Habits) {
	shooter.Played++
	var tried board.Set
	for i, shot := range shots {
		if tried.Has(shot.Cell) {
			continue
		}
		tried = tried.With(shot.Cell)
		if i < OpeningShots {
			shooter.Aimed[shot.Cell]++
		}
		if shot.Result != board.Miss {
			target.Found[shot.Cell]++
		}
	}
}
