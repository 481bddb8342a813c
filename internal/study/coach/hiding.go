package coach

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"sync"

	"golang.org/x/exp/stats"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/study/scout"
)

// randomFleetShots returns how many shots a rival that counts the ways needs
// for a uniform fleet. Watching such fleets teaches it nothing.
var randomFleetShots = sync.OnceValue(func() float64 {
	return stats.Mean(counting().series()(mostTrials))
})

// reviewHiding returns the weakness in how the entry hides its fleet, if it has
// one. The cost is how many fewer shots a rival who has watched needs for the
// entry's fleets than for random ones.
func reviewHiding(games []Game, trials int) []Finding {
	games = slices.DeleteFunc(slices.Clone(games), func(game Game) bool { return len(game.Received) == 0 })
	views := make([]board.View, len(games))
	for i, game := range games {
		views[i] = board.ViewOf(game.Received...)
	}
	if ships, fixed := fixedShips(views); fixed {
		example := hidingExample(games, []board.Set{ships})
		example.Caption = fmt.Sprintf("Your opponents found ships on these cells, and on no others, in all %d games reviewed.", len(games))
		return []Finding{newFinding(FixedFleet, randomFleetShots()-board.FleetCells, example)}
	}

	w := watch(views)
	if len(w.fleets) < 2*folds {
		return nil
	}
	rival := counting()
	repeats := max(trials/len(w.fleets)/4, 1)
	watched := rival.meanShots(w.informedOpenings(), w.fleets, repeats)
	gain := savingOf(slices.Repeat([]float64{randomFleetShots()}, len(watched)), watched)
	if !gain.exceeds(2) {
		return nil
	}
	// The fleets of a sample can be easy by chance. Only a habit makes watching pay.
	unwatched := rival.meanShots([]position{opening(evenWeights)}, w.fleets, repeats)
	if !savingOf(unwatched, watched).exceeds(1) {
		return nil
	}
	var ships []board.Set
	for _, fleet := range w.fleets {
		ships = append(ships, fleet.Cells())
	}
	example := hidingExample(games, ships)
	example.Caption = "Each cell shows in about what percentage of the games you had a ship there. Random fleets give between 10 and 25."
	if w.habits[0].Spacing.Side < keptApart {
		example.Caption += " Your ships never touch, so a rival can skip the cells around one that it has sunk."
	}
	return []Finding{newFinding(Habit, gain.shots, example)}
}

// fixedShips returns the cells where ships were found, and whether they were there in every game.
func fixedShips(views []board.View) (ships board.Set, fixed bool) {
	var water board.Set
	hits := 0
	for _, view := range views {
		ships = ships.Union(view.Hits())
		water = water.Union(view.Misses())
		hits += view.Hits().Len()
	}
	// Different fleets would hardly agree on so many hits and on every miss.
	const fewestHitsAgain = 12
	return ships, !ships.Overlaps(water) && ships.Len() <= board.FleetCells && hits-ships.Len() >= fewestHitsAgain
}

// hidingExample shows the share of the fleets on each cell, and the game in which most of the fleet was found.
func hidingExample(games []Game, fleets []board.Set) Example {
	found := func(game Game) int { return board.ViewOf(game.Received...).Hits().Len() }
	game := slices.MaxFunc(games, func(a, b Game) int { return cmp.Compare(found(a), found(b)) })
	example := Example{Game: game.Number, Shots: game.Received, OwnFleet: true}
	for _, cells := range fleets {
		for cell := range cells.All() {
			example.Ships[cell]++
		}
	}
	for cell := range example.Ships {
		example.Ships[cell] /= float64(len(fleets))
	}
	return example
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
