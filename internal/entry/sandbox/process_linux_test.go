package sandbox

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
)

func open(t *testing.T, way string) *Pool {
	t.Helper()
	pool, err := ways()[way](t.TempDir())
	require.NoError(t, err)
	t.Cleanup(pool.Close)
	return pool
}

func finish(t *testing.T, pool *Pool, command Command) (string, Exit) {
	t.Helper()
	p, err := pool.Start(command)
	require.NoError(t, err)
	defer p.Stop()
	output, err := readAll(p)
	require.NoError(t, err)
	return output, p.Exit
}

// readAll returns a program's output, and any error but the one for its own end.
func readAll(p *Process) (string, error) {
	var output []byte
	for {
		data, err := p.Read(Tick)
		output = append(output, data...)
		if errors.Is(err, io.EOF) {
			return string(output), nil
		}
		if err != nil {
			return string(output), err
		}
	}
}

func shell(script string) Command {
	return Command{Path: "/bin/sh", Args: []string{"sh", "-c", script}}
}

func listen(t *testing.T, network, address string) string {
	t.Helper()
	listener, err := net.Listen(network, address)
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, listener.Close()) })
	return listener.Addr().String()
}

func hasNamespaces(t *testing.T, pool *Pool) bool {
	t.Helper()
	parent, _ := finish(t, pool, shell("echo $PPID"))
	return parent == "1\n"
}

// Each probe must succeed unconfined, or its failure when confined would prove nothing.
func TestGuards(t *testing.T) {
	testenv.Slow(t)
	free, confined, plain := open(t, "unconfined"), open(t, "confined"), open(t, "no-namespaces")
	oldest := open(t, "first-landlock")
	guarded := []*Pool{confined, plain, oldest}
	if len(confined.Gaps()) > 0 || !hasNamespaces(t, confined) {
		testenv.Missing(t, "Landlock and user namespaces")
	}
	dir := t.TempDir()
	secret := filepath.Join(dir, "rival.c")
	require.NoError(t, os.WriteFile(secret, nil, 0o600))
	rival := exec.Command("/bin/sleep", "120")
	rival.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	require.NoError(t, rival.Start())
	defer rival.Wait()         //nolint:errcheck // it is killed
	defer rival.Process.Kill() //nolint:errcheck // it is running
	pid := strconv.Itoa(rival.Process.Pid)
	packets, err := net.ListenPacket("udp", "127.0.0.1:0")
	require.NoError(t, err)
	defer packets.Close() //nolint:errcheck // nothing was written

	for _, pool := range guarded {
		require.Empty(t, pool.Gaps())
	}
	for _, c := range []struct{ action, target string }{
		{"read", secret},
		{"read", "/proc/" + pid + "/cmdline"}, // where a rival's seed is
		{"list", dir},
		{"write", filepath.Join(dir, "new")},
		{"write", "../beside-scratch"},
		{"watch", dir},
		{"open-for-nothing", secret},
		{"tcp", listen(t, "tcp", "127.0.0.1:0")},
		{"udp", packets.LocalAddr().String()},
		{"unix", listen(t, "unix", filepath.Join(dir, "socket"))},
		{"signal", pid},
		{"signal-thread", pid},
		{"signal-group", pid},
		{"limit", pid},
		{"datagram-pair", ""},
		{"allocate", ""},
		{"grow", ""},
	} {
		t.Run(c.action, func(t *testing.T) {
			output, exit := finish(t, free, probeCommand(c.action, c.target))
			require.Zero(t, exit, output)
			for _, pool := range guarded {
				output, exit = finish(t, pool, probeCommand(c.action, c.target))
				assert.Equal(t, Exit{Status: 1}, exit)
				assert.NotEmpty(t, output)
			}
		})
	}
	// A program can read these files, as it can a toolchain of the user's.
	for _, action := range []string{"chmod", "date", "label", "attribute", "truncate", "open-emptying"} {
		t.Run(action, func(t *testing.T) {
			tool := filepath.Join(dir, action)
			require.NoError(t, os.WriteFile(tool, []byte("kept"), 0o600))
			command := probeCommand(action, tool)
			command.Readable = append(command.Readable, tool)
			for _, pool := range guarded {
				_, exit := finish(t, pool, command)
				assert.Equal(t, Exit{Status: 1}, exit)
			}
			kept, err := os.ReadFile(tool)
			require.NoError(t, err)
			assert.Equal(t, "kept", string(kept))
			output, exit := finish(t, free, command)
			assert.Zero(t, exit, output)
		})
	}

	t.Run("signals under the first Landlock", func(t *testing.T) {
		_, exit := finish(t, free, probeCommand("signal-on-input", pid))
		assert.Zero(t, exit)
		for _, command := range []Command{probeCommand("signal-on-input", pid), shell("kill -KILL $PPID")} {
			_, exit = finish(t, oldest, command)
			assert.Equal(t, Exit{Status: 1}, exit, command.Args)
		}
		output, _ := finish(t, oldest, shell("sleep 120 & kill $!; wait $!; echo $?"))
		assert.Equal(t, "143\n", output, "its own child")
	})

	t.Run("root", func(t *testing.T) {
		for _, pool := range guarded {
			p, program := startReady(t, pool, waiting())
			status := string(readProc(strconv.Itoa(program) + "/status"))
			assert.Regexp(t, `Uid:(\t[1-9]\d*){4}\n`, status)
			assert.Regexp(t, `CapPrm:\t0+[02]\n`, status)
			p.Stop()
		}
	})

	t.Run("shared memory", func(t *testing.T) {
		mine, err := os.CreateTemp(sharedMemory, "guards-")
		require.NoError(t, err)
		defer os.Remove(mine.Name()) //nolint:errcheck // a temporary file
		for range 2 {
			output, exit := finish(t, confined, shell("ls /dev/shm && echo x > /dev/shm/left"))
			assert.Zero(t, exit)
			assert.Empty(t, output, "neither the user's nor the last program's")
		}
		_, exit := finish(t, plain, probeCommand("read", mine.Name()))
		assert.Equal(t, Exit{Status: 1}, exit)
	})

	t.Run("multiply", func(t *testing.T) {
		_, exit := finish(t, confined, probeCommand("multiply", "0"))
		assert.True(t, exit.Failed())
		_, exit = finish(t, plain, probeCommand("multiply", "60"))
		assert.Contains(t, exit.How, "more than 256 processes")
	})
	t.Run("priority", func(t *testing.T) {
		priority := func() int {
			value, err := syscall.Getpriority(syscall.PRIO_PROCESS, rival.Process.Pid)
			require.NoError(t, err)
			return value
		}
		before := priority()
		for _, pool := range guarded {
			output, exit := finish(t, pool, probeCommand("own-priority", ""))
			assert.Zero(t, exit, output)
			finish(t, pool, probeCommand("priority", pid))
			assert.Equal(t, before, priority(), "a rival's")
		}
		_, exit := finish(t, confined, probeCommand("priority", "1"))
		assert.Equal(t, Exit{Status: 1}, exit, "the supervisor's")
		finish(t, free, probeCommand("priority", pid))
		assert.NotEqual(t, before, priority(), "unconfined")
	})
	t.Run("what runtimes need", func(t *testing.T) {
		reserving, reopening := probeCommand("allocate", ""), shell("echo yes > /dev/stdout")
		reserving.ReservesMemory, reopening.Terminal = true, true
		for _, pool := range guarded {
			for _, command := range []Command{probeCommand("stream-pair", ""), reserving, reopening} {
				output, exit := finish(t, pool, command)
				assert.Zero(t, exit, "%v: %s", command.Args, output)
			}
		}
	})
	t.Run("what is granted", func(t *testing.T) {
		command := shell(`cat "$1" && echo x > "$2"/kept && echo x > own && echo x > "$TMPDIR"/temporary && echo x > /dev/null`)
		kept := t.TempDir()
		command.Args = append(command.Args, "sh", secret, kept)
		command.Access = Access{Readable: []string{secret}, Writable: []string{kept}}
		for _, pool := range guarded {
			_, exit := finish(t, pool, command)
			assert.Zero(t, exit)
			assert.FileExists(t, filepath.Join(kept, "kept"))
		}
	})
}

