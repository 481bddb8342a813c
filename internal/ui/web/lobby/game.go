package lobby

import (
	"slices"
	"time"

	"battleship/board"
	"battleship/protocol"
	"battleship/strategy"
)

// A Phase is how far a game has come.
type Phase string

// The phases.
const (
	Waiting   Phase = "waiting" // for a second player
	Placing   Phase = "placing"
	Playing   Phase = "playing"
	Over      Phase = "over"
	Cancelled Phase = "cancelled" // before both fleets were placed
)

// nobody stands for no side: a spectator's, or the winner's before the end.
const nobody = -1

// A game is between its host, side 0, and a guest or a bot, side 1.
type game struct {
	id            string
	sides         [2]side
	phase         Phase
	first, winner int
	moves         []Move
	opened, moved time.Time
	rematch       string // the id of the next game between the two
	watchers      watchers
	review        func() []Appraisal // set once the game is over
}

type side struct {
	name     string
	person   *person // in a waiting game, the one invited, if any
	bot      *strategy.Bot
	fleet    board.Fleet
	received []board.Shot
}

// A Move is a shot, as the code that a program would write for it, and its result.
type Move struct {
	Side   int          `json:"side"`
	Code   string       `json:"code"`
	Result board.Result `json:"result"`
	code   protocol.Code
}

func (m Move) shot() board.Shot {
	cell, _ := m.code.Shot()
	return board.Shot{Cell: cell, Result: m.Result}
}

func (g *game) sideOf(p *person) int {
	if p == nil {
		return nobody
	}
	return slices.IndexFunc(g.sides[:], func(s side) bool { return s.person == p })
}

func (g *game) ended() bool { return g.phase == Over || g.phase == Cancelled }

func (g *game) turn() int {
	if g.phase != Playing {
		return nobody
	}
	return (g.first + len(g.moves)) % 2
}

func (g *game) accept(p *person) error {
	guest := &g.sides[1]
	switch {
	case g.sides[0].person == p:
		return refuse(Conflict, "This is your own game: someone else must join it.")
	case g.phase != Waiting:
		return refuse(Conflict, "This game is no longer open.")
	case guest.person != nil && guest.person != p:
		return refuse(Forbidden, "This seat is kept for %s.", guest.name)
	}
	guest.name, guest.person, g.phase = p.name, p, Placing
	return nil
}

func (g *game) place(mover int, fleet board.Fleet) error {
	switch {
	case g.phase == Waiting && mover == 1:
		return refuse(Conflict, "Accept the challenge first.")
	case g.ended() || g.sides[mover].fleet != board.Fleet{}:
		return refuse(Conflict, "Your fleet can no longer be moved.")
	}
	g.sides[mover].fleet = fleet
	if g.sides[1-mover].fleet != (board.Fleet{}) {
		g.phase = Playing
	}
	return nil
}

func (g *game) fire(mover int, cell board.Cell) error {
	target := &g.sides[1-mover]
	tried := board.ViewOf(target.received...).Tried()
	switch {
	case g.ended():
		return refuse(Conflict, "The game is over.")
	case g.turn() != mover:
		return refuse(Conflict, "It is not your turn.")
	case tried.Has(cell):
		return refuse(Conflict, "You have already fired at %v.", cell)
	}
	lastResult := board.Miss
	if len(g.moves) > 0 {
		lastResult = g.moves[len(g.moves)-1].Result
	}
	code := protocol.NewCode(lastResult, cell)
	move := Move{mover, code.String(), target.fleet.Answer(tried, cell), code}
	g.moves, target.received = append(g.moves, move), append(target.received, move.shot())
	if move.Result == board.GameOver {
		g.phase, g.winner = Over, mover
	}
	return nil
}

func (g *game) resign(mover int) error {
	switch {
	case g.ended():
		return refuse(Conflict, "The game is over.")
	case g.phase == Playing:
		g.phase, g.winner = Over, 1-mover
	default:
		g.phase = Cancelled
	}
	return nil
}
