package dispatch

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"battleship/internal/entry/player"
	"battleship/protocol"
	"battleship/referee"
)

// The tests run on a simulated clock and a simulated machine with two processors.

const (
	simulatedProcessors = 2
	simulatedTurns      = 50
)

// A habit is how a simulated entry spends its first turn and each later one.
type habit struct {
	startSleep, sleep, work time.Duration
	// lateWork takes the place of sleep and work in the last few turns of a game.
	lateWork time.Duration
	// hangs makes the entry time out on its second turn.
	hangs bool
}

var (
	fast    = habit{work: time.Millisecond}
	sleeper = habit{startSleep: time.Second, sleep: time.Second}
	thinker = habit{work: time.Second}
)

// A simulation is a round robin that can be run several times, as a tournament can be resumed.
type simulation struct {
	habits []habit
	plan   Plan
	jobs   int
	// memoryPerGame is what each running game takes of 8 GiB.
	memoryPerGame int64

	dispatcher *Dispatcher
	processors chan struct{}
	ended      map[int]time.Duration // by game

	mu                   sync.Mutex
	running, mostRunning int
	worked               time.Duration // since the last look at idleness
	longestTurn          time.Duration
}

func simulate(rounds int, habits ...habit) *simulation {
	s := &simulation{habits: habits, processors: make(chan struct{}, simulatedProcessors), ended: map[int]time.Duration{}}
	s.plan = Plan{
		Rounds: rounds,
		Wanted: func(players [2]int, round int) bool {
			return !s.hasEnded(round*len(s.plan.Pairings) + slices.Index(s.plan.Pairings, players) + 1)
		},
		Forfeits:   func(int) bool { return false },
		OnForecast: func(Forecast) {},
	}
	for later := range habits {
		for earlier := range later {
			s.plan.Pairings = append(s.plan.Pairings, [2]int{earlier, later})
		}
	}
	return s
}

func (s *simulation) hasEnded(number int) bool {
	_, ended := s.ended[number]
	return ended
}

func (s *simulation) newDispatcher() *Dispatcher {
	s.dispatcher = New(len(s.habits), s.jobs, player.Options{MoveTime: player.DefaultMoveTime, StartTime: player.DefaultStartTime})
	s.dispatcher.capacity = newCapacity(machine{
		processors:  simulatedProcessors,
		maxPrograms: 2048,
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
			return 8<<30 - int64(s.running)*s.memoryPerGame, true
		},
	}, s.jobs)
	return s.dispatcher
}

// run plays the games that have not ended. A limit of 0 is none.
func (s *simulation) run(ctx context.Context, limit time.Duration) error {
	began, plan := time.Now(), s.plan
	if limit != 0 {
		plan.Until = began.Add(limit)
	}
	return Run(ctx, s.newDispatcher(), plan, s.play, func(number int) error {
		if s.hasEnded(number) {
			return errors.New("a game was played twice")
		}
		s.ended[number] = time.Since(began)
		return nil
	})
}

func (s *simulation) note(change func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	change()
}

func (s *simulation) play(ctx context.Context, game *Game) (int, error) {
	s.note(func() {
		s.running++
		s.mostRunning = max(s.mostRunning, s.running)
	})
	defer s.note(func() { s.running-- })
	var players [2]referee.Player
	for side, entry := range game.Players {
		players[side] = game.Watch(entry, &simulatedPlayer{simulation: s, habit: s.habits[entry]})
	}
	var err error
	for turn := 0; turn < 2*simulatedTurns && err == nil; turn++ {
		_, err = players[turn%2].Turn(ctx, 0)
	}
	if ctx.Err() != nil {
		return 0, ctx.Err()
	}
	for _, p := range players {
		p.(*watched).End(true)
	}
	return game.number, nil
}

// lastEnd returns when the last of an entry's games ended.
func (s *simulation) lastEnd(entry int) (last time.Duration) {
	for number, at := range s.ended {
		if players := s.plan.players(number); slices.Contains(players[:], entry) {
			last = max(last, at)
		}
	}
	return last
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
	if p.habit.hangs && !first {
		select {
		case <-time.After(player.DefaultMoveTime):
		case <-ctx.Done():
		}
		return 0, &referee.Foul{Fault: referee.Timeout}
	}
	if first {
		sleep, work = p.habit.startSleep, time.Millisecond
	} else if p.habit.lateWork > 0 && p.timing.Moves >= simulatedTurns-3 {
		sleep, work = 0, p.habit.lateWork
	}
	// Timers that have already run out crash the race detector on a simulated clock (go.dev/issue/78156).
	if sleep > 0 {
		select {
		case <-time.After(sleep):
		case <-ctx.Done():
		}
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
		p.timing.Moves++
		p.timing.Total += sleep + work
		s.note(func() { s.longestTurn = max(s.longestTurn, time.Since(began)) })
	}
	if sleep >= 20*time.Millisecond { // a real clock misses shorter ones
		p.timing.Asleep += sleep
	}
	return 0, ctx.Err()
}
