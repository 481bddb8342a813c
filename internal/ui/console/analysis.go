package console

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/engine/odds"
	"battleship/internal/game/honesty"
)

const cellsListed = 5

// Analysis draws the odds after the shots as a heat map with the likeliest cells,
// or names the first impossible result.
func Analysis(style draw.Style, shots []board.Shot, counts *odds.Odds) string {
	i, contradiction := honesty.FirstFalse(shots)
	if counts.Fleets == 0 {
		return fmt.Sprintf("%s The first impossible answer is shot %d, %v.\n%s\n", style.Bad("No fleet fits."), i+1, shots[i],
			draw.Wrap(sentence(contradiction.Error())))
	}
	view := board.ViewOf(shots...)
	heat := draw.Heat{Title: "Chance of a ship, in per cent", Shots: shots}
	var open []board.Cell
	for c := range view.Tried().Complement().All() {
		heat.Shares[c] = counts.Chance(c)
		if heat.Shares[c] > 0 {
			open = append(open, c)
		}
	}
	heat.Best = counts.Likeliest(board.SetOf(open...))
	text := style.HeatMaps(heat) + style.Faint("  o miss  X hit  # sunk  - no ship  !! certain  [ ] likeliest") + "\n\n"
	if counts.Fleets == 1 {
		text += "1 fleet fits.\n"
	} else {
		text += draw.Grouped(counts.Fleets) + " fleets fit.\n"
	}
	if contradiction != nil { // a fleet fits, so the last ship was announced by its length
		return text + draw.Wrap(fmt.Sprintf("Every ship is sunk, but the referee would refuse shot %d, %v: %s.", i+1, shots[i], contradiction.Why)) + "\n"
	}
	if len(open) == 0 {
		return text + "Every ship is sunk.\n"
	}
	slices.SortStableFunc(open, func(a, b board.Cell) int { return cmp.Compare(counts.Cells[b], counts.Cells[a]) })
	var likeliest []string
	for _, c := range open[:min(len(open), cellsListed)] {
		likeliest = append(likeliest, fmt.Sprintf("%s (%.1f%%)", style.Bold(c.String()), 100*counts.Chance(c)))
	}
	return text + "Likeliest cells: " + strings.Join(likeliest, ", ") + "\n"
}
