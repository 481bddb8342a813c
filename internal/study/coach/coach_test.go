package coach

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/exp/stats"

	"battleship/board"
	"battleship/internal/engine/belief"
)

func sampleOf(games []Game, entries int) *Sample {
	sample := NewSample(entries)
	for _, game := range games {
		sample.Add(game)
	}
	return sample
}

// review looks at the games as it would for one of a number of entries.
func review(games []Game, entries int) []Finding {
	return sampleOf(games, entries).Review(Textbook()).Findings
}

// cutShort ends each game after 28 to 57 shots, as an opponent's win would.
func cutShort(games []Game) []Game {
	games = slices.Clone(games)
	for i, game := range games {
		shots := 28 + 7*i%30
		games[i].Fired = game.Fired[:min(shots, len(game.Fired))]
		games[i].Received = game.Received[:min(shots, len(game.Received))]
	}
	return games
}

// tolerance is how far a promised gain may be from the measured one.
func tolerance(gain float64) float64 { return max(2, gain/4) }

func TestTheFirstFindingIsThePlantedOneAtItsTrueCost(t *testing.T) {
	for _, c := range []struct {
		design  string
		planted []Kind
	}{
		{"stacker", []Kind{Repeat}},
		{"stacker", []Kind{FollowUp}},
		{"scorer", []Kind{Line}},
		{"scorer", []Kind{Wreck}},
		{"sweeper", []Kind{Parity}},
		{"bonus", []Kind{NoRoom}},
		{"stacker", []Kind{Wreck, Line}},
		{"scorer", []Kind{Parity, FollowUp}},
		{"counter", []Kind{Neglect}},
		{"counter", []Kind{Touching}},
		{"counter", []Kind{Unexplained}},
	} {
		t.Run(fmt.Sprint(c.design, c.planted), func(t *testing.T) {
			t.Parallel()
			planted := flawsOf(c.planted...)
			games, before := play(designs[c.design], planted, 200, 1)
			findings := review(games, 12)
			require.NotEmpty(t, findings)
			first := findings[0]
			require.True(t, planted[first.Kind], "the first finding is %s", first.Kind)
			_, after := play(designs[c.design], planted.without(first.Kind), 200, 1)
			assert.InDelta(t, before-after, first.Shots, tolerance(before-after))

			example := first.Example
			if example.Form != Mistake {
				return
			}
			fired := games[example.Game].Fired
			assert.Equal(t, fired[:len(example.Shots)], example.Shots)
			assert.Equal(t, fired[len(example.Shots)].Cell, example.Taken)
			assert.Greater(t, example.Ships[example.Better], example.Ships[example.Taken])
		})
	}
}

// An entry that never follows up is seldom without a wounded ship late in a game, and its fixed imitation is.
func TestRepeatsCarryOverToPositionsThatTheGamesDoNotShow(t *testing.T) {
	t.Parallel()
	games, _ := play(designs["scorer"], flawsOf(Repeat, FollowUp), 100, 2028)
	fixed := imitate(games).fixed(FollowUp)
	repeats := compare(fixed.series(), fixed.fixed(Repeat).series(), 0, 200)
	assert.InDelta(t, 45.0/7, repeats.shots, 2, "it repeats once for every seven new cells")
}

func TestCalibrationBringsAnImitationCloserToWholeGames(t *testing.T) {
	t.Parallel()
	games, mean := play(walker, flawsOf(NoRoom), MostGames, 1)
	errorOf := func(s style) float64 { return math.Abs(stats.Mean(s.series()(1000)) - mean) }
	imitation := imitate(games)
	assert.Less(t, errorOf(recordOf(games, &imitation).calibrate(imitation)), errorOf(imitation)-0.5)
}

func TestANeglectedRegionIsMappedInGamesThatAreCutShort(t *testing.T) {
	t.Parallel()
	hunter := flawsOf(NoRoom, Neglect)
	games, before := play(designs["scorer"], hunter, 200, 1)
	_, after := play(designs["scorer"], hunter.without(Neglect), 200, 1)
	got := sampleOf(cutShort(games), 30).Review(Textbook())
	i := slices.IndexFunc(got.Findings, func(f Finding) bool { return f.Kind == Neglect })
	require.GreaterOrEqual(t, i, 0)
	assert.InDelta(t, before-after, got.Findings[i].Shots, tolerance(before-after))
	assert.InDelta(t, before-randomFleetShots(), got.Behind, tolerance(got.Behind))
	marked := got.Findings[i].Example.Marked
	assert.GreaterOrEqual(t, marked.Len(), 28)
	for cell := range marked.All() {
		assert.Zero(t, belief.Depth(cell), cell)
	}
}

func TestATextbookBotIsToldToCount(t *testing.T) {
	t.Parallel()
	games, _ := play(builtin("hunt"), nil, 48, 1)
	findings := review(cutShort(games), 50)
	require.NotEmpty(t, findings)
	assert.Equal(t, Likeliest, findings[0].Kind)
	assert.InDelta(t, 4.1, findings[0].Shots, 1, "hunt takes 44.2 shots and greedy 40.1")
	for _, finding := range findings[1:] {
		assert.Equal(t, NoRoom, finding.Kind)
	}
}

