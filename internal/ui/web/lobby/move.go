package lobby

import (
	"sync"
	"time"

	"battleship/board"
)

// Place fixes a player's fleet, written as board.ParseFleet reads it.
func (l *Lobby) Place(token Token, id, ships string) error {
	fleet, err := board.ParseFleet(ships)
	if err != nil {
		return refuse(Invalid, "Not a legal fleet: %v.", err)
	}
	return l.asPlayer(token, id, func(g *game, side int) error {
		switch {
		case g.phase == Waiting && side == 1:
			return refuse(Conflict, "Accept the challenge first.")
		case g.ended() || g.sides[side].ready():
			return refuse(Conflict, "Your fleet can no longer be moved.")
		case g.sides[1].bot != nil:
			if err := l.startBot(g); err != nil {
				return err
			}
		}
		l.change(g, func() {
			g.sides[side].fleet = fleet
			if g.sides[1-side].ready() {
				g.phase = Playing
			}
		})
		return nil
	})
}

// Fire takes a player's shot at a cell, written as in "45". It returns when the
// shot has its result or the game has ended.
func (l *Lobby) Fire(token Token, id, at string) error {
	cell, err := board.ParseCell(at)
	if err != nil {
		return refuse(Invalid, "Not a legal shot: %v.", err)
	}
	var answered <-chan struct{}
	err = l.asPlayer(token, id, func(g *game, side int) error {
		if err := g.checkShot(side, cell); err != nil {
			return err
		}
		if g.run != nil {
			answered = g.fireAtBot(cell)
			l.listing = nil // the turn has passed, but pages need not hear until the answer comes
			if g.runsEntry() {
				g.watchers.wake() // an entry may take longer than a page waits for a reply
			}
		} else {
			l.change(g, func() { g.fireAtPerson(side, cell) })
		}
		return nil
	})
	if answered != nil {
		<-answered
	}
	return err
}

// Resign gives up a game or, before it has begun, cancels it.
func (l *Lobby) Resign(token Token, id string) error {
	return l.asPlayer(token, id, func(g *game, side int) error {
		if g.phase != Playing {
			return l.cancel(g, side)
		}
		l.change(g, func() { g.end(Resigned, 1-side) })
		return nil
	})
}

// Cancel withdraws from a game or declines it. It never gives up one that has begun meanwhile.
func (l *Lobby) Cancel(token Token, id string) error { return l.asPlayer(token, id, l.cancel) }

func (l *Lobby) cancel(g *game, side int) error {
	ending := Withdrawn
	switch {
	case g.ended():
		return refuse(Conflict, "The game is over.")
	case g.phase == Playing:
		return refuse(Conflict, "The game has just begun, so it can no longer be cancelled.")
	case g.phase == Waiting && side == 1:
		ending = Declined
	}
	g.cancelledBy = side
	l.change(g, func() { g.end(ending, nobody) })
	return nil
}

// Claim wins a game whose other player has been gone for long enough.
func (l *Lobby) Claim(token Token, id string) error {
	return l.asPlayer(token, id, func(g *game, side int) error {
		if since, absent := g.absentSince(1 - side); !absent || time.Since(since) < l.settings.Absence {
			return refuse(Conflict, "You can claim the win only when your opponent has been gone for %.0f seconds.", l.settings.Absence.Seconds())
		}
		l.change(g, func() { g.end(Abandoned, side) })
		return nil
	})
}

// asPlayer is the only way to act in a game, so the side always comes from the token.
func (l *Lobby) asPlayer(token Token, id string, act func(g *game, side int) error) error {
	return l.asVisitor(token, id, func(p *person, g *game) error {
		side := g.sideOf(p)
		if side == nobody {
			return refuse(Forbidden, "You are watching this game, not playing it.")
		}
		return act(g, side)
	})
}

// asVisitor finds a named person and a game, and acts under the lock.
func (l *Lobby) asVisitor(token Token, id string, act func(*person, *game) error) error {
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
	return act(p, g)
}

// change does something to a game, and tells the pages that show it.
func (l *Lobby) change(g *game, act func()) {
	before := g.phase
	act()
	g.moved = time.Now()
	l.announce(g, g.phase != before)
	if g.ended() && g.ending != Sunk { // a bot that has won is still to be sent 900
		g.stopBot()
	}
	if g.phase == Over && g.review == nil {
		g.review = sync.OnceValue(func() []MoveReview { return l.reviewMoves(g.moves) })
	}
}
