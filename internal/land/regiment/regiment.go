// Package regiment fights a battle between two regiments, in which nobody has a choice to make.
package regiment

import (
	"math/rand/v2"
	"slices"

	"battleship/internal/land/unit"
)

// Counts holds the number of units of each kind.
type Counts [unit.Kinds]int

// Cost returns the production points that the units take.
func (c Counts) Cost() (points int) {
	for kind, count := range c {
		points += count * unit.Kind(kind).Traits().Cost
	}
	return points
}

// Muster buys units at random until the points pay for no more.
func Muster(points int, rng *rand.Rand) (counts Counts) {
	for points >= LeastPoints() {
		if kind := unit.Kind(rng.IntN(int(unit.Kinds))); kind.Traits().Cost <= points {
			counts[kind]++
			points -= kind.Traits().Cost
		}
	}
	return counts
}

// LeastPoints returns the cost of the cheapest unit.
func LeastPoints() int { return unit.Soldier.Traits().Cost }

// A regiment holds the living units of one side, in the order in which they stand.
type regiment []fighter

func newRegiment(counts Counts) regiment {
	r := make(regiment, 0, counts[unit.Soldier]+counts[unit.Archer]+counts[unit.Chariot])
	for kind, count := range counts {
		for range count {
			r = append(r, newFighter(unit.Kind(kind)))
		}
	}
	return r
}

// strike plays a turn, and returns the enemies who are left. Each unit faces the
// next living enemy, and after the last of those comes the first again.
func (r regiment) strike(enemies regiment, rng *rand.Rand) regiment {
	isDead := func(f fighter) bool { return f.hitPoints() == 0 }
	for waiting := r; len(waiting) > 0 && len(enemies) > 0; {
		facing := min(len(waiting), len(enemies))
		for i, f := range waiting[:facing] {
			f.attack(enemies[i], rng)
		}
		waiting = waiting[facing:]
		enemies = slices.DeleteFunc(enemies, isDead)
	}
	return enemies
}

// A Strength is what is left of a regiment.
type Strength struct {
	Soldiers  int `json:"soldiers"`
	Archers   int `json:"archers"`
	Chariots  int `json:"chariots"`
	HitPoints int `json:"hit_points"`
}

func (r regiment) strength() Strength {
	var counts Counts
	hitPoints := 0
	for _, f := range r {
		counts[f.kind()]++
		hitPoints += f.hitPoints()
	}
	return Strength{counts[unit.Soldier], counts[unit.Archer], counts[unit.Chariot], hitPoints}
}

// fight plays rounds until one side has nobody alive. It calls show at the start and after each round.
func fight(attacking, defending Counts, rng *rand.Rand, show func(attackers, defenders regiment)) (attackersWin bool) {
	attackers, defenders := newRegiment(attacking), newRegiment(defending)
	show(attackers, defenders)
	for len(attackers) > 0 && len(defenders) > 0 {
		defenders = attackers.strike(defenders, rng)
		attackers = defenders.strike(attackers, rng)
		show(attackers, defenders)
	}
	return len(attackers) > 0
}
