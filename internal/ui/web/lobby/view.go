package lobby

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"battleship/board"
	"battleship/internal/draw/grid"
)

// A Summary is a game as the lobby lists it. Seat, Turn and Winner are 0, 1, or -1 for none.
type Summary struct {
	ID     string    `json:"id"`
	Phase  Phase     `json:"phase"`
	Names  [2]string `json:"names"` // the second is empty while anyone may join
	Seat   int       `json:"seat"`  // the viewer's
	Turn   int       `json:"turn"`
	Winner int       `json:"winner"`
}

// A HallView is the lobby as one viewer sees it.
type HallView struct {
	You    string    `json:"you"`    // empty for a stranger
	People []string  `json:"people"` // those with a page open
	Games  []Summary `json:"games"`  // newest first
}

// A GameView is all that one viewer may know of a game.
type GameView struct {
	Summary
	You        string      `json:"you"`
	Sides      [2]SideView `json:"sides"`
	Moves      []Move      `json:"moves"`
	Spectators int         `json:"spectators"`
	Rematch    bool        `json:"rematch"` // the other side waits for one
}

// A SideView is one side and its waters.
type SideView struct {
	Bot     bool   `json:"bot"`
	Present bool   `json:"present"`
	Ready   bool   `json:"ready"`
	Fleet   string `json:"fleet,omitempty"` // only for its owner, until the game is over
	Marks   string `json:"marks"`           // a grid.Mark for each cell
}

// Hall returns the lobby as the token's holder sees it.
func (l *Lobby) Hall(token Token) HallView {
	l.mu.Lock()
	defer l.mu.Unlock()
	viewer := l.people[token]
	view := HallView{You: viewer.nameOrNone(), People: []string{}, Games: []Summary{}}
	for _, p := range l.people {
		if p.pages > 0 {
			view.People = append(view.People, p.name)
		}
	}
	slices.Sort(view.People)
	newestFirst := func(a, b *game) int { return cmp.Or(b.opened.Compare(a.opened), strings.Compare(a.id, b.id)) }
	for _, g := range slices.SortedFunc(maps.Values(l.games), newestFirst) {
		if g.phase != Cancelled {
			view.Games = append(view.Games, g.summary(viewer))
		}
	}
	return view
}

// Game returns a game as the token's holder may see it.
func (l *Lobby) Game(token Token, id string) (GameView, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	g, err := l.find(id)
	if err != nil {
		return GameView{}, err
	}
	viewer := l.people[token]
	view := GameView{Summary: g.summary(viewer), You: viewer.nameOrNone(), Moves: append([]Move{}, g.moves...)}
	if next := l.games[g.rematch]; next != nil {
		view.Rematch = next.phase == Waiting && next.sideOf(viewer) == 1
	}
	for i, s := range g.sides {
		shown := &view.Sides[i]
		*shown = SideView{Bot: s.bot != nil, Present: s.bot != nil, Ready: s.fleet != board.Fleet{}}
		// Marks drawn with a hidden fleet would tell which hits a sunk ship took.
		var known board.Fleet
		if shown.Ready && (i == view.Seat || g.phase == Over) {
			known, shown.Fleet = s.fleet, s.fleet.String()
		}
		shown.Marks = marks(s.received, known)
	}
	for w := range g.watchers {
		if s := g.sideOf(w.person); s == nobody {
			view.Spectators++
		} else {
			view.Sides[s].Present = true
		}
	}
	return view, nil
}

func (g *game) summary(viewer *person) Summary {
	return Summary{g.id, g.phase, [2]string{g.sides[0].name, g.sides[1].name}, g.sideOf(viewer), g.turn(), g.winner}
}

func (p *person) nameOrNone() string {
	if p == nil {
		return ""
	}
	return p.name
}

func marks(shots []board.Shot, fleet board.Fleet) string {
	all := grid.Marks(shots, fleet)
	return string(all[:])
}
