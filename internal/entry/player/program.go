// Package player talks to a running program: it sends codes, finds the answers
// in its output, and holds it to the time limits.
//
// Prepare gives a command a practice turn, which shows how it reads and writes,
// and returns a Program. Each game of a Program is a Session.
package player

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"

	"battleship/internal/entry/answer"
	"battleship/internal/entry/convention"
	"battleship/internal/entry/sandbox"
)

// A Spec says how to run a program that has been built.
type Spec struct {
	Pool    *sandbox.Pool
	Options Options
	Command sandbox.Command
	// Builtin marks this binary's own entry, which takes --seed and needs no practice turn.
	Builtin bool
	// SpacedInput sends the digits with spaces between them, whatever practice shows.
	SpacedInput bool
	// Pattern finds the answer, if the entry's settings give one.
	Pattern *answer.Pattern
	// Notes are the guesses that were made in building it. Program.Notes starts with them.
	Notes []string
	// WithoutPaths, if set, makes a message name files as the student does.
	WithoutPaths func(string) string
}

// A Program is an entry that is ready to play. It is safe for concurrent use.
type Program struct {
	spec Spec
	habits
	lateExits atomic.Int32 // games after which it did not end by itself
}

// Prepare gives a program its practice turn. One that fails in practice is
// still a Program: it fails in its games.
func Prepare(ctx context.Context, spec Spec) (*Program, error) {
	spec.Options.MoveTime = cmp.Or(spec.Options.MoveTime, DefaultMoveTime)
	spec.Options.StartTime = cmp.Or(spec.Options.StartTime, DefaultStartTime)
	if spec.WithoutPaths == nil {
		spec.WithoutPaths = func(message string) string { return message }
	}
	p := &Program{spec: spec, habits: habits{answered: true}}
	if spec.Builtin {
		return p, nil
	}
	err := sandbox.Retry(ctx, func() (err error) {
		p.habits, err = findHabits(ctx, spec)
		return err
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

// WithCommand returns a program that runs another build of the same source, and
// is talked to in the same way.
func (p *Program) WithCommand(command sandbox.Command) *Program {
	other := &Program{spec: p.spec, habits: p.habits}
	other.spec.Command = command
	return other
}

// Notes returns what was guessed about the program, and how the referee adapted
// to it. Each is a clause without a full stop, such as "it shows no boards".
func (p *Program) Notes() []string { return slices.Concat(p.spec.Notes, p.notes) }

// Spacing returns how the codes that the program reads are written.
func (p *Program) Spacing() answer.Spacing { return p.spacing }

// Answered reports whether the program gave an answer in practice, legal or not.
func (p *Program) Answered() bool { return p.answered }

// Advice returns what the practice turn showed that the student should fix, or nothing.
func (p *Program) Advice() string { return cmp.Or(p.whyNoAnswer, withRemedy(p.rule.Doubt())) }

// Warning returns the line with convention.WarningPrefix that the program wrote in practice, or nothing.
func (p *Program) Warning() string { return p.warning }

// UsesTerminal reports whether the program is given a terminal in place of pipes.
func (p *Program) UsesTerminal() bool { return p.terminal }

// MayNeedTerminal reports whether the program might have answered at a terminal, on a system that has none to give.
func (p *Program) MayNeedTerminal() bool { return p.heldBack && !HasTerminals }

// Crash returns the end of what the program wrote, if it ended early in practice.
func (p *Program) Crash() (output string, crashed bool) { return p.crash.output, p.crash.cause != "" }

// A Game is what a program is told before it plays.
type Game struct {
	Seed       uint64 // for built-in players; others get its EntrySeed
	EntrySeed  int    // if set, BATTLESHIP_SEED in place of that
	Opponent   string // if set, BATTLESHIP_OPPONENT
	KeptFolder string // if set, BATTLESHIP_MEMORY; it is made if need be
}

// Start runs the program. An error is the referee's: a program that cannot
// start crashes on its first turn.
func (p *Program) Start(ctx context.Context, game Game) (*Session, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	s := &Session{program: p, finder: p.rule.NewFinder()}
	if p.silent {
		return s, nil
	}
	c := withSeed(p.spec.Command, cmp.Or(game.EntrySeed, EntrySeed(game.Seed)))
	c.Terminal = p.terminal
	if p.spec.Builtin {
		c.Args = slices.Concat(c.Args, []string{"--seed", strconv.FormatUint(game.Seed, 10)})
	}
	if game.Opponent != "" {
		c.Env = sandbox.WithEnv(c.Env, convention.OpponentVariable+"="+game.Opponent)
	}
	if game.KeptFolder != "" {
		kept, err := filepath.Abs(game.KeptFolder)
		if err == nil {
			err = os.MkdirAll(kept, 0o750)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot make an entry's folder: %w", err)
		}
		c.Env, c.Writable = sandbox.WithEnv(c.Env, convention.MemoryVariable+"="+kept), []string{kept}
	}
	s.canSave = game.KeptFolder != "" || p.spec.Options.Unconfined || runtime.GOOS != "linux"
	var err error
	if s.process, err = p.spec.Pool.Start(c); err != nil {
		return nil, err
	}
	return s, nil
}

func withSeed(c sandbox.Command, seed int) sandbox.Command {
	c.Env = sandbox.WithEnv(c.Env, convention.SeedVariable+"="+strconv.Itoa(seed))
	return c
}
