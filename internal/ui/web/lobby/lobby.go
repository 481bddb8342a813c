// Package lobby hosts games between people, bots and entries. It decides
// everything: whose turn it is, what is legal, and what each viewer may see.
package lobby

import (
	"context"
	"crypto/rand"
	"runtime"
	"sync"
	"time"
)

// Settings are a lobby's limits and its pace.
type Settings struct {
	People, Games, GamesEach, Watchers int
	// Running and RunningEach limit the entries that run at once, in all and against one person.
	Running, RunningEach int
	// Idle is how long a game is kept with no move, and a name with no page open and no game.
	Idle time.Duration
	// Absence is how long a player must be gone before the other may claim the win.
	Absence time.Duration
	// EntryAbsence is how long an entry is kept running for a player who is gone.
	EntryAbsence time.Duration
	// BotPause lets a person see their shot land before a bot fires back.
	BotPause time.Duration
}

// Defaults returns the settings that the server runs with.
func Defaults() Settings {
	return Settings{
		People: 1000, Games: 500, GamesEach: 10, Watchers: 1500, Running: 32, RunningEach: 2,
		Idle: 30 * time.Minute, Absence: time.Minute, EntryAbsence: 3 * time.Minute, BotPause: 600 * time.Millisecond,
	}
}

// A Lobby is safe for concurrent use. One lock guards all of it, and nothing
// slow is done under that lock.
type Lobby struct {
	ctx      context.Context // bots play until it ends
	id       string
	settings Settings
	entries  []Entry
	workers  chan struct{} // bounds the bots and counts at work, to leave a core for people's moves

	mu       sync.Mutex
	people   map[Token]*person
	games    map[string]*game
	watchers watchers // of the lobby itself
	pages    int      // watchers of the lobby and of all games
	running  int      // entries
	listing  *listing // nil when it is out of date
}

// New returns an empty lobby, in which people may also play the entries. It
// clears away what is idle until ctx is done.
func New(ctx context.Context, settings Settings, entries ...Entry) *Lobby {
	l := &Lobby{
		ctx: ctx, id: rand.Text(), settings: settings, entries: withDistinctNames(entries),
		workers: make(chan struct{}, max(1, runtime.GOMAXPROCS(0)-1)),
		people:  map[Token]*person{}, games: map[string]*game{}, watchers: watchers{},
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

// ID differs for every lobby, so a page can tell that the server has restarted.
func (l *Lobby) ID() string { return l.id }

func (l *Lobby) find(id string) (*game, error) {
	g := l.games[id]
	if g == nil {
		return nil, refuse(Missing, "There is no such game. Games end with the server, and expire after %.0f minutes with no move.", l.settings.Idle.Minutes())
	}
	return g, nil
}

func (l *Lobby) expire() {
	l.mu.Lock()
	defer l.mu.Unlock()
	for _, g := range l.games {
		if time.Since(g.moved) >= l.settings.Idle {
			l.remove(g)
		} else if since, absent := g.absentSince(0); absent && g.runsEntry() && time.Since(since) >= l.settings.EntryAbsence {
			l.change(g, func() { g.end(Abandoned, 1) })
		}
	}
	for token, p := range l.people {
		if len(p.pages) == 0 && len(p.games) == 0 && time.Since(p.seen) >= l.settings.Idle {
			delete(l.people, token)
		}
	}
}

func (l *Lobby) remove(g *game) {
	delete(l.games, g.id)
	for _, s := range g.sides {
		if s.person != nil {
			delete(s.person.games, g)
		}
	}
	g.stopBot()
	l.announce(g, true)
}

// compute runs slow work, outside the lock, when a core is free for it.
func (l *Lobby) compute(work func()) {
	l.workers <- struct{}{}
	defer func() { <-l.workers }()
	work()
}
