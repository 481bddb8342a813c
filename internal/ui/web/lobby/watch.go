package lobby

import "time"

// A Watcher is an open page, of the lobby or of a game.
type Watcher struct {
	// Changed receives when there may be something new to show. Changes that
	// come faster than they are taken are merged, so a slow page holds up nobody.
	Changed chan struct{}

	lobby  *Lobby
	person *person // nil for a nameless spectator
	game   *game   // nil on the lobby's page
}

type watchers map[*Watcher]struct{}

// Watch follows a game, or with no id the lobby, until the Watcher is closed.
func (l *Lobby) Watch(token Token, id string) (w *Watcher, err error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.pages >= l.settings.Watchers {
		return nil, refuse(Full, "The server has its limit of %d open pages: try again soon.", l.settings.Watchers)
	}
	w = &Watcher{Changed: make(chan struct{}, 1), lobby: l, person: l.people[token]}
	if id != "" {
		if w.game, err = l.find(id); err != nil {
			return nil, err
		}
	}
	l.pages++
	w.update(func(set watchers) { set[w] = struct{}{} })
	w.wake()
	return w, nil
}

// Close ends the watch.
func (w *Watcher) Close() {
	w.lobby.mu.Lock()
	defer w.lobby.mu.Unlock()
	w.lobby.pages--
	if g := w.game; g != nil && g.sideOf(w.person) != nobody {
		seat := &g.sides[g.sideOf(w.person)]
		seat.left = time.Now()
		seat.sawEnding = g.ended()
	}
	w.update(func(set watchers) { delete(set, w) })
}

// update adds the watcher to its sets or removes it, and wakes the pages that show who is here.
func (w *Watcher) update(addOrRemove func(watchers)) {
	l, p := w.lobby, w.person
	if w.game == nil {
		addOrRemove(l.watchers)
	} else {
		addOrRemove(w.game.watchers)
		w.game.watchers.wake()
	}
	if p == nil {
		return
	}
	wasHere := len(p.pages) > 0
	addOrRemove(p.pages)
	p.seen = time.Now()
	p.pages.wake()
	if wasHere != (len(p.pages) > 0) {
		l.listing = nil
		l.watchers.wake()
		for g := range p.games {
			g.watchers.wake()
		}
	}
}

// announce wakes the pages that show a game. Others' lobby pages show only its phase, not its turn.
func (l *Lobby) announce(g *game, newPhase bool) {
	l.listing = nil
	g.watchers.wake()
	for _, s := range g.sides {
		if s.person != nil {
			s.person.pages.wake()
		}
	}
	if newPhase {
		l.watchers.wake()
	}
}

func (w *Watcher) wake() {
	select {
	case w.Changed <- struct{}{}:
	default:
	}
}

func (ws watchers) wake() {
	for w := range ws {
		w.wake()
	}
}
