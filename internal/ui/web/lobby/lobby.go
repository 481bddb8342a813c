// Package lobby hosts games between people and bots. It decides everything:
// whose turn it is, what is legal, and what each viewer may see.
package lobby

import (
	"context"
	"crypto/rand"
	"fmt"
	"runtime"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

// Settings are a lobby's limits and its pace.
type Settings struct {
	People, Games, GamesEach, Watchers int
	// Idle is how long a game is kept with no move, and a name with no page open and no game.
	Idle time.Duration
	// BotPause lets a person see their shot land before a bot fires back.
	BotPause time.Duration
}

// Defaults returns the settings that the server runs with.
func Defaults() Settings {
	return Settings{People: 1000, Games: 500, GamesEach: 10, Watchers: 1500, Idle: 30 * time.Minute, BotPause: 600 * time.Millisecond}
}

const longestName = 24

// A Token is the secret by which a person acts. One that the lobby does not
// know, such as "", is a spectator's.
type Token string

// A Lobby is safe for concurrent use. One lock guards all of it, and nothing
// slow is done under that lock.
type Lobby struct {
	settings Settings
	thinkers chan struct{} // bounds the bots and counts at work, to leave a core for people's moves

	mu       sync.Mutex
	people   map[Token]*person
	games    map[string]*game
	hall     watchers // of the lobby itself
	watchers int      // of the lobby and of all games
}

type person struct {
	name  string
	pages int // open now
	seen  time.Time
}

// New returns an empty lobby, which clears away what is idle until ctx is done.
func New(ctx context.Context, settings Settings) *Lobby {
	l := &Lobby{
		settings: settings,
		thinkers: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1)),
		people:   map[Token]*person{}, games: map[string]*game{}, hall: watchers{},
	}
	go func() {
		for {
			select {
			case <-ctx.Done():
				return
			case <-time.After(settings.Idle / 30):
				l.expire()
			}
		}
	}()
	return l
}

// Enter admits a person by a name that nobody else has.
func (l *Lobby) Enter(name string) (Token, error) {
	name = norm.NFC.String(strings.Join(strings.Fields(name), " "))
	if !strings.ContainsFunc(name, visible) || utf8.RuneCountInString(name) > longestName || strings.ContainsFunc(name, unprintable) {
		return "", refuse(Invalid, "A name has 1 to %d printable characters.", longestName)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.named(name) != nil {
		return "", refuse(Conflict, "Someone here is already called %s: choose another name.", name)
	}
	if len(l.people) >= l.settings.People {
		return "", refuse(Full, "The lobby has its limit of %d people: try again later.", l.settings.People)
	}
	token := Token(rand.Text())
	l.people[token] = &person{name: name, seen: time.Now()}
	return token, nil
}

func visible(r rune) bool { return unicode.In(r, unicode.L, unicode.N, unicode.P, unicode.S) }

// unprintable spares the joiners, which some scripts and emoji need.
func unprintable(r rune) bool { return !unicode.IsGraphic(r) && !unicode.Is(unicode.Join_Control, r) }

func (l *Lobby) named(name string) *person {
	for _, p := range l.people {
		if strings.EqualFold(p.name, name) {
			return p
		}
	}
	return nil
}

func (l *Lobby) actor(token Token) (*person, error) {
	p := l.people[token]
	if p == nil {
		return nil, refuse(Stranger, "Join the lobby by name first.")
	}
	p.seen = time.Now()
	return p, nil
}

func (l *Lobby) find(id string) (*game, error) {
	g := l.games[id]
	if g == nil {
		return nil, refuse(Missing, "There is no such game. Games expire after %.0f minutes with no move.", l.settings.Idle.Minutes())
	}
	return g, nil
}

func (l *Lobby) expire() {
	l.mu.Lock()
	defer l.mu.Unlock()
	engaged := map[*person]bool{}
	for _, g := range l.games {
		if time.Since(g.moved) >= l.settings.Idle {
			l.remove(g)
		} else {
			engaged[g.sides[0].person], engaged[g.sides[1].person] = true, true
		}
	}
	for token, p := range l.people {
		if p.pages == 0 && !engaged[p] && time.Since(p.seen) >= l.settings.Idle {
			delete(l.people, token)
		}
	}
}

func (l *Lobby) remove(g *game) {
	delete(l.games, g.id)
	g.watchers.wake()
	l.hall.wake()
}

// think runs slow work, outside the lock, when a core is free for it.
func (l *Lobby) think(work func()) {
	l.thinkers <- struct{}{}
	defer func() { <-l.thinkers }()
	work()
}

// A Refusal is the error of every method of a Lobby, in words for the person refused.
type Refusal struct {
	Ground  Ground
	Message string
}

func (r *Refusal) Error() string { return r.Message }

// A Ground is a kind of Refusal.
type Ground int

// The grounds.
const (
	Invalid   Ground = iota // never legal
	Stranger                // needs a name
	Forbidden               // not for this person
	Missing                 // no such game or person
	Conflict                // not now
	Full                    // past a limit
)

func refuse(ground Ground, format string, args ...any) error {
	return &Refusal{ground, fmt.Sprintf(format, args...)}
}
