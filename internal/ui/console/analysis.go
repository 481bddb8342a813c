package console

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/engine/odds"
)

const shotsListed = 5

// Analysis draws the odds after the shots as a heat map with the best shots,
// or names the first impossible result.
func Analysis(style draw.Style, shots []board.Shot, counts *odds.Odds) string {
	if counts.Fleets == 0 {
		i, _ := odds.FirstImpossible(shots)
		return fmt.Sprintf("%s The first impossible answer is shot %d, %v.\n%s\n", style.Bad("No fleet fits."), i+1, shots[i],
			wrap(sentence(impossible(board.ViewOf(shots[:i]...), shots[i]))))
	}
	view := board.ViewOf(shots...)
	heat := draw.Heat{Title: "Chance of a ship, in per cent", Shots: shots}
	var open []board.Cell
	for c := range view.Tried().Complement().All() {
		if heat.Shares[c] = counts.Chance(c); heat.Shares[c] > 0 {
			open = append(open, c)
		}
	}
	heat.Best = counts.Likeliest(board.SetOf(open...))
	text := style.HeatMaps(heat) + style.Faint("  o miss  X hit  # sunk  - no ship  !! certain  [ ] best") + "\n\n"
	if counts.Fleets == 1 {
		text += "1 fleet fits.\n"
	} else {
		text += grouped(counts.Fleets) + " fleets fit.\n"
	}
	if len(open) == 0 {
		return text + "Every ship is sunk.\n"
	}
	slices.SortStableFunc(open, func(a, b board.Cell) int { return cmp.Compare(counts.Cells[b], counts.Cells[a]) })
	var best []string
	for _, c := range open[:min(len(open), shotsListed)] {
		best = append(best, fmt.Sprintf("%s (%.1f%%)", style.Bold(c.String()), 100*counts.Chance(c)))
	}
	return text + "Best shots: " + strings.Join(best, ", ") + "\n"
}

// grouped writes a number with commas between its thousands.
func grouped(n int64) string {
	if n < 1000 {
		return strconv.FormatInt(n, 10)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
