package placement

import (
	"math"
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
)

// Quirky returns a placer that makes up a new habit for each fleet: random
// waves of liking over the board, a lean to one orientation, and a taste for
// or against touching. No shooter here was built for these habits, so they
// test how general one is.
func Quirky() Placer { return quirky{} }

type quirky struct{}

func (quirky) Place(rng *rand.Rand) board.Fleet {
	var liking [board.Cells]float64
	for range 4 {
		down, across, phase := 0.5*rng.NormFloat64(), 0.5*rng.NormFloat64(), 2*math.Pi*rng.Float64()
		for c := range board.Cell(board.Cells) {
			liking[c] += 1.5 * math.Cos(down*float64(c.Row())+across*float64(c.Col())+phase)
		}
	}
	lean := 1.5 * rng.NormFloat64()
	h := belief.Weighted(func(ship board.Ship) float64 {
		exponent := belief.Mean(ship, func(c board.Cell) float64 { return liking[c] })
		if ship.Vertical() {
			exponent += lean
		}
		return math.Exp(exponent)
	})
	h.Spacing.Side = [...]float32{0.1, 1, 2}[rng.IntN(3)]
	return h.Place(rng)
}
