package strategy

import (
	"math/rand/v2"

	"battleship/board"
)

// hunt searches a checkerboard, and fires around the hits of ships that may be afloat.
type hunt struct{}

func (hunt) Aim(now Situation, rng *rand.Rand) board.Cell {
	untried := now.View.Tried().Complement()
	wounded := now.View.Hits().Minus(now.View.SunkCells())
	var inLine, dark board.Set
	for c := range untried.All() {
		if (c.Row()+c.Col())%2 == 1 {
			dark = dark.With(c)
		}
		if extendsLine(c, wounded) {
			inLine = inLine.With(c)
		}
	}
	return anyOf(rng, inLine, wounded.Neighbours().Intersect(untried), dark, untried)
}

// extendsLine reports whether c continues a row or column of two hits.
func extendsLine(c board.Cell, hits board.Set) bool {
	for _, step := range [...][2]int{{0, 1}, {0, -1}, {1, 0}, {-1, 0}} {
		near, _ := board.At(c.Row()+step[0], c.Col()+step[1])
		far, ok := board.At(c.Row()+2*step[0], c.Col()+2*step[1])
		if ok && hits.Has(near) && hits.Has(far) {
			return true
		}
	}
	return false
}
