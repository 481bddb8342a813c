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
		own := s.lastEnd(1)
		assert.Less(t, own, 130*time.Second, "400 games of 50 s, 256 at a time")
		assert.InEpsilon(t, own, forecastEnd, 0.25, "none of its games has ended by then")
		paces := s.dispatcher.Paces()
		assert.True(t, paces[1].Sleeps())
		assert.Equal(t, time.Second, paces[1].PerMove)
		assert.False(t, paces[0].Sleeps())
	})
}

func TestShortSleepsOverlapWhileProcessorsAreIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(300, habit{sleep: 15 * time.Millisecond}, habit{work: 100 * time.Microsecond})
		require.NoError(t, s.run(t.Context(), 0))
		assert.Less(t, s.lastEnd(0), 10*time.Second, "two at a time would take 110 s")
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

func TestAnEntryThatHangsIsNotTakenForOneWithLongGames(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(4, habit{hangs: true}, fast, fast)
		require.NoError(t, s.run(t.Context(), time.Minute))
		assert.Len(t, s.ended, 12)
		assert.InEpsilon(t, player.DefaultMoveTime, s.dispatcher.Paces()[0].PerGame, 0.01)
	})
}

func TestARunGoesPastItsLimitOnlyForTheLeastRounds(t *testing.T) {
	habits := []habit{
		fast, {work: 4 * time.Millisecond}, {work: 60 * time.Millisecond}, thinker,
		{sleep: 10 * time.Millisecond}, {sleep: 250 * time.Millisecond}, sleeper, {startSleep: 3 * time.Second, work: time.Millisecond},
	}
	overran, cut := 0, 0
	for seed := range uint64(40) {
		synctest.Test(t, func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			field := []habit{fast}
			for range 1 + random.IntN(3) {
				field = append(field, habits[random.IntN(len(habits))])
			}
			s := simulate(3+random.IntN(12), field...)
			s.plan.LeastRounds = 2
			s.jobs = []int{0, 0, 1, 3, 8}[random.IntN(5)]
			limit := time.Duration(1+random.IntN(60)) * time.Second
			began := time.Now()
			require.NoError(t, s.run(t.Context(), limit), "seed %d", seed)

			mayEnd := limit
			for number := 1; s.plan.round(number) < s.plan.LeastRounds; number++ {
				require.Contains(t, s.ended, number, "seed %d", seed)
				mayEnd = max(mayEnd, s.ended[number])
			}
			require.LessOrEqual(t, time.Since(began), mayEnd+2*reviewEvery, "seed %d", seed)
			if mayEnd > limit {
				overran++
			} else if len(s.ended) < s.plan.games() {
				cut++
			}

			require.NoError(t, s.run(t.Context(), 0))
			require.Len(t, s.ended, s.plan.games(), "seed %d", seed)
			require.Less(t, s.longestTurn, player.DefaultMoveTime, "seed %d", seed)
		})
	}
	assert.Positive(t, overran)
	assert.Positive(t, cut)
}

func TestAGameThatIsNoLongerWantedIsStopped(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(1000, sleeper, fast)
		s.plan.Wanted = func([2]int, int) bool { return len(s.ended) < 10 }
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
