package coach

import (
	"math"

	"battleship/board"
	"battleship/internal/engine/odds"
)

// calibrate adjusts how often an imitation leaves a ship, so that it takes as many
// shots as the entry took. That needs many games that were all played to the end.
//
// An imitation leaves a ship as often as the entry does, but not the same ships,
// and one ship left at the wrong moment can cost thirty shots.
func calibrate(imitation style, games []Game) style {
	const fewestGames, repeats = 100, 4
	if len(games) < fewestGames {
		return imitation
	}
	var fleets []board.Fleet
	var taken []float64
	for _, game := range games {
		view := board.ViewOf(game.Fired...)
		if view.Sunk() < board.FleetShips {
			return imitation
		}
		fleet, fits := odds.Witness(view)
		if !fits {
			return imitation
		}
		fleets = append(fleets, fleet)
		taken = append(taken, float64(len(game.Fired)))
	}
	start := []position{opening(evenWeights)}
	errorOf := func(s style) saving { return savingOf(s.meanShots(start, fleets, repeats), taken) }

	best := errorOf(imitation)
	factor := 2.0
	if best.shots > 0 {
		factor = 0.5
	}
	// An error that could be chance is left, so that the luck of the games is not copied.
	for range 3 {
		if math.Abs(best.shots) < best.standardError {
			break
		}
		adjusted := imitation.leavingMore(factor)
		next := errorOf(adjusted)
		if math.Abs(next.shots) >= math.Abs(best.shots) {
			break
		}
		imitation = adjusted
		best = next
	}
	return imitation
}

// leavingMore returns the style with the odds of not firing beside a hit multiplied by a factor.
func (s style) leavingMore(factor float64) style {
	for c, chance := range s.follows[besideAHit] {
		s.follows[besideAHit][c] = chance / (chance + factor*(1-chance))
	}
	return s
}
