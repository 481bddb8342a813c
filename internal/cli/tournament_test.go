//go:build unix

package cli

import (
	"bufio"
	"bytes"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
	"battleship/internal/testenv"
	"battleship/referee"
)

// smallTournament returns the arguments for 30 quick games that a seed repeats.
func smallTournament(t *testing.T, more ...string) []string {
	return append([]string{
		"tournament", t.TempDir(), "--seed", "5", "--games", "10",
		"--with", "builtin:hunt", "--with", "builtin:hunt/edge", "--with", "builtin:random",
	}, more...)
}

func succeed(t *testing.T, name string, args ...string) {
	t.Helper()
	output, err := exec.Command(name, args...).CombinedOutput()
	require.NoError(t, err, "%s", output)
}

func weekIn(t testing.TB, out string) *record.Week {
	t.Helper()
	week, err := record.Load(out)
	require.NoError(t, err)
	return week
}

func tableIn(t testing.TB, out string) standings.Table {
	t.Helper()
	table, err := weekIn(t, out).Results()
	require.NoError(t, err)
	return table
}

// loggedGames returns the lines of a log after its first, sorted, and without the times, which vary.
func loggedGames(out string) []string {
	text, _ := os.ReadFile(filepath.Join(out, gamelog.FileName))
	lines := slices.Collect(strings.Lines(regexp.MustCompile(`_us":\d+`).ReplaceAllString(string(text), "")))
	return slices.Sorted(slices.Values(lines[min(len(lines), 1):]))
}

func startAndAwaitGames(t *testing.T, command *exec.Cmd, out string, games int) {
	t.Helper()
	require.NoError(t, command.Start())
	t.Cleanup(func() { _ = command.Process.Kill() })
	require.Eventually(t, func() bool { return len(loggedGames(out)) >= games }, time.Minute, time.Millisecond)
}

func TestEveryGameIsPlayedExactlyOnce(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	whole := t.TempDir()
	succeed(t, "battleship", smallTournament(t, "--jobs", "1", "--out", whole)...)
	require.Len(t, loggedGames(whole), 30)
	sameAsWhole := func(t *testing.T, out string) {
		assert.Equal(t, loggedGames(whole), loggedGames(out))
		written, err := os.ReadFile(filepath.Join(out, "standings.csv"))
		require.NoError(t, err)
		moveTime := regexp.MustCompile(`(?m),[\d.]+$`)
		assert.Equal(t, moveTime.ReplaceAllString(string(tableIn(t, whole).CSV()), ""), moveTime.ReplaceAllString(string(written), ""))
	}

	t.Run("after kill -9 and a torn line", func(t *testing.T) {
		out := t.TempDir()
		command := exec.Command("battleship", smallTournament(t, "--jobs", "3", "--out", out)...)
		command.Env = append(os.Environ(), "TMPDIR="+t.TempDir()) // a killed run cannot clear up
		startAndAwaitGames(t, command, out, 4)
		_ = command.Process.Kill()
		_ = command.Wait()
		log := filepath.Join(out, gamelog.FileName)
		info, err := os.Stat(log)
		require.NoError(t, err)
		require.NoError(t, os.Truncate(log, info.Size()-50))

		succeed(t, "battleship", "tournament", "--resume", "--out", out)
		sameAsWhole(t, out)
	})

	t.Run("after the log cannot grow", func(t *testing.T) {
		out := t.TempDir()
		limited := append([]string{"-c", `ulimit -f 8; exec battleship "$@"`, "sh"}, smallTournament(t, "--out", out)...)
		output, err := exec.Command("/bin/sh", limited...).CombinedOutput()
		require.Error(t, err)
		assert.Contains(t, string(output), "The finished games are kept")
		assert.NotEmpty(t, loggedGames(out))

		succeed(t, "battleship", "tournament", "--resume", "--out", out)
		sameAsWhole(t, out)
	})

	t.Run("in shards under GNU parallel", func(t *testing.T) {
		parallel, parts, out := testenv.Program(t, "parallel"), t.TempDir(), t.TempDir()
		shard := smallTournament(t, "--shard", "{}/3", "--out", filepath.Join(parts, "{}"))
		succeed(t, parallel, slices.Concat([]string{"--halt", "now,fail=1", "--quote", "battleship"}, shard, []string{":::", "1", "2", "3"})...)
		assert.Len(t, loggedGames(filepath.Join(parts, "2")), 10)

		succeed(t, "battleship", "report", "--out", out, filepath.Join(parts, "1"), filepath.Join(parts, "2"), filepath.Join(parts, "3"))
		sameAsWhole(t, out)
	})
}

