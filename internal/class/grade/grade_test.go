package grade

import (
	"math"
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCleanChanceIsARatioOfBinomials(t *testing.T) {
	for _, games := range [][2]int64{{2900, 1}, {2900, 242}, {21, 1}, {21, 2}, {40, 20}, {40, 21}} {
		played, faulty := games[0], games[1]
		want, _ := new(big.Rat).SetFrac(new(big.Int).Binomial(played-faulty, 20), new(big.Int).Binomial(played, 20)).Float64()
		assert.InDelta(t, want, DefaultWeights().CleanChance(int(played), int(faulty)), 1e-12, "%v", games)
	}
}

func TestEveryGameMustBeCleanIfThereAreFewOrTheSettingIsZero(t *testing.T) {
	assert.Zero(t, DefaultWeights().CleanChance(20, 1))
	assert.Zero(t, DefaultWeights().CleanChance(6, 1))
	assert.InDelta(t, 1, DefaultWeights().CleanChance(6, 0), 0)
	assert.Zero(t, Weights{}.CleanChance(2900, 1))
}

func TestTheMeanCleanChanceDoesNotDependOnTheNumberOfGames(t *testing.T) {
	const crashRate = 1.0 / 12
	for _, played := range []int{20, 50, 300} {
		var mean float64
		for faulty := range played + 1 {
			ways, _ := new(big.Int).Binomial(int64(played), int64(faulty)).Float64()
			chance := ways * math.Pow(crashRate, float64(faulty)) * math.Pow(1-crashRate, float64(played-faulty))
			mean += chance * DefaultWeights().CleanChance(played, faulty)
		}
		assert.InDelta(t, math.Pow(1-crashRate, 20), mean, 1e-9, "%d games", played)
	}
}

func TestANegativeNumberOfCleanGamesIsRefused(t *testing.T) {
	assert.ErrorContains(t, Weights{CleanGames: -1}.Validate(), "0 for every game")
}
