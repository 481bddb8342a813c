package bench

import (
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"battleship/board"
	"battleship/internal/engine/odds"
	"battleship/internal/entry/convention"
	"battleship/internal/entry/player"
	"battleship/internal/game/honesty"
	"battleship/internal/game/side"
	"battleship/protocol"
	"battleship/referee"
	"battleship/strategy"
)

// An Entry is a program that is measured through the protocol. A game ends when
// either fleet sinks, so attack and defence take separate games, each against
// an opponent that lets the game run until the figure is known.
type Entry struct {
	Name    string
	Program *player.Program
}

// play runs a game in which the entry goes first. A fault is an error, since it leaves no figure.
func (e *Entry) play(ctx context.Context, opponent protocol.Player, seed uint64) (referee.Record, player.Timing, error) {
	session, err := e.Program.Start(ctx, player.Game{Seed: seed})
	if err != nil {
		return referee.Record{}, player.Timing{}, err
	}
	record, err := player.Play(ctx, session, referee.InProcess(opponent))
	if err == nil && record.Foul != nil {
		err = fmt.Errorf("%q made a fault on turn %d, with %s=%d: %s\nFix that first: battleship check explains faults",
			e.Name, record.Turn, convention.SeedVariable, player.EntrySeed(seed), record.Foul.Error())
	}
	return record, session.Timing(), err
}

func (e *Entry) shoot(ctx context.Context, fleet board.Fleet, rng *rand.Rand) (game, error) {
	record, timing, err := e.play(ctx, &harmless{state: side.State{Fleet: fleet}}, rng.Uint64())
	var g game
	for _, shot := range record.Shots(referee.First) {
		g.shots = append(g.shots, shot.Cell)
	}
	g.spent = timing.PerMove() * time.Duration(len(g.shots))
	return g, err
}

// harmless answers truly and never wins. It fires at the cells in order, and
// repeats a miss once one more hit would sink the last ship.
type harmless struct{ state side.State }

func (h *harmless) Respond(code protocol.Code) protocol.Code {
	return h.state.Respond(code, func() board.Cell {
		view := &h.state.View
		if view.Hits().Len() < board.FleetCells-1 {
			return view.Tried().Complement().First()
		}
		// With no miss yet, a hit is as good to repeat.
		if view.Misses().Empty() {
			return view.Hits().First()
		}
		return view.Misses().First()
	})
}

// fleet plays one game, and returns the fleet that the entry's answers show.
func (e *Entry) fleet(ctx context.Context, rng *rand.Rand) (board.Fleet, error) {
	solver, _ := strategy.NewTargeter("solver") // it is in the table
	aim := func(view board.View) board.Cell { return solver.Aim(strategy.Situation{View: view}, rng) }
	record, _, err := e.play(ctx, &honesty.Evader{Aim: aim}, rng.Uint64())
	fleet, _ := odds.Witness(board.ViewOf(record.Shots(referee.Second)...)) // the referee has found that one fits
	return fleet, err
}
