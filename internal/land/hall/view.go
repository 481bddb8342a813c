package hall

import (
	"fmt"
	"slices"
	"time"

	"battleship/internal/land/skirmish"
)

// A View is all that a page shows of a game. Tiles are written as in "45".
type View struct {
	// You is the viewer's seat, and Winner that of the winner. Each is -1 if there is none.
	You     skirmish.Seat `json:"you"`
	Winner  skirmish.Seat `json:"winner"`
	Players []playerView  `json:"players"`
	// Round is 0 until the game begins.
	Round       int           `json:"round"`
	Turn        skirmish.Seat `json:"turn"`
	ActionsLeft int           `json:"actionsLeft"`
	// SecondsLeft, unless it is 0, is the time until the computer takes the turn over.
	SecondsLeft int        `json:"secondsLeft"`
	Units       []unitView `json:"units"`
	// Sites are where the viewer can place a new unit.
	Sites []string `json:"sites"`
	// Log has the latest action first.
	Log []logLine `json:"log"`
}

type playerView struct {
	Name       string `json:"name"`
	IsComputer bool   `json:"isComputer"`
	IsAway     bool   `json:"isAway"`
	Camp       string `json:"camp"`
	HitPoints  int    `json:"hitPoints"`
	Points     int    `json:"points"`
}

type unitView struct {
	Kind      string        `json:"kind"`
	Owner     skirmish.Seat `json:"owner"`
	Tile      string        `json:"tile"`
	HitPoints int           `json:"hitPoints"`
	CanMove   bool          `json:"canMove"`
	CanAttack bool          `json:"canAttack"`
	Moves     []string      `json:"moves"`
	Targets   []string      `json:"targets"`
}

type logLine struct {
	By   skirmish.Seat `json:"by"`
	Text string        `json:"text"`
	// Tile is where it happened, if anywhere.
	Tile string `json:"tile"`
}

func (t *table) view(you skirmish.Seat) View {
	v := View{You: you, Winner: skirmish.Nobody, Units: []unitView{}, Sites: []string{}, Log: []logLine{}}
	for _, s := range t.seats {
		v.Players = append(v.Players, playerView{Name: s.name, IsComputer: s.isComputer, IsAway: s.isAway})
	}
	g := t.game
	if g == nil {
		return v
	}
	v.Winner, v.Round, v.Turn, v.ActionsLeft = g.Winner, g.Round, g.Turn, g.ActionsLeft
	if !t.deadline.IsZero() {
		v.SecondsLeft = max(int(time.Until(t.deadline).Round(time.Second).Seconds()), 1)
	}
	for i, p := range g.Players {
		shown := &v.Players[i]
		shown.Camp, shown.HitPoints, shown.Points = p.Camp.String(), p.HitPoints, p.Points
	}
	for _, u := range g.Units {
		v.Units = append(v.Units, unitView{
			u.Kind.String(), u.Owner, u.Tile.String(), u.HitPoints, u.CanMove(), u.CanAttack(), written(g.Moves(u)), written(g.Targets(u)),
		})
	}
	if you != skirmish.Nobody {
		v.Sites = written(g.Sites(you))
	}
	for _, event := range slices.Backward(t.events) {
		v.Log = append(v.Log, t.tell(event))
	}
	return v
}

func written(tiles []skirmish.Tile) []string {
	names := []string{}
	for _, tile := range tiles {
		names = append(names, tile.String())
	}
	return names
}

func (t *table) tell(e skirmish.Event) logLine {
	line := logLine{By: e.By, Tile: e.To.String()}
	who := t.seats[e.By].name
	switch e.Verb {
	case skirmish.Buy:
		line.Text = fmt.Sprintf("%s put a new %v on %v.", who, e.Kind, e.To)
	case skirmish.Move:
		line.Text = fmt.Sprintf("%s’s %v went from %v to %v.", who, e.Kind, e.From, e.To)
	case skirmish.Attack:
		outcome := "hit"
		if e.Destroyed {
			outcome = "destroyed"
		}
		line.Text = fmt.Sprintf("%s’s %v %s %s’s %s on %v, with a blow of %d.", who, e.Kind, outcome, t.seats[e.Victim].name, e.Target, e.To, e.Damage)
	case skirmish.EndTurn:
		line = logLine{By: e.By, Text: who + " ended the turn."}
	case skirmish.GiveUp:
		line = logLine{By: e.By, Text: who + " gave up."}
	}
	if e.Wear > 0 {
		line.Text += fmt.Sprintf(" Without the well, %s’s camp lost %d.", who, e.Wear)
	}
	return line
}
