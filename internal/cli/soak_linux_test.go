package cli

import (
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"battleship/internal/class/gamelog"
	"battleship/internal/testenv"
)

var soakGames = flag.Int("soak-games", 100_000, "the least number of games in BenchmarkSoak")

func TestASmallSoakChargesNoFault(t *testing.T) {
	runSoak(t, "battleship", 180, 1)
}

// BenchmarkSoak plays a tournament of correct entries while processes are killed,
// signals sent and the disk filled at random, and resumes it whenever it stops.
func BenchmarkSoak(b *testing.B) {
	binary := buildProduct(b)
	for b.Loop() {
		runSoak(b, binary, *soakGames, rand.Uint64())
	}
}

// A soak is a tournament on a small disk of its own, and the trouble that it has been given.
type soak struct {
	testing.TB
	random    *rand.Rand
	disk, out string
	referee   *os.Process
	ended     chan struct{} // closed when this run of the referee has ended
	counts    map[string]int
	// Trouble takes turns, so that a small soak has every kind.
	minorTurn, majorTurn int
}

// bytesPerGame is about what a game adds to the log. Trouble follows the log's growth, not the clock.
const bytesPerGame = 400

func runSoak(t testing.TB, binary string, games int, seed uint64) {
	testenv.Program(t, "cc")
	s := &soak{TB: t, random: rand.New(rand.NewPCG(seed, 0)), disk: t.TempDir(), counts: map[string]int{}}
	s.out = filepath.Join(s.disk, "results")
	if unix.Mount("tmpfs", s.disk, "tmpfs", 0, fmt.Sprint("size=", 32<<20+3*bytesPerGame*games)) != nil {
		testenv.Missing(t, "the right to mount a small disk")
	}
	t.Cleanup(func() { assert.NoError(t, unix.Unmount(s.disk, unix.MNT_DETACH)) })
	testenv.UndoNohup()
	const pairings = 3
	rounds := (games + 2*pairings - 1) / (2 * pairings) * 2
	args := []string{"tournament", writeSoakClass(t), "--games", strconv.Itoa(rounds), "--out", s.out}

	for finished := false; !finished; s.counts["runs of the referee"]++ {
		command := exec.Command(binary, args...)
		if logSize(s.out) > 0 {
			command.Args = append(command.Args, "--resume")
		}
		command.Env = append(os.Environ(), "TMPDIR="+s.disk)
		finished = s.run(command, max(20, games/50), max(3, games/2000))
	}
	s.verify(rounds * pairings)
	for _, name := range slices.Sorted(maps.Keys(s.counts)) {
		t.Logf("%7d %s", s.counts[name], name)
	}
}

// writeSoakClass writes a plain entry, one that needs a terminal, and one that needs files.
func writeSoakClass(t testing.TB) (class string) {
	source, err := os.ReadFile("../../testdata/bench/shortest.c")
	require.NoError(t, err)
	class = t.TempDir()
	require.NoError(t, os.Mkdir(filepath.Join(class, "files"), 0o700))
	for name, text := range map[string]string{
		"plain.c": string(source), "terminal.c": "#define NO_FLUSH\n" + string(source),
		"files/bot.c": "#define NEEDS_FILE\n" + string(source), "files/fleet.txt": "rows 1 to 5\n",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(class, name), []byte(text), 0o600))
	}
	return class
}

// run runs the referee once, and reports whether it finished the tournament. It
// gets minor trouble, and then trouble that stops it, about every so many games.
func (s *soak) run(command *exec.Cmd, majorEvery, minorEvery int) (finished bool) {
	var messages strings.Builder
	command.Stderr = &messages
	require.NoError(s, command.Start())
	var result error
	ended := make(chan struct{})
	go func() { result = command.Wait(); close(ended) }()
	s.referee, s.ended = command.Process, ended
	defer s.referee.Kill() //nolint:errcheck // it has ended, unless the test failed

	after := func(games int) int64 { return logSize(s.out) + 1 + s.random.Int64N(int64(2*games*bytesPerGame)) }
	major, minor := after(majorEvery), after(minorEvery)
	// One trouble comes early, most often during a build or a practice turn.
	if s.wait(time.Duration(s.random.IntN(300)) * time.Millisecond) {
		s.minorTrouble()
	}
	for size := logSize(s.out); size < major && s.wait(2*time.Millisecond); size = logSize(s.out) {
		if size >= minor {
			s.minorTrouble()
			minor = after(minorEvery)
		}
	}
	if !s.wait(0) {
		require.NoError(s, result, "the referee must outlast minor trouble: %s", &messages)
		return true
	}
	wantStatus := s.majorTrouble()
	s.awaitEnd()
	if result != nil {
		require.Equal(s, wantStatus, command.ProcessState.ExitCode(), "%s", &messages)
	}
	return result == nil
}

