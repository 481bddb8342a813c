package regiment

import (
	"math/rand/v2"

	"battleship/internal/land/unit"
)

// A fighter is one unit in a battle.
type fighter interface {
	kind() unit.Kind
	hitPoints() int
	// attack takes the unit's turn against an enemy.
	attack(enemy fighter, rng *rand.Rand)
	suffer(damage int)
}

func newFighter(kind unit.Kind) fighter {
	body := striker{kind, kind.Traits().HitPoints}
	if kind.Traits().Reloads {
		return &archer{striker: body}
	}
	return &body
}

// A striker attacks in every turn.
type striker struct {
	of   unit.Kind
	left int
}

func (s *striker) kind() unit.Kind { return s.of }

func (s *striker) hitPoints() int { return s.left }

func (s *striker) attack(enemy fighter, rng *rand.Rand) { enemy.suffer(s.of.Blow(rng)) }

func (s *striker) suffer(damage int) { s.left = max(s.left-damage, 0) }

// An archer shoots in its first turn, and reloads in the next.
type archer struct {
	striker
	isReloading bool
}

func (a *archer) attack(enemy fighter, rng *rand.Rand) {
	if !a.isReloading {
		a.striker.attack(enemy, rng)
	}
	a.isReloading = !a.isReloading
}
