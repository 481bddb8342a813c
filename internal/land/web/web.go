// Package web is the skirmish in a browser: one embedded page, a JSON API to act, and a WebSocket to follow a game.
package web

import (
	"cmp"
	"context"
	"embed"
	"errors"
	"net/http"
	"time"

	"github.com/coder/websocket"
	"github.com/coder/websocket/wsjson"

	"battleship/board"
	"battleship/internal/land/hall"
	"battleship/internal/land/skirmish"
	"battleship/internal/land/unit"
	"battleship/internal/ui/site"
)

//go:embed static
var static embed.FS

// A call is a request: who makes it, for which game, and the fields of its body.
type call struct {
	token hall.Token
	game  string

	Name string        `json:"name"`
	Verb skirmish.Verb `json:"verb"`
	Kind string        `json:"kind"`
	From string        `json:"from"`
	To   string        `json:"to"`
}

type seated struct {
	ID    string     `json:"id"`
	Token hall.Token `json:"token"`
}

// Handler serves a hall. It is meant to stand behind a site.Site's guards.
func Handler(h *hall.Hall) http.Handler {
	mux := http.NewServeMux()
	mux.Handle("GET /api/rules", answer(func(call) (rules, error) { return newRules(), nil }))
	mux.Handle("POST /api/games", answer(func(c call) (s seated, err error) {
		s.ID, s.Token, err = h.Open(c.Name)
		return s, err
	}))
	mux.Handle("POST /api/games/{game}/join", answer(func(c call) (seated, error) {
		token, err := h.Join(c.game, c.Name)
		return seated{c.game, token}, err
	}))
	for name, change := range map[string]func(call) error{
		"computer": func(c call) error { return h.AddComputer(c.game, c.token) },
		"start":    func(c call) error { return h.Start(c.game, c.token) },
		"away":     func(c call) error { return h.SetAway(c.game, c.token, true) },
		"back":     func(c call) error { return h.SetAway(c.game, c.token, false) },
		"actions":  func(c call) error { return act(h, c) },
	} {
		mux.Handle("POST /api/games/{game}/"+name, answer(func(c call) (struct{}, error) { return struct{}{}, change(c) }))
	}
	mux.Handle("GET /api/games/{game}/live", site.Follow(func(ctx context.Context, r *http.Request, token string, socket *websocket.Conn) {
		follow(ctx, socket, h, r.PathValue("game"), hall.Token(token))
	}))
	return site.WithPage(mux, static)
}

func answer[Reply any](handle func(call) (Reply, error)) http.HandlerFunc {
	return site.Answer(statusOf, func(r *http.Request, token string, c call) (Reply, error) {
		c.token = hall.Token(token)
		c.game = r.PathValue("game")
		return handle(c)
	})
}

func statusOf(err error) int {
	switch {
	case errors.Is(err, hall.ErrNoGame):
		return http.StatusNotFound
	case errors.Is(err, hall.ErrFull):
		return http.StatusTooManyRequests
	}
	return http.StatusBadRequest
}

func act(h *hall.Hall, c call) error {
	action := skirmish.Action{Verb: c.Verb, Kind: unit.Named(c.Kind)}
	var fromErr, toErr error
	switch c.Verb {
	case skirmish.Move, skirmish.Attack:
		action.From, fromErr = board.ParseCell(c.From)
		action.To, toErr = board.ParseCell(c.To)
	case skirmish.Buy:
		action.To, toErr = board.ParseCell(c.To)
	}
	if err := cmp.Or(fromErr, toErr); err != nil {
		return err
	}
	return h.Act(c.game, c.token, action)
}

// An update is a message to a page. Each holds the whole game, so a page that comes back has nothing to catch up on.
type update struct {
	Game  *hall.View `json:"game,omitempty"`
	Error string     `json:"error,omitempty"`
}

func follow(ctx context.Context, socket *websocket.Conn, h *hall.Hall, id string, token hall.Token) {
	send := func(u update) error {
		ctx, cancel := context.WithTimeout(ctx, site.WriteTimeout)
		defer cancel()
		return wsjson.Write(ctx, socket, u)
	}
	for {
		view, changed, err := h.View(id, token)
		if err != nil {
			_ = send(update{Error: err.Error()})                // a page that has gone needs no telling
			_ = socket.Close(websocket.StatusNormalClosure, "") // likewise
			return
		}
		if send(update{Game: &view}) != nil {
			return
		}
		select {
		case <-changed:
		case <-time.After(site.Heartbeat):
		case <-ctx.Done():
			return
		}
	}
}

// rules holds the numbers that the page explains.
type rules struct {
	Kinds       []unit.Traits `json:"kinds"`
	LowestRoll  int           `json:"lowestRoll"`
	HighestRoll int           `json:"highestRoll"`
	Seats       int           `json:"seats"`
	Actions     int           `json:"actions"`
	Camp        int           `json:"camp"`
	CampRange   int           `json:"campRange"`
	Income      int           `json:"income"`
	Well        string        `json:"well"`
	SiegeRound  int           `json:"siegeRound"`
	Wear        int           `json:"wear"`
}

func newRules() rules {
	r := rules{
		LowestRoll: unit.LowestRoll, HighestRoll: unit.HighestRoll, Seats: skirmish.MostPlayers, Actions: skirmish.ActionsPerTurn,
		Camp: skirmish.CampHitPoints, CampRange: skirmish.CampRange, Income: skirmish.Income,
		Well: skirmish.Well.String(), SiegeRound: skirmish.SiegeRound, Wear: skirmish.Wear,
	}
	for kind := range unit.Kinds {
		r.Kinds = append(r.Kinds, kind.Traits())
	}
	return r
}
