package coach

import "battleship/board"

// A repeated shot changes nothing on the board, so a style does not play its
// repeats. It is charged for them before each new cell instead.

// stageCells is the number of tried cells that a stage of the game spans.
const stageCells = 9

// repeatRates holds how often an entry repeats, as a multiple of how often a
// shooter with no memory would. It has a rate for each stage of the game, without
// and with a ship that is hit but afloat.
type repeatRates [2][board.Cells/stageCells + 1]float64

// blindRepeats returns how many tried cells a shooter with no memory draws before an untried one.
func (p *position) blindRepeats() float64 {
	untried := max(p.untried.Len(), 1)
	return float64(board.Cells-untried) / float64(untried)
}

func (r *repeatRates) at(p *position) *float64 {
	return &r[count(!p.wounds.Empty())][(board.Cells-p.untried.Len())/stageCells]
}

func measureRepeats(games []Game) repeatRates {
	var repeats, blind, rates repeatRates
	for _, game := range games {
		replay(game.Fired, func(p *position, turn int) {
			if p.untried.Has(game.Fired[turn].Cell) {
				*blind.at(p) += p.blindRepeats()
			} else {
				*repeats.at(p)++
			}
		})
	}
	// A rate that the games hardly show leans on its whole stage, and that on the stage before.
	const borrowed = 1
	overall := 0.0
	for stage := range rates[0] {
		overall = (repeats[0][stage] + repeats[1][stage] + borrowed*overall) / (blind[0][stage] + blind[1][stage] + borrowed)
		for wounded := range rates {
			rates[wounded][stage] = (repeats[wounded][stage] + borrowed*overall) / (blind[wounded][stage] + borrowed)
		}
	}
	return rates
}
