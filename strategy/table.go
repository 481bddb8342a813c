package strategy

import (
	"fmt"
	"strings"

	"battleship/strategy/placement"
)

// A Listing is a row of the table of strategies: a Targeter or a placement.Placer by name.
type Listing[Strategy any] struct {
	Name    string
	Summary string
	// New returns the strategy, for use by one goroutine.
	New func() Strategy
}

// Targeters lists the built-in targeters, weakest first.
func Targeters() []Listing[Targeter] {
	return []Listing[Targeter]{
		{"random", "any untried cell", func() Targeter { return random{} }},
		{"hunt", "a checkerboard, then around hits", func() Targeter { return hunt{} }},
		{"greedy", "the likeliest cell under exact counts", newGreedy},
		{"bonus", "the likeliest cell, leaning to one checkerboard colour", newBonus},
		{"solver", "the fewest shots against uniform fleets", newSolver},
		{"champion", "like solver, but varies its search and adapts to the fleet", newChampion},
	}
}

// Placers lists the built-in placers.
func Placers() []Listing[placement.Placer] {
	return []Listing[placement.Placer]{
		{"uniform", "every legal fleet equally likely", placement.Uniform},
		{"apart", "no two ships share a side", placement.Apart},
		{"edge", "ships favour the border", placement.Edge},
		{"centre", "ships avoid the border", placement.Centre},
		{"quirky", "a new random habit for each fleet", placement.Quirky},
		{"retry", "one ship at a time, drawn again until it fits", placement.Retry},
		{"spaced", "like retry, and no ships touch, even at a corner", placement.Spaced},
		{"clamp", "like retry, and a ship that overhangs is pushed back", placement.Clamp},
		{"flip", "like retry, and a ship that overhangs runs the other way", placement.Flip},
		{"short", "like retry, and never in the last row or column", placement.Short},
		{"rows", "each ship in a row of its own", placement.Rows},
		{"hidden", "the hardest to exploit, even when it is known", placement.Hidden},
		{"champion", "nearly as safe as hidden, and lasts longer against common shooters", placement.Champion},
	}
}

// NewTargeter returns the built-in targeter of a name.
func NewTargeter(name string) (Targeter, error) { return find("targeter", name, Targeters()) }

// NewPlacer returns the built-in placer of a name.
func NewPlacer(name string) (placement.Placer, error) { return find("placer", name, Placers()) }

func find[Strategy any](kind, name string, table []Listing[Strategy]) (found Strategy, err error) {
	names := make([]string, len(table))
	for i, row := range table {
		if row.Name == name {
			return row.New(), nil
		}
		names[i] = row.Name
	}
	return found, fmt.Errorf("there is no %s %.40q: choose one of %s", kind, name, strings.Join(names, ", "))
}
