package coach

import (
	"slices"
	"sync"

	"golang.org/x/exp/stats"

	"battleship/board"
)

// randomFleetShots returns how many shots a rival that counts the ways needs
// for a uniform fleet. Watching such fleets teaches it nothing.
var randomFleetShots = sync.OnceValue(func() float64 {
	return stats.Mean(counting().series()(mostTrials))
})

// reviewHiding returns the ways of hiding that would last longer against the rivals,
// and the shots that a rival who has watched could save.
func (s *Sample) reviewHiding(rivals Rivals) (findings []Finding, risk float64) {
	games := s.gamesWith(func(game Game) []board.Shot { return game.Received })
	views := make([]board.View, len(games))
	for i, game := range games {
		views[i] = board.ViewOf(game.Received...)
	}
	w := watch(views)
	predictable := Habit
	switch {
	case isFixed(views):
		predictable = FixedFleet
		risk = randomFleetShots() - board.FleetCells
	case len(w.fleets) >= 2*folds:
		risk = w.risk(s.trials())
	default:
		return nil, 0
	}
	others := slices.DeleteFunc(slices.Clone(rivals.all()), func(r rival) bool { return r.sample == s })
	if len(others) == 0 || len(w.fleets) == 0 {
		return nil, risk
	}
	gained := gains(others, w.fleets, s.trials())
	helps := func(r recipe) bool { return gained[r].exceeds(1) && !s.isHarderForItself(w.fleets, r) }
	against := " The figure is against " + rivals.name + "."

	if risk > 0 && helps(atRandom) {
		example := hidingExample(w.fleets)
		example.Caption = "Each cell shows in about what percentage of the games you had a ship there. Random fleets give between 10 and 25." + against
		findings = append(findings, newFinding(predictable, gained[atRandom].shots, example))
	}
	// A longer recipe must earn its extra line.
	const worthALine = 0.5
	best := atRandom
	for r := range recipes {
		if gained[r].shots > gained[best].shots+worthALine && helps(r) {
			best = r
		}
	}
	if best != atRandom {
		example := Example{Form: Region, Marked: recipeFleets()[best][0].Cells(), Caption: "The marked cells are one fleet that this can give." + against}
		finding := newFinding(Hiding, gained[best].shots, example)
		finding.Advice = best.advice()
		findings = append(findings, finding)
	}
	return findings, risk
}

// isHarderForItself reports whether the entry's own way of shooting sinks its fleets more slowly
// than a recipe's. Following that recipe would lose against the entry as it is.
func (s *Sample) isHarderForItself(fleets []board.Fleet, r recipe) bool {
	if len(s.aimed()) < FewestGames {
		return false
	}
	own := s.imitation()
	start := []position{opening(evenWeights)}
	now := own.meanShots(start, fleets, max(s.trials()/len(fleets)/2, 1))
	then := stats.Mean(own.meanShots(start, recipeFleets()[r][:s.trials()/2], 1))
	loss := savingOf(now, slices.Repeat([]float64{then}, len(now)))
	return loss.shots > 2*loss.standardError
}

// isFixed reports whether the ships that were found were on the same cells in every game.
func isFixed(views []board.View) bool {
	var ships, water board.Set
	hits := 0
	for _, view := range views {
		ships = ships.Union(view.Hits())
		water = water.Union(view.Misses())
		hits += view.Hits().Len()
	}
	// Different fleets would hardly agree on so many hits and on every miss.
	const fewestHitsAgain = 12
	return !ships.Overlaps(water) && ships.Len() <= board.FleetCells && hits-ships.Len() >= fewestHitsAgain
}

// hidingExample shows the share of the fleets on each cell.
func hidingExample(fleets []board.Fleet) Example {
	example := Example{Form: OwnShips}
	for _, fleet := range fleets {
		for cell := range fleet.Cells().All() {
			example.Ships[cell]++
		}
	}
	for cell := range example.Ships {
		example.Ships[cell] /= float64(len(fleets))
	}
	return example
}
