package rating

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func roundRobin(players int, score func(i, j int) Score) [][]Score {
	scores := make([][]Score, players)
	for i := range scores {
		scores[i] = make([]Score, players)
		for j := range i {
			scores[j][i] = score(j, i)
			scores[i][j] = Score{Won: scores[j][i].Lost, Lost: scores[j][i].Won}
		}
	}
	return scores
}

func TestTenToOneIs400Points(t *testing.T) {
	ratings := Fit(roundRobin(2, func(_, _ int) Score { return Score{Won: 10000, Lost: 1000} }))
	assert.Equal(t, Rating{1700, 1694, 1706}, *ratings[0])
	assert.Equal(t, Rating{1300, 1294, 1306}, *ratings[1])
}

func TestSweepsStayFiniteAndInOrder(t *testing.T) {
	ratings := Fit(roundRobin(8, func(_, _ int) Score { return Score{Won: 100000} }))
	for i, r := range ratings[1:] {
		assert.Less(t, r.Elo, ratings[i].Elo)
		assert.Less(t, r.High-r.Low, 3000.0)
	}
}

func TestIntervalsCoverTheTruth(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	truth := []float64{1350, 1450, 1500, 1550, 1650}
	covered := 0
	for range 200 {
		for i, r := range Fit(roundRobin(len(truth), func(i, j int) (score Score) {
			for range 40 {
				if rng.Float64() < 1/(1+math.Pow(10, (truth[j]-truth[i])/400)) {
					score.Won++
				}
			}
			return Score{Won: score.Won, Lost: 40 - score.Won}
		})) {
			if r.Low <= truth[i] && truth[i] <= r.High {
				covered++
			}
		}
	}
	assert.InDelta(t, 950, covered, 25)
}

func TestAFaultCostsItsMakerAndRewardsNobody(t *testing.T) {
	scores := roundRobin(4, func(_, j int) Score {
		if j == 3 {
			return Score{}
		}
		return Score{Won: 50, Lost: 50}
	})
	before := Fit(scores)
	require.Nil(t, before[3], "it has played no game")
	scores[2][0].Faults = 100
	after := Fit(scores)
	assert.Equal(t, before[:2], after[:2])
	assert.InDelta(t, 1500-400*math.Log10(2), after[2].Elo, 1)
}

func TestWilsonInterval(t *testing.T) {
	for score, want := range map[[2]int][]float64{{50, 100}: {0.4038, 0.5962}, {0, 10}: {0, 0.2775}, {0, 0}: {0, 1}} {
		got := Interval(score[0], score[1])
		assert.InDeltaSlice(t, want, got[:], 1e-4)
	}
}

func TestSPRTIsRarelyWrong(t *testing.T) {
	for chance, right := range map[float64]Finding{0.5: Even, 0.52: Stronger, 0.4: Weaker} {
		rng := rand.New(rand.NewPCG(3, uint64(100*chance)))
		wrong := 0
		for range 100 {
			wins, games, finding := 0, 0, Undecided
			for finding == Undecided {
				for range 10 {
					games++
					if rng.Float64() < chance {
						wins++
					}
				}
				finding = SPRT(wins, games-wins)
			}
			if finding != right {
				wrong++
			}
		}
		assert.LessOrEqual(t, wrong, 8, "at %v", chance)
	}
	assert.Equal(t, Undecided, SPRT(6, 0))
	assert.Equal(t, Stronger, SPRT(10, 0))
	assert.Equal(t, Weaker, SPRT(0, 100000))
}
