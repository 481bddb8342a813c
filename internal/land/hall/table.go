package hall

import (
	cryptorand "crypto/rand"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"battleship/internal/land/skirmish"
	"battleship/internal/names"
)

const (
	maxNameLength = 20
	keptEvents    = 40
)

// A table is one game with its seats. Its hall's lock guards it.
type table struct {
	seats  []seat
	game   *skirmish.Game   // nil until it begins
	events []skirmish.Event // the latest
	dice   *rand.Rand

	changed   chan struct{}
	changedAt time.Time
	// deadline is when the computer takes the turn over, or zero.
	deadline time.Time
}

type seat struct {
	name               string
	token              Token
	isComputer, isAway bool
}

func newTable() *table {
	// The top-level generator is keyed by the operating system.
	return &table{dice: rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())), changed: make(chan struct{}), changedAt: time.Now()}
}

func (t *table) seatOf(token Token) skirmish.Seat {
	return skirmish.Seat(slices.IndexFunc(t.seats, func(s seat) bool { return !s.isComputer && s.token == token }))
}

func (t *table) seatPerson(name string) (Token, error) {
	if name = strings.TrimSpace(name); name == "" || utf8.RuneCountInString(name) > maxNameLength {
		return "", fmt.Errorf("a name has 1 to %d characters", maxNameLength)
	}
	person := seat{name: names.Clean(name), token: Token(cryptorand.Text())}
	if slices.ContainsFunc(t.seats, func(s seat) bool { return names.Key(s.name) == names.Key(person.name) }) {
		return "", errors.New("someone in this game has that name: choose another")
	}
	return person.token, t.add(person)
}

var errBegun = errors.New("the game has begun")

func (t *table) add(s seat) error {
	switch {
	case t.game != nil:
		return errBegun
	case len(t.seats) == skirmish.MostPlayers:
		return fmt.Errorf("all %d seats are taken", skirmish.MostPlayers)
	}
	t.seats = append(t.seats, s)
	return nil
}

func (t *table) start() error {
	switch {
	case t.game != nil:
		return errBegun
	case len(t.seats) < skirmish.FewestPlayers:
		return errors.New("it takes two to play: wait for someone to join, or add the computer")
	}
	t.game = skirmish.New(len(t.seats))
	return nil
}

func (t *table) act(by skirmish.Seat, a skirmish.Action) error {
	if t.game == nil {
		return errors.New("the game has not begun")
	}
	event, err := t.game.Do(by, a, t.dice)
	if err == nil {
		t.events = append(t.events[max(len(t.events)-keptEvents+1, 0):], event)
	}
	return err
}

func (t *table) playForComputer() {
	_ = t.act(t.game.Turn, t.game.Suggest(t.dice)) // a suggestion is legal
}

// isPresent reports whether a person plays the seat, and is still in the game.
func (t *table) isPresent(s skirmish.Seat) bool {
	return !t.seats[s].isComputer && !t.seats[s].isAway && !t.game.Players[s].IsOut()
}

// keepsSomeoneWaiting reports whether another person is waiting for the turn to pass.
func (t *table) keepsSomeoneWaiting() bool {
	for s := range skirmish.Seat(len(t.seats)) {
		if s != t.game.Turn && t.isPresent(s) {
			return true
		}
	}
	return false
}
