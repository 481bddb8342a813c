package draw

import (
	"fmt"
	"math"

	"battleship/board"
)

// A Heat is a heat map: a share for each cell.
type Heat struct {
	Title  string               // made safe and clipped when drawn
	Shares [board.Cells]float64 // from 0 to 1
	Shots  []board.Shot         // optional: their cells show marks, not shares
	Best   board.Set            // optional: drawn in brackets
}

// HeatMaps draws heat maps side by side; two fit in 80 columns. A cell shows
// its share in per cent, "-" for none and "!!" for all, and in colour it is
// shaded from the map's least share to its greatest.
func (s Style) HeatMaps(maps ...Heat) string {
	panels := make([]panel, len(maps))
	for i, heat := range maps {
		marks := Marks(heat.Shots, board.Fleet{})
		least, most := 1.0, 0.0
		for c, share := range heat.Shares {
			if marks[c] == Untried && share > 0 {
				least, most = min(least, share), max(most, share)
			}
		}
		panels[i] = s.grid(heat.Title, 2, heat.Best, func(c board.Cell) string {
			switch share := heat.Shares[c]; {
			case marks[c] != Untried:
				return " " + s.mark(marks[c])
			case share > 0:
				return s.paint(shade(share-least, most-least), percent(share))
			default:
				return s.Faint(" -")
			}
		})
	}
	return sideBySide(panels)
}

func percent(share float64) string {
	if share >= 1 {
		return "!!"
	}
	return fmt.Sprintf("%2.0f", min(100*share, 99))
}

// shade runs from dark to light, so that it needs no telling of hues apart.
func shade(part, whole float64) ink {
	ramp := [...]ink{"97;48;5;17", "97;48;5;19", "97;48;5;25", "97;48;5;30", "30;48;5;72", "30;48;5;149", "30;48;5;227"}
	if whole == 0 {
		return ramp[len(ramp)-1]
	}
	return ramp[int(math.Round(part/whole*float64(len(ramp)-1)))]
}
