package draw

import (
	"slices"

	"battleship/internal/draw/grid"
)

// A Board is one side's grid. Its title may be a user's text.
type Board = grid.Board

// A Heat is a heat map. Its title may be a user's text.
type Heat = grid.Heat

const titleColumns = 34

// Boards draws boards side by side, as grid.Pen does, with their titles made safe.
func (s Style) Boards(boards ...Board) string {
	boards = slices.Clone(boards)
	for i := range boards {
		boards[i].Title = Clip(boards[i].Title, titleColumns)
	}
	return s.Pen().Boards(boards...)
}

// HeatMaps draws heat maps side by side, as grid.Pen does, with their titles made safe.
func (s Style) HeatMaps(maps ...Heat) string {
	maps = slices.Clone(maps)
	for i := range maps {
		maps[i].Title = Clip(maps[i].Title, titleColumns)
	}
	return s.Pen().HeatMaps(maps...)
}

// Legend explains the marks of Boards in one line.
func (s Style) Legend() string { return s.Pen().Legend() }
