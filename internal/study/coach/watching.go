package coach

import (
	"math/rand/v2"
	"slices"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/study/scout"
)

// risk returns how many fewer shots a rival who has watched needs for the
// entry's fleets than for random ones, or 0 if that is not clear.
func (w *watching) risk(trials int) float64 {
	rival := counting()
	repeats := max(trials/len(w.fleets)/4, 1)
	watched := rival.meanShots(w.informedOpenings(), w.fleets, repeats)
	risk := savingOf(slices.Repeat([]float64{randomFleetShots()}, len(watched)), watched)
	if !risk.exceeds(2) {
		return 0
	}
	// The fleets of a sample can be easy by chance. Only a habit makes watching pay.
	unwatched := rival.meanShots([]position{opening(evenWeights)}, w.fleets, repeats)
	if !savingOf(unwatched, watched).exceeds(1) {
		return 0
	}
	return risk.shots
}

const (
	// folds is the number of groups into which the fleets are dealt. Each group
	// meets a rival that has watched only the other groups.
	folds = 5
	// keptApart is the factor for touching below which a rival takes ships never to touch.
	keptApart = 0.15
)

// A watching holds the entry's fleets, and for each group the habit that the other groups show.
type watching struct {
	fleets []board.Fleet
	habits [folds]*belief.Habit
}

// watch learns the entry's habit. Most games end with part of a fleet unfound, so
// it draws that part from the habit so far, learns from the result, and repeats.
func watch(views []board.View) watching {
	const rounds = 6
	var parts []partFleet
	for _, view := range views {
		if part, ok := partFleetOf(view); ok {
			parts = append(parts, part)
		}
	}
	rng := rand.New(rand.NewPCG(4, 5))
	w := watching{fleets: make([]board.Fleet, len(parts))}
	for fold := range w.habits {
		w.habits[fold] = belief.Even()
	}
	for range rounds {
		for i, part := range parts {
			w.fleets[i] = part.complete(w.habits[i%folds], rng)
		}
		for fold := range w.habits {
			var others []board.Fleet
			for i, fleet := range w.fleets {
				if i%folds != fold {
					others = append(others, fleet)
				}
			}
			w.habits[fold] = scout.HabitOf(others)
		}
	}
	return w
}

// informedOpenings returns, for each group, the opening of a rival that knows the habit.
func (w *watching) informedOpenings() []position {
	var openings []position
	for _, habit := range w.habits {
		shares := habit.Weights
		shares.Normalise()
		weights := new(berthWeights)
		for b, share := range shares {
			weights[b] = 1 + int(1e6*share)
		}
		start := opening(weights)
		start.shipsKeepApart = habit.Spacing.Side < keptApart
		openings = append(openings, start)
	}
	return openings
}
