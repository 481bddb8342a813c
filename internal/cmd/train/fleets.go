package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"battleship/internal/engine/belief"
	"battleship/internal/study/bench"
	"battleship/strategy"
)

// An opponent is a shooter to hide from, and its share of the games.
type opponent struct {
	name  string
	share float64
	// targeter returns the shooter for a round in which fleets follow the habit.
	targeter func(*belief.Habit) strategy.Targeter
}

// A hider finds a habit by fictitious play against opponents who may adapt to it.
//
// It fits the shots that fleets survived, over all rounds so far, as a sum of
// terms for their ships and for their pairs of ships. The next round's habit
// makes a fleet e times likelier for each 1/greed shots more that it should last.
type hider struct {
	opponents     []opponent
	rounds, games int
	greed         float64
	// focus is the power of the habit that the games draw their fleets from. Above
	// 1, the fit is best for the hardest fleets.
	focus float64
}

// train returns the mean habit of the later rounds, which is what converges in a zero-sum game.
func (h hider) train(rng *rand.Rand, progress io.Writer) *belief.Habit {
	model := newSurvivalModel()
	logs, mean := make([]float64, model.terms), make([]float64, model.terms)
	settled := h.rounds / 2
	for round := range h.rounds {
		habit, placer := model.habit(logs, 1), model.habit(logs, h.focus)
		fmt.Fprintf(progress, "round %3d", round+1)
		for _, o := range h.opponents {
			targeter, total := o.targeter(habit), 0.0
			games := make([]survival, int(math.Ceil(o.share*float64(h.games))))
			for i := range games {
				fleet := placer.Place(rng)
				games[i] = survival{fleet, float64(len(bench.Sink(targeter, fleet, rng)))}
				total += games[i].shots
			}
			// The first rounds were played against habits that are long gone.
			model.add(games, min(float64(round+1)/float64(settled+1), 1))
			fmt.Fprintf(progress, "  %s %.2f", o.name, total/float64(len(games)))
		}
		fmt.Fprintln(progress)
		for i, shots := range model.fit() {
			// A full step would swing from one extreme to the other.
			logs[i] += 0.25 * (h.greed*shots - logs[i])
			if round >= settled {
				mean[i] += logs[i] / float64(h.rounds-settled)
			}
		}
	}
	return model.habit(mean, 1)
}
