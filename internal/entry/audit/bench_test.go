package audit

import (
	"math"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"battleship/referee"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// firstSeed keeps the benchmarks' games apart from those on which the test's constants were chosen.
const firstSeed = 1_000_000

// BenchmarkCheats runs one whole test of each cheat in each iteration.
func BenchmarkCheats(b *testing.B) { benchmarkTests(b, cheats(), DefaultGames) }

// BenchmarkLeader does the same with a leader's test.
func BenchmarkLeader(b *testing.B) { benchmarkTests(b, rareCheats(), leaderGames) }

func benchmarkTests(b *testing.B, cheats []design, mostGames int) {
	for _, cheat := range cheats {
		b.Run(cheat.name, func(b *testing.B) {
			var needed []int
			tests := 0
			for b.Loop() {
				test := cheat.test(b, firstSeed+uint64(tests), mostGames)
				tests++
				if test.Evidence() != "" {
					needed = append(needed, test.Games())
				}
			}
			require.NotEmpty(b, needed)
			slices.Sort(needed)
			b.ReportMetric(100*float64(len(needed))/float64(tests), "%convicted")
			b.ReportMetric(float64(needed[len(needed)/2]), "median-games")
			b.ReportMetric(float64(slices.Max(needed)), "most-games")
		})
	}
}

// BenchmarkHonest runs one whole test in each iteration, of each honest design by turns.
func BenchmarkHonest(b *testing.B) {
	designs := honestDesigns(b)
	tests, games, highest := 0, 0, 0.0
	for b.Loop() {
		test := NewTest(DefaultGames, 0)
		for !test.Done() {
			result, err := Play(b.Context(), firstSeed+uint64(tests), test.Games(), designs[tests%len(designs)].play)
			require.NoError(b, err)
			test.Add(result)
			highest = math.Max(highest, test.evidence.ratio())
		}
		tests++
		games += test.Games()
	}
	b.ReportMetric(float64(games)/float64(tests), "mean-games")
	b.ReportMetric(highest, "highest-ratio")
}

// BenchmarkGain plays one game against the champion in each iteration, to show what each cheat gains.
func BenchmarkGain(b *testing.B) {
	targeter, err := strategy.NewTargeter("champion")
	require.NoError(b, err)
	for _, entry := range slices.Concat(cheats(), rareCheats(), []design{{name: "never"}}) {
		b.Run(entry.name, func(b *testing.B) {
			games, wins := uint64(0), 0
			for b.Loop() {
				side := referee.Side(games % 2)
				champion := strategy.NewBot(targeter, placement.Champion(), firstSeed+games)
				record, err := entry.play(b.Context(), firstSeed+games, side, referee.InProcess(champion))
				require.NoError(b, err)
				games++
				if record.Winner == side {
					wins++
				}
			}
			b.ReportMetric(100*float64(wins)/float64(games), "%wins")
		})
	}
}
