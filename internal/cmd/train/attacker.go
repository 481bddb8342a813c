package main

import (
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/study/worst"
)

// An attacker keeps looking for fleets that take too long, and boosts the factors
// of their pairs and enclosures until they no longer do.
//
// The regression cannot do that: the hardest fleets are rare, so it sees too few
// of them. For the same reason a boost costs little against other fleets.
type attacker struct {
	model *survivalModel
	// Each population tends to fill with one kind of fleet, so there are several.
	populations [4]*worst.Population
	// boosts is added to the logarithm of each factor, and steps is the most that it rises in a round.
	boosts, steps []float64
	// allowed is the number of shots above which a fleet takes too long.
	allowed float64
}

func newAttacker(model *survivalModel, fleets int, allowed, step float64, rng *rand.Rand) *attacker {
	a := &attacker{model: model, allowed: allowed, boosts: make([]float64, len(model.factors)), steps: make([]float64, len(model.factors))}
	var known [len(a.populations)][]board.Fleet
	for i, fleet := range worst.HardFleets() {
		known[i%len(known)] = append(known[i%len(known)], fleet)
	}
	for i := range a.populations {
		a.populations[i] = worst.NewPopulation(fleets/len(a.populations), known[i])
	}
	// A factor that ordinary fleets often have costs more, so it rises more slowly.
	const draws, usualCount = 100_000, 400
	counts, uniform := make([]float64, len(a.boosts)), belief.Even()
	for range draws {
		for _, factor := range model.factorsOf(uniform.Place(rng)) {
			counts[factor]++
		}
	}
	for factor, count := range counts {
		if model.factors[factor].near {
			a.steps[factor] = step / (1 + count/usualCount)
		}
	}
	return a
}

// attack plays one round against a shooter, and updates the boosts.
func (a *attacker) attack(r *recorder, habit *belief.Habit, rng *rand.Rand) {
	excess := make([]float64, len(a.boosts))
	for _, population := range a.populations {
		population.Step(r.sink, habit.Place, rng)
		for fleet, shots := range population.All() {
			for _, factor := range a.model.factorsOf(fleet) {
				excess[factor] += max(shots-a.allowed, 0)
			}
		}
	}
	const fading, fullExcess = 0.99, 2
	for factor := range a.boosts {
		a.boosts[factor] = fading*a.boosts[factor] + a.steps[factor]*min(excess[factor]/fullExcess, 1)
	}
}
