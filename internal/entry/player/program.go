// Package player talks to a running program: it sends codes, finds the answers
// in its output, and holds it to the time limits.
package player

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"

	"battleship/internal/entry/answer"
	"battleship/internal/entry/sandbox"
	"battleship/referee"
)

// A Program is an entry that is ready to play. It is safe for concurrent use.
type Program struct {
	pool         *sandbox.Pool
	options      Options
	withoutPaths func(string) string
	command      sandbox.Command
	seeded       bool // it takes --seed
	spacing      Spacing
	notes        []string

	// What the practice turn showed.
	rule     answer.Rule
	answered bool
	advice   string
	warning  string
	silent   *referee.Foul // set if it used all its time and gave no answer
	shown    Evidence      // of that silence

	lingered atomic.Int32 // how often it has outstayed a game
}

// A Spec says how to run a program that has been built.
type Spec struct {
	Pool    *sandbox.Pool
	Options Options
	Command sandbox.Command
	// Builtin marks this binary's own entry, which takes --seed and needs no practice turn.
	Builtin     bool
	SpacedInput bool
	// Pattern finds the answer, if the entry's settings give one.
	Pattern *answer.Pattern
	// Notes are the guesses that were made in building it. Program.Notes starts with them.
	Notes []string
	// WithoutPaths makes a message name files as the student does.
	WithoutPaths func(string) string
}

// Prepare gives a program its practice turn. One that fails in practice is
// still a Program: it fails in its games.
func Prepare(ctx context.Context, spec Spec) (*Program, error) {
	p := &Program{
		pool: spec.Pool, options: spec.Options, withoutPaths: spec.WithoutPaths,
		command: spec.Command, seeded: spec.Builtin, notes: slices.Clone(spec.Notes),
	}
	if spec.SpacedInput {
		p.spacing = Spaces
	}
	if !spec.Builtin {
		if err := p.practise(ctx, spec.Pattern); err != nil {
			return nil, err
		}
	}
	return p, nil
}

// Notes returns what was guessed about the program, and how the referee adapted
// to it. Each is a clause without a full stop, such as "it shows no boards".
func (p *Program) Notes() []string { return slices.Clone(p.notes) }

// Spacing returns how the codes that the program reads are written.
func (p *Program) Spacing() Spacing { return p.spacing }

// Answered reports whether the program gave an answer in practice, legal or not.
func (p *Program) Answered() bool { return p.answered || p.seeded }

// Advice returns what the practice turn showed that the student should know, or nothing.
func (p *Program) Advice() string { return p.advice }

// Warning returns the line with WarningPrefix that the program wrote in practice, or nothing.
func (p *Program) Warning() string { return p.warning }

// UsesTerminal reports whether the program's answers arrive only through a
// pseudo-terminal, because it does not flush them.
func (p *Program) UsesTerminal() bool { return p.command.Terminal }

// A Game is what a program is told before it plays.
type Game struct {
	Seed       uint64 // for built-in players; others get its EntrySeed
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
	if p.silent != nil {
		return s, nil //nolint:nilerr // the foul is for its first turn
	}
	c := p.command
	if p.seeded {
		c.Args = slices.Concat(c.Args, []string{"--seed", strconv.FormatUint(game.Seed, 10)})
	}
	c.Env = sandbox.WithEnv(c.Env, SeedVariable+"="+strconv.Itoa(EntrySeed(game.Seed)))
	if game.Opponent != "" {
		c.Env = sandbox.WithEnv(c.Env, OpponentVariable+"="+game.Opponent)
	}
	if game.KeptFolder != "" {
		kept, err := filepath.Abs(game.KeptFolder)
		if err == nil {
			err = os.MkdirAll(kept, 0o750)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot make an entry's folder: %w", err)
		}
		c.Env, c.Writable = sandbox.WithEnv(c.Env, MemoryVariable+"="+kept), []string{kept}
	}
	s.leavesTraces = game.KeptFolder != "" || p.options.Unconfined || runtime.GOOS != "linux"
	var err error
	if s.process, err = p.pool.Start(c); err != nil {
		return nil, err
	}
	return s, nil
}
