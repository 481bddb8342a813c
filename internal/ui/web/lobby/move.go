package lobby

import (
	"sync"
	"time"

	"battleship/board"
	"battleship/protocol"
)

// Place fixes a player's fleet, written as board.ParseFleet reads it.
func (l *Lobby) Place(token Token, id, ships string) error {
	fleet, err := board.ParseFleet(ships)
	if err != nil {
		return refuse(Invalid, "Not a legal fleet: %v.", err)
	}
	return l.move(token, id, func(g *game, mover int) error { return g.place(mover, fleet) })
}

// Fire takes a player's shot at a cell, written as in "45".
func (l *Lobby) Fire(token Token, id, at string) error {
	cell, err := board.ParseCell(at)
	if err != nil {
		return refuse(Invalid, "Not a legal shot: %v.", err)
	}
	return l.move(token, id, func(g *game, mover int) error { return g.fire(mover, cell) })
}

// Resign gives up a game or, before it has begun, cancels or declines it.
func (l *Lobby) Resign(token Token, id string) error { return l.move(token, id, (*game).resign) }

// move is the only way to act in a game, so the side always comes from the token.
func (l *Lobby) move(token Token, id string, act func(g *game, mover int) error) error {
	return l.visit(token, id, func(p *person, g *game) error {
		mover := g.sideOf(p)
		if mover == nobody {
			return refuse(Forbidden, "You are watching this game, not playing it.")
		}
		return l.change(g, func() error { return act(g, mover) })
	})
}

// visit brings a named person to a game, under the lock.
func (l *Lobby) visit(token Token, id string, do func(*person, *game) error) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	p, err := l.actor(token)
	if err != nil {
		return err
	}
	g, err := l.find(id)
	if err != nil {
		return err
	}
	return do(p, g)
}

// change does something to a game, tells those who watch, and sets going what follows from it.
func (l *Lobby) change(g *game, act func() error) error {
	before := g.phase
	if err := act(); err != nil {
		return err
	}
	g.moved = time.Now()
	g.watchers.wake()
	for w := range l.hall {
		if g.phase != before || g.sideOf(w.person) != nobody {
			w.wake()
		}
	}
	if g.phase == Over && g.review == nil {
		g.review = sync.OnceValue(func() []Appraisal { return l.appraise(g.moves) })
	}
	if g.turn() == 1 && g.sides[1].bot != nil {
		heard := protocol.Start
		if len(g.moves) > 0 {
			heard = g.moves[len(g.moves)-1].code
		}
		go l.botMove(g, heard)
	}
	return nil
}

// botMove gives the bot just the code that it would read in a tournament.
func (l *Lobby) botMove(g *game, heard protocol.Code) {
	pause := time.After(l.settings.BotPause)
	var answer protocol.Code
	l.think(func() { answer = g.sides[1].bot.Respond(heard) })
	<-pause
	cell, _ := answer.Shot()
	l.mu.Lock()
	defer l.mu.Unlock()
	_ = l.change(g, func() error { return g.fire(1, cell) }) // refused only if the person has just resigned
}
