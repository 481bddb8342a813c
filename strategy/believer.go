package strategy

import (
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/policy"
)

// A believer estimates where the ships lie from a prior, and lets a shooter choose.
type believer struct {
	prior   *belief.Prior
	shooter *policy.Shooter
}

func newBonus() Targeter {
	return &believer{belief.Uniform(), &policy.Shooter{Rule: policy.ByChance(0.3)}}
}
func newSolver() Targeter   { return &believer{belief.Uniform(), policy.Solver()} }
func newChampion() Targeter { return &believer{belief.Guarded(), policy.Champion()} }

func (b *believer) Aim(now Situation, rng *rand.Rand) board.Cell {
	if cell, ok := b.shooter.Shoot(&now.View, b.prior, rng); ok {
		return cell
	}
	return hunt{}.Aim(now, rng)
}

// Believe replaces the prior, so that the bench can tell a targeter how a placer hides.
func (b *believer) Believe(prior *belief.Prior) { b.prior = prior }
