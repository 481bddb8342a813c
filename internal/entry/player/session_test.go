//go:build unix

package player_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/entry/answer"
	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/protocol"
	"battleship/referee"
)

func TestFoulsAndTheirReasons(t *testing.T) {
	const generic = ": each turn it must read one code"
	type testCase struct{ script, pattern, want string }
	runTogether(t, map[string]testCase{
		"slow start":            {"sleep 1; while read c; do echo 057; done", "", "none"},
		"slow move":             {"read c; echo 057; read c; sleep 30; echo 057", "", "timeout: it gave no answer in 500ms" + generic},
		"endless loop":          {"read c; echo 057; while :; do :; done", "", "timeout: .*(loop that never ends|" + generic + ")"},
		"silent":                {"sleep 60", "", "timeout: it gave no answer in 2s" + generic},
		"only reads":            {"while read c; do :; done", "", "timeout: it gave no answer in 2s" + generic},
		"closed input":          {"exec <&-; echo 057; echo 057; sleep 60", "", "timeout"},
		"closed output":         {"exec >&-; sleep 60", "", "timeout"},
		"endless errors":        {"read c; echo 057; yes >&2", "", "timeout"},
		"endless output":        {"yes '~ ~ ~'", "", "flood"},
		"child holds the pipe":  {"read c; sleep 60 & echo 'ValueError: oops' >&2; exit 3", "", `crash: it ended with status 3 .*"ValueError: oops"$`},
		"one turn only":         {"read c; echo 057", "", "crash: .*keep reading"},
		"fails on 000 alone":    {`while read c; do [ "$c" -gt 0 ] || exit 1; echo 'Move: 057'; done`, "", "crash: .*do not look up row 0"},
		"asks for a seed":       {"read seed; while read c; do echo 057; done", "", "timeout: .*ask nothing at the start"},
		"asks two questions":    {"read name; read seed; while read c; do echo 057; done", "", "timeout: .*ask nothing at the start"},
		"reads to the end":      {"while read c; do :; done; echo 057", "", "timeout: .*only when its input ended.*flush"},
		"on standard error":     {"while read c; do echo 057 >&2; done", "", "timeout: .*answer on standard error"},
		"status, then thinking": {"while echo 'Cells left: 16'; read c; do sleep 0.1; echo 057; done", "", "none"},
		"no newline":            {"while read c; do printf 057; done", "", "none"},
		"one digit a line":      {`while read c; do printf '0\n5\n7\n'; done`, "", "none"},
		"label changes":         {"read c; echo 'Water: 057'; read c; echo 'Boom: 157'; read c", "", `timeout: .*"Boom: 157".*set answer in entry.toml`},
		"unreadable":            {"while read c; do echo 'fire 5/7 (miss)'; done", "", "timeout: .*set answer in entry.toml"},
		"pattern":               {"while read c; do echo '12 <057> 34'; done", `<(\d+)>`, "none"},
		"wrong pattern":         {"while read c; do echo 057; done", `<(\d+)>`, "timeout: .*matches answer"},
	}, func(t *testing.T, c testCase) {
		spec := script(t, c.script)
		spec.Options.MoveTime, spec.Options.StartTime = 500*time.Millisecond, 2*time.Second
		if c.pattern != "" {
			var err error
			spec.Pattern, err = answer.NewPattern(c.pattern)
			require.NoError(t, err)
		}
		assert.Regexp(t, "^"+c.want, firstFoul(t, prepare(t, spec)))
	})
}

func TestALastNineIsGameOverUnlessTheProgramCrashed(t *testing.T) {
	for status, want := range map[string]protocol.Code{"0": protocol.GameOver, "1": 0} {
		session := start(t, prepare(t, script(t, "read c; echo 'Move: 057'; read c; echo 'You win! 9'; exit "+status)), player.Game{})
		_, err := session.Turn(t.Context(), protocol.Start)
		require.NoError(t, err)
		code, err := session.Turn(t.Context(), 11)
		assert.Equal(t, want, code)
		assert.Equal(t, want == 0, err != nil)
	}
}

func TestEndingAtTheLastHitIsNoCrash(t *testing.T) {
	// Its ships lie along the first five rows, from the left.
	shots := []protocol.Code{11, 12, 13, 14, 15, 21, 22, 23, 24, 31, 32, 33, 41, 42, 51}
	const answers = `read c; [ $c = 000 ] && echo 057 && exit; for result in 1 1 1 1 5 1 1 1 4 1 1 3 1 2 1; do echo ${result}57; read c; done; `
	type testCase struct {
		ending string
		last   protocol.Code
		want   string
	}
	runTogether(t, map[string]testCase{
		"ends":                  {"echo GAME OVER", 52, "no-game-over: .*print 900"},
		"shows row 9":           {"echo 9 . . X; echo GAME OVER", 52, "no-game-over"},
		"ends with a status":    {"echo STOP 1 >&2; exit 1", 52, "no-game-over"},
		"fails":                 {"echo IndexError: oops >&2; exit 1", 52, "crash: .*oops"},
		"waits":                 {"read c", 52, "timeout: .*print 900"},
		"ends at a sure miss":   {"exit", 99, "crash"},
		"ends at a second shot": {"exit", 51, "crash"},
	}, func(t *testing.T, c testCase) {
		spec := script(t, answers+c.ending)
		spec.Options.MoveTime = time.Second
		session := start(t, prepare(t, spec), player.Game{})
		for _, shot := range shots {
			code, err := session.Turn(t.Context(), shot)
			require.NoError(t, err)
			require.NotEqual(t, board.Miss, code.Result())
		}
		_, err := session.Turn(t.Context(), c.last)
		assert.Regexp(t, "^"+c.want, err)
	})
}

