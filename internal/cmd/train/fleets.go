package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
	"battleship/internal/engine/policy"
	"battleship/internal/study/bench"
	"battleship/strategy"
)

// A foe is a shooter to hide from, and the share of the games that it plays.
type foe struct {
	name  string
	share float64
	// informed foes are told the habit anew each round, so they stay a best response to it.
	informed bool
}

// likeliest stands in for greedy: it fires at the same cells, some twenty times faster.
type likeliest struct{ policy.Shooter }

func (l *likeliest) Aim(now strategy.Situation, rng *rand.Rand) board.Cell {
	cell, _ := l.Shoot(&now.View, belief.Uniform(), rng)
	return cell
}

func (f foe) targeter(h *belief.Habit) (strategy.Targeter, error) {
	if f.name == "greedy" {
		return &likeliest{policy.Shooter{Rule: policy.ByChance(0)}}, nil
	}
	targeter, err := strategy.NewTargeter(f.name)
	if f.informed && err == nil {
		bench.Inform(targeter, h)
	}
	return targeter, err
}

// hideFrom finds a symmetric habit by best-response iteration. Each round, the
// foes shoot at fleets from the habit, and each berth's weight grows with the
// shots that fleets with a ship there survived; so does the factor for touching.
// The result is the mean over the later rounds, which is what converges in a
// zero-sum game.
func hideFrom(foes []foe, rounds, games int, rng *rand.Rand, progress io.Writer) (*belief.Habit, error) {
	// Logarithms of the weights: one for each orbit's least berth, and last the touching factor.
	const touching = berth.Count
	var logs, mean [berth.Count + 1]float64
	var orbit [berth.Count]berth.Berth
	for b := range orbit {
		orbit[b] = belief.Orbit(berth.Berth(b))
	}
	habitOf := func(logs *[berth.Count + 1]float64) *belief.Habit {
		h := belief.Weighted(func(ship board.Ship) float64 { return math.Exp(logs[orbit[berth.Of(ship)]]) })
		h.Spacing.Side = float32(math.Exp(logs[touching]))
		return h
	}

	settled := rounds / 3
	for round := range rounds {
		h := habitOf(&logs)
		var gains, uses [berth.Count + 1]float64
		fmt.Fprintf(progress, "round %3d  side %.2f", round+1, h.Spacing.Side)
		for _, f := range foes {
			targeter, err := f.targeter(h)
			if err != nil {
				return nil, err
			}
			var sums, counts [berth.Count + 1]float64
			total, n := 0.0, math.Ceil(f.share*float64(games))
			for range int(n) {
				fleet := h.Place(rng)
				shots := float64(bench.Sink(targeter, fleet, rng).Shots)
				total += shots
				for _, ship := range fleet.Ships() {
					sums[orbit[berth.Of(ship)]] += shots
					counts[orbit[berth.Of(ship)]]++
				}
				pairs := float64(touchingPairs(fleet))
				sums[touching] += pairs * shots
				counts[touching] += pairs
			}
			for i := range gains {
				gains[i] += sums[i] - counts[i]*total/n
				uses[i] += counts[i]
			}
			fmt.Fprintf(progress, "  %s %.2f", f.name, total/n)
		}
		fmt.Fprintln(progress)

		step := 0.012
		if round < settled {
			step *= 2.5
		}
		for i := range logs {
			// The constant keeps a rare berth from leaping on a few lucky games.
			logs[i] += step * gains[i] / (uses[i] + 5)
		}
		if round >= settled {
			for i := range mean {
				mean[i] += logs[i] / float64(rounds-settled)
			}
		}
	}
	return habitOf(&mean), nil
}

func touchingPairs(fleet board.Fleet) (pairs int) {
	ships := fleet.Ships()
	for i, ship := range ships {
		for _, other := range ships[:i] {
			if berth.Of(ship).Sides().Overlaps(other.Cells()) {
				pairs++
			}
		}
	}
	return pairs
}
