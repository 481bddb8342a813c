package dispatch

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/entry/player"
	"battleship/protocol"
	"battleship/referee"
	"battleship/referee/tournament"
)

// These tests run on a simulated clock and a simulated machine with two processors.

const (
	simulatedProcessors = 2
	simulatedTurns      = 20
)

// A habit is how a simulated entry spends its first turn and each later one.
type habit struct{ startSleep, sleep, work time.Duration }

var (
	fast    = habit{work: time.Millisecond}
	sleeper = habit{startSleep: time.Second, sleep: time.Second}
	thinker = habit{work: time.Second}
)

type simulation struct {
	*Dispatcher
	habits     []habit
	processors chan struct{}

	mu                   sync.Mutex
	running, mostRunning int
	worked               time.Duration // since the last look at idleness
	longestTurn          time.Duration
	ended                map[int]time.Duration // by game
}

// simulate uses up memoryPerGame bytes of 8 GiB for each running game.
func simulate(plan Plan, memoryPerGame int64, habits ...habit) *simulation {
	s := &simulation{habits: habits, processors: make(chan struct{}, simulatedProcessors), ended: map[int]time.Duration{}}
	for i := range habits {
		plan.Schedule.Players = append(plan.Schedule.Players, strconv.Itoa(i))
	}
	plan.Pending = func(int, [2]int) bool { return true }
	plan.Limits = player.Options{MoveTime: player.DefaultMoveTime, StartTime: player.DefaultStartTime}
	s.Dispatcher = newDispatcher(plan, machine{
		processors: simulatedProcessors, maxPrograms: 2048,
		idle: func() (float64, bool) {
			s.mu.Lock()
			defer s.mu.Unlock()
			busy := max(float64(s.worked)/float64(reviewEvery), float64(len(s.processors)))
			s.worked = 0
			return simulatedProcessors - busy, true
		},
		freeMemory: func() (int64, bool) {
			s.mu.Lock()
			defer s.mu.Unlock()
			return 8<<30 - int64(s.running)*memoryPerGame, true
		},
	})
	return s
}

func rounds(n int) Plan { return Plan{Schedule: tournament.Schedule{Rounds: n}} }

func (s *simulation) run(ctx context.Context) error {
	began := time.Now()
	return s.Run(ctx, s.play, func(game gamelog.Game) error {
		if _, twice := s.ended[game.Number]; twice {
			return errors.New("a game was played twice")
		}
		s.ended[game.Number] = time.Since(began)
		return nil
	})
}

func (s *simulation) note(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *simulation) play(ctx context.Context, game *Game) (gamelog.Game, error) {
	s.note(func() { s.running++; s.mostRunning = max(s.mostRunning, s.running) })
	defer s.note(func() { s.running-- })
	var players [2]referee.Player
	for side := range referee.Nobody {
		players[side] = game.Watch(side, &simulatedPlayer{simulation: s, habit: s.habits[game.Players[side]]})
	}
	for turn := range 2 * simulatedTurns {
		if _, err := players[turn%2].Turn(ctx, 0); err != nil {
			return gamelog.Game{}, err
		}
	}
	run := gamelog.Run{Moves: simulatedTurns - 1}
	return gamelog.Game{Game: game.Game, Runs: [2]gamelog.Run{run, run}}, nil
}

// lastEnd returns when the last of an entry's games ended, and the last of the others.
func (s *simulation) lastEnd(entry int) (own, others time.Duration) {
	for number, at := range s.ended {
		if game, _ := s.plan.Schedule.Game(number); slices.Contains(game.Players[:], entry) {
			own = max(own, at)
		} else {
			others = max(others, at)
		}
	}
	return own, others
}

type simulatedPlayer struct {
	simulation *simulation
	habit      habit
	timing     player.Timing
}

func (p *simulatedPlayer) Timing() player.Timing { return p.timing }
func (*simulatedPlayer) End(bool)                {}
func (*simulatedPlayer) Qualify(*referee.Foul)   {}

