package strategy

import (
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/policy"
)

// A believer estimates where the ships lie from a prior, and fires by a rule.
type believer struct {
	prior   *belief.Prior
	shooter policy.Shooter
}

func newBeliever(prior *belief.Prior, rule policy.Rule) Targeter {
	return &believer{prior: prior, shooter: policy.Shooter{Rule: rule}}
}

func newBonus() Targeter { return newBeliever(belief.Uniform(), policy.ByChance(0.3)) }
func newSolver() Targeter {
	return newBeliever(belief.Uniform(), policy.ByNetwork(policy.Solver(), policy.Steady))
}
func newChampion() Targeter {
	return newBeliever(belief.Guarded(), policy.ByNetwork(policy.Champion(), policy.Mixed))
}

func (b *believer) Aim(now Situation, rng *rand.Rand) board.Cell {
	if cell, ok := b.shooter.Shoot(&now.View, b.prior, rng); ok {
		return cell
	}
	return hunt{}.Aim(now, rng)
}

// Believe replaces the prior, so that the bench can tell a targeter how a placer hides.
func (b *believer) Believe(prior *belief.Prior) { b.prior = prior }
