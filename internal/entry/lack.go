package entry

import (
	"regexp"
	"runtime"
	"strings"

	"battleship/internal/draw"
	"battleship/internal/entry/player"
	"battleship/internal/entry/source"
)

// An entry that fails for something which it would have had at a console is not judged.
// The signs in this file can also fit a student's slip, so a person decides.

// saysDenied matches the line in which a program passes on a refusal of the confinement's.
const saysDenied = `(?i).*(permission denied|operation not permitted|read-only file system|cross-device link|AccessDeniedException).*`

// lackInPractice returns a *MachineError if a program failed in practice for what this machine kept from it.
func (r *Runner) lackInPractice(program *player.Program, files source.Bundle) error {
	if program.MayNeedTerminal() {
		return noTerminal("its answer came only when its input ended")
	}
	output, crashed := program.Crash()
	if !crashed {
		return nil
	}
	if library := source.MissingLibrary(output, files); library != "" {
		return missingLibrary(library, installIt)
	}
	if r.confines() && regexp.MustCompile(saysDenied).MatchString(output) {
		return deniedIn(output)
	}
	// A program that does not check for an error crashes without naming it.
	isSilent := !regexp.MustCompile(`(?i)error|exception`).MatchString(output)
	if use := files.FirstUse(`/(var/)?tmp/[\w./-]+|\btmpfile\b`); use != "" && isSilent && r.confines() {
		return denied("the temporary folder, which it uses (" + use + "), and it crashed")
	}
	if use := files.FirstUse(`get_terminal_size|System\.console\b`); use != "" && !player.HasTerminals {
		return noTerminal("it uses " + use + ", and it crashed")
	}
	return nil
}

func (r *Runner) confines() bool { return runtime.GOOS == "linux" && !r.options.Unconfined }

const installIt = "install it"

func missingLibrary(name, advice string) *MachineError {
	return machineError("it needs %s, which is neither installed nor among its files: if that is a library, %s; if not, it is misspelt or was left out", name, advice)
}

// deniedIn names what was denied, by output that matches saysDenied.
func deniedIn(output string) *MachineError {
	switch {
	case strings.Contains(output, "SemLock"), strings.Contains(output, "sem_open"):
		return denied("/dev/shm, which entries get only where there are user namespaces")
	case strings.Contains(output, "socket.py"):
		return denied("a socket")
	}
	const longest = 200
	line := strings.TrimSpace(regexp.MustCompile(saysDenied).FindString(output))
	return denied("something (" + draw.Clip(draw.Safe(line), longest) + ")")
}

func denied(what string) *MachineError {
	return machineError("confinement denied it %s: an entry can read and write only in its working folder, and has no network", what)
}

func noTerminal(sign string) *MachineError {
	return machineError("it may need a terminal, which entries cannot be given on this system (%s): run it on Linux or macOS", sign)
}