func (p *simulatedPlayer) Turn(ctx context.Context, _ protocol.Code) (protocol.Code, error) {
	s, began, sleep, work := p.simulation, time.Now(), p.habit.sleep, p.habit.work
	first := p.timing.Start == 0
	if first {
		sleep, work = p.habit.startSleep, time.Millisecond
	}
	select {
	case <-time.After(sleep):
	case <-ctx.Done():
	}
	// Work is done in slices, so that the processors are shared.
	for left := work; left > 0 && ctx.Err() == nil; {
		slice := min(left, 100*time.Millisecond)
		select {
		case s.processors <- struct{}{}:
		case <-ctx.Done():
			return 0, ctx.Err()
		}
		time.Sleep(slice)
		<-s.processors
		s.note(func() { s.worked += slice })
		left -= slice
	}
	if first {
		p.timing.Start = sleep + work
	} else {
		p.timing.Total += sleep + work
		s.note(func() { s.longestTurn = max(s.longestTurn, time.Since(began)) })
	}
	if sleep >= 20*time.Millisecond { // a real clock misses shorter ones
		p.timing.Asleep += sleep
	}
	return 0, ctx.Err()
}

func TestASleepersGamesOverlapWithTheRest(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(rounds(100), 0, fast, sleeper, fast, fast, fast)
		forecasts := make(chan Forecast, 1)
		time.AfterFunc(10*time.Second, func() { forecasts <- s.Forecast() })
		require.NoError(t, s.run(t.Context()))

		assert.Len(t, s.ended, 1000)
		assert.Equal(t, MaxJobs, s.mostRunning)
		own, others := s.lastEnd(1)
		assert.Less(t, own, 50*time.Second, "400 games of 20 s, 256 at a time")
		assert.Less(t, others, 20*time.Second, "600 games of 40 ms on two processors")
		forecast := <-forecasts
		assert.InEpsilon(t, own, 10*time.Second+forecast.Left, 0.2, "none of its games has ended by then")
		assert.Equal(t, Cost{"1", forecast.Costs[0].PerGame, time.Second, true}, forecast.Costs[0])
		assert.True(t, s.Slow(1))
		assert.False(t, s.Slow(0))
	})
}

func TestTheLastEntryOfALargeFieldIsTimedEarly(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(rounds(100), 0, append(slices.Repeat([]habit{{work: 5 * time.Millisecond}}, 29), sleeper)...)
		ctx, cancel := context.WithTimeout(t.Context(), 8*time.Second) // a round takes 40 s
		defer cancel()
		require.ErrorIs(t, s.run(ctx), context.DeadlineExceeded)
		assert.Equal(t, "29", s.Forecast().Costs[0].Name)
	})
}

func TestSleepingGamesLeaveSlotsForTheQuickOnes(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		// Each turn of a sleeping game's opponent takes a slot, so a few such games would take them all.
		usual := habit{work: 20 * time.Millisecond}
		s := simulate(rounds(50), 0, habit{startSleep: 100 * time.Millisecond, sleep: 100 * time.Millisecond}, usual, usual)
		require.NoError(t, s.run(t.Context()))
		own, _ := s.lastEnd(0)
		early := 0
		for number, at := range s.ended {
			if number%3 == 0 && at < own/2 {
				early++
			}
		}
		assert.Greater(t, early, 5)
	})
}

func TestShortSleepsOverlapWhileProcessorsAreIdle(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(rounds(300), 0, habit{sleep: 15 * time.Millisecond}, habit{work: 100 * time.Microsecond})
		require.NoError(t, s.run(t.Context()))
		own, _ := s.lastEnd(0)
		assert.Less(t, own, 6*time.Second, "two at a time would take 43 s")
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
			plan := rounds(60)
			plan.Jobs = c.jobs
			s := simulate(plan, c.memoryPerGame, c.habit, fast)
			require.NoError(t, s.run(t.Context()))
			assert.Len(t, s.ended, 60, name)
			assert.Equal(t, c.want, s.mostRunning, name)
		})
	}
	files := newCapacity(machine{processors: 2, maxPrograms: 4, freeMemory: func() (int64, bool) { return 8 << 30, true }}, 8)
	assert.False(t, files.admits(2, 0), "the limit on open files holds against an explicit number too")
}

