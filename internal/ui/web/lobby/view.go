package lobby

import (
	"cmp"
	"math"
	"strings"
	"time"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/draw/grid"
	"battleship/referee"
)

// A Summary is a game as the lobby lists it. Seat, Turn and Winner are 0, 1, or -1 for none.
type Summary struct {
	ID     string    `json:"id"`
	Phase  Phase     `json:"phase"`
	Names  [2]string `json:"names"`           // the second is empty while anyone may join
	Label  string    `json:"label,omitempty"` // to show in place of the second name
	Seat   int       `json:"seat"`            // the viewer's
	Turn   int       `json:"turn"`
	Winner int       `json:"winner"`
	Ending Ending    `json:"ending,omitempty"`
}

// A GameView is all that one viewer may know of a game.
type GameView struct {
	Summary
	Viewer
	Sides      [2]SideView   `json:"sides"`
	Moves      []MoveView    `json:"moves"`
	Spectators int           `json:"spectators"`
	Rematch    bool          `json:"rematch"`             // the other side waits for one
	RematchID  string        `json:"rematchId,omitempty"` // of that game, by which it can be declined
	Fault      referee.Fault `json:"fault,omitempty"`
	Reason     string        `json:"reason,omitempty"` // for a fault or an error
	FaultyTurn *FaultyTurn   `json:"faultyTurn,omitempty"`
	// ClaimIn is set while the viewer's opponent is gone: the seconds until the win can be claimed.
	ClaimIn *int `json:"claimIn,omitempty"`
}

// A FaultyTurn is the turn on which an entry made a fault. The shot that it read has no result, so it is not among the moves.
type FaultyTurn struct {
	Read  string `json:"read"`
	Wrote string `json:"wrote,omitempty"`
}

// A SideView is one side and its board.
type SideView struct {
	Bot     bool   `json:"bot"`
	Present bool   `json:"present"`
	Ready   bool   `json:"ready"`
	Fleet   string `json:"fleet,omitempty"` // only for its owner, until the game is over
	Marks   string `json:"marks"`           // a grid.Mark for each cell
}

// A MoveView is a shot, as the code that a program would write for it, and its result.
type MoveView struct {
	Side    int          `json:"side"`
	Code    string       `json:"code"`
	Result  board.Result `json:"result"`
	Outcome string       `json:"outcome"` // the result in words for the viewer, as in "sank your Cruiser"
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
	view := GameView{
		Summary: g.summary(viewer), Moves: make([]MoveView, len(g.moves)),
		Fault: g.fault, Reason: g.reason, FaultyTurn: g.faultyTurn,
	}
	shown := g
	if next := l.games[g.rematch]; next != nil && next.phase == Waiting && next.sideOf(viewer) == 1 {
		view.Rematch = true
		view.RematchID = next.id
		shown = next
	}
	view.Viewer = viewer.viewer(shown)
	for i, m := range g.moves {
		whose := "the"
		switch view.Seat {
		case m.side:
			whose = "their"
		case 1 - m.side:
			whose = "your"
		}
		view.Moves[i] = MoveView{m.side, m.code.String(), m.Result, draw.Outcome(whose, m.Result)}
	}
	for side := range g.sides {
		view.Sides[side] = g.sideView(side, view.Seat)
	}
	for w := range g.watchers {
		if g.sideOf(w.person) == nobody {
			view.Spectators++
		}
	}
	if view.Seat != nobody {
		if since, absent := g.absentSince(1 - view.Seat); absent {
			view.ClaimIn = new(max(0, int(math.Ceil((l.settings.Absence - time.Since(since)).Seconds()))))
		}
	}
	return view, nil
}

func (g *game) sideView(side, viewerSide int) SideView {
	s := g.sides[side]
	view := SideView{Bot: s.bot != nil, Present: g.present(side), Ready: s.ready()}
	// Marks drawn with a hidden fleet would tell which hits a sunk ship took.
	var known board.Fleet
	if s.fleet != (board.Fleet{}) && (side == viewerSide || g.phase == Over) {
		known, view.Fleet = s.fleet, s.fleet.String()
	}
	view.Marks = marks(shotsBy(1-side, g.moves), known)
	return view
}

func (g *game) summary(viewer *person) Summary {
	guest := g.sides[1]
	summary := Summary{ID: g.id, Phase: g.phase, Names: [2]string{g.sides[0].name, guest.name}, Seat: g.sideOf(viewer), Turn: g.turn(), Winner: g.winner, Ending: g.ending}
	if label := draw.PlayerName(guest.name); guest.bot != nil && label != guest.name {
		summary.Label = label
	}
	return summary
}

func newestFirst(a, b *game) int {
	return cmp.Or(b.opened.Compare(a.opened), strings.Compare(a.id, b.id))
}

func marks(shots []board.Shot, fleet board.Fleet) string {
	all := grid.Marks(shots, fleet)
	return string(all[:])
}
