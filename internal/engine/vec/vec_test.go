package vec

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEveryPathGivesTheSameBits(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	random := func(n int) []float32 {
		values := make([]float32, n)
		for i := range values {
			// A quarter are 0, which the portable path skips.
			if rng.IntN(4) > 0 {
				values[i] = float32(rng.NormFloat64())
			}
		}
		return values
	}
	for rows := range 40 {
		width := Block * (1 + rows%3)
		x, matrix, sums := random(rows), random(rows*width), random(width)
		want := slices.Clone(sums)
		mulAddPortable(want, x, matrix)
		MulAdd(sums, x, matrix)
		assert.Equal(t, want, sums)
	}
}

func TestMulAdd(t *testing.T) {
	sums, matrix := make([]float32, Block), make([]float32, 2*Block)
	sums[3], matrix[3], matrix[Block+3] = 1, -10, 100
	MulAdd(sums, []float32{2, -3}, matrix)
	assert.InDelta(t, -319, sums[3], 0)
	assert.Panics(t, func() { MulAdd(sums, make([]float32, 3), matrix) })
}
