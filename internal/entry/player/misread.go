package player

import (
	"context"
	"errors"
	"time"

	"battleship/board"
	"battleship/internal/entry/answer"
	"battleship/internal/game/honesty"
	"battleship/internal/game/side"
	"battleship/protocol"
	"battleship/referee"
)

// unlessMisread returns the habits of a program that answered 000, after a
// practice game. If it fails that game and gets through one that is read or
// written in another way, that way is taken. One turn cannot show these:
//   - The answer to 000 has a label of its own, or each result has.
//   - The result is on one line and the shot on the next.
//   - A format such as (I1,1X,I1,1X,I1) reads 000 as three zeros, and misreads every shot.
func (p *practice) unlessMisread(ctx context.Context, first *trial) (habits, error) {
	if first.slept >= time.Second {
		return p.habitsOf(first), nil
	}
	ways := []trial{*first}
	if rule, fits := answer.TwoLines(first.opening, first.reply); fits && p.Pattern == nil {
		ways = append(ways, *first)
		ways[1].rule = rule
	}
	if first.spacing == answer.Joined {
		for _, spacing := range []answer.Spacing{answer.Spaces, answer.Commas} {
			spaced := *first
			spaced.spacing = spacing
			ways = append(ways, spaced)
		}
	}
	unchanged := p.habitsOf(first)
	for i, way := range ways {
		game, err := p.playLearningLabels(ctx, &way)
		switch {
		case err != nil:
			return habits{}, err
		case game.fault == "" || game.fault == referee.NoGameOver:
			return p.onceItHasLost(ctx, p.habitsOf(&way), game)
		case i == 0 && game.fault == referee.Timeout:
			return unchanged, nil
		case i == 0:
			unchanged.crash = game.crash
		}
	}
	return unchanged, nil
}

// A practiceGame is how one game went.
type practiceGame struct {
	fault  referee.Fault // the program's, if it made one
	passed string        // the last line that was not taken
	crash  crash
	isLost bool
}

// onceItHasLost adds to a program's habits how it ends a game that it loses. Some of its code runs only then.
func (p *practice) onceItHasLost(ctx context.Context, h habits, played practiceGame) (habits, error) {
	if played.isLost {
		h.crash = played.crash
		return h, nil
	}
	lost, err := p.playGame(ctx, h, &honesty.Evader{Aim: hunt})
	h.crash = lost.crash
	return h, err
}

// hunt fires beside a hit, or else on a checkerboard.
func hunt(view board.View) board.Cell {
	untried := view.Tried().Complement()
	if beside := view.Hits().Minus(view.SunkCells()).Neighbours().Intersect(untried); !beside.Empty() {
		return beside.First()
	}
	for cell := range untried.All() {
		if cell%2 == 1 {
			return cell
		}
	}
	return untried.First()
}

// playLearningLabels plays again for as long as a game stops at an answer with
// a new label, which it adds to the trial's rule.
func (p *practice) playLearningLabels(ctx context.Context, way *trial) (practiceGame, error) {
	const maxLabels = 8
	fleet, err := board.ParseFleet("11-15 39-69 97-99 62-72 45-46")
	if err != nil {
		return practiceGame{}, err
	}
	for labels := 1; ; labels++ {
		game, err := p.playGame(ctx, p.habitsOf(way), &sweeper{side.State{Fleet: fleet}})
		rule, isNew := way.rule.WithLabelOf(game.passed)
		if err != nil || game.fault != referee.Timeout || !isNew || labels == maxLabels {
			return game, err
		}
		way.rule = rule
	}
}

// playGame plays one game. A slow program is not waited for: that shows as a Timeout.
func (p *practice) playGame(ctx context.Context, h habits, opponent protocol.Player) (practiceGame, error) {
	program := &Program{spec: p.Spec, habits: h}
	program.spec.Options.MoveTime = patience
	p.trials++
	session, err := program.Start(ctx, Game{Seed: p.trials})
	if err != nil {
		return practiceGame{}, err
	}
	defer session.End(false)
	record, err := referee.Play(ctx, hurried{session}, referee.InProcess(opponent))
	switch {
	case errors.Is(err, errTooSlow):
		return practiceGame{fault: referee.Timeout}, nil
	case err != nil || record.Foul == nil:
		return practiceGame{isLost: record.Winner == referee.Second}, err
	}
	game := practiceGame{fault: record.Foul.Fault, passed: session.finder.Passed(), isLost: true}
	if game.fault == referee.Crash {
		game.crash = crashOf(session.process.Exit, session.stdout.String(), session.Stderr())
	}
	return game, nil
}

var errTooSlow = errors.New("too slow for a practice game")

// A hurried session has one second for all its moves.
type hurried struct{ *Session }

func (h hurried) Turn(ctx context.Context, sent protocol.Code) (protocol.Code, error) {
	if h.timing.Total > time.Second {
		return 0, errTooSlow
	}
	return h.Session.Turn(ctx, sent)
}

// A sweeper fires at every fifth cell in turn, so that a program that answers
// only misses is soon proved false.
type sweeper struct{ state side.State }

func (s *sweeper) Respond(code protocol.Code) protocol.Code {
	return s.state.Respond(code, func() board.Cell { return board.Cell(len(s.state.Fired) * 5 % board.Cells) })
}