func TestGuardsHoldForAUserWhoIsNotRoot(t *testing.T) {
	testenv.Slow(t)
	if os.Geteuid() != 0 {
		t.Skip("not root, so TestGuards is this test")
	}
	const user = 65533
	dir, err := os.MkdirTemp("", "guards-") //nolint:usetesting // the parent of t.TempDir is closed to others
	require.NoError(t, err)
	defer os.RemoveAll(dir) //nolint:errcheck // a temporary folder
	self, err := os.ReadFile("/proc/self/exe")
	require.NoError(t, err)
	binary := filepath.Join(dir, "test")
	require.NoError(t, errors.Join(os.WriteFile(binary, self, 0o700), os.Chown(binary, user, user), os.Chown(dir, user, user)))
	cmd := exec.Command(binary, "-test.run", "^TestGuards$", "-test.v")
	cmd.Dir, cmd.Env = dir, append(os.Environ(), "TMPDIR="+dir)
	cmd.SysProcAttr = &syscall.SysProcAttr{Credential: &syscall.Credential{Uid: user, Gid: user}}
	output, err := cmd.CombinedOutput()
	require.NoError(t, err, "%s", output)
	if strings.Contains(string(output), "--- SKIP") {
		testenv.Missing(t, "Landlock and user namespaces for users")
	}
}

// newMarker returns a time to sleep by which a test knows its own process.
func newMarker() string { return fmt.Sprintf("120.%d", rand.Uint32()) }

