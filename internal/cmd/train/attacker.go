package main

import (
	"math/rand/v2"
	"sync"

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
	// Each population tends to fill with one kind of fleet, so there are several, and they start afresh in turn.
	populations [4]*worst.Population
	size, round int
	// known holds the fleets that have been the hardest for some guard.
	known []board.Fleet
	// boosts is added to the logarithm of each factor, and steps is the most that it rises in a round.
	boosts, steps []float64
	// allowed is the number of shots above which a fleet takes too long.
	allowed float64
}

func newAttacker(model *survivalModel, fleets int, allowed, step float64, rng *rand.Rand) *attacker {
	a := &attacker{model: model, allowed: allowed, known: worst.HardFleets()}
	a.size = fleets / len(a.populations)
	a.boosts = make([]float64, len(model.factors))
	a.steps = make([]float64, len(model.factors))
	for i := range a.populations {
		a.populations[i] = a.newPopulation(rng)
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

// newPopulation returns one in which up to a quarter are known fleets.
func (a *attacker) newPopulation(rng *rand.Rand) *worst.Population {
	rng.Shuffle(len(a.known), func(i, j int) { a.known[i], a.known[j] = a.known[j], a.known[i] })
	return worst.NewPopulation(a.size, a.known[:min(a.size/4, len(a.known))])
}

// renew keeps the hardest fleet of a population, and starts another in its place.
func (a *attacker) renew(population int, rng *rand.Rand) {
	for fleet := range a.populations[population].All() {
		a.known = append(a.known, fleet)
		break
	}
	a.populations[population] = a.newPopulation(rng)
}

// attack plays one round against the champion with a guard, updates the boosts, and returns the games.
func (a *attacker) attack(guard *belief.Habit, rng *rand.Rand) (games []survival) {
	var recorders [len(a.populations)]recorder
	var playing sync.WaitGroup
	for i, population := range a.populations {
		recorders[i].targeter = championWith(guard)
		own := rand.New(rand.NewPCG(rng.Uint64(), 0))
		playing.Go(func() { population.Step(recorders[i].sink, guard.Place, own) })
	}
	playing.Wait()
	excess := make([]float64, len(a.boosts))
	for i, population := range a.populations {
		games = append(games, recorders[i].games...)
		for fleet, shots := range population.All() {
			for _, factor := range a.model.factorsOf(fleet) {
				excess[factor] += max(shots-a.allowed, 0)
			}
		}
	}
	const fading, fullExcess = 0.995, 2
	for factor := range a.boosts {
		a.boosts[factor] = fading*a.boosts[factor] + a.steps[factor]*min(excess[factor]/fullExcess, 1)
	}
	const roundsPerRenewal = 4
	a.round++
	if a.round%roundsPerRenewal == 0 {
		a.renew(a.round/roundsPerRenewal%len(a.populations), rng)
	}
	return games
}
