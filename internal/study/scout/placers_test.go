package scout

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/strategy"
)

// means holds a made-up rival's mean score for each placer.
type means [placerChoices]float64

// regretOver plays made-up games, and returns the score that was lost to the best placer.
func regretOver(trials *Trials, rival means, games int, rng *rand.Rand) (regret float64) {
	for range games {
		choice := trials.choose()
		mean := rival[choice-Tilted]
		trials.add(choice, mean+scoreDeviation*rng.NormFloat64())
		regret += slices.Max(rival[:]) - mean
	}
	return regret
}

func TestRegretGrowsAsTheSquareRootOfTheGames(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(1, 1))
	for _, games := range []int{100, 1000} {
		const rivals = 200
		var regret float64
		for range rivals {
			var rival means
			for i := range rival {
				rival[i] = 0.55 + 0.4*rng.Float64()
			}
			regret += regretOver(new(Trials), rival, games, rng) / rivals
		}
		assert.Less(t, regret, 1.25*scoreDeviation*math.Sqrt(float64(placerChoices*games)), "over %d games", games)
	}
}

func TestThePlacerFollowsARivalThatAdaptsAndThenStops(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(2, 2))
	naive := means{0.95, 0.85, 0.78, 0.72}
	adapted := means{0.45, 0.5, 0.6, 0.72}
	const runs = 50
	var exploiting, fallingBack, returning float64
	for range runs {
		var trials Trials
		exploiting += regretOver(&trials, naive, 1000, rng) / 1000 / runs
		regretOver(&trials, adapted, 50, rng)
		fallingBack += regretOver(&trials, adapted, 200, rng) / 200 / runs
		regretOver(&trials, naive, 1000, rng)
		returning += regretOver(&trials, naive, 200, rng) / 200 / runs
	}
	assert.Less(t, exploiting, 0.01)
	assert.Less(t, fallingBack, 0.04, "to keep the tilted fleets would lose 0.27")
	assert.Less(t, returning, 0.04, "to keep the hidden fleets would lose 0.23")
}

func TestAGameIsScoredOnlyWhereItsPlacerWasChosen(t *testing.T) {
	t.Parallel()
	e := Evidence{Shots: make([]board.Shot, 20), Placer: Hidden}
	book := new(Book)
	book.Meet("it", e)
	assert.InDelta(t, 1, book.Find("it").Trials.of(Hidden).Games, 0)
	assert.Zero(t, book.Trials)

	book.Meet("", e)
	e.Placer = NotChosen
	book.Meet("", e)
	book.Meet("it", e)
	assert.Equal(t, book.Find("it").Trials, book.Trials, "each has one game")
}

func TestAnUnfinishedGameEstimatesTheShotsToSink(t *testing.T) {
	t.Parallel()
	rng := rand.New(rand.NewPCG(3, 3))
	rival := newContestant(t, "hunt/uniform")
	const games = 300
	var bias float64
	for range games {
		fleet := rival.placer.Place(rng)
		var now strategy.Situation
		var shots []board.Shot
		for now.View.Sunk() < board.FleetShips {
			cell := rival.targeter.Aim(now, rng)
			shot := board.Shot{Cell: cell, Result: fleet.Answer(now.View.Tried(), cell)}
			now.View = now.View.With(shot.Cell, shot.Result)
			shots = append(shots, shot)
		}
		require.InDelta(t, len(shots), shotsToSink(shots), 0)
		bias += (shotsToSink(shots[:min(len(shots), 35)]) - float64(len(shots))) / games
	}
	assert.InDelta(t, 0, bias, 1.5)
}
