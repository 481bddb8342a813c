package dispatch

import (
	"context"
	"errors"
	"math/rand/v2"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/entry/player"
)

func TestASleepersGamesOverlapWithTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(100, fast, sleeper, fast, fast, fast)
		began := time.Now()
		var forecastEnd time.Duration
		s.plan.OnForecast = func(f Forecast) {
			if forecastEnd == 0 && time.Since(began) >= 10*time.Second {
				forecastEnd = time.Since(began) + f.Left
			}
		}
		require.NoError(t, s.run(t.Context(), 0))

		assert.Len(t, s.ended, 1000)
		assert.Equal(t, MaxJobs, s.mostRunning)
		own, others := s.lastEnd(1)
		assert.Less(t, own, 130*time.Second, "400 games of 50 s, 256 at a time")
		assert.Less(t, others, 50*time.Second, "600 games of 0.1 s on two processors")
		assert.InEpsilon(t, own, forecastEnd, 0.25, "none of its games has ended by then")
		paces := s.dispatcher.Paces()
		assert.True(t, paces[1].Slow && paces[1].Sleeps())
		assert.Equal(t, time.Second, paces[1].PerMove)
		assert.False(t, paces[0].Slow || paces[0].Sleeps())
	})
}

func TestShortSleepsOverlapWhileProcessorsAreIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(300, habit{sleep: 15 * time.Millisecond}, habit{work: 100 * time.Microsecond})
		require.NoError(t, s.run(t.Context(), 0))
		own, _ := s.lastEnd(0)
		assert.Less(t, own, 10*time.Second, "two at a time would take 110 s")
	})
}

func TestTheBoundsOnGamesAtOnce(t *testing.T) {
	for name, c := range map[string]struct {
		jobs          int
		memoryPerGame int64
		habit         habit
		want          int
	}{
		"an explicit number":  {jobs: 5, habit: sleeper, want: 5},
		"a quarter of memory": {memoryPerGame: 128 << 20, habit: sleeper, want: 48},
		"busy processors":     {habit: habit{work: 10 * time.Millisecond}, want: simulatedProcessors},
	} {
		synctest.Test(t, func(t *testing.T) {
			s := simulate(60, c.habit, fast)
			s.jobs = c.jobs
			s.memoryPerGame = c.memoryPerGame
			require.NoError(t, s.run(t.Context(), 0))
			assert.Len(t, s.ended, 60, name)
			assert.Equal(t, c.want, s.mostRunning, name)
		})
	}
	files := newCapacity(machine{processors: 2, maxPrograms: 4, freeMemory: func() (int64, bool) { return 8 << 30, true }}, 8)
	assert.False(t, files.admits(2, 0), "the limit on open files holds against an explicit number too")
}

func TestEntriesThatWakeToComputeAreNotStarvedOfProcessors(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(20, habit{sleep: 100 * time.Millisecond, lateWork: time.Second}, fast)
		require.NoError(t, s.run(t.Context(), 0))
		assert.Len(t, s.ended, 20)
		assert.Equal(t, 20, s.mostRunning)
		assert.Less(t, s.longestTurn, player.DefaultMoveTime)
	})
}

func TestSlowEntriesTakeAtMostHalfOfATimeLimit(t *testing.T) {
	usual := habit{work: 5 * time.Millisecond}
	slow := habit{work: 100 * time.Millisecond}
	for _, c := range []struct {
		jobs   int
		habits []habit
	}{
		{0, []habit{usual, usual, usual, slow}},
		{1, []habit{usual, usual, usual, slow}},
		{0, []habit{usual, usual, usual, usual, slow, thinker, thinker}},
		{1, []habit{usual, usual, usual, slow, sleeper}},
	} {
		synctest.Test(t, func(t *testing.T) {
			const limit = 300 * time.Second
			s := simulate(10_000, c.habits...)
			s.jobs = c.jobs
			require.NoError(t, s.run(t.Context(), limit))

			var quickTime time.Duration
			for number := range s.ended {
				if players := s.plan.players(number); c.habits[players[0]] == usual && c.habits[players[1]] == usual {
					quickTime += 2 * simulatedTurns * usual.work
				}
			}
			assert.Greater(t, quickTime, limit*time.Duration(s.dispatcher.capacity.jobs)*4/10, "%+v", c)
			for entry, h := range c.habits {
				if h == slow {
					assert.GreaterOrEqual(t, s.level(Cut{}).roundsOf(entry), 2, "the slower ones must not take its share; %+v", c)
				}
			}
		})
	}
}

func TestGamesThatCannotEndInTimeAreNotWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(10, sleeper, fast, fast)
		s.jobs = 2
		began := time.Now()
		require.NoError(t, s.run(t.Context(), 20*time.Second))
		assert.Less(t, time.Since(began), 5*time.Second)
		assert.Equal(t, Cut{Rounds: 10, Fewer: map[int]int{0: 0}}, s.level(Cut{}))
	})
}

func TestAnEntryThatHangsIsNotTakenForOneWithLongGames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(4, habit{hangs: true}, fast, fast)
		require.NoError(t, s.run(t.Context(), time.Minute))
		assert.Len(t, s.ended, 12)
		assert.InEpsilon(t, player.DefaultMoveTime, s.dispatcher.Paces()[0].PerGame, 0.01)
	})
}

