package player

import (
	"bytes"
	"context"
	"fmt"
	"runtime"
	"slices"

	"battleship/board"
	"battleship/internal/entry/answer"
	"battleship/internal/entry/sandbox"
	"battleship/protocol"
)

// HasTerminals says whether a program can be given a terminal on this system.
const HasTerminals = runtime.GOOS != "windows"

// NoFlushNote is among the Notes of a program whose answers reach only a terminal.
const NoFlushNote = "it does not flush its answers, so it is given a terminal"

const consoleNote = "in practice it ended early on pipes and not at a terminal, so it is given one"

// habits are what practice showed about a program.
type habits struct {
	spacing  answer.Spacing
	terminal bool
	rule     answer.Rule
	answered bool
	notes    []string
	warning  string

	whyNoAnswer string   // if it gave none, and practice showed why
	silent      bool     // it used all its start time and gave no answer, so it is not run again
	lastOutput  Evidence // from practice, if it gave no answer
	heldBack    bool     // its answer came only when its input ended
	crash       crash    // if it ended early, however it was talked to
}

// A crash is an early end in practice. The zero value is none.
type crash struct {
	cause  string // the same for two ends that look alike
	output string
}

func crashOf(exit sandbox.Exit, stdout, stderr string) crash {
	message, isError := errorMessage(stderr)
	if !isError {
		message = "" // it may be a prompt, which Python writes there at a terminal
	}
	return crash{cause: exit.String() + message, output: stderr + "\n" + lastLines(stdout)}
}

// A practice finds a program's habits by running it for one turn in several ways.
// A program that answers 000 at once is run for that turn and for one game.
type practice struct {
	Spec
	atConsole bool // every trial has a terminal
	trials    uint64
}

// findHabits practises on pipes, which are faster. A program that ends early there practises
// again at a terminal, with the same seeds, and keeps that if it makes a difference.
func findHabits(ctx context.Context, spec Spec) (habits, error) {
	piped, err := (&practice{Spec: spec}).run(ctx)
	if err != nil || piped.crash.cause == "" || piped.terminal || !HasTerminals {
		return piped, err
	}
	console, err := (&practice{Spec: spec, atConsole: true}).run(ctx)
	isWorse := piped.answered && !console.answered
	if isWorse || piped.answered == console.answered && piped.crash.cause == console.crash.cause {
		return piped, err
	}
	return console, err
}

func (p *practice) run(ctx context.Context) (habits, error) {
	usual := approach{first: protocol.Start}
	if p.SpacedInput {
		usual.spacing = answer.Spaces
	}
	best, err := p.best(ctx, usual, false)
	if err == nil && !best.answered() && (best.crashed || best.timedOut && best.slept < p.Options.StartTime/2) {
		// Try another seed: a bug that shows with only some fleets must not cost the program every game.
		best, err = p.best(ctx, usual, false)
	}
	if err != nil {
		return habits{}, err
	}
	if best.answered() {
		return p.unlessMisread(ctx, best)
	}
	if best.timedOut || best.neverExited && !best.wasReading {
		return p.habitsOf(best), nil
	}

	asksFirst := false
	for _, spacing := range []answer.Spacing{answer.Spaces, answer.Lines, answer.Commas} {
		if p.SpacedInput || asksFirst {
			break
		}
		spaced, err := p.best(ctx, approach{first: protocol.Start, spacing: spacing}, false)
		if err != nil {
			return habits{}, err
		}
		if spaced.answered() && !spaced.readsJoined {
			return p.unlessMisread(ctx, spaced)
		}
		asksFirst = spaced.readsJoined
	}
	if best.wasReading && best.eventual > best.certainty {
		// The program may only have seemed to wait for input, if a sleep ended just as its input
		// was closed.
		if best, err = p.best(ctx, usual, true); err != nil {
			return habits{}, err
		}
	}

	h := p.habitsOf(best)
	switch {
	case best.answered():
	case asksFirst && best.stalled && !h.answered:
		h.whyNoAnswer = "it waits for more input before it answers: ask nothing at the start, such as a seed or a name"
	case best.certainty == answer.Nothing && !best.stalled && !best.timedOut:
		return p.goingSecond(ctx, usual, h)
	}
	return h, nil
}

