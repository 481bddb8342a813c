package entry_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/require"

	"battleship/internal/cli"
	"battleship/internal/entry"
	"battleship/internal/entry/player"
	"battleship/referee"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"battleship": func() { os.Exit(cli.Main()) }})
}

func openRunner(t *testing.T, options player.Options) *entry.Runner {
	t.Helper()
	runner, err := entry.NewRunner(options)
	require.NoError(t, err)
	t.Cleanup(runner.Close)
	return runner
}

type files = map[string]string

// folder returns a new folder that holds the files.
func folder(t *testing.T, contents files) string {
	t.Helper()
	dir := t.TempDir()
	for name, text := range contents {
		path := filepath.Join(dir, name)
		require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	}
	return dir
}

func prepare(t *testing.T, runner *entry.Runner, player string) (*player.Program, error) {
	t.Helper()
	e, err := entry.Parse(player)
	require.NoError(t, err)
	return runner.Prepare(t.Context(), e)
}

func mustPrepare(t *testing.T, runner *entry.Runner, player string) *player.Program {
	t.Helper()
	program, err := prepare(t, runner, player)
	require.NoError(t, err)
	return program
}

func start(t *testing.T, program *player.Program, game player.Game) *player.Session {
	t.Helper()
	session, err := program.Start(t.Context(), game)
	require.NoError(t, err)
	t.Cleanup(func() { session.End(false) })
	return session
}

// playItself returns the foul, if any, in a program's game against itself.
func playItself(t *testing.T, program *player.Program) *referee.Foul {
	t.Helper()
	first, second := start(t, program, player.Game{Seed: 1}), start(t, program, player.Game{Seed: 2})
	record, err := referee.Play(t.Context(), first, second)
	require.NoError(t, err)
	first.End(true)
	second.End(true)
	return record.Foul
}
