//go:build unix

package program_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
	"battleship/protocol"
	"battleship/referee"
	"battleship/referee/program"
)

type missesAll struct{}

func (missesAll) Respond(protocol.Code) protocol.Code { return 11 }

func TestVerdicts(t *testing.T) {
	shell := testenv.Program(t, "sh")
	temp := t.TempDir()
	t.Setenv("TMPDIR", temp)
	t.Setenv("ANSWER", "700")
	for script, want := range map[string]referee.Fault{
		"read c; exit 3":                   referee.Crash,
		"read c; echo 057; read c; read c": referee.Timeout,
		"read c; echo $ANSWER":             referee.BadCode,
	} {
		bot, err := program.Open(t.Context(), program.Limits{Move: 200 * time.Millisecond}, shell, "-c", script)
		require.NoError(t, err)
		process, err := bot.Start(t.Context(), 1)
		require.NoError(t, err)
		record, err := program.Play(t.Context(), process, referee.InProcess(missesAll{}))
		require.NoError(t, err)
		assert.Equal(t, referee.Second, record.Winner)
		assert.Equal(t, want, record.Foul.Fault)

		process.Stop()
		_, err = process.Turn(t.Context(), protocol.Start)
		require.ErrorContains(t, err, "start it again")
		bot.Close()
		_, err = bot.Start(t.Context(), 1)
		require.Error(t, err, "after Close")
	}
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func TestBadArgumentsAreErrors(t *testing.T) {
	_, err := program.Open(t.Context(), program.Limits{}, "there-is-no-such-command")
	require.ErrorIs(t, err, exec.ErrNotFound)
	_, err = program.Open(t.Context(), program.Limits{Move: -1}, "sh")
	require.ErrorContains(t, err, "negative")
}

// The module and its program are those in the docs.
func TestAnotherModulePlaysTwoPrograms(t *testing.T) {
	goTool := testenv.Program(t, "go")
	root, err := filepath.Abs("../..")
	require.NoError(t, err)
	read := func(name string) string {
		text, err := os.ReadFile(filepath.Join(root, name))
		require.NoError(t, err)
		return string(text)
	}
	blocks := regexp.MustCompile("(?s)```\\w+\n(.*?)```").FindAllStringSubmatch(read("docs/reference/go-packages.md"), -1)
	require.Len(t, blocks, 2)
	sweeper := read("referee/program/testdata/sweeper.sh")

	// These are the lines that go mod tidy would add, if it could use the network.
	_, requirements, _ := strings.Cut(read("go.mod"), "\n")
	dir := filepath.Join(t.TempDir(), "duel")
	require.NoError(t, os.Mkdir(dir, 0o700))
	require.NoError(t, os.Symlink(root, filepath.Join(dir, "../battleship")))
	for name, text := range map[string]string{
		"go.mod": blocks[0][1] + requirements, "main.go": blocks[1][1], "go.sum": read("go.sum"),
		"top": strings.Replace(sweeper, "$1", "0", 1), "bottom": strings.Replace(sweeper, "$1", "4", 1),
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o700))
	}
	run := func(name string, args ...string) string {
		command := exec.Command(name, args...)
		command.Dir, command.Env = dir, append(os.Environ(), "GOPROXY=off", "GOWORK=off")
		output, err := command.CombinedOutput()
		require.NoError(t, err, "%s", output)
		return string(output)
	}
	run(goTool, "build", "-buildvcs=false", "-o", "duel")
	assert.Equal(t, "winner: first\n", run("./duel", "./bottom", "./top"))
	assert.NotContains(t, run(goTool, "list", "-deps"), "battleship/strategy", "the referee knows no strategy")
}
