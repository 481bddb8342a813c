package belief

import (
	"fmt"
	"strings"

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

// Table writes a symmetric habit as text: its factor for ships that share a
// side, then one ship of each orbit with its weight.
func (h *Habit) Table() string {
	var text strings.Builder
	fmt.Fprintf(&text, "side %.3f\n", h.Spacing.Side)
	for b := range berth.Berth(berth.Count) {
		if Orbit(b) == b {
			fmt.Fprintf(&text, "%v %.3f\n", b.Ship(), h.Weights[b])
		}
	}
	return text.String()
}

// ParseTable reads what Table wrote. Lines that start with # are comments.
func ParseTable(text string) (*Habit, error) {
	h := Even()
	for line := range strings.Lines(text) {
		if strings.HasPrefix(line, "#") {
			continue
		}
		var name string
		var value float32
		if _, err := fmt.Sscan(line, &name, &value); err != nil {
			return nil, fmt.Errorf("reading %q: %w", line, err)
		}
		if name == "side" {
			h.Spacing.Side = value
			continue
		}
		ship, err := board.ParseShip(name)
		if err != nil {
			return nil, err
		}
		for symmetry := range berth.Symmetries {
			h.Weights[berth.Of(ship).Turned(symmetry)] = value
		}
	}
	return h, nil
}
