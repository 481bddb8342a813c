package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
)

// descendantsOf returns the processes below one, the deepest first.
func descendantsOf(pid int) (all []int) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", pid))
	for _, list := range lists {
		text, _ := os.ReadFile(list)
		for word := range strings.FieldsSeq(string(text)) {
			child, _ := strconv.Atoi(word)
			all = append(append(all, descendantsOf(child)...), child)
		}
	}
	return all
}

func TestSignalsFromOutsideAreNobodysFault(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	class, out := t.TempDir(), t.TempDir()
	writeSleeper(t, class, 10*time.Millisecond)
	command := exec.Command("battleship", "tournament", class, "--with", "builtin:hunt", "--games", "24", "--audit", "0", "--jobs", "3", "--out", out)
	signalAll := func(signal syscall.Signal) {
		for _, pid := range descendantsOf(command.Process.Pid) {
			_ = syscall.Kill(pid, signal) // it may have ended
		}
	}
	startAndAwaitGames(t, command, out, 1)
	signalAll(syscall.SIGKILL)
	played := len(loggedGames(out))
	require.Eventually(t, func() bool { return len(loggedGames(out)) > played+3 }, time.Minute, 10*time.Millisecond, "the games go on")

	// At a shutdown the referee may be the last to hear.
	signalAll(syscall.SIGTERM)
	require.NoError(t, command.Process.Signal(syscall.SIGTERM))
	require.Error(t, command.Wait())
	assert.Equal(t, statusInterrupted, command.ProcessState.ExitCode())

	succeed(t, "battleship", "tournament", "--resume", out)
	assert.Len(t, loggedGames(out), 24)
	assert.NotContains(t, strings.Join(loggedGames(out), ""), "faults")
}