func TestNothingIsClaimedAgainstStrongPlay(t *testing.T) {
	for _, name := range []string{"bonus", "solver", "champion"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			games, _ := play(builtin(name), nil, 30, 1)
			assert.Empty(t, review(games, 80))
			for few := range slices.Chunk(games, 5) {
				assert.Empty(t, review(cutShort(few), 1000))
			}
		})
	}
}

func TestTheOrderOfGamesMakesNoDifference(t *testing.T) {
	games, _ := play(designs["scorer"], flawsOf(Wreck), 40, 1)
	findings := review(games, 1000)
	require.NotEmpty(t, findings)
	slices.Reverse(games)
	assert.Equal(t, findings, review(games, 1000))
}

func TestASampleIsBounded(t *testing.T) {
	sample := NewSample(1000)
	wanted := 0
	for number := range 10_000 {
		wanted += count(sample.Wants(number))
		sample.Add(Game{Number: number})
	}
	assert.Len(t, sample.games, smallestSample)
	assert.Less(t, wanted, 200)
	assert.Empty(t, sample.Review(Textbook()).Findings)
}

func TestAnEntryThatIsStuckOnOneCell(t *testing.T) {
	stuck := func(flaws, *rand.Rand) player { return func([]board.Shot) board.Cell { return 0 } }
	games, _ := play(stuck, nil, 10, 1)
	for _, seen := range [][]Game{games, cutShort(games)} {
		findings := review(seen, 1000)
		require.Len(t, findings, 1)
		assert.Equal(t, Repeat, findings[0].Kind)
		assert.Less(t, findings[0].Shots, float64(drawnShots))
	}
}

// Answers that no fleet could give must not stop a review.
func TestImpossibleAnswers(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	var games []Game
	for number := range 20 {
		var shots []board.Shot
		for range 120 {
			shot := board.Shot{Cell: board.Cell(rng.IntN(board.Cells))}
			if rng.IntN(4) == 0 {
				shot.Result = board.Result(rng.IntN(10))
			}
			shots = append(shots, shot)
		}
		games = append(games, Game{Number: number, Fired: shots, Received: shots})
	}
	findings := review(games, 1000)
	require.NotEmpty(t, findings)
	assert.Equal(t, Repeat, findings[0].Kind)
}

// BenchmarkPromises plants each weakness, and each pair, in each design of player. It prints the first
// finding's cost beside what that fix gains in other games, and the fixed player's wins against the other.
func BenchmarkPromises(_ *testing.B) {
	const measuredGames = 1000
	for _, name := range []string{"scorer", "sweeper", "stacker", "counter"} {
		kinds := basicKinds[:]
		if name == "counter" {
			kinds = []Kind{Neglect, Touching, Unexplained}
		}
		measured := map[string][]Game{}
		measure := func(design string, f flaws) []Game {
			if key := fmt.Sprint(design, f); measured[key] == nil {
				measured[key], _ = play(designs[design], f, measuredGames, 2028)
			}
			return measured[fmt.Sprint(design, f)]
		}
		for i, one := range kinds {
			for _, other := range kinds[i:] {
				planted := flawsOf(one, other)
				games, _ := play(designs[name], planted, MostGames, 2027)
				first := review(games, 1)[0]
				fixedDesign, fixedFlaws := name, planted.without(first.Kind)
				switch {
				case first.Kind == Likeliest || first.Kind == Unexplained:
					fixedDesign, fixedFlaws = "counter", nil
				case first.Kind == Neglect && name == "sweeper": // the advice takes its set order away too
					fixedDesign = "scorer"
				}
				gain, wins := race(measure(name, planted), measure(fixedDesign, fixedFlaws))
				fmt.Printf("%-8s %-11s %-11s first %-11s promised %5.1f gained %5.1f wins %2.0f%%\n", name, one, other, first.Kind, first.Shots, gain, 100*wins)
			}
		}
	}
}

// race returns the shots that a changed player saves, and its share of the wins if each has a fleet of its own.
func race(before, after []Game) (gain, wins float64) {
	for i, game := range after {
		lead := len(before[(i+1)%len(before)].Fired) - len(game.Fired)
		gain += float64(lead) / float64(len(after))
		wins += float64(1+cmp.Compare(lead, 0)) / 2 / float64(len(after))
	}
	return gain, wins
}

// BenchmarkReview times the review of one entry, in classes of two sizes.
func BenchmarkReview(b *testing.B) {
	for _, name := range []string{"random", "hunt", "solver"} {
		games, _ := play(builtin(name), nil, 100, 1)
		for i, game := range games {
			games[i].Received = game.Fired
		}
		games = cutShort(games)
		for _, entries := range []int{30, 1000} {
			b.Run(fmt.Sprintf("%s/of %d", name, entries), func(b *testing.B) {
				for b.Loop() {
					review(games, entries)
				}
			})
		}
	}
}
