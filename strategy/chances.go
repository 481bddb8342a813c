package strategy

import (
	"battleship/board"
	"battleship/internal/engine/odds"
)

// Chances returns the chance of a ship on each cell, if all the fleets that fit
// the view are equally likely. It is 1 on a hit and 0 on a miss. If no fleet
// fits, because the opponent has answered falsely, every chance is 0.
//
// The fleets are counted exactly, in a few milliseconds at most. Chances is safe
// for concurrent use.
func Chances(view board.View) [board.Cells]float64 {
	counts := odds.Fleets(view)
	var chances [board.Cells]float64
	for c := range board.Cell(board.Cells) {
		chances[c] = counts.Chance(c)
	}
	return chances
}
