package lobby

import (
	"slices"
	"time"

	"battleship/board"
	"battleship/protocol"
	"battleship/referee"
)

// A Phase is how far a game has come.
type Phase string

// The phases.
const (
	Waiting   Phase = "waiting" // for a second player
	Placing   Phase = "placing"
	Playing   Phase = "playing"
	Over      Phase = "over"
	Cancelled Phase = "cancelled" // ended with no winner
)

// An Ending is why a game is over or cancelled.
type Ending string

// The endings. Only the first four have a winner.
const (
	Sunk      Ending = "sunk"
	Resigned  Ending = "resigned"
	Abandoned Ending = "abandoned" // the loser left
	Faulted   Ending = "fault"     // the entry broke the rules or crashed
	Declined  Ending = "declined"
	Withdrawn Ending = "withdrawn" // by either side, before the first shot
	Failed    Ending = "error"     // the server could not run the entry
)

// nobody stands for no side: a spectator's, or the winner's before the end.
const nobody = -1

// A game is between its host, side 0, and a guest or a bot, side 1.
type game struct {
	id            string
	sides         [2]seat
	phase         Phase
	first, winner int
	ending        Ending
	cancelledBy   int
	fault         referee.Fault
	reason        string // for a fault or an error
	faultyTurn    *FaultyTurn
	moves         []move
	opened, moved time.Time
	rematch       string // the id of the next game between the two
	watchers      watchers
	run           *botRun             // set once a bot has begun to play
	review        func() []MoveReview // set once the game is over
}

type seat struct {
	name   string
	person *person // in a waiting game, the one invited, if any
	bot    *bot
	fleet  board.Fleet // an entry's stays unknown
	left   time.Time   // when the person last closed a page on this game
	// sawEnding is set once the person has closed a page that showed how the game ended.
	sawEnding bool
}

func (s seat) ready() bool { return s.bot != nil || s.fleet != board.Fleet{} }

type move struct {
	side int
	code protocol.Code // what a program would write for the shot
	board.Shot
}

// shotsBy returns one side's shots.
func shotsBy(side int, moves []move) (shots []board.Shot) {
	for _, m := range moves {
		if m.side == side {
			shots = append(shots, m.Shot)
		}
	}
	return shots
}

func (g *game) sideOf(p *person) int {
	if p == nil {
		return nobody
	}
	return slices.IndexFunc(g.sides[:], func(s seat) bool { return s.person == p })
}

func (g *game) ended() bool { return g.ending != "" }

func (g *game) end(ending Ending, winner int) {
	g.ending = ending
	g.winner = winner
	g.phase = Over
	if winner == nobody {
		g.phase = Cancelled
	}
}

func (g *game) turn() int {
	switch {
	case g.phase != Playing:
		return nobody
	case g.run != nil && g.run.unanswered != nil:
		return 1
	}
	return (g.first + len(g.moves)) % 2
}

func (g *game) present(side int) bool {
	p := g.sides[side].person
	if p == nil {
		return g.sides[side].bot != nil
	}
	for w := range p.pages {
		if w.game == g {
			return true
		}
	}
	return false
}

// absentSince reports whether a person has left a game in play, and when: they
// have no page open at all, or it is their turn and they have none on this game.
func (g *game) absentSince(side int) (time.Time, bool) {
	switch s := g.sides[side]; {
	case g.phase != Playing || g.present(side):
		return time.Time{}, false
	case len(s.person.pages) == 0:
		return s.person.seen, true
	default:
		return slices.MaxFunc([]time.Time{g.moved, s.left}, time.Time.Compare), g.turn() == side
	}
}

// isAtStake reports whether a person can lose the game by staying away from it. A built-in bot just waits.
func (g *game) isAtStake() bool {
	return g.phase == Playing && g.sides[1].bot == nil || g.runsEntry()
}

// knowsEnding reports whether a side has had the game's page open since it ended.
func (g *game) knowsEnding(side int) bool { return g.sides[side].sawEnding || g.present(side) }

// checkShot returns why a person may not fire at a cell now, if they may not.
func (g *game) checkShot(side int, cell board.Cell) error {
	switch {
	case g.ended():
		return refuse(Conflict, "The game is over.")
	case g.turn() != side:
		return refuse(Conflict, "It is not your turn.")
	case g.tried(side).Has(cell):
		return refuse(Conflict, "You have already fired at %v.", cell)
	}
	return nil
}

func (g *game) tried(side int) board.Set { return board.ViewOf(shotsBy(side, g.moves)...).Tried() }

// codeFor returns the next move's code.
func (g *game) codeFor(cell board.Cell) protocol.Code {
	if len(g.moves) == 0 {
		return protocol.NewCode(board.Miss, cell)
	}
	return protocol.NewCode(g.moves[len(g.moves)-1].Result, cell)
}

// fireAtPerson adds a shot whose answer the server works out from the fleet.
func (g *game) fireAtPerson(side int, cell board.Cell) {
	g.add(side, board.Shot{Cell: cell, Result: g.sides[1-side].fleet.Answer(g.tried(side), cell)})
}

func (g *game) add(side int, shot board.Shot) {
	g.moves = append(g.moves, move{side, g.codeFor(shot.Cell), shot})
	if shot.Result == board.GameOver {
		g.end(Sunk, side)
	}
}
