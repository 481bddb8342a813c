package coach

import (
	"cmp"
	"slices"

	"battleship/board"
)

// searchOrder returns the order in which the entry searches the cells, or nil if
// that varies from game to game. A fixed order matters: searching row by row is
// much slower than searching at random.
func searchOrder(games []Game) []board.Cell {
	// before counts the games in which one cell was searched before another.
	var before [board.Cells][board.Cells]int
	for _, game := range games {
		var searched []board.Cell
		var tried, hits board.Set
		for _, shot := range game.Fired {
			if !tried.Has(shot.Cell) && !hits.Neighbours().Has(shot.Cell) {
				for _, earlier := range searched {
					before[earlier][shot.Cell]++
				}
				searched = append(searched, shot.Cell)
			}
			tried = tried.With(shot.Cell)
			if shot.Result != board.Miss {
				hits = hits.With(shot.Cell)
			}
		}
	}

	// Two games agree on a pair of cells half the time by chance alone.
	agreeing, compared := 0, 0
	var precededBy [board.Cells]int
	var order []board.Cell
	for a := range board.Cell(board.Cells) {
		seen := false
		for b := range board.Cell(board.Cells) {
			agreeing += before[a][b] * (before[a][b] - 1)
			compared += before[a][b] * (before[a][b] + before[b][a] - 1)
			precededBy[a] += count(before[b][a] > before[a][b])
			seen = seen || before[a][b]+before[b][a] > 0
		}
		if seen {
			order = append(order, a)
		}
	}
	if 10*agreeing <= 9*compared {
		return nil
	}
	slices.SortStableFunc(order, func(a, b board.Cell) int { return cmp.Compare(precededBy[a], precededBy[b]) })
	return order
}
