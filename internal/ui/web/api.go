package web

import (
	"bytes"
	"encoding/json"
	"errors"
	"net/http"
	"strconv"
	"sync"

	"battleship/internal/entry/builtin"
	"battleship/internal/ui/site"
	"battleship/internal/ui/web/lobby"
	"battleship/strategy"
)

type api struct {
	lobby   *lobby.Lobby
	buffers *sync.Pool // of *bytes.Buffer, for the lobby's long messages
}

func newAPI(l *lobby.Lobby) api {
	return api{l, &sync.Pool{New: func() any { return new(bytes.Buffer) }}}
}

// A call is a request: who makes it, for which game, and the fields of its body.
type call struct {
	token lobby.Token
	game  string
	move  string
	lobby.Opponent
	Name     string      `json:"name"`
	OldToken lobby.Token `json:"token"`
	Fleet    string      `json:"fleet"`
	Cell     string      `json:"cell"`
}

type (
	entered struct {
		Token lobby.Token `json:"token"`
	}
	opened struct {
		ID string `json:"id"`
	}
	done struct{}
)

func (a api) route(mux *http.ServeMux) {
	l := a.lobby
	mux.Handle("GET /api/bots", answer(func(call) (botMenu, error) { return newBotMenu(l.Entries()), nil }))
	mux.Handle("GET /api/lobby", answer(func(c call) (json.RawMessage, error) { return bytes.Join(l.Listing(c.token), nil), nil }))
	mux.Handle("GET /api/lobby/live", site.Follow(a.live))
	mux.Handle("POST /api/people", answer(func(c call) (entered, error) {
		token, err := l.Enter(c.Name, c.OldToken)
		return entered{token}, err
	}))
	mux.Handle("POST /api/games", answer(func(c call) (opened, error) {
		id, err := l.Open(c.token, c.Opponent)
		return opened{id}, err
	}))
	mux.Handle("GET /api/games/{game}", answer(func(c call) (lobby.GameView, error) { return l.Game(c.token, c.game) }))
	mux.Handle("GET /api/games/{game}/live", site.Follow(a.live))
	mux.Handle("POST /api/games/{game}/join", answer(func(c call) (done, error) { return done{}, l.Accept(c.token, c.game) }))
	mux.Handle("POST /api/games/{game}/fleet", answer(func(c call) (done, error) { return done{}, l.Place(c.token, c.game, c.Fleet) }))
	mux.Handle("POST /api/games/{game}/shots", answer(func(c call) (done, error) { return done{}, l.Fire(c.token, c.game, c.Cell) }))
	mux.Handle("POST /api/games/{game}/resign", answer(func(c call) (done, error) { return done{}, l.Resign(c.token, c.game) }))
	mux.Handle("POST /api/games/{game}/cancel", answer(func(c call) (done, error) { return done{}, l.Cancel(c.token, c.game) }))
	mux.Handle("POST /api/games/{game}/claim", answer(func(c call) (done, error) { return done{}, l.Claim(c.token, c.game) }))
	mux.Handle("POST /api/games/{game}/rematch", answer(func(c call) (opened, error) {
		id, err := l.Rematch(c.token, c.game)
		return opened{id}, err
	}))
	mux.Handle("GET /api/games/{game}/odds/{move}", answer(func(c call) (lobby.Odds, error) {
		move, err := strconv.Atoi(c.move)
		if err != nil {
			return lobby.Odds{}, errors.New("a move is a whole number, counted from 0")
		}
		return l.Odds(c.token, c.game, move)
	}))
	mux.Handle("GET /api/games/{game}/review", answer(func(c call) ([]lobby.MoveReview, error) { return l.Review(c.game) }))
}

func answer[Reply any](handle func(call) (Reply, error)) http.HandlerFunc {
	return site.Answer(statusOf, func(r *http.Request, token string, c call) (Reply, error) {
		c.token = lobby.Token(token)
		c.game = r.PathValue("game")
		c.move = r.PathValue("move")
		return handle(c)
	})
}

func statusOf(err error) int {
	if refusal, ok := errors.AsType[*lobby.Refusal](err); ok {
		return [...]int{
			lobby.Invalid:   http.StatusBadRequest,
			lobby.Nameless:  http.StatusUnauthorized,
			lobby.Forbidden: http.StatusForbidden,
			lobby.Missing:   http.StatusNotFound,
			lobby.Conflict:  http.StatusConflict,
			lobby.Full:      http.StatusTooManyRequests,
		}[refusal.Kind]
	}
	return http.StatusBadRequest
}

type botMenu struct {
	Targeters []botChoice `json:"targeters"`
	Placers   []botChoice `json:"placers"`
	Entries   []string    `json:"entries"`
}

type botChoice struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	Default bool   `json:"default"`
}

func newBotMenu(entries []string) botMenu {
	standard := builtin.Default()
	return botMenu{botChoices(strategy.Targeters(), standard.Target), botChoices(strategy.Placers(), standard.Place), entries}
}

func botChoices[Strategy any](listings []strategy.Listing[Strategy], standard string) []botChoice {
	choices := make([]botChoice, len(listings))
	for i, listing := range listings {
		choices[i] = botChoice{listing.Name, listing.Summary, listing.Name == standard}
	}
	return choices
}
