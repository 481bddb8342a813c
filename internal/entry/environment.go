package entry

import (
	"os"
	"strings"

	"battleship/internal/entry/convention"
	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
)

// environment returns the variables for a program that finds its tools in dirs.
// A confined one sees none of the user's, which may hold secrets.
func (r *Runner) environment(dirs []string) []string {
	env := []string{"LANG=C.UTF-8"}
	if !r.confines() {
		env = os.Environ()
	} else if libraries := os.Getenv("LD_LIBRARY_PATH"); libraries != "" {
		env = append(env, "LD_LIBRARY_PATH="+libraries)
	}
	search := strings.Join(append(dirs, os.Getenv("PATH")), string(os.PathListSeparator))
	env = sandbox.WithoutEnv(env, convention.OpponentVariable, convention.MemoryVariable)
	env = sandbox.WithoutEnv(env, "TMPDIR", "PYTHONUNBUFFERED", "PYTHONSAFEPATH", "GOFLAGS", "GOROOT")
	env = sandbox.WithEnv(env, "PATH="+search, "PYTHONDONTWRITEBYTECODE=1", "PYTHONUTF8=1", "TERM=dumb")
	// Numerical libraries otherwise take a thread and its buffers for each processor, which on a large machine passes the memory limit.
	env = sandbox.WithEnv(env, "OPENBLAS_NUM_THREADS=1", "OMP_NUM_THREADS=1", "MKL_NUM_THREADS=1")
	if !player.HasTerminals {
		env = sandbox.WithEnv(env, "PYTHONUNBUFFERED=1")
	}
	return env
}
