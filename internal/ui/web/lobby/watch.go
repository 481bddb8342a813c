package lobby

import "time"

// A Watcher is an open page, of the lobby or of a game.
type Watcher struct {
	// Changed receives when there may be something new to show. Changes that
	// come faster than they are taken are merged, so a slow page holds up nobody.
	Changed chan struct{}

	lobby  *Lobby
	person *person  // nil for a nameless spectator
	among  watchers // the hall's or a game's
}

type watchers map[*Watcher]struct{}

// Watch follows a game, or with no id the lobby, until the Watcher is closed.
func (l *Lobby) Watch(token Token, id string) (*Watcher, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.watchers >= l.settings.Watchers {
		return nil, refuse(Full, "The server has its limit of %d open pages: try again soon.", l.settings.Watchers)
	}
	w := &Watcher{make(chan struct{}, 1), l, l.people[token], l.hall}
	if id != "" {
		g, err := l.find(id)
		if err != nil {
			return nil, err
		}
		w.among = g.watchers
	}
	w.among[w] = struct{}{}
	w.count(+1)
	return w, nil
}

// Close ends the watch.
func (w *Watcher) Close() {
	w.lobby.mu.Lock()
	defer w.lobby.mu.Unlock()
	delete(w.among, w)
	w.count(-1)
}

func (w *Watcher) count(pages int) {
	w.lobby.watchers += pages
	w.among.wake()
	if w.person != nil {
		w.person.pages += pages
		w.person.seen = time.Now()
		w.lobby.hall.wake()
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
