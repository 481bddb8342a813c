// Package standings computes tables, grades and ratings from games. Its memory
// does not grow with their number, and their order makes no difference.
package standings

import (
	"cmp"

	"battleship/board"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/rating"
	"battleship/referee"
)

// A Tally adds up the games of one tournament.
type Tally struct {
	header  gamelog.Header
	games   int
	entries []entryTally
	// matched counts the entries that are known to be a student's.
	matched int
}

type entryTally struct {
	against []Score
	rated   []rating.Score
	// owed counts, by opponent, the wins that go to that opponent if this entry loses its wins.
	owed []int
	// tested counts the games in which the entry had to tell the truth about a shot.
	tested          int
	answered        bool
	attack, defence mean
	moveTime        mean // in microseconds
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
	for i, entry := range header.Entries {
		t.entries[i] = entryTally{
			against: make([]Score, n), rated: make([]rating.Score, n), owed: make([]int, n), faults: map[referee.Fault]*FaultCount{},
		}
		if len(entry.Students) > 0 {
			t.matched++
		}
	}
	return t
}

// Add counts a game.
func (t *Tally) Add(game gamelog.Game) {
	t.games++
	for side := range referee.Nobody {
		t.addResult(game, side)
		if game.Forfeit() {
			continue
		}
		own, opponent := &t.entries[game.Players[side]], &t.entries[game.Players[side.Other()]]
		own.answered = own.answered || tookPart(game, side)
		// The first player's first code answers no shot.
		if fault := game.Faults[side]; len(game.Codes) > 2-int(side) || fault != nil && fault.Kind == referee.FalseAnswer {
			own.tested++
		}
		own.moveTime.sum += int(game.Runs[side].Time)
		own.moveTime.count += game.Runs[side].Moves
		shots := game.Shots(side)
		own.habits.add(shots, game.Clean(), &opponent.habits)
		if game.Clean() && game.Winner == side {
			own.attack.add(len(shots))
			opponent.defence.add(len(shots))
			own.habits.WinsIn[min(len(shots), board.Cells+1)]++
		}
	}
}

func (t *Tally) addResult(game gamelog.Game, side referee.Side) {
	own, opponent := &t.entries[game.Players[side]], game.Players[side.Other()]
	score, rated := &own.against[opponent], &own.rated[opponent]
	switch fault := game.Faults[side]; {
	case fault != nil:
		score.Losses++
		own.addFault(game.Number, *fault)
		if fault.Turn > 0 {
			rated.Faults++
		}
	case !game.Clean() && !tookPart(game, side.Other()):
		score.Wins++ // and it is owed to nobody
	case game.Winner == side:
		score.Wins++
		own.owed[opponent]++
		if game.Clean() {
			rated.Won++
		}
	case game.Winner == referee.Nobody:
		score.Draws++
		rated.Won, rated.Lost = rated.Won+0.5, rated.Lost+0.5
	default:
		score.Losses++
		rated.Lost++
	}
}

// tookPart reports whether a side wrote a code in the game.
func tookPart(game gamelog.Game, side referee.Side) bool { return len(game.Codes) > int(side) }

// isStray reports whether an entry is a guest or unmatched work, among students who can
// meet each other. Games against it are left out of their results, so that it changes no grade.
func (t *Tally) isStray(entry int) bool {
	return len(t.header.Entries[entry].Students) == 0 && t.matched > 1
}

// disqualified reports whether an entry was proved false in more than a tenth of its played games.
func (t *Tally) disqualified(entry int) bool {
	lies := t.entries[entry].faults[referee.FalseAnswer]
	return t.header.Rules != grade.FirstRules && lies != nil && 10*lies.Count > t.entries[entry].tested
}

// neverAnswered reports whether the entry made faults and wrote no code in any game.
func (e *entryTally) neverAnswered() bool { return len(e.faults) > 0 && !e.answered }

// scores returns an entry's results against another as they count, for the table and for the ratings.
func (t *Tally) scores(entry, opponent int) (Score, rating.Score) {
	score, rated := t.entries[entry].against[opponent], t.entries[entry].rated[opponent]
	if t.disqualified(opponent) {
		owed := t.entries[opponent].owed[entry]
		score.Wins, score.Losses = score.Wins+owed, score.Losses-owed
		rated.Won, rated.Lost = 0, 0 // games against false answers measure nothing
	}
	if t.disqualified(entry) {
		score.Wins, score.Losses = 0, score.Losses+score.Wins
		rated = rating.Score{Faults: rated.Won + rated.Lost + rated.Faults}
	}
	if t.entries[entry].neverAnswered() && t.header.Rules != grade.FirstRules {
		score = Score{Losses: score.Games()}
	}
	if t.isStray(opponent) && !t.isStray(entry) {
		score = Score{}
	}
	return score, rated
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
