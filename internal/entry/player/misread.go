package player

import (
	"context"
	"errors"
	"time"

	"battleship/board"
	"battleship/internal/entry/answer"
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
	for i, way := range ways {
		fault, err := p.playLearningLabels(ctx, &way)
		switch {
		case err != nil:
			return habits{}, err
		case fault == "" || fault == referee.NoGameOver:
			return p.habitsOf(&way), nil
		case i == 0 && fault == referee.Timeout:
			return p.habitsOf(first), nil
		}
	}
	return p.habitsOf(first), nil
}

// playLearningLabels plays again for as long as a game stops at an answer with
// a new label, which it adds to the trial's rule.
func (p *practice) playLearningLabels(ctx context.Context, way *trial) (referee.Fault, error) {
	const maxLabels = 8
	for labels := 1; ; labels++ {
		fault, passed, err := p.playGame(ctx, p.habitsOf(way))
		rule, isNew := way.rule.WithLabelOf(passed)
		if err != nil || fault != referee.Timeout || !isNew || labels == maxLabels {
			return fault, err
		}
		way.rule = rule
	}
}

// playGame returns the program's fault in one game, if it makes one, and the last
// line that was not taken. A slow program is not waited for: that shows as a Timeout.
func (p *practice) playGame(ctx context.Context, h habits) (fault referee.Fault, passed string, err error) {
	fleet, err := board.ParseFleet("11-15 39-69 97-99 62-72 45-46")
	if err != nil {
		return "", "", err
	}
	program := &Program{spec: p.Spec, habits: h}
	program.spec.Options.MoveTime = patience
	p.trials++
	session, err := program.Start(ctx, Game{Seed: p.trials})
	if err != nil {
		return "", "", err
	}
	defer session.End(false)
	record, err := referee.Play(ctx, hurried{session}, referee.InProcess(&sweeper{side.State{Fleet: fleet}}))
	switch {
	case errors.Is(err, errTooSlow):
		return referee.Timeout, "", nil
	case err != nil || record.Foul == nil:
		return "", "", err
	}
	return record.Foul.Fault, session.finder.Passed(), nil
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