func isRunning(marker string) bool {
	lines, _ := filepath.Glob("/proc/[0-9]*/cmdline")
	return slices.ContainsFunc(lines, func(path string) bool {
		line, _ := os.ReadFile(path)
		return string(line) == "/bin/sleep\x00"+marker+"\x00"
	})
}

func TestNothingOutlivesItsProgramOrTheReferee(t *testing.T) {
	testenv.Slow(t)
	for way := range ways() {
		t.Run(way, func(t *testing.T) {
			pool, marker := open(t, way), newMarker()
			running := func() bool { return isRunning(marker) }
			_, exit := finish(t, pool, probeCommand("desert", marker))
			assert.Zero(t, exit)
			assert.False(t, running(), "after its program ended")

			p, err := pool.Start(probeCommand("stay", marker))
			require.NoError(t, err)
			require.Eventually(t, running, time.Minute, Tick)
			p.Stop()
			assert.False(t, running(), "after Stop")

			referee := exec.Command(probeCommand("", "").Path)
			referee.Args, referee.Env = []string{"probe", "referee", way + " " + marker}, []string{"TMPDIR=" + t.TempDir()}
			output, err := referee.StdoutPipe()
			require.NoError(t, err)
			referee.Stderr = referee.Stdout // supervisors hold it until they have cleared up
			require.NoError(t, referee.Start())
			require.True(t, bufio.NewScanner(output).Scan())
			require.Eventually(t, running, time.Minute, Tick)
			require.NoError(t, referee.Process.Kill())
			_, _ = io.Copy(io.Discard, output)
			require.Error(t, referee.Wait())
			assert.False(t, running(), "after kill -9")
		})
	}
}

func TestEachProgramGetsAFreshCopyOfItsFiles(t *testing.T) {
	pool, home := open(t, "confined"), t.TempDir()
	require.NoError(t, os.CopyFS(home, fstest.MapFS{
		"log": {Data: []byte("one\n")}, "data/deep/log": {Data: []byte("three\n")}, "node_modules/library": {Data: []byte("five\n")},
	}))
	command := shell("echo two >> log; echo four >> data/deep/log; cat log* data/deep/* node_modules/*; echo six | tee log2 > data/deep/new")
	command.CopyFrom, command.Readable = home, []string{home}
	for range 2 {
		output, _ := finish(t, pool, command)
		assert.Equal(t, "one\ntwo\nthree\nfour\nfive\n", output)
	}
}

func TestAMessyProgramDoesNotSpoilTheNext(t *testing.T) {
	testenv.Slow(t)
	for way := range ways() {
		pool := open(t, way)
		finish(t, pool, shell(`mkdir -p locked/in && chmod 0 locked; mkdir -p "$(yes d | head -n 1100 | tr '\n' /)"`))
		output, exit := finish(t, pool, shell("ls; echo x > new"))
		assert.Zero(t, exit, way)
		assert.Empty(t, output, way)
	}
}

func TestExits(t *testing.T) {
	pool := open(t, "confined")
	for want, command := range map[string]Command{
		"ended with status 3":                shell("exit 3"),
		"SIGSEGV (a bad memory access":       shell("kill -SEGV $$"),
		"could not be started (no such file": {Path: "./absent", Args: []string{"absent"}},
	} {
		_, exit := finish(t, pool, command)
		assert.Contains(t, exit.String(), want)
	}
}

func TestAProgramCanHaveATerminalOfItsOwn(t *testing.T) {
	command := shell(`test -t 0 && test -t 1 && ! test -t 2 && stty size > /dev/tty && read line < /dev/tty && echo "got $line"; cat; cat; echo ended`)
	command.Terminal = true
	for way := range ways() {
		pool := open(t, way)
		p, err := pool.Start(command)
		require.NoError(t, err)
		p.Send([]byte("045\n"))
		p.CloseInput()
		output, err := readAll(p)
		p.Stop()
		require.NoError(t, err)
		assert.Equal(t, "24 80\ngot 045\nended\n", output, way)

		_, exit := finish(t, pool, shell("echo x > /dev/tty"))
		assert.True(t, exit.Failed(), "%s: on pipes it has none, nor the user's", way)
	}
}

func TestASampleTellsWorkFromSleep(t *testing.T) {
	pool := open(t, "confined")
	spinner, err := pool.Start(probeCommand("spin", ""))
	require.NoError(t, err)
	defer spinner.Stop()
	require.Eventually(t, func() bool { u := spinner.sample(); return u.runnable && u.cpu > Tick && u.memory > 0 }, time.Minute, Tick)
	spinner.Stop()

	sleeper, err := pool.Start(shell("read line"))
	require.NoError(t, err)
	defer sleeper.Stop()
	require.Eventually(t, func() bool { u := sleeper.sample(); return !u.runnable && u.tasks == 1 }, time.Minute, Tick)
}
