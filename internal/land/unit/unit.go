// Package unit holds the table of units that both land games use.
package unit

import (
	"math/rand/v2"
	"slices"
)

// A Kind is a row of the table.
type Kind int

// The kinds, in the order in which a regiment's units stand.
const (
	Soldier Kind = iota
	Archer
	Chariot
	Kinds
)

// Traits are what all units of a kind have in common.
type Traits struct {
	Name      string `json:"name"`
	Cost      int    `json:"cost"`
	HitPoints int    `json:"hitPoints"`
	Attack    int    `json:"attack"`
	// Reloads is set for a unit that attacks only every other turn.
	Reloads bool `json:"reloads"`
	// Move and Reach are in tiles, and count only in a skirmish.
	Move  int `json:"move"`
	Reach int `json:"reach"`
}

var table = [Kinds]Traits{
	Soldier: {Name: "soldier", Cost: 20, HitPoints: 20, Attack: 1, Move: 2, Reach: 1},
	Archer:  {Name: "archer", Cost: 20, HitPoints: 20, Attack: 2, Reloads: true, Move: 2, Reach: 3},
	Chariot: {Name: "chariot", Cost: 60, HitPoints: 30, Attack: 3, Move: 4, Reach: 1},
}

// Traits returns the kind's row.
func (k Kind) Traits() Traits { return table[k] }

func (k Kind) String() string { return table[k].Name }

// A blow does a unit's attack times a roll. Each roll is equally likely.
const (
	LowestRoll  = 2
	HighestRoll = 12
)

// Blow returns the damage of one attack.
func (k Kind) Blow(rng *rand.Rand) int {
	return table[k].Attack * (LowestRoll + rng.IntN(HighestRoll-LowestRoll+1))
}

// Named returns the kind of a name, or -1.
func Named(name string) Kind {
	return Kind(slices.IndexFunc(table[:], func(t Traits) bool { return t.Name == name }))
}
