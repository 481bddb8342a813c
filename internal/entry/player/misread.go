package player

import (
	"context"
	"errors"
	"slices"
	"time"

	"battleship/board"
	"battleship/internal/game/side"
	"battleship/protocol"
	"battleship/referee"
)

// unlessMisread returns the habits of a program that answered 000, unless a
// practice game shows that it needs its digits apart. Formats such as
// (I1,1X,I1,1X,I1) and %d,%d,%d read 000 as three zeros, and misread every shot.
func (p *practice) unlessMisread(ctx context.Context, joined habits) (habits, error) {
	fault, err := p.playGame(ctx, joined)
	if err != nil || fault != referee.FalseAnswer && fault != referee.Crash {
		return joined, err
	}
	for _, spacing := range []Spacing{Spaces, Commas} {
		spaced := joined
		spaced.spacing, spaced.notes = spacing, slices.Concat([]string{spacing.note()}, joined.notes)
		if fault, err := p.playGame(ctx, spaced); err != nil || fault == "" || fault == referee.NoGameOver {
			return spaced, err
		}
	}
	return joined, nil
}

// playGame returns the program's fault in one game, if it makes one. A slow
// program is not waited for: that shows as a Timeout.
func (p *practice) playGame(ctx context.Context, h habits) (referee.Fault, error) {
	fleet, err := board.ParseFleet("11-15 39-69 97-99 62-72 45-46")
	if err != nil {
		return "", err
	}
	program := &Program{spec: p.Spec, habits: h}
	program.spec.Options.MoveTime = patience
	p.trials++
	session, err := program.Start(ctx, Game{Seed: p.trials})
	if err != nil {
		return "", err
	}
	defer session.End(false)
	record, err := referee.Play(ctx, hurried{session}, referee.InProcess(&sweeper{side.State{Fleet: fleet}}))
	switch {
	case errors.Is(err, errTooSlow):
		return referee.Timeout, nil
	case err != nil || record.Foul == nil:
		return "", err
	}
	return record.Foul.Fault, nil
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
