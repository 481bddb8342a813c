package entry

import (
	"os"
	"runtime"
	"slices"
	"strings"
)

// What a referee that allows scouting tells an entry.
const (
	OpponentVariable = "BATTLESHIP_OPPONENT"
	MemoryVariable   = "BATTLESHIP_MEMORY"
)

// WarningPrefix starts the line on standard error by which our own entry says
// that it plays without something that it was given.
const WarningPrefix = "battleship: playing on, but "

// with returns a copy of env with the NAME=value settings in force.
func with(env []string, settings ...string) []string {
	var names []string
	for _, setting := range settings {
		name, _, _ := strings.Cut(setting, "=")
		names = append(names, name)
	}
	return append(without(env, names...), settings...)
}

func without(env []string, names ...string) []string {
	return slices.DeleteFunc(slices.Clone(env), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(names, strings.ToUpper(name))
	})
}

// environment returns the variables for a program that finds its tools in dirs.
// A confined one sees none of the user's, which may hold secrets.
func (w *Workshop) environment(dirs []string) []string {
	env := []string{"LANG=C.UTF-8"}
	if w.options.Unconfined || runtime.GOOS != "linux" {
		env = os.Environ()
	} else if libraries := os.Getenv("LD_LIBRARY_PATH"); libraries != "" {
		env = append(env, "LD_LIBRARY_PATH="+libraries)
	}
	search := strings.Join(append(dirs, os.Getenv("PATH")), string(os.PathListSeparator))
	env = without(env, OpponentVariable, MemoryVariable, "TMPDIR", "PYTHONUNBUFFERED", "GOFLAGS", "GOROOT")
	env = with(env, "PATH="+search, "PYTHONDONTWRITEBYTECODE=1", "PYTHONUTF8=1", "TERM=dumb")
	if runtime.GOOS == "windows" {
		env = with(env, "PYTHONUNBUFFERED=1") // there is no pseudo-terminal to fall back on
	}
	return env
}
