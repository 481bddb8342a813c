package entry

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"sync/atomic"

	"battleship/internal/answer"
	"battleship/internal/process"
	"battleship/referee"
)

// A Program is an entry that is ready to play. It is safe for concurrent use.
type Program struct {
	workshop    *Workshop
	command     process.Command
	seeded      bool // it takes --seed
	spacedInput bool

	// What the practice turn showed.
	rule    answer.Rule
	advice  string
	warning string
	silent  *referee.Foul // set if it used all its time and gave no answer
	shown   Evidence      // of that silence

	lingered atomic.Int32 // how often it has outstayed a game
}

// Advice returns what the practice turn showed that the student should know, or nothing.
func (p *Program) Advice() string { return p.advice }

// Warning returns the line with WarningPrefix that the program wrote in practice, or nothing.
func (p *Program) Warning() string { return p.warning }

// UsesTerminal reports whether the program's answers arrive only through a
// pseudo-terminal, because it does not flush them.
func (p *Program) UsesTerminal() bool { return p.command.Terminal }

// A Game is what a program is told before it plays.
type Game struct {
	Seed       uint64 // for built-in players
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
	if game.Opponent != "" {
		c.Env = with(c.Env, OpponentVariable+"="+game.Opponent)
	}
	if game.KeptFolder != "" {
		kept, err := filepath.Abs(game.KeptFolder)
		if err == nil {
			err = os.MkdirAll(kept, 0o750)
		}
		if err != nil {
			return nil, fmt.Errorf("cannot make an entry's folder: %w", err)
		}
		c.Env, c.Writable = with(c.Env, MemoryVariable+"="+kept), []string{kept}
	}
	s.leavesTraces = game.KeptFolder != "" || p.workshop.options.Unconfined || runtime.GOOS != "linux"
	var err error
	if s.process, err = p.workshop.pool.Start(c); err != nil {
		return nil, err
	}
	return s, nil
}