func TestAnInterruptionBlamesNobody(t *testing.T) {
	spec := script(t, "read c; echo 057; sleep 600")
	spec.Options.MoveTime = time.Hour
	session := start(t, prepare(t, spec), player.Game{})
	_, err := session.Turn(t.Context(), protocol.Start)
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	_, err = session.Turn(ctx, 11)
	assert.Equal(t, context.DeadlineExceeded, err)
}

func TestAGameGivesASeedANameAndAFolder(t *testing.T) {
	program := prepare(t, script(t, `read c; echo 057; read c; echo "$BATTLESHIP_SEED $BATTLESHIP_OPPONENT $c" >> "${BATTLESHIP_MEMORY:-.}/seen"; echo bye >&2`))
	kept := filepath.Join(t.TempDir(), "memory", "bot")
	for seed, opponent := range []string{"sweeper", "edge hugger"} {
		session := start(t, program, player.Game{Seed: uint64(seed), Opponent: opponent, KeptFolder: kept})
		_, err := session.Turn(t.Context(), protocol.Start)
		require.NoError(t, err)
		session.End(true)
		assert.Equal(t, player.Evidence{Answer: "057", Stdout: "057", Stderr: "bye"}, session.Evidence())
	}
	seen, err := os.ReadFile(filepath.Join(kept, "seen"))
	require.NoError(t, err)
	assert.Equal(t, fmt.Sprintf("%d sweeper 900\n%d edge hugger 900\n", player.EntrySeed(0), player.EntrySeed(1)), string(seen))
}

func TestTimingSeparatesTheStartFromTheMoves(t *testing.T) {
	session := start(t, prepare(t, script(t, "read c; echo 057; while read c; do sleep 0.3; echo 057; done")), player.Game{})
	for _, sent := range []protocol.Code{0, 11, 12} {
		_, err := session.Turn(t.Context(), sent)
		require.NoError(t, err)
	}
	timing := session.Timing()
	assert.Equal(t, 2, timing.Moves)
	assert.Greater(t, timing.PerMove(), 100*time.Millisecond)
	if runtime.GOOS == "linux" {
		assert.Less(t, timing.Start, timing.PerMove())
		assert.Greater(t, timing.Asleep, timing.Total/3)
	}
}

// Together the programs need several times the move time of every processor.
func TestWaitingForABusyMachineIsNoTimeOut(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only Linux tells waiting from working")
	}
	spec := specOf(t, "python3", "-S", "-u", "-c", `
import time
input(); print("057"); input()
end = time.process_time() + 0.05
while time.process_time() < end: pass
print("057")`)
	spec.Options.MoveTime = 150 * time.Millisecond
	program := prepare(t, spec)
	sessions := map[string]*player.Session{}
	for i := range min(8*runtime.NumCPU(), 32) {
		session := start(t, program, player.Game{})
		_, err := session.Turn(t.Context(), protocol.Start)
		require.NoError(t, err)
		sessions[strconv.Itoa(i)] = session
	}
	runTogether(t, sessions, func(t *testing.T, session *player.Session) {
		_, err := session.Turn(t.Context(), 11)
		assert.NoError(t, err)
	})
}

func TestPlaySaysWhenAnAnswerMayBeMisread(t *testing.T) {
	wrong := prepare(t, script(t, `while read c; do [ $c = 000 ] || echo 700; echo 057; done`))
	plain := prepare(t, script(t, `while read c; do echo 011; done`))
	doubtful := prepare(t, script(t, `while read c; do printf 057; [ $c = 000 ] && read c && printf 700; done`))
	for program, want := range map[*player.Program]string{wrong: `game over\)$`, doubtful: "But its answer has no newline"} {
		record, err := player.Play(t.Context(), start(t, program, player.Game{}), start(t, plain, player.Game{}))
		require.NoError(t, err)
		assert.Equal(t, referee.Second, record.Winner)
		assert.Regexp(t, want, record.Foul.Reason)
	}
}

func TestAProgramEndedFromOutsideHasNoFoul(t *testing.T) {
	session := start(t, prepare(t, script(t, "read c; echo $PPID-pid; echo 057; read c; read c")), player.Game{})
	_, err := session.Turn(t.Context(), protocol.Start)
	require.NoError(t, err)
	pid, err := strconv.Atoi(strings.Split(session.Evidence().Stdout, "-")[0])
	require.NoError(t, err)
	require.NoError(t, syscall.Kill(pid, syscall.SIGKILL), "its supervisor")
	_, err = session.Turn(t.Context(), 11)
	require.ErrorIs(t, err, sandbox.ErrEndedFromOutside)
	assert.NotErrorAs(t, err, new(*referee.Foul))
}
