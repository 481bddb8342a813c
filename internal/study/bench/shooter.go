package bench

import (
	"context"
	"errors"
	"math/rand/v2"
	"sync"
	"time"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/policy"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// A game is the record of one fleet's sinking.
type game struct {
	shots          []board.Cell
	spent, slowest time.Duration
}

// A shooter sinks one fleet. It is safe for concurrent use.
type shooter func(ctx context.Context, fleet board.Fleet, rng *rand.Rand) (game, error)

// Sink fires until the fleet is sunk, and returns the shots.
func Sink(targeter strategy.Targeter, fleet board.Fleet, rng *rand.Rand) (shots []board.Cell) {
	var now strategy.Situation
	for now.View.Sunk() < board.FleetShips && len(shots) < board.Cells {
		cell := targeter.Aim(now, rng)
		now.View = now.View.With(cell, fleet.Answer(now.View.Tried(), cell))
		shots = append(shots, cell)
	}
	return shots
}

// An Informable targeter can be told how fleets are drawn.
type Informable interface{ Believe(*belief.Prior) }

// builtinShooter takes the name of a targeter that exists.
func builtinShooter(name string, placer placement.Placer, informed bool) (shooter, error) {
	var prior *belief.Prior
	newTargeter := func() strategy.Targeter {
		targeter, _ := strategy.NewTargeter(name)
		if prior != nil {
			targeter.(Informable).Believe(prior)
		}
		return targeter
	}
	if informed {
		habit, ok := placer.(*belief.Habit)
		if !ok {
			return nil, errors.New("the placer has no one distribution to tell the targeter: choose another")
		}
		if _, ok := newTargeter().(Informable); !ok {
			return nil, errors.New("the targeter cannot be told a distribution: choose bonus or solver")
		}
		prior = belief.Knowing(habit)
	}
	return shooterOf(newTargeter), nil
}

// QuickGreedy returns a targeter that fires where greedy does, but by an estimate that is some ten times faster.
func QuickGreedy() strategy.Targeter { return &quickGreedy{policy.Shooter{Rule: policy.ByChance(0)}} }

type quickGreedy struct{ policy.Shooter }

func (g *quickGreedy) Aim(now strategy.Situation, rng *rand.Rand) board.Cell {
	cell, _ := g.Shoot(&now.View, belief.Uniform(), rng) // a real fleet fits its own answers
	return cell
}

func shooterOf(newTargeter func() strategy.Targeter) shooter {
	// Targeters are reused, because greedy remembers its slow counts.
	var mu sync.Mutex
	var idle []strategy.Targeter
	return func(_ context.Context, fleet board.Fleet, rng *rand.Rand) (game, error) {
		mu.Lock()
		if len(idle) == 0 {
			idle = append(idle, newTargeter())
		}
		timed := timedTargeter{Targeter: idle[len(idle)-1]}
		idle = idle[:len(idle)-1]
		mu.Unlock()

		timed.shots = Sink(&timed, fleet, rng)

		mu.Lock()
		defer mu.Unlock()
		idle = append(idle, timed.Targeter)
		return timed.game, nil
	}
}

type timedTargeter struct {
	strategy.Targeter
	game
}

func (t *timedTargeter) Aim(now strategy.Situation, rng *rand.Rand) board.Cell {
	start := time.Now()
	cell := t.Targeter.Aim(now, rng)
	spent := time.Since(start)
	t.spent += spent
	t.slowest = max(t.slowest, spent)
	return cell
}