func TestASlowEntryDoesNotHoldUpTheOthers(t *testing.T) {
	for _, slow := range []habit{sleeper, thinker} {
		for _, jobs := range []int{0, 1, 2} {
			synctest.Test(t, func(t *testing.T) {
				plan := rounds(10)
				plan.Jobs = jobs
				s := simulate(plan, 0, slow, fast, fast, fast)
				require.NoError(t, s.run(t.Context()))
				assert.Len(t, s.ended, 60)
				_, others := s.lastEnd(0)
				assert.Less(t, others, 8*time.Second, "one of the slow games takes 20 s; %+v, %d jobs", slow, jobs)
			})
		}
	}
}

func TestEntriesThatWakeToComputeAreNotStarvedOfProcessors(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(rounds(60), 0, habit{startSleep: 3 * time.Second, work: 500 * time.Millisecond}, fast)
		require.NoError(t, s.run(t.Context()))
		assert.Len(t, s.ended, 60)
		assert.Greater(t, s.mostRunning, 3)
		assert.Less(t, s.longestTurn, player.DefaultMoveTime)
	})
}

func TestWithATimeLimitASlowEntryGetsItsShare(t *testing.T) {
	for _, jobs := range []int{0, 1} {
		synctest.Test(t, func(t *testing.T) {
			plan := rounds(10_000)
			plan.Jobs, plan.Until = jobs, time.Now().Add(40*time.Second)
			ctx, cancel := context.WithDeadline(t.Context(), plan.Until)
			defer cancel()
			usual := habit{work: 5 * time.Millisecond}
			s := simulate(plan, 0, habit{work: 100 * time.Millisecond}, usual, usual)
			require.ErrorIs(t, s.run(ctx), context.DeadlineExceeded)

			quickGames := 10_000 - s.pairings[2].left
			assert.Greater(t, quickGames, 80, "of the 200 that one processor has time for")
			assert.GreaterOrEqual(t, len(s.ended)-quickGames, 8, "of 20")
		})
	}
}

func TestGamesThatCannotEndInTimeAreNotWaitedFor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		plan := rounds(10)
		plan.Jobs, plan.Until = 2, time.Now().Add(8*time.Second)
		s := simulate(plan, 0, sleeper, fast, fast)
		ctx, cancel := context.WithDeadline(t.Context(), plan.Until)
		defer cancel()
		require.NoError(t, s.run(ctx))
		assert.Equal(t, 20, s.Left())
	})
}

func TestAFailureEndsTheRun(t *testing.T) {
	full := errors.New("disk full")
	synctest.Test(t, func(t *testing.T) {
		s := simulate(rounds(100), 0, sleeper, fast)
		require.ErrorIs(t, s.Run(t.Context(), s.play, func(gamelog.Game) error { return full }), full)
		assert.Zero(t, s.running)
	})
	s := simulate(rounds(100), 0, sleeper, fast)
	require.ErrorIs(t, s.Run(t.Context(), func(context.Context, *Game) (gamelog.Game, error) { return gamelog.Game{}, full }, nil), full)
}

func TestOnlyAnEntryThatHasProvedQuickNeedsOneProcessor(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		s := simulate(rounds(2), 0, fast, habit{work: 10 * time.Millisecond})
		assert.False(t, s.speeds[0].needsOneProcessor(), "before any game")
		require.NoError(t, s.run(t.Context()))
		assert.True(t, s.speeds[0].needsOneProcessor())
		assert.False(t, s.speeds[1].needsOneProcessor())
		s.speeds[0].later.longest = time.Second
		assert.False(t, s.speeds[0].needsOneProcessor(), "after one long turn")
	})
}
