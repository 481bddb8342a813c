package coach

import (
	"math"
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
)

// An imitation knows only its rules. A record says how many shots the entry really
// took, and so checks it, and shows what no rule explains.
type record struct {
	fleets []board.Fleet
	shots  []float64
}

// recordOf finishes each game that was cut short: it draws the rest of the fleet, and the imitation plays on.
func recordOf(games []Game, imitation *style) (r record) {
	rng := rand.New(rand.NewPCG(6, 7))
	anyFleet := belief.Even()
	for trial, game := range games {
		reached := opening(evenWeights)
		for _, shot := range game.Fired {
			if reached.untried.Has(shot.Cell) {
				reached.add(shot)
			}
		}
		if part, fits := partFleetOf(reached.view); fits {
			fleet := part.complete(anyFleet, rng)
			r.fleets = append(r.fleets, fleet)
			r.shots = append(r.shots, min(float64(len(game.Fired))+imitation.sink(reached, fleet, trial), drawnShots))
		}
	}
	return r
}

// excessOver returns how many more shots the entry took than a style takes for the same fleets.
func (r record) excessOver(s style) saving {
	const repeats = 4
	if len(r.fleets) < FewestGames {
		return saving{standardError: math.Inf(1)}
	}
	return savingOf(r.shots, s.meanShots([]position{opening(evenWeights)}, r.fleets, repeats))
}

// calibrate adjusts how often an imitation leaves a ship, so that it takes as many
// shots as the entry took.
//
// An imitation leaves a ship as often as the entry does, but not the same ships,
// and one ship left at the wrong moment can cost thirty shots.
func (r record) calibrate(imitation style) style {
	const fewestGames = 100
	if len(r.fleets) < fewestGames {
		return imitation
	}
	best := r.excessOver(imitation)
	factor := 0.5
	if best.shots > 0 {
		factor = 2
	}
	// An error that could be chance is left, so that the luck of the games is not copied.
	for range 3 {
		if math.Abs(best.shots) < best.standardError {
			break
		}
		adjusted := imitation.leavingMore(factor)
		next := r.excessOver(adjusted)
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
