package lobby

import (
	"fmt"
	"math/rand/v2"
	"time"

	"battleship/internal/entry/builtin"
)

// An Opponent says whom a new game is against. The zero Opponent is whoever joins first.
type Opponent struct {
	Bot    string `json:"bot"`    // TARGET[/PLACE]
	Person string `json:"person"` // by name
}

// Open starts a game, in which a coin decides who fires first, and returns its id.
func (l *Lobby) Open(token Token, against Opponent) (string, error) {
	guest, err := l.botSide(against.Bot)
	if err != nil {
		return "", err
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
		guest = side{name: invited.name, person: invited}
	}
	return l.open(host, guest, rand.IntN(2))
}

// Rematch returns the id of the next game between the two sides of a game,
// with the start swapped. The first to ask opens it, and the second accepts it.
func (l *Lobby) Rematch(token Token, id string) (next string, err error) {
	view, err := l.Game(token, id)
	if err != nil {
		return "", err
	}
	var guest side
	if view.Sides[1].Bot {
		if guest, err = l.botSide(view.Names[1]); err != nil {
			return "", err
		}
	}
	err = l.move(token, id, func(g *game, mover int) error {
		if g.phase != Over {
			return refuse(Conflict, "Finish this game first.")
		}
		me, rival := g.sides[mover].person, g.sides[1-mover]
		if offered := l.games[g.rematch]; offered != nil && !offered.ended() {
			if next = offered.id; offered.phase == Waiting && offered.sideOf(me) == 1 {
				return l.seat(me, offered)
			}
			return nil
		}
		if rival.person != nil {
			guest = side{name: rival.name, person: rival.person}
		}
		first := 0
		if g.first == mover {
			first = 1
		}
		next, err = l.open(me, guest, first)
		g.rematch = next
		return err
	})
	return next, err
}

// Accept takes the second seat of a waiting game.
func (l *Lobby) Accept(token Token, id string) error { return l.visit(token, id, l.seat) }

func (l *Lobby) seat(p *person, g *game) error {
	if err := l.checkGamesOf(p); err != nil {
		return err
	}
	return l.change(g, func() error { return g.accept(p) })
}

// botSide returns a bot with its fleet placed, or an empty seat for no name.
func (l *Lobby) botSide(name string) (s side, err error) {
	if name == "" {
		return side{}, nil
	}
	l.think(func() {
		var player builtin.Player
		if player, err = builtin.Parse(name); err == nil {
			s.name = player.String()
			s.bot, err = player.NewBot(rand.Uint64())
		}
	})
	if err != nil {
		return side{}, refuse(Invalid, "No such bot: %v.", err)
	}
	s.fleet = s.bot.Situation().Fleet
	return s, nil
}

func (l *Lobby) open(host *person, guest side, first int) (string, error) {
	if err := l.checkGamesOf(host); err != nil {
		return "", err
	}
	if len(l.games) >= l.settings.Games && !l.dropOldestEnded() {
		return "", refuse(Full, "The server has its limit of %d games: try again when one has ended.", l.settings.Games)
	}
	g := &game{
		sides: [2]side{{name: host.name, person: host}, guest},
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
	l.hall.wake()
	return g.id, nil
}

// checkGamesOf leaves out challenges not yet accepted, so that others cannot use up p's share.
func (l *Lobby) checkGamesOf(p *person) error {
	games := 0
	for _, g := range l.games {
		if s := g.sideOf(p); !g.ended() && (s == 0 || s == 1 && g.phase != Waiting) {
			games++
		}
	}
	if games >= l.settings.GamesEach {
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