func TestARunningTournament(t *testing.T) {
	testenv.Slow(t)
	t.Parallel()
	out := t.TempDir()
	command := exec.Command("battleship", smallTournament(t, "--games", "10000000", "--serve", "127.0.0.1:0", "--out", out)...)
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	stderr, err := command.StderrPipe()
	require.NoError(t, err)
	startAndAwaitGames(t, command, out, 3)
	remarks := bufio.NewReader(stderr)

	t.Run("is shown live", func(t *testing.T) {
		var line string
		for !strings.HasPrefix(line, "Watch at ") {
			line, err = remarks.ReadString('\n')
			require.NoError(t, err)
		}
		response, err := http.Get(strings.TrimSpace(strings.TrimPrefix(line, "Watch at ")) + "/news")
		require.NoError(t, err)
		news, err := io.ReadAll(response.Body)
		require.NoError(t, err)
		require.NoError(t, response.Body.Close())
		assert.Contains(t, string(news), "of 30,000,000 games")
	})

	t.Run("keeps other runs out of its folder", func(t *testing.T) {
		for _, args := range [][]string{{"tournament", "--out", out}, {"tournament", "--resume", "--out", out}, {"report", out}} {
			output, err := exec.Command("battleship", args...).CombinedOutput()
			require.Error(t, err)
			assert.Contains(t, string(output), "another run is writing")
		}
	})

	t.Run("blames nobody for Ctrl-C", func(t *testing.T) {
		require.NoError(t, syscall.Kill(-command.Process.Pid, syscall.SIGINT)) // the whole group, as a terminal does
		rest, err := io.ReadAll(remarks)
		require.NoError(t, err)
		require.Error(t, command.Wait())
		assert.Equal(t, statusInterrupted, command.ProcessState.ExitCode())
		assert.Contains(t, string(rest), "battleship tournament --resume --out "+draw.ShellWord(out))
		assert.NotContains(t, strings.Join(loggedGames(out), ""), "faults")
		assert.FileExists(t, filepath.Join(out, "report.html"))
	})
}

func TestEverySampleEntryGetsItsVerdict(t *testing.T) {
	t.Parallel()
	for _, tool := range []string{"gfortran", "cc", "python3", "javac", "go"} {
		testenv.Program(t, tool)
	}
	class, out := t.TempDir(), t.TempDir()
	for _, kind := range []string{"good", "bad"} {
		require.NoError(t, os.CopyFS(class, os.DirFS("../../testdata/entries/"+kind)))
	}
	succeed(t, "battleship", "tournament", class, "--games", "1", "--audit", "4", "--jobs", "4", "--move-time", "1s", "--start-time", "3s", "--out", out)

	verdicts := map[string]referee.Fault{}
	for _, row := range tableIn(t, out).Rows {
		verdicts[row.Entry] = row.Fault()
	}
	assert.Subset(t, verdicts, map[string]referee.Fault{
		"ScannerShips": "", "echo": "", "format3i1": "", "listdirected": "", "noflush": "", "threeints": "", "yourmove": "",
		"flooderr": "", "samecell": "", "swapped": "",
		"allmiss": referee.FalseAnswer, "neversunk": referee.FalseAnswer, "crash5": referee.Crash, "exits": referee.Crash,
		"floodout": referee.Flood, "nocompile": referee.Build, "silent": referee.Timeout, "zerobased": referee.BadShot,
	})
	page, err := os.ReadFile(filepath.Join(out, "report.html"))
	require.NoError(t, err)
	assert.True(t, bytes.Contains(page, []byte("nocompile.f90:")), "the report has the compiler's message")
}
