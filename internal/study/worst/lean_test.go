package worst_test

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"battleship/internal/engine/belief"
	"battleship/internal/study/bench"
	"battleship/strategy"
)

// BenchmarkMildBorder measures the champion on fleets like those of edge, with a weight of 4 and not 30.
func BenchmarkMildBorder(b *testing.B) {
	const games = 10_000
	champion, err := strategy.NewTargeter("champion")
	require.NoError(b, err)
	habit, rng := belief.Border(4), rand.New(rand.NewPCG(2027, 0))
	shots := 0
	for range games {
		shots += len(bench.Sink(champion, habit.Place(rng), rng))
	}
	b.ReportMetric(float64(shots)/games, "shots")
}
