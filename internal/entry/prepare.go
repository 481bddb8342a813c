package entry

import (
	"context"
	"errors"

	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/internal/entry/source"
	"battleship/referee"
)

// Prepare builds an entry and gives it its practice turn. A *referee.Foul is
// the student's problem and a *MachineError this machine's. An entry that fails
// in practice is still a Program: it fails in its games.
//
// A failure to build or to answer is the entry's own only if known-good
// programs that use the same tools do both.
func (r *Runner) Prepare(ctx context.Context, e Entry) (*player.Program, error) {
	if e.Foul != nil {
		return nil, e.Foul
	}
	if e.unreadable != nil {
		return nil, e.unreadable
	}
	spec := player.Spec{Builtin: e.kind == builtIn, SpacedInput: e.settings.SpacedInput, Pattern: e.settings.pattern}
	var n needs
	var err error
	switch e.kind {
	case builtIn:
		spec.Command, err = r.builtinCommand(e.Source)
	case command:
		spec.Command, n, err = r.userCommand(e.Source)
	case submission:
		var recipe source.Recipe
		if recipe, err = e.Recipe(); err != nil {
			return nil, foul(referee.NoShow, "%v", err)
		}
		n = needsOf(recipe)
		spec.Command, spec.Notes, err = r.buildEntry(ctx, e, recipe)
	}
	var program *player.Program
	if err == nil {
		program, err = r.practice(ctx, spec)
	}
	if _, fouled := errors.AsType[*referee.Foul](err); fouled || err == nil && !program.Answered() {
		if err := r.checkMachine(ctx, n); err != nil {
			return nil, err
		}
	}
	if err == nil {
		err = r.lackInPractice(program, e.files)
	}
	if err != nil {
		return nil, err
	}
	return program, nil
}

func (r *Runner) practice(ctx context.Context, spec player.Spec) (*player.Program, error) {
	spec.Pool, spec.Options, spec.WithoutPaths = r.pool, r.options, r.withoutPaths
	return player.Prepare(ctx, spec)
}

// ErrNoDebugBuild says that an entry has no debug build on this machine.
var ErrNoDebugBuild = errors.New("there is no debug build")

// DebugBuild returns the normal program with line numbers and run-time checks
// compiled in. It stops at the first check that fails, and names the line on standard error.
func (r *Runner) DebugBuild(ctx context.Context, e Entry, normal *player.Program) (*player.Program, error) {
	recipe, err := e.Recipe()
	if err != nil { // a command or a built-in player has no files
		return nil, ErrNoDebugBuild
	}
	for _, flags := range recipe.Language.DebugFlags {
		var c sandbox.Command
		if err = r.tryKnownGood(ctx, recipe.Language, flags); err == nil {
			c, _, err = r.buildEntry(ctx, e, recipe.WithFlags(flags...))
		}
		if err == nil {
			return normal.WithCommand(forDebugging(c)), nil
		}
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
	}
	return nil, ErrNoDebugBuild
}

// forDebugging returns the command with what the sanitizers need.
func forDebugging(c sandbox.Command) sandbox.Command {
	c.ReservesMemory = true
	c.Env = sandbox.WithEnv(c.Env, "ASAN_OPTIONS=detect_leaks=0:print_legend=0:handle_abort=1", "UBSAN_OPTIONS=print_summary=0")
	return c
}
