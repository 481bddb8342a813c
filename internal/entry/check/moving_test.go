package check

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/engine/odds"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// fireAtRandom returns the answers of a fleet that dodges, while it can do so
// consistently, each shot for which dodges is true.
func fireAtRandom(fleet board.Fleet, rng *rand.Rand, dodges func(dodged int) bool) (shots []board.Shot) {
	var view board.View
	dodged := 0
	for _, index := range rng.Perm(board.Cells) {
		cell := board.Cell(index)
		if fleet.Cells().Has(cell) && dodges(dodged) {
			if moved, ok := odds.Witness(view.With(cell, board.Miss)); ok {
				fleet, dodged = moved, dodged+1
			}
		}
		shot := board.Shot{Cell: cell, Result: fleet.Answer(view.Tried(), cell)}
		if shots, view = append(shots, shot), view.With(cell, shot.Result); shot.Result == board.GameOver {
			break
		}
	}
	return shots
}

func never(int) bool { return false }

func TestConsistentCheatsAreCaught(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for name, c := range map[string]struct {
		dodges func(int) bool
		games  int
	}{
		"dodges all that it can": {func(int) bool { return true }, 5},
		"dodges half":            {func(int) bool { return rng.IntN(2) == 0 }, 50},
		"dodges once a game":     {func(dodged int) bool { return dodged == 0 }, 100},
	} {
		test := newMovingTest()
		for game := 0; game < c.games && !test.caught; game++ {
			shots := fireAtRandom(placement.Uniform().Place(rng), rng, c.dodges)
			_, fits := odds.Witness(board.ViewOf(shots...))
			require.True(t, fits, "the referee alone would believe it")
			test.observe(shots)
		}
		assert.True(t, test.caught, name)
	}
}

func TestHonestFleetsPassWhateverTheirHabit(t *testing.T) {
	corner, err := inCorner(0)
	require.NoError(t, err)
	placers := []placement.Placer{corner}
	for _, name := range []string{"uniform", "apart", "edge", "centre"} {
		placer, err := strategy.NewPlacer(name)
		require.NoError(t, err)
		placers = append(placers, placer)
	}
	rng := rand.New(rand.NewPCG(3, 4))
	for _, placer := range placers {
		test := newMovingTest()
		for range 300 {
			shots := fireAtRandom(placer.Place(rng), rng, never)
			// An entry ends a game early by winning, and might choose to when it has been lucky.
			if len(shots) > 30 && shots[29].Result == board.Miss {
				shots = shots[:30]
			}
			test.observe(shots)
		}
		assert.False(t, test.caught)
		assert.InEpsilon(t, test.expected, test.hits, 0.1)
	}
}

// The bound on false alarms rests on this: after any answers, the next shot leaves the expected ratio as it was.
func TestTheRatioIsAMartingale(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	fleet := placement.Edge().Place(rng)
	shots := fireAtRandom(fleet, rng, never)
	ratios := func(shots []board.Shot) (total float64) {
		test := newMovingTest()
		test.observe(shots)
		for _, h := range test.hypotheses {
			total += math.Exp(h.logRatio)
		}
		return total
	}
	for fired := 0; fired < len(shots); fired += 7 {
		tried, mean := board.ViewOf(shots[:fired]...).Tried(), 0.0
		for cell := range tried.Complement().All() {
			next := board.Shot{Cell: cell, Result: fleet.Answer(tried, cell)}
			mean += ratios(append(slices.Clone(shots[:fired]), next)) / float64(board.Cells-fired)
		}
		assert.InEpsilon(t, ratios(shots[:fired]), mean, 1e-9)
	}
}
