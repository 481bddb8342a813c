package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/study/bench"
	"battleship/strategy"
)

// An opponent is a shooter to hide from, and its share of the games.
type opponent struct {
	name  string
	share float64
	// targeter returns the shooter for a round in which the habit is known.
	targeter func(*belief.Habit) strategy.Targeter
}

// A hider finds a habit by fictitious play against opponents who may adapt to it.
//
// It fits the shots that fleets survived, over all rounds so far, as a sum of
// effects of their ships and of their pairs of ships. The next round's habit
// favours what has lasted longer.
type hider struct {
	opponents     []opponent
	rounds, games int
	// slope is the logarithm of the factor for an effect of one shot.
	slope float64
}

// pace is how far a factor moves in a round. A full step would swing from one extreme to the other.
const pace = 0.2

// train returns the mean habit of the later rounds, which is what converges in a zero-sum game.
func (h hider) train(rng *rand.Rand, progress io.Writer) *belief.Habit {
	model, settled := newSurvivalModel(), h.rounds/2
	logs, mean := make([]float64, len(model.factors)), make([]float64, len(model.factors))
	for round := range h.rounds {
		habit := model.habit(logs)
		fmt.Fprintf(progress, "round %3d", round+1)
		for _, o := range h.opponents {
			r := recorder{targeter: o.targeter(habit)}
			for range int(math.Ceil(o.share * float64(h.games))) {
				r.sink(habit.Place(rng), rng)
			}
			fmt.Fprintf(progress, "  %s %.2f", o.name, r.mean())
			model.add(r.games, roundWeight(round, settled))
		}
		fmt.Fprintln(progress)
		for i, effect := range model.effects() {
			logs[i] += pace * (limited(h.slope*effect) - logs[i])
			if round >= settled {
				mean[i] += logs[i] / float64(h.rounds-settled)
			}
		}
	}
	return model.habit(mean)
}

// roundWeight discounts the first rounds, which were played against habits that are long gone.
func roundWeight(round, settled int) float64 {
	return math.Pow(min(float64(round+1)/float64(settled+1), 1), 2)
}

// limited bounds the logarithm of a factor.
func limited(log float64) float64 {
	const limit = 1.8
	return min(max(log, -limit), limit)
}

// A recorder keeps the games that a targeter plays.
type recorder struct {
	targeter strategy.Targeter
	games    []survival
}

func (r *recorder) sink(fleet board.Fleet, rng *rand.Rand) []board.Cell {
	shots := bench.Sink(r.targeter, fleet, rng)
	r.games = append(r.games, survival{fleet, float64(len(shots))})
	return shots
}

func (r *recorder) mean() (shots float64) {
	for _, game := range r.games {
		shots += game.shots / float64(len(r.games))
	}
	return shots
}
