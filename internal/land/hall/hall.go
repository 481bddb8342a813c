// Package hall hosts skirmishes: who has which seat, when the computer plays, and what each page is shown.
package hall

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"maps"
	"strings"
	"sync"
	"time"

	"battleship/internal/land/skirmish"
)

// Settings are a hall's limits and pace.
type Settings struct {
	Games int
	// Idle is how long a game is kept with nothing happening in it.
	Idle time.Duration
	// Patience is how long a person may keep another waiting. Then the computer plays for them until they are back.
	Patience time.Duration
	// ComputerPause comes before each of the computer's actions, so that people can follow them.
	ComputerPause time.Duration
}

// Defaults returns the settings of the skirmish command.
func Defaults() Settings {
	return Settings{Games: 500, Idle: 30 * time.Minute, Patience: 90 * time.Second, ComputerPause: 700 * time.Millisecond}
}

// A Token proves that a page has a seat.
type Token string

// Errors are clauses for the person who is refused. These two are not about what they asked.
var (
	ErrNoGame = errors.New("there is no such game: it may have expired, or the server was restarted")
	ErrFull   = errors.New("the server has as many games as it can hold: try again later")
)

// A Hall is safe for concurrent use.
type Hall struct {
	ctx      context.Context // the computer plays until it ends
	settings Settings

	mu     sync.Mutex
	tables map[string]*table
}

// New returns a hall with no games.
func New(ctx context.Context, settings Settings) *Hall {
	return &Hall{ctx: ctx, settings: settings, tables: map[string]*table{}}
}

// Open makes a game, and gives a person its first seat.
func (h *Hall) Open(name string) (id string, token Token, err error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	maps.DeleteFunc(h.tables, func(_ string, t *table) bool { return h.hasExpired(t) })
	if len(h.tables) >= h.settings.Games {
		return "", "", ErrFull
	}
	t := newTable()
	if token, err = t.seatPerson(name); err != nil {
		return "", "", err
	}
	// The link is all that it takes to join, so it cannot be guessed.
	const idLength = 12
	id = strings.ToLower(rand.Text()[:idLength])
	h.tables[id] = t
	return id, token, nil
}

// Join gives a person a seat in a game that has not begun.
func (h *Hall) Join(id, name string) (token Token, err error) {
	err = h.change(id, func(t *table) error {
		token, err = t.seatPerson(name)
		return err
	})
	return token, err
}

// AddComputer gives the computer a seat in a game that has not begun.
func (h *Hall) AddComputer(id string, token Token) error {
	return h.changeAs(id, token, func(t *table, _ skirmish.Seat) error {
		return t.add(seat{name: fmt.Sprint("Computer ", len(t.seats)+1), isComputer: true})
	})
}

// Start begins a game. Any of its people may.
func (h *Hall) Start(id string, token Token) error {
	return h.changeAs(id, token, func(t *table, _ skirmish.Seat) error { return t.start() })
}

// Act makes a person's action, which also takes their seat back from the computer.
func (h *Hall) Act(id string, token Token, a skirmish.Action) error {
	return h.changeAs(id, token, func(t *table, by skirmish.Seat) error {
		if err := t.act(by, a); err != nil {
			return err
		}
		t.seats[by].isAway = false
		return nil
	})
}

// SetAway hands a person's seat to the computer, or takes it back.
func (h *Hall) SetAway(id string, token Token, isAway bool) error {
	return h.changeAs(id, token, func(t *table, by skirmish.Seat) error {
		t.seats[by].isAway = isAway
		return nil
	})
}

// View returns a game as the holder of a token sees it, and a channel that is closed when it next changes.
func (h *Hall) View(id string, token Token) (View, <-chan struct{}, error) {
	h.mu.Lock()
	defer h.mu.Unlock()
	t, err := h.table(id)
	if err != nil {
		return View{}, nil, err
	}
	return t.view(t.seatOf(token)), t.changed, nil
}

func (h *Hall) hasExpired(t *table) bool { return time.Since(t.changedAt) > h.settings.Idle }

func (h *Hall) table(id string) (*table, error) {
	if t := h.tables[id]; t != nil && !h.hasExpired(t) {
		return t, nil
	}
	return nil, ErrNoGame
}

func (h *Hall) changeAs(id string, token Token, change func(*table, skirmish.Seat) error) error {
	return h.change(id, func(t *table) error {
		by := t.seatOf(token)
		if by == skirmish.Nobody {
			return errors.New("you have no seat in this game")
		}
		return change(t, by)
	})
}

func (h *Hall) change(id string, change func(*table) error) error {
	h.mu.Lock()
	defer h.mu.Unlock()
	t, err := h.table(id)
	if err == nil {
		err = change(t)
	}
	if err == nil {
		h.announce(t)
	}
	return err
}

// announce tells a table's pages of a change, and sets the clock for what happens if nobody acts.
func (h *Hall) announce(t *table) {
	close(t.changed)
	t.changed = make(chan struct{})
	t.changedAt = time.Now()
	t.deadline = time.Time{}
	switch {
	case t.game == nil || t.game.Winner != skirmish.Nobody:
	case !t.isPresent(t.game.Turn):
		h.unlessChanged(t, h.settings.ComputerPause, t.playForComputer)
	case t.keepsSomeoneWaiting():
		t.deadline = t.changedAt.Add(h.settings.Patience)
		h.unlessChanged(t, h.settings.Patience, func() { t.seats[t.game.Turn].isAway = true })
	}
}

// unlessChanged makes a change after a while, unless the table has had another by then.
func (h *Hall) unlessChanged(t *table, wait time.Duration, change func()) {
	changed := t.changed
	go func() {
		select {
		case <-time.After(wait):
		case <-changed:
		case <-h.ctx.Done():
			return
		}
		h.mu.Lock()
		defer h.mu.Unlock()
		if t.changed == changed {
			change()
			h.announce(t)
		}
	}()
}
