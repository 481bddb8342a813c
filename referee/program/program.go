// Package program makes a command a player for the referee. It talks to the
// command through pipes, finds the answers among its boards and prompts, and
// holds it to time limits. Its verdicts are those of battleship match, which
// runs the same code.
//
// A command runs as with match --unconfined: with the caller's rights,
// environment and working folder. Give it only programs that you trust.
//
// On Unix each command is the child of a helper process, which kills whatever
// the command leaves running, even if the caller dies. The helper is a second
// copy of the caller's executable, which this package takes over while it is
// being initialised. So the caller needs no set-up and its main never runs
// there, but packages that Go initialises before this one do run there.
//
// The module's path is not a web address, so another module needs these lines
// in its go.mod, with the path to a copy of the source:
//
//	require battleship v0.0.0
//	replace battleship => ../battleship
package program

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/protocol"
	"battleship/referee"
)

// A caller that forgot to do this in main would start copies of itself without end.
func init() { sandbox.ServeIfSupervisor() }

// Limits are the times that a program is allowed. On Linux, waiting for a busy
// machine does not count.
type Limits struct {
	Start time.Duration // to start and give its first answer; zero means 10 s
	Move  time.Duration // for each later answer; zero means 5 s
}

// A Program is a command that is ready to play any number of games, each in a
// new process. It is safe for concurrent use.
type Program struct {
	prepared *player.Program
	pool     *sandbox.Pool
	dir      string
}

// Open finds a command as [exec.Command] does, and runs it for a practice turn
// to learn how it reads and writes. A program that fails in practice is no
// error: it fails in its games. The caller must Close the Program.
func Open(ctx context.Context, limits Limits, name string, args ...string) (*Program, error) {
	if limits.Start < 0 || limits.Move < 0 {
		return nil, errors.New("a time limit is negative: give zero for the default")
	}
	path, err := exec.LookPath(name)
	if err != nil {
		return nil, err
	}
	command := sandbox.Command{Args: append([]string{name}, args...), Env: os.Environ()}
	if command.Path, err = filepath.Abs(path); err != nil {
		return nil, err
	}
	if command.Dir, err = os.Getwd(); err != nil {
		return nil, err
	}
	temp, err := filepath.Abs(os.TempDir())
	if err != nil {
		return nil, err
	}
	p := &Program{}
	if p.dir, err = os.MkdirTemp(temp, "battleship-program-"); err != nil {
		return nil, err
	}
	if p.pool, err = sandbox.NewPool(p.dir, false); err != nil {
		return nil, errors.Join(err, sandbox.RemoveAll(p.dir))
	}
	options := player.Options{StartTime: limits.Start, MoveTime: limits.Move, Unconfined: true}
	if p.prepared, err = player.Prepare(ctx, player.Spec{Pool: p.pool, Options: options, Command: command}); err != nil {
		p.Close()
		return nil, fmt.Errorf("practice turn of %s: %w", name, err)
	}
	return p, nil
}

// Close kills the program's processes and removes its temporary folder.
func (p *Program) Close() {
	p.pool.Close()
	_ = sandbox.RemoveAll(p.dir) // a temporary folder that stays does no harm
}

// Start starts the program for one game. Its BATTLESHIP_SEED is made from seed,
// and is the same for the same seed.
func (p *Program) Start(ctx context.Context, seed uint64) (*Player, error) {
	session, err := p.prepared.Start(ctx, player.Game{Seed: seed})
	if err != nil {
		return nil, err
	}
	return &Player{session}, nil
}

// A Player is a program's process in one game. It is a [referee.Player] for one
// goroutine. Give it to [Play], or else Stop it.
type Player struct{ session *player.Session }

// Turn sends a code and returns the answer. A crash, a time-out, a flood of
// output or an end with no game-over code is a [*referee.Foul]. Any other error is the referee's.
func (p *Player) Turn(ctx context.Context, sent protocol.Code) (protocol.Code, error) {
	return p.session.Turn(ctx, sent)
}

// Stop kills the process and all that it started. It does nothing a second time.
func (p *Player) Stop() { p.session.End(false) }

// Play is [referee.Play] for players that may be programs. After the game it
// sends 900 to each program, gives it up to a second to end, and stops it.
func Play(ctx context.Context, first, second referee.Player) (referee.Record, error) {
	players := [...]referee.Player{first, second}
	for side, p := range players {
		if process, ok := p.(*Player); ok {
			players[side] = process.session
		}
	}
	return player.Play(ctx, players[0], players[1])
}
