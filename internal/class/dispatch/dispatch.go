// Package dispatch tells tournament.Run when to start each game of real programs.
//
// The games start in the order of the rounds, whenever a processor is free. Every
// turn is timed (pace.go). That shows how much of its time an entry sleeps: a game
// that is mostly sleep takes only a part of a processor, so many such games run at
// once (capacity.go). It also says when the games will end (forecast.go).
package dispatch

import (
	"cmp"
	"context"
	"iter"
	"runtime"
	"slices"
	"sync"
	"time"

	"battleship/internal/entry/player"
	"battleship/referee/tournament"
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

// A Plan says what to play.
type Plan struct {
	// Pairings lists the entries in each game of a round. An entry that plays
	// a game by itself is listed as both players.
	Pairings [][2]int
	Rounds   int
	// Wanted reports whether a game is to be played. A running game is stopped when it is no longer wanted.
	Wanted func(players [2]int, round int) bool
	// Forfeits reports whether an entry loses its games without being run, so that they take no time. That may begin during the run.
	Forfeits func(entry int) bool
	// Until is when the games must stop, apart from those of the first LeastRounds. It is zero if there is no time limit.
	Until       time.Time
	LeastRounds int
	// OnForecast is given a new forecast several times a second.
	OnForecast func(Forecast)
}

// The plan's games are numbered from 1, round by round.
func (p Plan) games() int                { return p.Rounds * len(p.Pairings) }
func (p Plan) players(number int) [2]int { return p.Pairings[(number-1)%len(p.Pairings)] }
func (p Plan) round(number int) int      { return (number - 1) / len(p.Pairings) }

func (p Plan) hasTimeFor(number int) bool {
	return p.Until.IsZero() || p.round(number) < p.LeastRounds || time.Now().Before(p.Until)
}

func (p Plan) wants(number int) bool {
	return p.hasTimeFor(number) && p.Wanted(p.players(number), p.round(number))
}

// A run is the state of one call of Run.
type run struct {
	*Dispatcher
	Plan

	// mu guards the rest, and is held while the caller's functions are called, apart from play.
	mu sync.Mutex
	// reached is the number of the last game that has been started or passed over.
	reached int
	// again holds the games that were stopped to make room.
	again    []int
	running  []*Game // the oldest first
	progress progress
	paces    []Pace // by entry, as of the last review
	// ended wakes the queue when a game has made room.
	ended chan struct{}
}

// Run calls play for each wanted game, several at a time, and passes each result
// to done. It calls done and the plan's functions one at a time.
//
// Run returns nil when every game has ended, or when there is no time for the
// games that have not. The context of a game may be cancelled to make room; its
// result is then dropped, and it is played again later.
func Run[Result any](ctx context.Context, d *Dispatcher, plan Plan,
	play func(context.Context, *Game) (Result, error), done func(Result) error,
) error {
	earlier := runtime.GOMAXPROCS(threadsPerProcessor * d.capacity.processors)
	defer runtime.GOMAXPROCS(earlier)
	r := &run{Dispatcher: d, Plan: plan, ended: make(chan struct{}, 1)}
	r.progress = r.countGames()
	r.review()

	// A failure ends the games that are running, and the queue that waits for them.
	playing, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	type ending struct {
		game   *Game
		result Result
		err    error
	}
	playOne := func(_ context.Context, slot tournament.Game) (ending, error) {
		end := ending{game: r.find(slot.Number)}
		end.result, end.err = play(end.game.ctx, end.game)
		return end, nil
	}
	finishOne := func(end ending) error {
		r.mu.Lock()
		defer r.mu.Unlock()
		r.finish(end.game)
		// A game that ended as the run did may have been decided by what ended the run.
		if end.game.stopped || playing.Err() != nil {
			return nil
		}
		if end.err == nil {
			end.err = done(end.result)
		}
		if end.err != nil {
			fail(end.err)
		}
		return nil
	}
	err := tournament.Run(playing, r.queue(playing), d.capacity.maxGames, playOne, finishOne)
	if ctx.Err() == nil && playing.Err() != nil {
		return context.Cause(playing)
	}
	return cmp.Or(ctx.Err(), err)
}

// queue yields each game when there is room for it, and reviews the running games while it waits.
func (r *run) queue(ctx context.Context) iter.Seq[tournament.Game] {
	return func(yield func(tournament.Game) bool) {
		reviews := time.NewTicker(reviewEvery)
		defer reviews.Stop()
		for ctx.Err() == nil {
			game, isOver := r.startNext(ctx)
			if isOver || game != nil && !yield(tournament.Game{Number: game.number, Players: game.Players}) {
				return
			}
			if game != nil {
				r.wake() // there may be room for another
			}
			select {
			case <-ctx.Done():
			case <-r.ended:
			case <-reviews.C:
				r.review()
			}
		}
	}
}

func (r *run) wake() {
	select {
	case r.ended <- struct{}{}:
	default:
	}
}

// startNext adds the next game to those that are running, if there is one and room for it.
// The run is over when it has no game and none is running.
func (r *run) startNext(ctx context.Context) (game *Game, isOver bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if !r.capacity.admits(len(r.running), r.load()) {
		return nil, false
	}
	number, found := r.nextNumber()
	if !found {
		return nil, len(r.running) == 0
	}
	players := r.players(number)
	game = &Game{number: number, Round: r.round(number), Players: players, dispatcher: r.Dispatcher, began: time.Now()}
	game.brief = r.clocks[players[0]].pace().brief && r.clocks[players[1]].pace().brief
	game.ctx, game.cancel = context.WithCancel(ctx)
	r.running = append(r.running, game)
	return game, false
}

func (r *run) nextNumber() (number int, found bool) {
	for len(r.again) > 0 {
		number, r.again = r.again[0], r.again[1:]
		if r.wants(number) {
			return number, true
		}
	}
	for r.reached < r.games() && r.hasTimeFor(r.reached+1) {
		r.reached++
		if r.wants(r.reached) {
			return r.reached, true
		}
	}
	return 0, false
}

func (r *run) find(number int) *Game {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.running[slices.IndexFunc(r.running, func(g *Game) bool { return g.number == number })]
}

// finish takes a game out of those that are running. One that was stopped goes back in the queue.
func (r *run) finish(game *Game) {
	game.cancel()
	r.running = slices.DeleteFunc(r.running, func(g *Game) bool { return g == game })
	if game.stopped {
		r.again = append(r.again, game.number)
	} else {
		r.countEnded(game)
	}
	r.wake()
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

// review follows changes in the entries' paces and in the machine's load, and stops the games that should not go on.
func (r *run) review() {
	r.mu.Lock()
	defer r.mu.Unlock()
	r.capacity.review(len(r.running), r.load())
	r.paces = r.Paces()
	for entry := range r.paces {
		if r.Forfeits(entry) {
			r.paces[entry] = Pace{}
		}
	}
	overdue := 0
	for _, game := range r.running {
		// A turn must be overdue at two reviews, or a pause of the whole machine would throw good games away.
		wasOverdue := game.overdue
		game.overdue = game.isPastDue()
		if wasOverdue && game.overdue {
			overdue++
		}
		// When games that were asleep all begin to compute, they wait for a processor until they time out.
		crowded := wasOverdue && game.overdue && overdue > r.capacity.jobs
		if crowded || !r.wants(game.number) {
			game.stop()
		}
	}
	r.OnForecast(r.forecast())
}
