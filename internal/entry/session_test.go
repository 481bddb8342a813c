//go:build unix

package entry_test

import (
	"context"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/entry"
	"battleship/internal/entry/player"
	"battleship/internal/testenv"
	"battleship/protocol"
	"battleship/referee"
)

func script(t *testing.T, text, settings string) string {
	t.Helper()
	for _, program := range []string{"sleep", "yes", "touch"} {
		if strings.Contains(text, program+" ") {
			testenv.Program(t, program)
		}
	}
	return folder(t, files{"bot": "#!/bin/sh\n" + text, "entry.toml": settings})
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

// waiting runs a subtest that mostly sleeps beside the others: t.Parallel would allow only one for each processor.
func waiting(t *testing.T, cases *sync.WaitGroup, name string, test func(*testing.T)) {
	cases.Go(func() { t.Run(name, test) })
}

func TestConduct(t *testing.T) {
	runner := openRunner(t, player.Options{MoveTime: 500 * time.Millisecond, StartTime: 2 * time.Second})
	var cases sync.WaitGroup
	defer cases.Wait()
	const threeNumbers = `while read a b c; do [ -n "$c" ] && echo 057; done`
	for name, c := range map[string]struct{ script, settings, want string }{
		"slow start":            {"sleep 1; while read c; do echo 057; done", "", "none"},
		"slow move":             {"read c; echo 057; read c; sleep 1; echo 057", "", "timeout: it gave no answer in 500ms"},
		"endless loop":          {"read c; echo 057; while :; do :; done", "", "timeout"},
		"silent":                {"sleep 60", "", "timeout: it gave no answer in 2s"},
		"closed input":          {"exec <&-; echo 057; echo 057; sleep 60", "", "timeout"},
		"closed output":         {"exec >&-; sleep 60", "", "timeout"},
		"endless errors":        {"read c; echo 057; yes >&2", "", "timeout"},
		"endless output":        {"yes '~ ~ ~'", "", "flood"},
		"child holds the pipe":  {"read c; sleep 60 & echo 'ValueError: oops' >&2; exit 3", "", `crash: it ended with status 3 .*"ValueError: oops"`},
		"one turn only":         {"read c; echo 057", "", "crash: .*keep reading"},
		"status, then thinking": {"while echo 'Cells left: 16'; read c; do sleep 0.1; echo 057; done", "", "none"},
		"no newline":            {"while read c; do printf 057; done", "", "none"},
		"one digit a line":      {`while read c; do printf '0\n5\n7\n'; done`, "", "none"},
		"three numbers":         {threeNumbers, "", "timeout: .*set spaced_input = true in entry.toml"},
		"three numbers, set":    {threeNumbers, "spaced_input = true", "none"},
		"label changes":         {"read c; echo 'Water: 057'; read c; echo 'Boom: 157'; read c", "", `timeout: .*"Boom: 157".*set answer in entry.toml`},
		"unreadable":            {"while read c; do echo 'fire 5/7 (miss)'; done", "", "timeout: .*set answer in entry.toml"},
		"pattern":               {"while read c; do echo '12 <057> 34'; done", `answer = '<(\d+)>'`, "none"},
		"wrong pattern":         {"while read c; do echo 057; done", `answer = '<(\d+)>'`, "timeout: .*matches answer"},
	} {
		waiting(t, &cases, name, func(t *testing.T) {
			assert.Regexp(t, "^"+c.want, firstFoul(t, mustPrepare(t, runner, script(t, c.script, c.settings))))
		})
	}
}

func TestALastNineIsGameOverUnlessTheProgramCrashed(t *testing.T) {
	runner := openRunner(t, player.Options{})
	for status, want := range map[string]protocol.Code{"0": protocol.GameOver, "1": 0} {
		bot := script(t, "read c; echo 'Move: 057'; read c; echo 'You win! 9'; exit "+status, "")
		session := start(t, mustPrepare(t, runner, bot), player.Game{})
		_, err := session.Turn(t.Context(), protocol.Start)
		require.NoError(t, err)
		code, err := session.Turn(t.Context(), 11)
		assert.Equal(t, want, code)
		assert.Equal(t, want == 0, err != nil)
	}
}

// With an hour allowed, the test would time out if the choice cost a time-out.
func TestATerminalIsChosenOnlyForUnflushedOutput(t *testing.T) {
	testenv.Program(t, "gcc")
	testenv.Program(t, "python3")
	t.Setenv("PYTHONUNBUFFERED", "1")
	runner := openRunner(t, player.Options{StartTime: time.Hour})
	var cases sync.WaitGroup
	defer cases.Wait()
	for location, want := range map[string]bool{
		samples + "/good/noflush.c": true,
		folder(t, files{"a.c": `#include <stdio.h>
			int main(void) { do printf("%2500s\n", "~"); while (scanf("%*d") != EOF && puts("057")); }`}): true,
		samples + "/good/yourmove.py": false,
		folder(t, files{"a.py": "import sys\nfor line in sys.stdin:\n    print('057')"}): true,
		script(t, "sleep 0.6; while read c; do echo 057; done", ""):                      false,
	} {
		waiting(t, &cases, filepath.Base(location), func(t *testing.T) {
			program := mustPrepare(t, runner, location)
			assert.Equal(t, want, program.UsesTerminal(), location)
			_, err := start(t, program, player.Game{}).Turn(t.Context(), protocol.Start)
			assert.NoError(t, err)
		})
	}
}

func TestAnInterruptionBlamesNobody(t *testing.T) {
	runner := openRunner(t, player.Options{MoveTime: time.Hour})
	session := start(t, mustPrepare(t, runner, script(t, "read c; echo 057; sleep 600", "")), player.Game{})
	_, err := session.Turn(t.Context(), protocol.Start)
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err = session.Turn(ctx, 11)
	assert.Equal(t, context.DeadlineExceeded, err)
}

func TestScoutingGivesANameAndAFolder(t *testing.T) {
	t.Setenv("SECRET", "token")
	program := mustPrepare(t, openRunner(t, player.Options{}), script(t,
		`read c; echo 057; read c; echo "$BATTLESHIP_OPPONENT $c" >> "${BATTLESHIP_MEMORY:-.}/seen"; echo "[$SECRET]" >&2`, ""))
	kept := filepath.Join(t.TempDir(), "memory", "bot")
	for _, opponent := range []string{"sweeper", "edge hugger"} {
		session := start(t, program, player.Game{Opponent: opponent, KeptFolder: kept})
		_, err := session.Turn(t.Context(), protocol.Start)
		require.NoError(t, err)
		session.End(true)
		if runtime.GOOS == "linux" {
			assert.Equal(t, player.Evidence{Answer: "057", Stdout: "057", Stderr: "[]"}, session.Evidence())
		}
	}
	seen, err := os.ReadFile(filepath.Join(kept, "seen"))
	require.NoError(t, err)
	assert.Equal(t, "sweeper 900\nedge hugger 900\n", string(seen))
}

func TestARunnerClearsUpAfterItselfAndAfterKilledOnes(t *testing.T) {
	temp := folder(t, files{"battleship-runner-1/in-use": ""})
	require.NoError(t, os.Chtimes(filepath.Join(temp, "battleship-runner-1", "in-use"), time.Time{}, time.Now().Add(-time.Hour)))
	bot := script(t, "touch left-behind; read c; echo 057", "")
	t.Setenv("TMPDIR", temp)
	runner, err := entry.NewRunner(player.Options{})
	require.NoError(t, err)
	mustPrepare(t, runner, bot)
	require.NoError(t, runner.Close())
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)
}
