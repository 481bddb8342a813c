// Package dispatch decides which game starts next, and how many run at once.
//
// The games wait in one queue, in the order of the rounds. The next game starts
// whenever a processor is free. Every turn is timed, which tells two things
// about an entry (pace.go):
//
//   - How much of its time it sleeps. A game that is mostly sleep takes only a
//     part of a processor, so many such games run at once (capacity.go).
//   - Whether it is far slower than the others. A slow entry has a cap on what
//     its games may take. While it is at its cap, its games are set aside and
//     the others go on (queue.go).
//
// A time limit can stop the games in the middle of a round. Level then works
// out, from the finished games alone, which rounds count (level.go).
package dispatch

import (
	"context"
	"runtime"
	"slices"
	"time"

	"battleship/internal/entry/player"
)

// reviewEvery is how often the entries' paces and the machine are looked at.
const reviewEvery = 200 * time.Millisecond

// threadsPerProcessor is what GOMAXPROCS is multiplied by while games run. A game
// keeps its thread while it waits for a quick answer, so with one thread for
// each processor, other games would wait while processors are idle.
const threadsPerProcessor = 4

// A Dispatcher runs games between some entries, which it knows by their indexes.
// What it learns of their pace in one Run serves the next.
type Dispatcher struct {
	limits     player.Options
	capacity   capacity
	clocks     []turnClock // by entry
	processors heldProcessors
}

// New returns a dispatcher for this machine. Jobs is the most games at once, or 0 to let it choose.
func New(entries, jobs int, limits player.Options) *Dispatcher {
	return &Dispatcher{
		limits:     limits,
		capacity:   newCapacity(thisMachine(), jobs),
		clocks:     make([]turnClock, entries),
		processors: heldProcessors{held: map[int]bool{}},
	}
}

// A Plan says what to play. Games are numbered from 1, round by round.
type Plan struct {
	// Pairings lists the entries in each game of a round. An entry that plays
	// a game by itself is listed as both players.
	Pairings [][2]int
	Rounds   int
	// Wanted reports whether a game is to be played. A running game is stopped when it is no longer wanted.
	Wanted func(number int, players [2]int) bool
	// Forfeits reports whether an entry loses its games without being run, so that they take no time. That may begin during the run.
	Forfeits func(entry int) bool
	// Until is when the games must stop. It is zero if there is no time limit.
	Until time.Time
	// OnForecast is given a new forecast several times a second.
	OnForecast func(Forecast)
}

func (p Plan) games() int                { return p.Rounds * len(p.Pairings) }
func (p Plan) players(number int) [2]int { return p.Pairings[(number-1)%len(p.Pairings)] }

// A run is the state of one call of Run. Only that call's goroutine uses it.
type run struct {
	*Dispatcher
	Plan
	queue    queue
	progress progress
	began    time.Time
	paces    []Pace  // by entry, as of the last review
	slow     int     // the number of slow entries
	running  []*Game // the oldest first
}

