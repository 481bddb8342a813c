package entry

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"battleship/internal/entry/player"
	"battleship/internal/entry/source"
	"battleship/protocol"
	"battleship/referee"
)

// A MachineError says why this machine cannot judge an entry, and what to do
// about it. It is never the student's fault.
type MachineError struct{ Cause string }

func (e *MachineError) Error() string { return e.Cause }

func machineError(format string, args ...any) *MachineError {
	return &MachineError{fmt.Sprintf(format, args...)}
}

func missingTool(language, tool string) *MachineError {
	if language == "" {
		return machineError("%s is not installed on this machine: install it, or put it on PATH", tool)
	}
	return machineError("%s entries need %s, which is not installed on this machine: install it, or put it on PATH", language, tool)
}

// cannotWrite is the error for a temporary folder that is full or has failed.
func (r *Runner) cannotWrite(cause string) *MachineError {
	return machineError("entries cannot be built in %s (%s): make room, or set TMPDIR to another folder", filepath.Dir(r.dir), cause)
}

// checkMachine returns a *MachineError if a correct entry with these needs would fail too.
func (r *Runner) checkMachine(ctx context.Context, n needs) error {
	for _, tool := range n.named {
		if _, installed := r.tools.Find(tool); !installed {
			return missingTool(n.language, tool)
		}
	}
	if n.runsFile {
		if err := r.checkExecution(); err != nil {
			return err
		}
	}
	for _, l := range source.Languages() {
		if !slices.ContainsFunc(n.tools(), func(tool string) bool { return slices.Contains(l.Tools, tool) }) {
			continue
		}
		if _, installed := r.tools.Find(l.Tools[0]); installed {
			if err := r.tryKnownGood(ctx, l, nil); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkExecution returns a *MachineError if no file in the temporary folder can be run.
func (r *Runner) checkExecution() error {
	probe := filepath.Join(r.dir, "probe.exe")
	if err := os.WriteFile(probe, nil, 0o700); err != nil {
		return r.cannotWrite(systemCause(err))
	}
	if _, err := exec.LookPath(probe); err != nil {
		return machineError("programs cannot be run in %s, which is mounted noexec: set TMPDIR to another folder", filepath.Dir(r.dir))
	}
	return nil
}

// tryKnownGood builds and runs a language's known-good program as it would an
// entry, once a run. If that fails the error is a *MachineError.
func (r *Runner) tryKnownGood(ctx context.Context, l source.Language, debugFlags []string) error {
	_, err := r.knownGood.get(ctx, fmt.Sprint(l.Name, debugFlags), func() (struct{}, error) {
		err := r.runKnownGood(ctx, l, debugFlags)
		if foul, fouled := errors.AsType[*referee.Foul](err); fouled {
			err = r.explainKnownGood(l, foul)
		}
		return struct{}{}, err
	})
	return err
}

// explainKnownGood returns the *MachineError for a known-good program's failure.
func (r *Runner) explainKnownGood(l source.Language, foul *referee.Foul) error {
	if strings.Contains(foul.Reason, "permission denied") {
		if err := r.checkExecution(); err != nil {
			return err
		}
	}
	remedy := "repair or update " + l.Tools[0]
	if foul.Fault == referee.Timeout {
		remedy = "allow more time to start, or " + remedy
	}
	reason, _, _ := strings.Cut(foul.Reason, "\n")
	return machineError("a known-good %s program fails on this machine (%s): %s", l.Name, reason, remedy)
}

func (r *Runner) runKnownGood(ctx context.Context, l source.Language, debugFlags []string) error {
	recipe, err := source.Plan(source.Bundle{l.KnownGood})
	if err != nil {
		return err
	}
	c, _, err := r.buildEntry(ctx, Entry{}, recipe.WithFlags(debugFlags...))
	if err != nil {
		return err
	}
	if debugFlags != nil {
		c = forDebugging(c)
	}
	program, err := r.practice(ctx, player.Spec{Command: c})
	if err != nil || program.Answered() {
		return err
	}
	// A real turn says what went wrong.
	session, err := program.Start(ctx, player.Game{})
	if err != nil {
		return err
	}
	defer session.End(false)
	if _, err = session.Turn(ctx, protocol.Start); err == nil {
		err = foul(referee.Crash, "it answers only some of the time")
	}
	return err
}

// systemCause returns what the system said, without the path, which differs for each entry.
func systemCause(err error) string {
	for errors.Unwrap(err) != nil {
		err = errors.Unwrap(err)
	}
	return err.Error()
}