// wait reports whether the referee is still running after a time.
func (s *soak) wait(pause time.Duration) bool {
	time.Sleep(pause)
	select {
	case <-s.ended:
		return false
	default:
		return true
	}
}

// awaitEnd fails if the referee plays on, for then the rest of its games would have no trouble.
func (s *soak) awaitEnd() {
	const gamesInFlight = 200
	for limit := logSize(s.out) + gamesInFlight*bytesPerGame; s.wait(2 * time.Millisecond); {
		require.Less(s, logSize(s.out), limit, "the referee did not stop: %v", s.counts)
	}
}

// minorTrouble signals one supervisor, or one process that a supervisor runs.
func (s *soak) minorTrouble() {
	s.minorTurn++
	signal := []unix.Signal{unix.SIGKILL, unix.SIGTERM}[s.minorTurn%2]
	tree := holdDescendants(s.referee.Pid)
	defer releaseAll(tree)
	target := "supervisors"
	if s.minorTurn/2%2 == 1 {
		target = "entries and compilers"
	}
	candidates := slices.DeleteFunc(slices.Clone(tree), func(d descendant) bool { return (d.parent == s.referee.Pid) != (target == "supervisors") })
	if len(candidates) > 0 && candidates[s.random.IntN(len(candidates))].Signal(signal) == nil {
		s.counts[unix.SignalName(signal)+" to "+target]++
	}
}

// majorTrouble stops the referee, and returns the exit status that it should have.
func (s *soak) majorTrouble() (status int) {
	signals := []unix.Signal{unix.SIGTERM, unix.SIGKILL, unix.SIGHUP, unix.SIGINT}
	s.majorTurn++
	if s.majorTurn%3 == 0 {
		ballast := filepath.Join(s.disk, "ballast")
		require.ErrorIs(s, fillDisk(ballast), unix.ENOSPC)
		s.counts["full disks"]++
		s.awaitEnd()
		require.NoError(s, os.Remove(ballast))
		return statusError
	}
	signal, target := signals[s.majorTurn/3%len(signals)], "the referee"
	if s.majorTurn%3 == 1 {
		target = "the whole tree"
		// The referee comes last, which gives it the most time to blame an entry.
		tree := holdDescendants(s.referee.Pid)
		defer releaseAll(tree)
		for _, process := range slices.Backward(tree) {
			_ = process.Signal(signal) // it may have ended
		}
	}
	if s.referee.Signal(signal) == nil {
		s.counts[unix.SignalName(signal)+" to "+target]++
	}
	if signal == unix.SIGKILL {
		return -1
	}
	return statusInterrupted
}

// fillDisk writes a file until that fails.
func fillDisk(path string) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	for block := make([]byte, 1<<20); err == nil; {
		_, err = file.Write(block)
	}
	return errors.Join(err, file.Close())
}

// verify reads the log without the referee's reader, which would pass over a repeated game.
func (s *soak) verify(games int) {
	text, err := os.ReadFile(filepath.Join(s.out, gamelog.FileName))
	require.NoError(s, err)
	times := make([]int, games+1)
	for _, line := range strings.Split(strings.TrimSpace(string(text)), "\n")[1:] {
		var game gamelog.Line
		require.NoError(s, json.Unmarshal([]byte(line), &game), line)
		assert.Empty(s, game.Faults, line)
		s.counts["faults charged"] += len(game.Faults)
		times[game.Number]++
	}
	for _, count := range times[1:] {
		s.counts["games logged "+[]string{"never", "once", "twice or more"}[min(count, 2)]]++
	}
	assert.Equal(s, games, s.counts["games logged once"])
	assert.True(s, tableIn(s, s.out).Finished())
}

// A descendant is held by a handle, so that a signal cannot reach another process that has since taken its ID.
type descendant struct {
	*os.Process
	parent int
}

// holdDescendants returns a process's descendants, each after its parent.
func holdDescendants(parent int) (tree []descendant) {
	lists, _ := filepath.Glob(fmt.Sprintf("/proc/%d/task/*/children", parent))
	for _, list := range lists {
		children, _ := os.ReadFile(list) // its thread may have ended
		for child := range strings.FieldsSeq(string(children)) {
			pid, _ := strconv.Atoi(child)
			process, _ := os.FindProcess(pid) // never fails on Unix
			status, _ := os.ReadFile("/proc/" + child + "/status")
			if strings.Contains(string(status), fmt.Sprintf("\nPPid:\t%d\n", parent)) {
				tree = slices.Concat(tree, []descendant{{process, parent}}, holdDescendants(pid))
			} else {
				_ = process.Release() // never fails on Unix
			}
		}
	}
	return tree
}

func releaseAll(tree []descendant) {
	for _, process := range tree {
		_ = process.Release() // never fails on Unix
	}
}
