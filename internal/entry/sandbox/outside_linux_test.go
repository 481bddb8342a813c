package sandbox

import (
	"context"
	"strconv"
	"syscall"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"battleship/internal/testenv"
)

// startReady starts a program that prints a line and waits, and returns its process ID too.
func startReady(t *testing.T, pool *Pool, command Command) (*Process, int) {
	t.Helper()
	p, err := pool.Start(command)
	require.NoError(t, err)
	t.Cleanup(p.Stop)
	for data := []byte(nil); len(data) == 0; {
		data, err = p.Read(Tick)
		require.NoError(t, err)
	}
	// The thread that forked it may be ending just now, and handing it to another.
	var pids []int
	require.Eventually(t, func() bool { pids = p.sample().pids; return len(pids) > 0 }, time.Minute, time.Millisecond)
	return p, pids[0]
}

func waiting() Command { return shell("echo ready; read line") }

func TestASignalToTheWholeTreeIsNotTheProgramsFault(t *testing.T) {
	for way := range ways() {
		pool := open(t, way)
		// The second reports the signal in its status, as Java does.
		for _, command := range []Command{waiting(), shell("trap 'exit 143' TERM; echo ready; read line")} {
			p, pid := startReady(t, pool, command)
			require.NoError(t, unix.Kill(p.supervisor.process.Pid, unix.SIGTERM))
			_ = unix.Kill(pid, unix.SIGTERM) // it may have gone with its namespace
			_, err := readAll(p)
			assert.ErrorIs(t, err, ErrEndedFromOutside, way)
		}
	}
}

func TestAKilledSupervisorIsReplacedAndLeavesNothing(t *testing.T) {
	for way := range ways() {
		pool := open(t, way)
		for _, groupIsLost := range []bool{false, true} {
			p, pid := startReady(t, pool, shell("echo ready; exec sleep 120"))
			require.NoError(t, p.supervisor.process.Kill())
			var err error
			for ; err == nil; _, err = p.Read(Tick) {
				if groupIsLost { // as if the supervisor had died before it could send it
					p.group = 0
				}
			}
			require.ErrorIs(t, err, ErrEndedFromOutside, way)
			p.Stop()
			ended := func() bool { stat := readStat(strconv.Itoa(pid)); return stat == nil || stat[statState] == "Z" }
			require.Eventually(t, ended, time.Minute, time.Millisecond, way)
		}

		finish(t, pool, shell(":"))
		idle := pool.idle[0]
		require.NoError(t, idle.process.Kill())
		require.True(t, idle.endsWithin(time.Minute))
		output, _ := finish(t, pool, shell("echo again"))
		assert.Equal(t, "again\n", output, way)
	}
}

func TestAConfinedProgramThatAloneIsKilledIsNotAtFault(t *testing.T) {
	testenv.Slow(t)
	for _, way := range []string{"confined", "no-namespaces", "first-landlock"} {
		pool := open(t, way)
		// Go's runtime catches the signal, and sends it to itself again.
		for _, command := range []Command{waiting(), probeCommand("wait", "")} {
			for _, signal := range []syscall.Signal{unix.SIGKILL, unix.SIGTERM} {
				p, pid := startReady(t, pool, command)
				require.NoError(t, unix.Kill(pid, signal))
				_, err := readAll(p)
				require.ErrorIs(t, err, ErrEndedFromOutside, "%s %v %v", way, command.Args, signal)
				p.Stop()
			}
		}
	}
}

func TestAProgramThatKillsItselfIsAtFaultAtOnce(t *testing.T) {
	testenv.Slow(t)
	testenv.UndoNohup()
	for way := range ways() {
		pool := open(t, way)
		for script, want := range map[string]string{
			"kill -KILL $$": "SIGKILL", "kill -TERM 0": "SIGTERM", "(kill -HUP $$); read line": "SIGHUP", "exit 137": "status 137",
		} {
			_, exit := finish(t, pool, shell(script))
			assert.Contains(t, exit.String(), want, way)
		}
	}
}

func TestAProgramCannotStopATournamentByKillingItsSupervisor(t *testing.T) {
	testenv.Slow(t)
	pool, tries := open(t, "unconfined"), 0
	var exit Exit
	require.NoError(t, Retry(t.Context(), func() error {
		tries++
		p, err := pool.Start(shell("kill -KILL $PPID; read line"))
		require.NoError(t, err)
		defer p.Stop()
		_, err = readAll(p)
		exit = p.Exit
		return err
	}))
	assert.Equal(t, maxOutsideEndings+1, tries)
	assert.True(t, exit.Failed())
}

func TestAFailureWhileTheMachineIsOutOfMemoryIsNotAFault(t *testing.T) {
	pool := open(t, "unconfined")
	pool.oomKills.Add(-1) // as if the system had killed a process since
	p, err := pool.Start(shell("exit 1"))
	require.NoError(t, err)
	defer p.Stop()
	_, err = readAll(p)
	require.ErrorIs(t, err, ErrEndedFromOutside)
	require.ErrorContains(t, err, "out of memory")
	_, exit := finish(t, pool, shell("exit 1"))
	assert.Equal(t, Exit{Status: 1}, exit)
}

func TestRetryEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		killed := func() error { return ErrEndedFromOutside }
		require.ErrorContains(t, Retry(t.Context(), killed), "in each of 30 tries")
		ctx, cancel := context.WithCancel(t.Context())
		cancel()
		assert.Equal(t, context.Canceled, Retry(ctx, killed))
	})
}
