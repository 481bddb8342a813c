package belief

import (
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

// Table writes a symmetric habit with PairFactors as text. A line has one ship, two ships
// or a Room, and the factor for that and for all its copies. Factors near 1 are left out.
func (h *Habit) Table() string {
	var text strings.Builder
	for b := range berth.Berth(berth.Count) {
		if Orbit(b) == b {
			fmt.Fprintf(&text, "%v %.3f\n", b.Ship(), h.Weights[b])
		}
	}
	for room, excess := range h.Spacing.Pairs.boatExcess {
		if excess != 0 {
			fmt.Fprintf(&text, "room %d %.2f\n", room, 1+excess)
		}
	}
	for _, pair := range NearPairs() {
		if factor := h.Spacing.Between(pair[0], pair[1]); factor < 0.98 || factor > 1.02 {
			fmt.Fprintf(&text, "%v %v %.2f\n", pair[0].Ship(), pair[1].Ship(), factor)
		}
	}
	return text.String()
}

// ParseTable reads what Table wrote. Lines that start with # are comments.
func ParseTable(text string) (*Habit, error) {
	h := Even()
	h.Spacing.Pairs = new(PairFactors)
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(line, "#") {
			if err := h.parseRow(strings.Fields(line)); err != nil {
				return nil, fmt.Errorf("reading %q: %w", line, err)
			}
		}
	}
	return h, nil
}

func (h *Habit) parseRow(fields []string) error {
	if len(fields) != 2 && len(fields) != 3 {
		return fmt.Errorf("it has %d fields: give one ship or two, and a factor", len(fields))
	}
	factor, err := strconv.ParseFloat(fields[len(fields)-1], 32)
	if err != nil {
		return err
	}
	if fields[0] == "room" {
		room, err := strconv.ParseUint(fields[1], 10, 4) // Rooms is 1<<4
		if err == nil {
			h.Spacing.Pairs.SetRoom(int(room), float32(factor))
		}
		return err
	}
	var berths []berth.Berth
	for _, field := range fields[:len(fields)-1] {
		ship, err := board.ParseShip(field)
		if err != nil {
			return err
		}
		berths = append(berths, berth.Of(ship))
	}
	if len(berths) == 2 {
		h.Spacing.Pairs.Set(berths[0], berths[1], float32(factor))
		return nil
	}
	for symmetry := range berth.Symmetries {
		h.Weights[berths[0].Turned(symmetry)] = float32(factor)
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
