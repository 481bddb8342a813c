//go:build unix

package player_test

import (
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/require"

	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/internal/testenv"
	"battleship/protocol"
	"battleship/referee"
)

func TestMain(m *testing.M) {
	sandbox.ServeIfSupervisor()
	os.Exit(m.Run())
}

// specOf returns the spec of a command that runs unconfined.
func specOf(t *testing.T, args ...string) player.Spec {
	t.Helper()
	path := testenv.Program(t, args[0])
	pool, err := sandbox.NewPool(t.TempDir(), false)
	require.NoError(t, err)
	t.Cleanup(pool.Close)
	command := sandbox.Command{Path: path, Args: args, Env: []string{"PATH=" + os.Getenv("PATH")}}
	return player.Spec{Pool: pool, Options: player.Options{Unconfined: true}, Command: command}
}

func script(t *testing.T, text string) player.Spec {
	t.Helper()
	for _, program := range []string{"sleep", "yes"} {
		if strings.Contains(text, program+" ") {
			testenv.Program(t, program)
		}
	}
	return specOf(t, "sh", "-c", text)
}

func prepare(t *testing.T, spec player.Spec) *player.Program {
	t.Helper()
	program, err := player.Prepare(t.Context(), spec)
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

// firstFoul plays a few turns, in which every answer must be 057.
func firstFoul(t *testing.T, program *player.Program) string {
	t.Helper()
	session := start(t, program, player.Game{})
	for _, sent := range []protocol.Code{0, 11, 112} {
		code, err := session.Turn(t.Context(), sent)
		if err != nil {
			require.ErrorAs(t, err, new(*referee.Foul))
			return err.Error()
		}
		require.Equal(t, protocol.Code(57), code)
	}
	return "none"
}

// runTogether runs subtests that mostly sleep all at once: t.Parallel would allow only one for each processor.
func runTogether[Case any](t *testing.T, cases map[string]Case, test func(*testing.T, Case)) {
	var running sync.WaitGroup
	for name, c := range cases {
		running.Go(func() { t.Run(name, func(t *testing.T) { test(t, c) }) })
	}
	running.Wait()
}
