package dispatch

import (
	"context"
	"time"

	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/protocol"
	"battleship/referee"
	"battleship/referee/tournament"
)

// A Game is a game that has been allowed to start.
type Game struct {
	tournament.Game

	dispatcher *Dispatcher
	ctx        context.Context
	cancel     context.CancelFunc
	began      time.Time

	// The dispatcher's lock guards the rest.
	lane      laneKind
	mover     int       // the entry whose turn it is
	asleep    bool      // the turn is that of an entry that sleeps
	due       time.Time // when the turn will be oddly long; zero between turns
	overdue   bool
	withdrawn bool
	processor *int // the one that it holds, if any
}

func (g *Game) busy() bool { return !g.asleep || g.overdue }

// HoldProcessor keeps a game on a processor of its own until release is called,
// if one is free and both entries have proved too quick to need more. Call it in
// the game's goroutine, before the programs start.
func (g *Game) HoldProcessor() (release func()) {
	d := g.dispatcher
	d.mu.Lock()
	defer d.mu.Unlock()
	if d.speeds[g.Players[0]].needsOneProcessor() && d.speeds[g.Players[1]].needsOneProcessor() {
		processor, release, ok := sandbox.HoldProcessor(func(processor int) bool {
			return d.count(func(other *Game) bool {
				return other != g && other.processor != nil && *other.processor == processor
			}) == 0
		})
		if ok {
			g.processor = &processor
			return release
		}
	}
	return func() {}
}

// A TimedPlayer knows how much time it has taken.
type TimedPlayer interface {
	referee.Player
	Timing() player.Timing
	// End and Qualify are passed on for player.Play.
	End(gameOver bool)
	Qualify(*referee.Foul)
}

// Watch returns a player that reports the turns of one side to the dispatcher.
func (g *Game) Watch(side referee.Side, p TimedPlayer) referee.Player { return watched{p, g, side} }

type watched struct {
	TimedPlayer
	game *Game
	side referee.Side
}

func (w watched) Turn(ctx context.Context, sent protocol.Code) (protocol.Code, error) {
	g, d, before := w.game, w.game.dispatcher, w.Timing()
	speed := &d.speeds[g.Players[w.side]]
	total, limit := &speed.later, d.plan.Limits.MoveTime
	if before.Start == 0 {
		total, limit = &speed.first, d.plan.Limits.StartTime
	}
	began := time.Now()
	d.mu.Lock()
	g.mover, g.due = g.Players[w.side], began.Add((total.longest+limit)/2)
	if g.asleep = speed.lane == sleeping && total.mostlyAsleep(); g.asleep {
		d.wake()
	}
	d.mu.Unlock()

	code, err := w.TimedPlayer.Turn(ctx, sent)

	after := w.Timing()
	turn := span{after.Start + after.Total - before.Start - before.Total, after.Asleep - before.Asleep, time.Since(began)}
	d.mu.Lock()
	defer d.mu.Unlock()
	g.asleep, g.overdue, g.due = false, false, time.Time{}
	if err == nil {
		total.span, total.turns, total.longest = total.plus(turn), total.turns+1, max(total.longest, turn.own)
	} else if ctx.Err() == nil {
		speed.failed = speed.failed.plus(span{own: min(turn.passed, limit), passed: turn.passed})
	}
	return code, err
}
