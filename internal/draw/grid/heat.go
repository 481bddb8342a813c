package grid

import (
	"fmt"
	"math"

	"battleship/board"
)

// A Heat is a heat map: a share for each cell.
type Heat struct {
	Title  string               // drawn as it is
	Shares [board.Cells]float64 // from 0 to 1
	Shots  []board.Shot         // optional: their cells show marks, not shares
	Best   board.Set            // optional: drawn in brackets
}

// HeatMaps draws heat maps side by side; two fit in 80 columns. A cell shows
// its share in per cent, "-" for none and "!!" for all, and in colour it is
// shaded from the map's least share to its greatest.
func (p Pen) HeatMaps(maps ...Heat) string {
	panels := make([]panel, len(maps))
	for i, heat := range maps {
		marks := Marks(heat.Shots, board.Fleet{})
		low, high := 1.0, 0.0
		for c, share := range heat.Shares {
			if marks[c] == Untried && share > 0 {
				low, high = min(low, share), max(high, share)
			}
		}
		panels[i] = p.grid(heat.Title, 2, heat.Best, func(c board.Cell) string {
			switch share := heat.Shares[c]; {
			case marks[c] != Untried:
				return " " + p.mark(marks[c])
			case share > 0:
				return p.Paint(shade(share-low, high-low), percent(share))
			default:
				return p.Paint(Faint, " -")
			}
		})
	}
	return p.sideBySide(panels)
}

func percent(share float64) string {
	if share >= 1 {
		return "!!"
	}
	return fmt.Sprintf("%2.0f", min(100*share, 99))
}

// shade runs from dark to light, so that it needs no telling of hues apart.
func shade(part, whole float64) Ink {
	ramp := [...]Ink{"97;48;5;17", "97;48;5;19", "97;48;5;25", "97;48;5;30", "30;48;5;72", "30;48;5;149", "30;48;5;227"}
	if whole == 0 {
		return ramp[len(ramp)-1]
	}
	return ramp[int(math.Round(part/whole*float64(len(ramp)-1)))]
}