// goingSecond gives a real shot to a program that ended on 000, since half of its games start with one.
func (p *practice) goingSecond(ctx context.Context, how approach, h habits) (habits, error) {
	how.first = protocol.NewCode(board.Miss, board.Cells/2)
	t, err := p.best(ctx, how, false)
	if err != nil || t.certainty == answer.Nothing || t.crashed {
		return h, err
	}
	h = p.habitsOf(t)
	h.whyNoAnswer = "it answers a shot but not 000, the first code, which holds no shot: do not look up row 0, column 0"
	return h, nil
}

// best tries one spacing through pipes and, if need be, through a terminal and
// with more time. Unless patient, it does not wait long for a program that is reading.
func (p *practice) best(ctx context.Context, how approach, patient bool) (*trial, error) {
	how.patience, how.enough = patience, answer.Clear
	piped, err := p.try(ctx, how)
	if err == nil && HasTerminals && piped.overflowed() {
		// The answer arrived only because later output filled the buffer, which may not happen on
		// other turns.
		how.terminal, how.patience = true, 2*piped.slept+patience
		if second, err := p.try(ctx, how); err != nil || second.certainty == answer.Clear {
			return second, err
		}
	}
	if err != nil || !piped.stalled || piped.neverExited && piped.eventual == answer.Nothing {
		return piped, err
	}
	if piped.eventual > piped.certainty && (patient || !piped.wasReading) {
		// A clearer answer came after the wait had ended, so the program may just be slow.
		how.patience, how.enough = p.Options.StartTime, piped.eventual
	}
	how.terminal = HasTerminals
	second, err := p.try(ctx, how)
	if err != nil || second.certainty <= piped.certainty {
		return piped, err
	}
	if !how.terminal || second.slept < patience/2 {
		return second, nil
	}
	// The program was slow, so with a longer wait it may answer through pipes too.
	how.terminal, how.patience = false, 2*second.slept+patience
	third, err := p.try(ctx, how)
	if err != nil || third.certainty >= second.certainty {
		return third, err
	}
	return second, nil
}

// habitsOf returns the habits of a program that is talked to as in the trial.
func (p *practice) habitsOf(t *trial) habits {
	h := habits{spacing: t.spacing, terminal: t.terminal, rule: t.rule, answered: t.certainty > answer.Nothing, warning: t.warning}
	output := slices.Concat(t.opening, t.reply)
	if !t.answered() {
		h.crash = t.crash
	}
	if !h.answered {
		h.heldBack = t.heldBack()
		h.silent = t.timedOut || t.neverExited && t.eventual == answer.Nothing
		h.lastOutput = Evidence{Stdout: lastLines(string(output)), Stderr: lastLines(p.WithoutPaths(t.stderr))}
		h.whyNoAnswer, h.lastOutput.MayBeMisread = p.whyNoAnswer(t)
		return h
	}
	if h.spacing != answer.Joined && !p.SpacedInput {
		h.notes = append(h.notes, spacingNote(h.spacing))
	}
	if p.atConsole {
		h.notes = append(h.notes, consoleNote)
	} else if h.terminal {
		h.notes = append(h.notes, NoFlushNote)
	}
	if note := h.rule.Note(); note != "" {
		h.notes = append(h.notes, note)
	}
	if !holdsBoard(output) && !holdsBoard([]byte(t.stderr)) {
		h.notes = append(h.notes, "it shows no boards, which the rule sheet asks for each turn")
	}
	return h
}

// whyNoAnswer explains a trial that gave no answer, if it can, and reports
// whether the answer may have been printed and not recognised.
func (p *practice) whyNoAnswer(t *trial) (why string, mayBeMisread bool) {
	switch {
	case t.heldBack():
		return "its answer came only when its input ended: read one code at a time, and flush after each answer", false
	case t.crashed || t.flooded || t.timedOut:
		return "", false
	case p.Pattern != nil:
		return fmt.Sprintf("nothing that it printed matches answer = '%s' in %s", p.Pattern, SettingsFile), true
	case t.stalled && len(t.reply) > 0:
		return "nothing that it printed looks like an answer: print the three digits on a line of their own, or set answer in " + SettingsFile, true
	}
	return "", false
}

// holdsBoard reports whether output has room for a board: nine lines, or 81
// cells in a few long ones. It errs on the student's side.
func holdsBoard(output []byte) bool {
	const rows = 9
	lines, symbols := 0, 0
	for line := range bytes.Lines(output) {
		if fields := bytes.Fields(line); len(fields) > 0 {
			lines++
			symbols = max(symbols, len(bytes.Join(fields, nil)))
		}
	}
	return lines >= rows || symbols >= board.Cells
}
