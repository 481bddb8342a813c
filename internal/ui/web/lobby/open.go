package lobby

import (
	"fmt"
	"math/rand/v2"
	"time"
)

// An Opponent says whom a new game is against. The zero Opponent is whoever joins first.
type Opponent struct {
	Bot    string `json:"bot"`    // an entry's name, or TARGET[/PLACE]
	Person string `json:"person"` // by name
}

// Open starts a game, in which a coin decides who fires first, and returns its
// id. Two people have at most one challenge between them: challenging again
// returns it, and challenging back accepts it.
func (l *Lobby) Open(token Token, against Opponent) (id string, err error) {
	var guest seat
	if against.Bot != "" {
		if guest, err = l.botSeat(against.Bot); err != nil {
			return "", err
		}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	host, err := l.actor(token)
	if err != nil {
		return "", err
	}
	if against.Person != "" {
		invited := l.named(against.Person)
		switch {
		case guest.bot != nil || invited == host:
			return "", refuse(Invalid, "Choose one opponent, other than yourself.")
		case invited == nil:
			return "", refuse(Missing, "Nobody here is called %.30s.", against.Person)
		}
		guest = seat{name: invited.name, person: invited}
	}
	return l.open(host, guest, rand.IntN(2))
}

// Rematch returns the id of the next game between the two sides of a game,
// with the start swapped. The first to ask opens it, and the second accepts it.
func (l *Lobby) Rematch(token Token, id string) (next string, err error) {
	err = l.asPlayer(token, id, func(g *game, side int) error {
		if g.phase != Over {
			return refuse(Conflict, "Finish this game first.")
		}
		if begun := l.games[g.rematch]; begun != nil && !begun.ended() && begun.phase != Waiting {
			next = begun.id
			return nil
		}
		rival := g.sides[1-side]
		first := 0
		if g.first == side {
			first = 1
		}
		if next, err = l.open(g.sides[side].person, seat{name: rival.name, person: rival.person, bot: rival.bot}, first); err == nil {
			g.rematch = next
			g.watchers.wake()
		}
		return err
	})
	return next, err
}

// Accept takes the second seat of a waiting game.
func (l *Lobby) Accept(token Token, id string) error { return l.asVisitor(token, id, l.accept) }

func (l *Lobby) accept(p *person, g *game) error {
	guest := &g.sides[1]
	switch {
	case g.sides[0].person == p:
		return refuse(Conflict, "This is your own game: someone else must join it.")
	case g.phase != Waiting:
		return refuse(Conflict, "This game is no longer open.")
	case guest.person != nil && guest.person != p:
		return refuse(Forbidden, "This seat is kept for %s.", guest.name)
	}
	if err := l.checkGamesOf(p); err != nil {
		return err
	}
	p.games[g] = struct{}{}
	l.change(g, func() {
		guest.name = p.name
		guest.person = p
		g.phase = Placing
	})
	return nil
}

func (l *Lobby) open(host *person, guest seat, first int) (string, error) {
	for g := range host.games {
		if side := g.sideOf(guest.person); g.phase == Waiting && side == 1 {
			return g.id, nil
		} else if g.phase == Waiting && side == 0 {
			return g.id, l.accept(host, g)
		}
	}
	if err := l.checkGamesOf(host); err != nil {
		return "", err
	}
	if len(l.games) >= l.settings.Games && !l.dropOldestEnded() {
		return "", refuse(Full, "The server has its limit of %d games: try again when one has ended.", l.settings.Games)
	}
	g := &game{
		sides: [2]seat{{name: host.name, person: host}, guest},
		phase: Waiting, first: first, winner: nobody,
		opened: time.Now(), moved: time.Now(), watchers: watchers{},
	}
	if guest.bot != nil {
		g.phase = Placing
	}
	for g.id == "" || l.games[g.id] != nil {
		g.id = fmt.Sprintf("%08x", rand.Uint32())
	}
	l.games[g.id] = g
	for _, s := range g.sides {
		if s.person != nil {
			s.person.games[g] = struct{}{}
		}
	}
	l.announce(g, true)
	return g.id, nil
}

// checkGamesOf leaves out challenges not yet accepted, so that others cannot use up p's share.
func (l *Lobby) checkGamesOf(p *person) error {
	unfinished := func(g *game) bool { return !g.ended() && (g.phase != Waiting || g.sideOf(p) == 0) }
	if p.countGames(unfinished) >= l.settings.GamesEach {
		return refuse(Full, "You have the limit of %d unfinished games: finish or leave one first.", l.settings.GamesEach)
	}
	return nil
}

func (l *Lobby) dropOldestEnded() bool {
	var oldest *game
	for _, g := range l.games {
		if g.ended() && (oldest == nil || g.moved.Before(oldest.moved)) {
			oldest = g
		}
	}
	if oldest != nil {
		l.remove(oldest)
	}
	return oldest != nil
}
