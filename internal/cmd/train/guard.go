package main

import (
	"fmt"
	"io"
	"math/rand/v2"

	"gonum.org/v1/gonum/floats"

	"battleship/internal/engine/belief"
)

var championWith = told("champion", func(guard *belief.Habit) *belief.Prior { return belief.Guarding(guard, belief.GuardShare) })

// A guardTrainer makes guards in turn, each against the fleets that were hardest for those before it.
//
// A guard has two parts. A regression finds what is hard on average, from fleets
// drawn from the guard itself. An attacker adds boosts against the rare fleets that are hardest.
type guardTrainer struct {
	rounds, games int
	// fleets is the number of hard fleets that the attacker follows.
	fleets int
	// allowed is the number of shots above which a fleet is guarded against.
	allowed float64
	// step is the most that the logarithm of a factor is boosted in a round.
	step float64
}

// train returns the mean of the later guards. Each guard closes the holes of the
// last and opens others, and their mean is what converges in a zero-sum game.
func (g guardTrainer) train(rng *rand.Rand, progress io.Writer) *belief.Habit {
	model := newSurvivalModel()
	attacker := newAttacker(model, g.fleets, g.allowed, g.step, rng)
	fitted := make([]float64, len(model.factors))
	logs := make([]float64, len(model.factors))
	mean := make([]float64, len(model.factors))
	// Until the regression has some hold, nearly every fleet would be boosted.
	firstAttack := g.rounds / 40
	settled := g.rounds / 4
	for round := range g.rounds {
		guard := model.habit(logs)
		r := recorder{targeter: championWith(guard)}
		for range g.games {
			r.sink(guard.Place(rng), rng)
		}
		fmt.Fprintf(progress, "round %3d  champion %.2f\n", round+1, r.mean())
		if round >= firstAttack {
			r.games = append(r.games, attacker.attack(guard, rng)...)
		}
		model.add(r.games, roundWeight(round, settled))
		for i, effect := range model.effects() {
			fitted[i] += pace * (guardFactor(effect, model.factors[i]) - fitted[i])
		}
		floats.AddTo(logs, fitted, attacker.boosts)
		if round >= settled {
			floats.AddScaled(mean, 1/float64(g.rounds-settled), logs)
		}
	}
	return model.habit(mean)
}

// guardFactor returns the logarithm of the factor for an effect, in shots.
func guardFactor(effect float64, f factor) float64 {
	const slope, curve = 0.5, 0.3
	log := slope * effect
	if f.boat {
		// A place that is neglected because it is mostly easy becomes the hardest in the exceptions.
		log = max(log, log/2)
		// The hardest places for a boat are rare, so guarding them costs little.
		log += curve * max(effect, 0) * effect
	}
	return limited(log)
}
