package main

import (
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/policy"
	"battleship/strategy"
)

// placersOpponents returns the shooters that a placer hides from. Those who are
// told the habit anew each round stay a best response to it. The common ones,
// which people write, never adapt.
func placersOpponents(common float64) []opponent {
	informed := func(rule policy.Rule) func(*belief.Habit) strategy.Targeter {
		return func(h *belief.Habit) strategy.Targeter { return believer(belief.Knowing(h), rule) }
	}
	opponents := []opponent{
		{"bonus", 0.6 * (1 - common), informed(policy.ByChance(0.3))},
		{"solver", 0.4 * (1 - common), informed(policy.ByNetwork(policy.Solver(), policy.Steady))},
	}
	if common == 0 {
		return opponents
	}
	hunt, _ := strategy.NewTargeter("hunt") // it is in the table
	// This fires at the same cells as greedy, some twenty times faster.
	greedy := believer(belief.Uniform(), policy.ByChance(0))
	return append(opponents,
		opponent{"greedy", 0.6 * common, func(*belief.Habit) strategy.Targeter { return greedy }},
		opponent{"hunt", 0.4 * common, func(*belief.Habit) strategy.Targeter { return hunt }})
}

// An honestGameTargeter fires by a prior and a rule. It needs answers that are true.
type honestGameTargeter struct {
	prior *belief.Prior
	policy.Shooter
}

func believer(prior *belief.Prior, rule policy.Rule) strategy.Targeter {
	return &honestGameTargeter{prior, policy.Shooter{Rule: rule}}
}

func (t *honestGameTargeter) Aim(now strategy.Situation, rng *rand.Rand) board.Cell {
	cell, _ := t.Shoot(&now.View, t.prior, rng)
	return cell
}
