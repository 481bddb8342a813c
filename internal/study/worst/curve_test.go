package worst

import (
	"context"
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/policy"
)

// BenchmarkGuardShare shows what the champion's guard costs against uniform fleets, and what it saves against the hardest.
func BenchmarkGuardShare(b *testing.B) {
	const uniformGames, searchGames, freshGames = 6000, 15_000, 1000
	for _, share := range []float64{0, 0.15, 0.45} {
		b.Run(fmt.Sprint(share), func(b *testing.B) {
			shooter, rng := policy.Champion(), rand.New(rand.NewPCG(2027, 0))
			prior := belief.Guarding(belief.Guard(), share)
			sink := func(fleet board.Fleet, rng *rand.Rand) (shots []board.Cell) {
				for view := (board.View{}); view.Sunk() < board.FleetShips; {
					cell, _ := shooter.Shoot(&view, prior, rng)
					view, shots = view.With(cell, fleet.Answer(view.Tried(), cell)), append(shots, cell)
				}
				return shots
			}
			mean := func(games int, place func(*rand.Rand) board.Fleet) (shots float64) {
				for range games {
					shots += float64(len(sink(place(rng), rng))) / float64(games)
				}
				return shots
			}
			b.ReportMetric(mean(uniformGames, belief.Even().Place), "shots-uniform")
			hardest, err := Search(b.Context(), func(_ context.Context, games []Game) (shots [][]board.Cell, _ error) {
				for _, game := range games {
					shots = append(shots, sink(game.Fleet, rand.New(rand.NewPCG(game.Seed, 0))))
				}
				return shots, nil
			}, HardFleets(), searchGames, rng)
			require.NoError(b, err)
			b.ReportMetric(mean(freshGames, func(*rand.Rand) board.Fleet { return hardest }), "shots-worst")
		})
	}
}
