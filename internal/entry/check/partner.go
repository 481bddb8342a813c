package check

import (
	"math/rand/v2"
	"slices"

	"battleship/board"
	"battleship/protocol"
	"battleship/strategy"
)

// An aim chooses a shot from the shots so far. Unlike a targeter, it may repeat one.
type aim func(fired []board.Shot, rng *rand.Rand) board.Cell

// A partner is the honest opponent in a test game.
type partner struct {
	fleet    board.Fleet
	aim      aim
	rng      *rand.Rand
	fired    []board.Shot
	received board.Set
}

func (p *partner) Respond(code protocol.Code) protocol.Code {
	if len(p.fired) > 0 {
		p.fired[len(p.fired)-1].Result = code.Result()
	}
	result := board.Miss
	if cell, ok := code.Shot(); ok {
		result, p.received = p.fleet.Answer(p.received, cell), p.received.With(cell)
	}
	if result == board.GameOver {
		return protocol.GameOver
	}
	cell := p.aim(p.fired, p.rng)
	p.fired = append(p.fired, board.Shot{Cell: cell})
	return protocol.NewCode(result, cell)
}

// atRandom draws evenly from the untried cells. The referee ends the game before none is left.
func atRandom(fired []board.Shot, rng *rand.Rand) board.Cell {
	untried := slices.Collect(board.ViewOf(fired...).Tried().Complement().All())
	return untried[rng.IntN(len(untried))]
}

func withTargeter(targeter strategy.Targeter) aim {
	return func(fired []board.Shot, rng *rand.Rand) board.Cell {
		return targeter.Aim(strategy.Situation{View: board.ViewOf(fired...)}, rng)
	}
}

// repeating fires twice at each hit and at its first few misses.
func repeating(fresh aim) aim {
	const repeatedMisses = 6
	return func(fired []board.Shot, rng *rand.Rand) board.Cell {
		if n := len(fired); n > 0 {
			last := fired[n-1]
			if !board.ViewOf(fired[:n-1]...).Tried().Has(last.Cell) && (last.Result != board.Miss || n < repeatedMisses) {
				return last.Cell
			}
		}
		return fresh(fired, rng)
	}
}
