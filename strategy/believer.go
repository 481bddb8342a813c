package strategy

import (
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/aim"
	"battleship/internal/belief"
)

// A believer estimates where the ships lie from a prior, and fires by a rule.
type believer struct {
	prior   *belief.Prior
	shooter aim.Shooter
}

func newBeliever(prior *belief.Prior, rule aim.Rule) Targeter {
	return &believer{prior: prior, shooter: aim.Shooter{Rule: rule}}
}

func newBonus() Targeter    { return newBeliever(belief.Uniform(), aim.ByChance(0.3)) }
func newSolver() Targeter   { return newBeliever(belief.Uniform(), aim.ByNetwork(aim.Solver())) }
func newChampion() Targeter { return newBeliever(belief.Wary(), aim.ByNetwork(aim.Champion())) }

func (b *believer) Aim(now Situation, rng *rand.Rand) board.Cell {
	if cell, ok := b.shooter.Shoot(&now.View, b.prior, rng); ok {
		return cell
	}
	return hunt{}.Aim(now, rng)
}

// Believe replaces the prior, so that the bench can tell a targeter how a placer hides.
func (b *believer) Believe(prior *belief.Prior) { b.prior = prior }
