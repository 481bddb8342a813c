package player

import (
	"context"
	"errors"
	"io"
	"slices"
	"time"

	"battleship/internal/entry/answer"
	"battleship/internal/entry/sandbox"
	"battleship/protocol"
)

const (
	// patience is how long a program may be idle in practice before it is taken
	// to be waiting for more input. Guessing wrong costs only another trial.
	patience = 250 * time.Millisecond
	// moment is the least idle time that can be told from none.
	moment = 2 * sandbox.Tick
)

// An approach is one way to talk to a program.
type approach struct {
	first    protocol.Code // the code that it is sent
	spacing  answer.Spacing
	terminal bool
	patience time.Duration
	enough   answer.Certainty // at which to stop waiting for a better answer
}

// A trial is one run of a program, for one turn.
type trial struct {
	approach

	opening, reply []byte // its output before the code and after
	stderr         string
	warning        string
	rule           answer.Rule
	certainty      answer.Certainty
	slept          time.Duration
	timedOut       bool
	crashed        bool  // it ended with an error
	crash          crash // if it ended at all
	flooded        bool
	readsJoined    bool // it also answered a code that was sent as one number

	// A program that is idle without a clear answer is stalled. It is then sent 900 and its input is closed.
	stalled     bool
	eventual    answer.Certainty // with all that it printed after that as well
	wasReading  bool             // it woke at once, so it had been waiting for input
	neverExited bool
}

// answered reports whether it gave a legal answer to 000.
func (t *trial) answered() bool { return t.certainty > answer.Illegal }

// heldBack reports whether its answer came only when its input ended.
func (t *trial) heldBack() bool { return t.wasReading && t.eventual > answer.Illegal }

// overflowed reports whether the output came as a full buffer does: in whole
// blocks from C, or late and all at once from Python.
func (t *trial) overflowed() bool {
	const block = 4096
	size := len(t.opening) + len(t.reply)
	return size > 0 && size%block == 0 || len(t.opening) == 0 && size > 3*block/2
}

// try runs the program once. Each trial has a seed of its own.
func (p *practice) try(ctx context.Context, how approach) (*trial, error) {
	p.trials++
	how.terminal = how.terminal || p.atConsole
	c := withSeed(p.Command, EntrySeed(p.trials))
	c.Terminal = how.terminal
	process, err := p.Pool.Start(c)
	if err != nil {
		return nil, err
	}
	defer process.Stop()
	t := &trial{approach: how}
	l := listener{process: process}
	limit := p.Options.StartTime

	// What it prints before any input cannot be its answer.
	t.opening = l.listen(ctx, func([]byte) bool { return l.idle >= moment || l.clock.Exceeds(limit/5) })

	process.Send([]byte(how.spacing.Line(how.first)))
	learned := -1
	learn := func(reply []byte) {
		if len(reply) != learned {
			learned = len(reply)
			t.rule, t.certainty = answer.Learn(t.opening, reply, p.Pattern)
		}
	}
	t.reply = l.listen(ctx, func(reply []byte) bool {
		late := l.clock.Exceeds(limit)
		if l.quiet < moment && !late {
			return false
		}
		learn(reply)
		if t.certainty >= how.enough {
			return late || l.idle >= moment || l.quiet >= patience
		}
		t.timedOut = late
		t.stalled = !late && l.idle >= how.patience
		return t.timedOut || t.stalled
	})
	learn(t.reply)
	t.slept = l.clock.Asleep()
	t.flooded = l.flooded
	t.crashed = process.Exit.Failed()
	t.stderr = process.Stderr.String()
	t.warning = process.Stderr.Warning
	if l.ended {
		t.crash = crashOf(process.Exit, string(t.opening)+string(t.reply), p.WithoutPaths(t.stderr))
	}

	switch {
	case t.answered() && how.spacing != answer.Joined && !p.SpacedInput:
		// It may have read one digit as the code, and others for a question such as a
		// seed. If so it answers these two numbers, and if it reads three it cannot.
		process.Send([]byte("000\n000\n"))
		more := l.listen(ctx, func([]byte) bool { return l.idle >= 2*t.slept+moment || l.clock.Exceeds(limit) })
		t.readsJoined = t.rule.FindsAnswer(more) && !l.flooded
	case t.stalled:
		// Ending its input shows whether it was waiting for more, and makes it flush.
		process.Send([]byte(how.spacing.Line(protocol.GameOver)))
		process.CloseInput()
		rest := l.listen(ctx, func([]byte) bool { return l.clock.Exceeds(limit) })
		_, t.eventual = answer.Learn(t.opening, slices.Concat(t.reply, rest), p.Pattern)
		t.wasReading = l.sleptFirst <= moment
		t.neverExited = l.clock.Exceeds(limit)
	}
	return t, errors.Join(l.err, ctx.Err())
}

// A listener collects a program's output in practice.
type listener struct {
	process *sandbox.Process
	flooded bool
	ended   bool
	err     error

	// These start afresh with each call of listen.
	clock      sandbox.Clock
	quiet      time.Duration // since its last output
	idle       time.Duration // the part of quiet that it was asleep
	sleptFirst time.Duration // how long it was asleep before any output
}

// listen returns the output up to when the program ends, floods or has done enough.
func (l *listener) listen(ctx context.Context, enough func(output []byte) bool) (output []byte) {
	l.clock = l.process.NewClock()
	l.sleptFirst = 0
	heard := time.Now()
	var asleepWhenHeard time.Duration
	for ctx.Err() == nil && !l.flooded && l.err == nil {
		l.clock.Look()
		if len(output) == 0 {
			l.sleptFirst = l.clock.Asleep()
		}
		data, err := l.process.Read(sandbox.Tick)
		if errors.Is(err, io.EOF) {
			l.ended = true
			break
		}
		output = append(output, data...)
		l.err = err
		if len(data) > 0 {
			heard = time.Now()
			asleepWhenHeard = l.clock.Asleep()
		}
		l.quiet = time.Since(heard)
		l.idle = l.clock.Asleep() - asleepWhenHeard
		l.flooded = len(output) > maxOutput
		if l.flooded {
			const worthReading = 50_000 // the rest is more of the same, and slow to learn from
			return output[:worthReading]
		}
		if enough(output) {
			break
		}
	}
	return output
}