// Whatever the speeds, the time limits and the number of runs, each run ends on
// time with level rounds, and takes no round away.
func TestEveryRunLeavesLevelRounds(t *testing.T) {
	habits := []habit{
		fast, fast, {work: 4 * time.Millisecond}, {work: 60 * time.Millisecond}, {work: 300 * time.Millisecond},
		{sleep: 10 * time.Millisecond}, {sleep: 250 * time.Millisecond}, sleeper, {startSleep: 3 * time.Second, work: time.Millisecond},
	}
	finalResults, withLaggards := 0, 0
	for seed := range uint64(40) {
		synctest.Test(t, func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			field := []habit{fast}
			for range 1 + random.IntN(3) {
				field = append(field, habits[random.IntN(len(habits))])
			}
			random.Shuffle(len(field), func(a, b int) { field[a], field[b] = field[b], field[a] })
			s := simulate(3+random.IntN(12), field...)

			var cut Cut
			for range 3 {
				s.jobs = []int{0, 0, 1, 3, 8}[random.IntN(5)]
				began, limit := time.Now(), time.Duration(1+random.IntN(60))*time.Second
				require.NoError(t, s.run(t.Context(), limit), "seed %d", seed)
				require.LessOrEqual(t, time.Since(began), limit+reviewEvery, "seed %d", seed)
				before := cut
				cut = s.level(before)
				for entry := range field {
					require.GreaterOrEqual(t, cut.roundsOf(entry), before.roundsOf(entry), "seed %d", seed)
					require.True(t, cut.roundsOf(entry)%2 == 0 || cut.roundsOf(entry) == s.plan.Rounds, "seed %d", seed)
				}
				for number := 1; number <= s.plan.games(); number++ {
					players := s.plan.players(number)
					counts := (number-1)/len(s.plan.Pairings) < min(cut.roundsOf(players[0]), cut.roundsOf(players[1]))
					require.True(t, !counts || s.hasEnded(number), "seed %d: game %d counts, but was not played", seed, number)
				}
				finalResults += min(cut.Rounds, 1)
				withLaggards += min(len(cut.Fewer), 1)
			}
			require.NoError(t, s.run(t.Context(), 0))
			require.Len(t, s.ended, s.plan.games(), "seed %d", seed)
			require.Equal(t, Cut{Rounds: s.plan.Rounds, Fewer: map[int]int{}}, s.level(cut), "seed %d", seed)
			require.Less(t, s.longestTurn, player.DefaultMoveTime, "seed %d", seed)
		})
	}
	assert.Greater(t, finalResults, 60)
	assert.Greater(t, withLaggards, 10)
}

func TestWhichRoundsCount(t *testing.T) {
	// Entries 1 and 3 are quick, and 0 and 2 are slow. A pairing has as many rounds as its slower entry.
	for name, c := range map[string]struct {
		played      [4]int
		had, rounds int
		fewer       map[int]int
	}{
		"all kept up":                        {played: [4]int{40, 40, 40, 40}, rounds: 40},
		"an odd round does not count":        {played: [4]int{41, 41, 41, 41}, rounds: 40},
		"a quick entry is never set apart":   {played: [4]int{40, 40, 40, 2}, rounds: 2},
		"level at half of the games":         {played: [4]int{20, 40, 30, 40}, rounds: 20},
		"one is too far behind":              {played: [4]int{18, 40, 30, 40}, rounds: 30, fewer: map[int]int{0: 18}},
		"both are, and one has no rounds":    {played: [4]int{0, 40, 6, 40}, rounds: 40, fewer: map[int]int{0: 0, 2: 6}},
		"resuming takes no final round away": {played: [4]int{30, 40, 40, 40}, had: 36, rounds: 40, fewer: map[int]int{0: 30}},
		"nothing is level":                   {played: [4]int{0, 0, 0, 0}},
	} {
		plan := simulate(100, fast, fast, fast, fast).plan
		contenders := []Contender{{0, true, 0}, {1, false, c.had}, {2, true, 0}, {3, false, c.had}}
		cut := Level(plan, contenders, func(number int) bool {
			players := plan.players(number)
			return (number-1)/len(plan.Pairings) < min(c.played[players[0]], c.played[players[1]])
		})
		assert.Equal(t, c.rounds, cut.Rounds, name)
		if len(cut.Fewer)+len(c.fewer) > 0 {
			assert.Equal(t, c.fewer, cut.Fewer, name)
		}
	}
}

func TestAGameThatIsNoLongerWantedIsStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(1000, sleeper, fast)
		s.plan.Wanted = func(int, [2]int) bool { return len(s.ended) < 10 }
		began := time.Now()
		require.NoError(t, s.run(t.Context(), 0))
		assert.Less(t, time.Since(began), 60*time.Second, "one game takes 50 s")
	})
}

func TestAFailureEndsTheRun(t *testing.T) {
	full := errors.New("disk full")
	synctest.Test(t, func(t *testing.T) {
		s := simulate(100, sleeper, fast)
		require.ErrorIs(t, Run(t.Context(), s.newDispatcher(), s.plan, s.play, func(int) error { return full }), full)
		assert.Zero(t, s.running)
	})
	s := simulate(100, sleeper, fast)
	fail := func(context.Context, *Game) (int, error) { return 0, full }
	require.ErrorIs(t, Run(t.Context(), s.newDispatcher(), s.plan, fail, nil), full)
}

func TestOnlyAnEntryThatHasProvedQuickIsKeptToOneProcessor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(2, habit{work: 100 * time.Microsecond}, habit{work: 10 * time.Millisecond})
		assert.False(t, s.newDispatcher().Paces()[0].brief, "before any game")
		require.NoError(t, s.run(t.Context(), 0))
		assert.True(t, s.dispatcher.Paces()[0].brief)
		assert.False(t, s.dispatcher.Paces()[1].brief)
		s.dispatcher.clocks[0].later.longest = time.Second
		assert.False(t, s.dispatcher.Paces()[0].brief, "after one long turn")
	})
}
