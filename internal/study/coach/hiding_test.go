package coach

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/strategy/placement"
)

// hidden returns games in which hunt sinks a placer's fleets.
func hidden(place func(*rand.Rand) board.Fleet, count int) (games []Game) {
	rng := rand.New(rand.NewPCG(7, 7))
	hunt := builtin("hunt")
	for number := range count {
		games = append(games, Game{Number: number, Received: sinkWith(hunt(nil, rng), place(rng))})
	}
	return games
}

// survival returns the mean shots that a placer's fleets survive against some players.
func survival(place func(*rand.Rand) board.Fleet, shooters ...design) (shots float64) {
	const games = 150
	rng := rand.New(rand.NewPCG(9, 9))
	for _, shooter := range shooters {
		for range games {
			shots += float64(len(sinkWith(shooter(nil, rng), place(rng)))) / float64(games*len(shooters))
		}
	}
	return shots
}

func fixedAt(t *testing.T, ships string) placement.Placer {
	t.Helper()
	fleet, err := board.ParseFleet(ships)
	require.NoError(t, err)
	return placement.Fixed(fleet)
}

func TestHidingIsJudgedAgainstTheShootersThatItWillMeet(t *testing.T) {
	for name, c := range map[string]struct {
		place func(*rand.Rand) board.Fleet
		want  []Kind
		risk  float64 // what bonus saves when it is told the distribution
	}{
		"at random":     {placement.Retry().Place, []Kind{Hiding}, 0},
		"in the centre": {placement.Centre().Place, []Kind{Hiding, Habit}, 8.9},
		"on the border": {placement.Edge().Place, nil, 9.6},
		"boats on rim":  {boatsOnRim.place, nil, 5.6},
		"fixed, easily": {fixedAt(t, "33-37 44-47 55-57 64-65 73-74").Place, []Kind{Hiding, FixedFleet}, 24},
		"fixed, well":   {fixedAt(t, "11-15 96-99 61-81 18-19 93-94").Place, nil, 24},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			got := sampleOf(cutShort(hidden(c.place, 200)), 12).Review(Textbook())
			assert.InDelta(t, c.risk, got.Risk, tolerance(c.risk))
			var kinds []Kind
			for _, finding := range got.Findings {
				kinds = append(kinds, finding.Kind)
				gain := survival(recipeOf(finding).place, builtin("hunt"), counter) - survival(c.place, builtin("hunt"), counter)
				assert.InDelta(t, gain, finding.Shots, tolerance(gain), finding.Kind)
			}
			assert.Equal(t, c.want, kinds)
		})
	}
}

func recipeOf(finding Finding) recipe {
	for r := range recipes {
		if finding.Advice == r.advice() {
			return r
		}
	}
	return atRandom
}

func TestTheRecipeSuitsTheClass(t *testing.T) {
	for name, c := range map[string]struct {
		classmates design
		want       recipe
	}{"hunters": {builtin("hunt"), apart}, "counters": {counter, boatsOnRim}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			student := sampleOf(hidden(placement.Retry().Place, 300), 4)
			class := []*Sample{student}
			for seed := range uint64(3) {
				games, _ := play(c.classmates, nil, 40, seed)
				class = append(class, sampleOf(cutShort(games), 4))
			}
			findings := student.Review(RivalsIn(class)).Findings
			require.Len(t, findings, 1)
			assert.Equal(t, c.want, recipeOf(findings[0]))
		})
	}
}

func TestAFewRandomFleetsShowNoHabit(t *testing.T) {
	t.Parallel()
	for few := range slices.Chunk(hidden(placement.Retry().Place, 240), 30) {
		got := sampleOf(cutShort(few), 80).Review(Textbook())
		assert.Zero(t, got.Risk)
		assert.False(t, slices.ContainsFunc(got.Findings, func(f Finding) bool { return f.Kind != Hiding }))
	}
	assert.Empty(t, review(hidden(placement.Centre().Place, 1), 1), "one game shows nothing")
}
