package dispatch

import (
	"context"
	"errors"
	"sync"
	"sync/atomic"
	"time"

	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/protocol"
	"battleship/referee"
)

// A Game is a game that has been allowed to start.
type Game struct {
	// Round counts from 0, and Players is the game's pairing in the plan.
	Round   int
	Players [2]int

	number     int // in the plan
	dispatcher *Dispatcher
	began      time.Time
	brief      bool // neither entry gains from a second processor
	ctx        context.Context
	cancel     context.CancelFunc
	// due is when the turn in progress will have taken oddly long, counted from began. It is 0 between turns.
	due atomic.Int64

	// The run's lock guards these.
	overdue, stopped bool
}

func (g *Game) stop() {
	g.stopped = true
	g.cancel()
}

func (g *Game) isPastDue() bool {
	due := time.Duration(g.due.Load())
	return due != 0 && time.Since(g.began) > due
}

// heldProcessors is the processors on each of which a game is being kept.
type heldProcessors struct {
	mu   sync.Mutex
	held map[int]bool
}

// HoldProcessor keeps a game between two quick entries on one processor, if one is
// free, until release is called. Call it in the game's goroutine, before the programs start.
func (g *Game) HoldProcessor() (release func()) {
	if !g.brief {
		return func() {}
	}
	p := &g.dispatcher.processors
	p.mu.Lock()
	defer p.mu.Unlock()
	processor, letGo, ok := sandbox.HoldProcessor(func(processor int) bool { return !p.held[processor] })
	if !ok {
		return func() {}
	}
	p.held[processor] = true
	return func() {
		letGo()
		p.mu.Lock()
		defer p.mu.Unlock()
		delete(p.held, processor)
	}
}

// A TimedPlayer knows how much time it has taken.
type TimedPlayer interface {
	referee.Player
	Timing() player.Timing
	// End and Qualify are passed on for player.Play.
	End(gameOver bool)
	Qualify(*referee.Foul)
}

// Watch returns a player that reports an entry's turns to the dispatcher.
func (g *Game) Watch(entry int, p TimedPlayer) referee.Player {
	return &watched{TimedPlayer: p, game: g, clock: &g.dispatcher.clocks[entry]}
}

type watched struct {
	TimedPlayer
	game     *Game
	clock    *turnClock
	timedOut bool
}

func (w *watched) Turn(ctx context.Context, sent protocol.Code) (protocol.Code, error) {
	before := w.Timing()
	first := before.Start == 0
	limit := w.game.dispatcher.limits.MoveTime
	if first {
		limit = w.game.dispatcher.limits.StartTime
	}
	began := time.Since(w.game.began)
	// A turn is oddly long when it is halfway from the entry's longest so far to the limit.
	w.game.due.Store(int64(began + (w.clock.longestTurn(first)+limit)/2))
	code, err := w.TimedPlayer.Turn(ctx, sent)
	w.game.due.Store(0)

	if foul, ok := errors.AsType[*referee.Foul](err); ok && foul.Fault == referee.Timeout {
		// The Timing leaves out a turn with no answer. Such a turn is long, but it is the game's last.
		w.timedOut = true
		w.clock.addGame(before.Moves + 1)
		w.clock.addTurn(first, limit, 0)
	} else if err == nil {
		after := w.Timing()
		w.clock.addTurn(first, after.Start+after.Total-before.Start-before.Total, after.Asleep-before.Asleep)
	}
	return code, err
}

// End counts the game's length, unless it was cut short or has been counted.
func (w *watched) End(gameOver bool) {
	w.TimedPlayer.End(gameOver)
	if moves := w.Timing().Moves; gameOver && !w.timedOut && moves >= fewestMoves {
		w.clock.addGame(moves)
	}
}
