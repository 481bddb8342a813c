package player

import (
	"context"
	"errors"
	"io"
	"time"

	"battleship/board"
	"battleship/internal/entry/answer"
	"battleship/internal/entry/sandbox"
	"battleship/protocol"
	"battleship/referee"
)

// maxOutput is how much standard output a turn may have.
const maxOutput = 1 << 20

// A Session is a program playing one game. It is a referee.Player, for one
// goroutine, and must be ended. No time is counted between turns.
type Session struct {
	program *Program
	process *sandbox.Process // nil if the program is known to be silent
	finder  *answer.Finder
	stdout  sandbox.Tail
	canSave bool // it can write files that outlast the game

	sent     protocol.Code // on this turn
	received []board.Shot  // the shots that it has answered
	timing   Timing
	answered bool
	failed   bool
	ended    bool
	early    bool // an answer was there before its code was sent
}

// Turn sends a code and returns the answer. An early end, a time-out or a flood is a
// *referee.Foul. Any other error is the referee's, as sandbox.ErrEndedFromOutside is.
func (s *Session) Turn(ctx context.Context, sent protocol.Code) (protocol.Code, error) {
	if s.ended {
		return 0, errors.New("this player's game has ended: start it again for another")
	}
	limit := s.program.spec.Options.MoveTime
	if !s.answered {
		limit = s.program.spec.Options.StartTime
	}
	s.sent = sent
	if s.process == nil {
		s.failed = true
		return 0, s.timeout(limit, false)
	}
	s.process.Send([]byte(s.program.spacing.Line(sent)))
	began := time.Now()
	clock := s.process.NewClock()
	code, err := s.await(ctx, &clock, limit)
	if ctx.Err() != nil {
		err = ctx.Err()
	}
	s.failed = err != nil
	if s.failed {
		return 0, err
	}
	s.timing.add(time.Since(began), &clock, !s.answered)
	s.answered = true
	if cell, fired := sent.Shot(); fired {
		s.received = append(s.received, board.Shot{Cell: cell, Result: code.Result()})
	}
	return code, nil
}

func (s *Session) await(ctx context.Context, clock *sandbox.Clock, limit time.Duration) (protocol.Code, error) {
	written := 0
	late := false
	for ctx.Err() == nil {
		if code, ok := s.finder.Next(); ok {
			s.early = s.early || written == 0
			return code, nil
		}
		if late {
			return 0, s.timeout(limit, clock.Asleep() < limit/2)
		}
		// Output that is waiting when the time is up still counts, so the clock is read first.
		clock.Look()
		wait := clock.Interval()
		if clock.Exceeds(limit) {
			wait = 0
		}
		data, err := s.process.Read(wait)
		late = wait == 0 && len(data) == 0 || clock.Exceeds(limit+time.Second)
		s.stdout.Add(data)
		s.finder.Feed(data)
		written += len(data)
		if written > maxOutput {
			return 0, &referee.Foul{Fault: referee.Flood, Reason: "it printed more than 1 MiB in one turn: look for a loop that prints without reading"}
		}
		if errors.Is(err, io.EOF) {
			if code, ok := s.finder.Last(); ok {
				return code, nil
			}
			if !s.process.Exit.Failed() && (s.finder.EndedWithNine() || s.mayBeLastHit() && answer.SaysNine(s.Evidence().Stdout)) {
				return protocol.GameOver, nil
			}
			return 0, s.earlyExit()
		}
		if err != nil {
			return 0, err
		}
	}
	return 0, ctx.Err()
}

// End sends 900 if gameOver is set and the program gave its last answer, and leaves no process behind.
func (s *Session) End(gameOver bool) {
	if s.process == nil || s.ended {
		return
	}
	s.ended = true
	defer s.process.Stop()
	if !gameOver || s.failed {
		return
	}
	s.process.Send([]byte(s.program.spacing.Line(protocol.GameOver)))
	if !s.canSave {
		return
	}
	// The program gets a second to save its files. One that has twice failed to exit in that
	// time gets only a moment.
	grace := time.Second
	if s.program.lateExits.Load() >= 2 {
		grace = moment
	}
	s.process.CloseInput()
	clock := s.process.NewClock()
	start := time.Now()
	for !clock.Exceeds(grace) && time.Since(start) < time.Second {
		if _, err := s.process.Read(sandbox.Tick); err != nil {
			return
		}
		clock.Look()
	}
	s.program.lateExits.Add(1)
}
