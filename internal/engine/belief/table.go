package belief

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync"

	"battleship/board"
	"battleship/internal/engine/berth"
)

// Orbit returns the least berth that a symmetry of the board takes b to.
func Orbit(b berth.Berth) berth.Berth {
	least := b
	for symmetry := range berth.Symmetries {
		least = min(least, b.Turned(symmetry))
	}
	return least
}

// Table writes a symmetric habit with PairFactors as text. A line has one ship,
// two ships, or a boat "beside" the cells of its enclosure, and then the factor
// for that and for all its copies. Factors near 1 are left out.
func (h *Habit) Table() string {
	var text strings.Builder
	put := func(what string, factor float32) {
		if factor < 0.98 || factor > 1.02 {
			fmt.Fprintf(&text, "%s %.2f\n", what, factor)
		}
	}
	for b := range berth.Berth(berth.Count) {
		if Orbit(b) == b {
			put(b.Ship().String(), h.Weights[b])
		}
	}
	for _, pair := range NearPairs() {
		put(fmt.Sprint(pair[0].Ship(), pair[1].Ship()), h.Spacing.Between(pair[0], pair[1]))
	}
	for _, e := range Enclosures() {
		what := e.Boat.Ship().String() + " " + beside
		for c := range e.Taken.All() {
			what += " " + c.String()
		}
		put(what, h.Spacing.Pairs.enclosureFactor(e.Boat, e.Taken))
	}
	return text.String()
}

const beside = "beside"

// ParseTable reads what Table wrote. Lines that start with # are comments.
func ParseTable(text string) (*Habit, error) {
	h := Even()
	h.Spacing.Pairs = new(PairFactors)
	for _, line := range strings.Split(strings.TrimSpace(text), "\n") { //nolint:modernize // the packed entry builds with Go 1.23
		if !strings.HasPrefix(line, "#") {
			if err := h.parseRow(strings.Fields(line)); err != nil {
				return nil, fmt.Errorf("reading %q: %w", line, err)
			}
		}
	}
	return h, nil
}

func (h *Habit) parseRow(fields []string) error {
	if len(fields) < 2 {
		return errors.New("give a ship and a factor")
	}
	ship, shipErr := board.ParseShip(fields[0])
	factor, err := strconv.ParseFloat(fields[len(fields)-1], 32)
	if err = errors.Join(shipErr, err); err != nil {
		return err
	}
	b := berth.Of(ship)
	switch others := fields[1 : len(fields)-1]; {
	case len(others) == 0:
		for symmetry := range berth.Symmetries {
			h.Weights[b.Turned(symmetry)] = float32(factor)
		}
	case others[0] == beside && b.Class() == berth.Boat:
		e := Enclosure{Boat: b}
		for _, field := range others[1:] {
			cell, err := board.ParseCell(field)
			if err != nil {
				return err
			}
			e.Taken = e.Taken.With(cell)
		}
		h.Spacing.Pairs.SetEnclosure(e, float32(factor))
	default:
		other, err := board.ParseShip(others[0])
		if err != nil {
			return err
		}
		h.Spacing.Pairs.Set(b, berth.Of(other), float32(factor))
	}
	return nil
}

// Trained returns a function that parses a generated table when it is first needed.
func Trained(table string) func() *Habit {
	return sync.OnceValue(func() *Habit {
		h, err := ParseTable(table)
		if err != nil {
			panic(err) // the build is broken, and every test says so
		}
		return h
	})
}
