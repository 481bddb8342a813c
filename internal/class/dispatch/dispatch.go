// Package dispatch decides which game starts next, and how many run at once.
//
// It times every turn, and so sorts the games into three lanes: those of quick
// entries, those with an entry that sleeps, and those with an entry that
// computes for long. Each lane goes through the rounds at its own
// speed, so a slow entry holds up only its own games.
//
// A game starts when fewer games are busy than there are slots. A game is not
// busy during the turn of an entry that sleeps, so such games overlap until
// they reach the bounds in capacity.go.
package dispatch

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/entry/player"
	"battleship/referee/tournament"
)

// reviewEvery is how often the entries' speeds and the machine are looked at.
const reviewEvery = 200 * time.Millisecond

// sharesPerProcessor is what GOMAXPROCS is multiplied by while games run.
const sharesPerProcessor = 4

// A Plan says what to play, and within which limits.
type Plan struct {
	Schedule tournament.Schedule
	// Pending reports whether a game is to be played. The players are in any order.
	Pending func(number int, players [2]int) bool
	// Jobs is the most games at once. At 0 the dispatcher chooses.
	Jobs int
	// Limits holds the time limits of a turn.
	Limits player.Options
	// Until is when the caller will stop the games, if it will. The time is then
	// shared between the lanes.
	Until time.Time
}

// A Dispatcher runs the games of a plan, once. It is safe for concurrent use.
type Dispatcher struct {
	plan    Plan
	changed chan struct{} // a game may be able to start

	mu       sync.Mutex
	began    time.Time
	capacity capacity
	speeds   []speed   // by entry
	pairings []pairing // by their place in a round
	order    []int     // those places, as they are played
	lanes    [laneKinds]lane
	started  gamelog.Set
	running  []*Game // the oldest first
	// horizon is the number of rounds that there seems to be time for.
	horizon float64
	// quickGames counts the finished games of the quick lane, and quickTime is how long they ran.
	quickGames int
	quickTime  time.Duration
}

// New returns a dispatcher for this machine.
func New(plan Plan) *Dispatcher { return newDispatcher(plan, thisMachine()) }

func newDispatcher(plan Plan, m machine) *Dispatcher {
	d := &Dispatcher{
		plan: plan, changed: make(chan struct{}, 1), began: time.Now(), capacity: newCapacity(m, plan.Jobs),
		speeds: make([]speed, len(plan.Schedule.Players)), horizon: float64(plan.Schedule.Rounds),
	}
	d.countPairings()
	d.fillLanes()
	return d
}

// Run plays the pending games and passes each to done, as tournament.Run does.
// It returns early if those that are left cannot end by Plan.Until.
// A game's context may be cancelled to make room; it is then played again later.
func (d *Dispatcher) Run(ctx context.Context, play func(context.Context, *Game) (gamelog.Game, error), done func(gamelog.Game) error) error {
	// A game keeps its share of GOMAXPROCS while it waits for a quick answer, so
	// with one share a processor, other games would wait while processors are idle.
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(sharesPerProcessor * d.capacity.processors))
	// A failure must also wake the loop that waits to start a game.
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	games := func(yield func(tournament.Game) bool) { d.startGames(ctx, yield) }
	err := tournament.Run(ctx, games, d.capacity.maxGames, func(_ context.Context, place tournament.Game) (*gamelog.Game, error) {
		game := d.find(place.Number)
		result, err := play(game.ctx, game)
		// A game that ended as the run did may have been decided by what ended the run.
		if withdrawn := d.finish(game, result); withdrawn || ctx.Err() != nil {
			return nil, nil //nolint:nilerr // the game was cancelled, and has neither a result nor a failure
		}
		if err != nil {
			fail(err)
		}
		return &result, err
	}, func(result *gamelog.Game) (err error) {
		if result != nil {
			if err = done(*result); err != nil {
				fail(err)
			}
		}
		return err
	})
	if ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// startGames yields each game when it may start, and returns when all have ended.
func (d *Dispatcher) startGames(ctx context.Context, yield func(tournament.Game) bool) {
	ticker := time.NewTicker(reviewEvery)
	defer ticker.Stop()
	for {
		game, more := d.startNext(ctx)
		if !more || game != nil && !yield(game.Game) {
			return
		}
		if game != nil {
			d.wake()
		}
		select {
		case <-ticker.C:
			d.review()
		case <-d.changed:
		case <-ctx.Done():
			return
		}
	}
}

func (d *Dispatcher) wake() {
	select {
	case d.changed <- struct{}{}:
	default:
	}
}

// startNext returns a game that may start now, if any, and whether any game is unfinished.
func (d *Dispatcher) startNext(ctx context.Context) (game *Game, more bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	more = len(d.running) > 0
	// The slow lanes come first, so that their games overlap with the quick ones.
	for _, kind := range [...]laneKind{sleeping, computing, quick} {
		number, waiting := d.peek(kind)
		more = more || waiting
		if !waiting || !d.mayStart(kind, number) {
			continue
		}
		game = &Game{dispatcher: d, lane: kind, began: time.Now()}
		game.Game, _ = d.plan.Schedule.Game(number)
		game.ctx, game.cancel = context.WithCancel(ctx)
		d.started.Add(number)
		d.running = append(d.running, game)
		break
	}
	return game, more
}

func (d *Dispatcher) count(test func(*Game) bool) (games int) {
	for _, game := range d.running {
		if test(game) {
			games++
		}
	}
	return games
}

func (d *Dispatcher) find(number int) *Game {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.running[slices.IndexFunc(d.running, func(g *Game) bool { return g.Number == number })]
}

// finish frees a game's slot, and reports whether the game must be played again.
func (d *Dispatcher) finish(game *Game, result gamelog.Game) (withdrawn bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	defer d.wake()
	game.cancel()
	d.running = slices.DeleteFunc(d.running, func(g *Game) bool { return g == game })
	if game.withdrawn {
		d.started.Remove(game.Number)
		d.fillLanes()
		return true
	}
	d.pairing(game.Number).left--
	for side, entry := range game.Players {
		d.speeds[entry].addGame(result.Runs[side].Moves, result.Faults[1-side] == nil)
	}
	if game.lane == quick {
		d.quickGames++
		d.quickTime += time.Since(game.began)
	}
	return false
}