// Run calls play for each wanted game, several at a time, and passes each result
// to done. It calls done and the plan's functions from its own goroutine only.
//
// Run returns nil when every game has ended, or when there is no time for the
// games that have not. The context of a game may be cancelled to make room; its
// result is then dropped, and it is played again later.
func Run[Result any](ctx context.Context, d *Dispatcher, plan Plan,
	play func(context.Context, *Game) (Result, error), done func(Result) error,
) error {
	earlier := runtime.GOMAXPROCS(threadsPerProcessor * d.capacity.processors)
	defer runtime.GOMAXPROCS(earlier)

	type ending struct {
		game   *Game
		result Result
		err    error
	}
	endings := make(chan ending, d.capacity.maxGames)
	r := newRun(d, plan)
	defer func() {
		for _, game := range r.running {
			game.stop()
		}
		for range r.running {
			<-endings
		}
	}()

	var timeUp <-chan time.Time
	if !plan.Until.IsZero() {
		timeUp = time.After(time.Until(plan.Until))
	}
	reviews := time.NewTicker(reviewEvery)
	defer reviews.Stop()
	for ctx.Err() == nil {
		for r.hasRoom() && !r.isOver() {
			number, found := r.nextGame()
			if !found {
				break
			}
			game, playing := r.start(ctx, number)
			go func() {
				result, err := play(playing, game)
				endings <- ending{game, result, err}
			}()
		}
		if len(r.running) == 0 {
			return nil
		}
		select {
		case <-ctx.Done():
		case <-timeUp:
			return nil
		case <-reviews.C:
			r.review()
		case end := <-endings:
			r.finish(end.game)
			// A game that ended as the run did may have been decided by what ended the run.
			if end.game.stopped || ctx.Err() != nil {
				continue
			}
			if end.err != nil {
				return end.err
			}
			if err := done(end.result); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

func newRun(d *Dispatcher, plan Plan) *run {
	r := &run{Dispatcher: d, Plan: plan, queue: newQueue(len(d.clocks)), began: time.Now()}
	r.progress = r.countGames()
	r.review()
	return r
}

// load returns how many processors the running games need.
func (r *run) load() (processors float64) {
	for _, game := range r.running {
		if game.overdue {
			processors++
		} else {
			processors += r.loadOf(game.Players)
		}
	}
	return processors
}

// loadOf returns the part of a processor that a game between two entries needs.
func (r *run) loadOf(players [2]int) float64 {
	first, second := r.paces[players[0]], r.paces[players[1]]
	whole := first.PerGame + second.PerGame
	awake := first.awake + second.awake
	if !r.capacity.overlaps() || !first.timed || !second.timed || awake >= whole/2 {
		return 1
	}
	return float64(awake) / float64(whole)
}

func (r *run) isOver() bool { return !r.Until.IsZero() && !time.Now().Before(r.Until) }

func (r *run) hasRoom() bool { return r.capacity.admits(len(r.running), r.load()) }

// start adds a game to those that are running, and returns it with the context to play it in.
func (r *run) start(ctx context.Context, number int) (*Game, context.Context) {
	players := r.players(number)
	game := &Game{Number: number, Round: (number - 1) / len(r.Pairings), Players: players, dispatcher: r.Dispatcher, began: time.Now()}
	game.brief = r.clocks[players[0]].pace().brief && r.clocks[players[1]].pace().brief
	ctx, game.cancel = context.WithCancel(ctx)
	r.running = append(r.running, game)
	return game, ctx
}

// finish takes a game out of those that are running. One that was stopped goes back in the queue.
func (r *run) finish(game *Game) {
	game.cancel()
	r.running = slices.DeleteFunc(r.running, func(g *Game) bool { return g == game })
	r.charge(game)
	if game.stopped {
		r.queue.setAside(r.slower(game.Players), game.Number)
		return
	}
	r.countEnded(game)
}

// review follows changes in the entries' paces and in the machine's load, and stops the games that should not go on.
func (r *run) review() {
	r.capacity.review(len(r.running), r.load())
	r.paces = r.Paces()
	r.slow = 0
	for entry, pace := range r.paces {
		if r.Forfeits(entry) {
			r.paces[entry] = Pace{}
		} else if pace.Slow {
			r.slow++
		}
	}
	overdue := 0
	for i, game := range r.running {
		// A turn must be overdue at two reviews, or a pause of the whole machine would throw good games away.
		wasOverdue := game.overdue
		game.overdue = game.isPastDue()
		if wasOverdue && game.overdue {
			overdue++
		}
		// When games that were asleep all begin to compute, they wait for a processor until they time out.
		crowded := wasOverdue && game.overdue && overdue > r.capacity.jobs
		if crowded || !r.Wanted(game.Number, game.Players) || !r.hasTimeFor(game.Players, time.Since(game.began), r.running[:i]) {
			game.stop()
		}
	}
	r.OnForecast(r.forecast())
}
