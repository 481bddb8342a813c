package check

import (
	"math/rand/v2"
	"slices"

	"battleship/board"
	"battleship/internal/game/side"
	"battleship/protocol"
	"battleship/strategy"
)

// An aim chooses a shot from the shots so far. Unlike a targeter, it may repeat one.
type aim func(state *side.State, rng *rand.Rand) board.Cell

// An opponent is the honest other side in a test game.
type opponent struct {
	state side.State
	aim   aim
	rng   *rand.Rand
}

func (o *opponent) Respond(code protocol.Code) protocol.Code {
	return o.state.Respond(code, func() board.Cell { return o.aim(&o.state, o.rng) })
}

// atRandom draws evenly from the untried cells. The referee ends the game before none is left.
func atRandom(state *side.State, rng *rand.Rand) board.Cell {
	untried := slices.Collect(state.View.Tried().Complement().All())
	return untried[rng.IntN(len(untried))]
}

// hunting aims as the built-in strategy hunt does.
func hunting() (aim, error) {
	targeter, err := strategy.NewTargeter("hunt")
	return func(state *side.State, rng *rand.Rand) board.Cell {
		return targeter.Aim(strategy.Situation{View: state.View}, rng)
	}, err
}

// repeating fires twice at each hit and at its first few misses.
func repeating(fresh aim) aim {
	const repeatedMisses = 6
	return func(state *side.State, rng *rand.Rand) board.Cell {
		if n := len(state.Fired); n > 0 {
			last := state.Fired[n-1]
			if (n == 1 || state.Fired[n-2].Cell != last.Cell) && (last.Result != board.Miss || n < repeatedMisses) {
				return last.Cell
			}
		}
		return fresh(state, rng)
	}
}
