package player

import (
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"time"

	"battleship/internal/entry/answer"
	"battleship/internal/entry/sandbox"
	"battleship/protocol"
)

// patience is how long a program may sit idle in practice before it is taken to
// be waiting for more input. Guessing wrong costs only another rehearsal.
const patience = 250 * time.Millisecond

// practise finds out how to talk to the program: through pipes or a terminal,
// and by which rule its answers are found.
func (p *Program) practise(ctx context.Context, pattern *answer.Pattern) error {
	best, err := p.bestRehearsal(ctx, pattern)
	if err != nil {
		return err
	}
	p.rule, p.command.Terminal, p.answered = best.rule, best.terminal, best.certainty > answer.Nothing
	for line := range strings.Lines(best.stderr) {
		if strings.HasPrefix(line, WarningPrefix) {
			p.warning = strings.TrimSpace(line)
		}
	}
	if doubt := p.rule.Doubt(); doubt != "" {
		p.advice = withRemedy(doubt)
	}
	if best.certainty > answer.Illegal {
		return nil
	}
	if best.timedOut && best.certainty == answer.Nothing {
		p.silent = timeout(p.options.StartTime, "")
		p.shown = Evidence{Stdout: lastLines(string(slices.Concat(best.opening, best.reply))), Stderr: lastLines(best.stderr)}
		return nil
	}
	if !(p.spacing == Spaces) {
		spaced, err := p.rehearse(ctx, rehearsal{pattern: pattern, spaced: true, terminal: hasTerminals, patience: patience})
		if err != nil {
			return err
		}
		if spaced.certainty > answer.Illegal {
			p.advice = fmt.Sprintf("it answers 0 0 0 but not 000: read the code as one number, or set spaced_input = true in %s", SettingsFile)
			return nil
		}
		if spaced.eventual > answer.Illegal {
			p.advice = "it waits for more input before it answers: ask nothing at the start, such as a seed or a name, and read each code as one number"
			return nil
		}
	}
	switch {
	case best.certainty == answer.Illegal || best.failed:
	case pattern != nil:
		p.advice = fmt.Sprintf("nothing that it printed matches answer = '%s' in %s", pattern, SettingsFile)
	case len(best.reply) > 0:
		p.advice = fmt.Sprintf("nothing that it printed looks like an answer: print the three digits on a line of their own and flush, or set answer in %s", SettingsFile)
	}
	return nil
}

const hasTerminals = runtime.GOOS != "windows"

func (p *Program) bestRehearsal(ctx context.Context, pattern *answer.Pattern) (*rehearsal, error) {
	terms := rehearsal{pattern: pattern, spaced: p.spacing == Spaces, patience: patience}
	piped, err := p.rehearse(ctx, terms)
	if err == nil && hasTerminals && piped.overflowed() {
		// Its answer was pushed out by what followed, which a later turn cannot count on.
		terms.terminal, terms.patience = true, 2*piped.slept+patience
		if second, err := p.rehearse(ctx, terms); err != nil || second.certainty == answer.Clear {
			return second, err
		}
	}
	if err != nil || piped.certainty == answer.Clear || !piped.stalled {
		return piped, err
	}
	if piped.eventual > piped.certainty {
		// It did better once its input ended, so it is either slow or does not flush.
		terms.patience, terms.want = p.options.StartTime, piped.eventual
	}
	terms.terminal = hasTerminals
	second, err := p.rehearse(ctx, terms)
	if err != nil || second.certainty <= piped.certainty && !second.timedOut {
		return piped, err
	}
	if !terms.terminal || second.timedOut || second.slept < patience/2 {
		return second, nil
	}
	// It was slow, and may do as well on pipes, where nothing echoes.
	terms.terminal, terms.patience = false, 2*second.slept+patience
	third, err := p.rehearse(ctx, terms)
	if err != nil || third.certainty >= second.certainty {
		return third, err
	}
	return second, nil
}

// A rehearsal is one run of a program that is sent 000 and then 900.
type rehearsal struct {
	pattern  *answer.Pattern
	spaced   bool
	terminal bool
	patience time.Duration
	want     answer.Certainty // enough to stop waiting; by default Clear

	opening, reply []byte // its output before 000 and after
	stderr         string
	rule           answer.Rule
	certainty      answer.Certainty
	eventual       answer.Certainty // with all that it printed after 900 as well
	slept          time.Duration
	stalled        bool // it sat idle without a clear answer
	timedOut       bool
	failed         bool // it crashed or flooded
}

// overflowed reports whether the output came as a full buffer does: in whole
// blocks from C, or late and all at once from Python.
func (r *rehearsal) overflowed() bool {
	const block = 4096
	size := len(r.opening) + len(r.reply)
	return size > 0 && size%block == 0 || len(r.opening) == 0 && size > 3*block/2
}

func (p *Program) rehearse(ctx context.Context, r rehearsal) (*rehearsal, error) {
	c := p.command
	c.Terminal = r.terminal
	running, err := p.pool.Start(c)
	if err != nil {
		return nil, err
	}
	defer running.Stop()
	if r.want == answer.Nothing {
		r.want = answer.Clear
	}
	limit := p.options.StartTime
	l := listener{process: running, clock: running.NewClock()}

	// What it prints before any input cannot be its answer.
	r.opening = l.listen(ctx, func(_ []byte, idle time.Duration) bool { return idle >= 2*sandbox.Tick || l.clock.Exceeds(limit/5) })

	running.Send(inputLine(protocol.Start, r.spaced))
	l.clock = running.NewClock()
	learnt := -1
	learn := func(reply []byte) {
		if len(reply) != learnt {
			learnt = len(reply)
			r.rule, r.certainty = answer.Learn(r.opening, reply, r.pattern)
		}
	}
	r.reply = l.listen(ctx, func(reply []byte, idle time.Duration) bool {
		if l.quiet < 2*sandbox.Tick && !l.clock.Exceeds(limit) {
			return false
		}
		learn(reply)
		r.timedOut = r.certainty < r.want && l.clock.Exceeds(limit)
		r.stalled = r.certainty < r.want && idle >= r.patience
		return r.timedOut || r.stalled || r.certainty >= r.want && (idle >= 2*sandbox.Tick || l.quiet >= patience || l.clock.Exceeds(limit))
	})
	learn(r.reply)
	r.slept, r.failed = l.clock.Asleep(), l.flooded || running.Exit.Failed()

	if r.stalled && !r.timedOut {
		// Ending its input shows whether it was waiting for more, and makes it flush.
		running.Send(inputLine(protocol.GameOver, r.spaced))
		running.CloseInput()
		rest := l.listen(ctx, func([]byte, time.Duration) bool { return l.clock.Exceeds(limit) })
		_, r.eventual = answer.Learn(r.opening, slices.Concat(r.reply, rest), r.pattern)
		r.timedOut = l.clock.Exceeds(limit) && r.eventual == answer.Nothing
		r.stalled = !r.timedOut
	}
	r.stderr = running.Stderr.String()
	return &r, errors.Join(l.err, ctx.Err())
}

// A listener collects a program's output in practice.
type listener struct {
	process *sandbox.Process
	clock   sandbox.Clock
	quiet   time.Duration // since its last output
	flooded bool
	err     error
}

// listen returns the output up to when the program ends, floods or has done
// enough. Its idle time is how long it has slept since its last output.
func (l *listener) listen(ctx context.Context, enough func(output []byte, idle time.Duration) bool) (output []byte) {
	heard, asleep := time.Now(), l.clock.Asleep()
	for ctx.Err() == nil && !l.flooded && l.err == nil {
		l.clock.Look()
		data, err := l.process.Read(sandbox.Tick)
		if errors.Is(err, io.EOF) {
			break
		}
		if output, l.err = append(output, data...), err; len(data) > 0 {
			heard, asleep = time.Now(), l.clock.Asleep()
		}
		l.quiet, l.flooded = time.Since(heard), len(output) > maxOutput
		if l.flooded {
			const worthReading = 50_000 // the rest is more of the same, and slow to learn from
			return output[:worthReading]
		}
		if enough(output, l.clock.Asleep()-asleep) {
			break
		}
	}
	return output
}
