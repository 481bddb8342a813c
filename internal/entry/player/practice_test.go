//go:build unix

package player_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/entry/answer"
	"battleship/internal/entry/player"
	"battleship/internal/testenv"
	"battleship/protocol"
)

// sweeperInC is a correct entry, less the statement that reads result, row and col.
const sweeperInC = `
#include <stdio.h>
#include <stdlib.h>
int main(void) {
	int length[] = {0, 5, 4, 3, 2, 2}, damage[6] = {0}, hits = 0;
	static char struck[10][10], line[99];
	for (int shot = 0; ; shot++) {
		int result = 0, row = 0, col = 0, answer = 0;
		%s;
		if (result == 9) return 0;
		if (row >= 1 && row <= 5 && col >= 1 && col <= length[row] && !struck[row][col]++)
			answer = ++hits == 16 ? 9 : ++damage[row] == length[row] ? length[row] : 1;
		printf("%%d%%d%%d\n", answer, shot / 9 %% 9 + 1, shot %% 9 + 1);
		%s;
	}
}`

func compiled(t *testing.T, source string) player.Spec {
	t.Helper()
	path := filepath.Join(t.TempDir(), "bot")
	require.NoError(t, os.WriteFile(path+".c", []byte(source), 0o600))
	output, err := exec.Command(testenv.Program(t, "gcc"), "-o", path, path+".c").CombinedOutput()
	require.NoError(t, err, "%s", output)
	return specOf(t, path)
}

func TestEachWayToReadPlays(t *testing.T) {
	const flush = "fflush(stdout)"
	type testCase struct {
		read, flush string
		want        answer.Spacing
	}
	runTogether(t, map[string]testCase{
		"single digits":       {`if (scanf("%1d%1d%1d", &result, &row, &col) != 3) return 0`, flush, answer.Joined},
		"ignores the end":     {`scanf("%d %d %d", &result, &row, &col)`, flush, answer.Spaces},
		"and does not flush":  {`if (scanf("%d %d %d", &result, &row, &col) != 3) return 0`, "", answer.Spaces},
		"takes 000 for zeros": {`if (!fgets(line, 99, stdin)) return 0; sscanf(line, "%d %d %d", &result, &row, &col)`, flush, answer.Spaces},
		"commas, not checked": {`if (scanf("%d,%d,%d", &result, &row, &col) < 1) return 0`, flush, answer.Commas},
		"a line for each":     {`result = atoi(fgets(line, 99, stdin)), row = atoi(fgets(line, 99, stdin)), col = atoi(fgets(line, 99, stdin))`, flush, answer.Lines},
		"commas, and checked": {`if (scanf("%d,%d,%d", &result, &row, &col) != 3) return 1`, flush, answer.Commas},
	}, func(t *testing.T, c testCase) {
		program := prepare(t, compiled(t, fmt.Sprintf(sweeperInC, c.read, c.flush)))
		assert.Equal(t, c.want, program.Spacing())
		assert.Equal(t, c.flush == "", program.UsesTerminal())
		assert.Equal(t, c.want != answer.Joined, strings.Contains(program.Notes()[0], "three numbers"))
		record, err := player.Play(t.Context(), start(t, program, player.Game{}), start(t, program, player.Game{}))
		require.NoError(t, err)
		assert.Nil(t, record.Foul)
	})
}

func TestThePracticeGameShowsHowAnswersAreWritten(t *testing.T) {
	const usual = `printf("%%d%%d%%d\n", answer, `
	type testCase struct{ print, note string }
	runTogether(t, map[string]testCase{
		"result, then shot":   {`printf("Result: %%d\nShot: %%d%%d\n", answer, `, "two lines"},
		"then row and column": {`printf("Result: %%d\nMy shot: %%d %%d\n", answer, `, "two lines"},
		"a count, then code":  {`printf("Hits: %%d\nCode: %%d\n", hits %% 2, 100 * answer + 10 * (shot / 9 + 1) + shot %% 9 + 1); (void)(`, "no boards"},
		"a first-move label":  {`printf(shot ? "My answer: %%d%%d%%d\n" : "I go first: %%d%%d%%d\n", answer, `, "label changes"},
		"a last label":        {`printf(answer == 9 ? "Final: %%d %%d %%d\n" : "Code: %%d %%d %%d\n", answer, `, "no boards"},
		"words after the 9":   {`printf(answer == 9 ? "9 - game over\n" : "%%d%%d%%d\n", answer, `, "no boards"},
	}, func(t *testing.T, c testCase) {
		require.Contains(t, sweeperInC, usual)
		source := fmt.Sprintf(strings.Replace(sweeperInC, usual, c.print, 1),
			`if (scanf("%1d%1d%1d", &result, &row, &col) != 3) return 0`, "fflush(stdout); if (answer == 9) return 0")
		program := prepare(t, compiled(t, source))
		assert.Contains(t, program.Notes()[0], c.note)
		record, err := player.Play(t.Context(), start(t, program, player.Game{}), start(t, program, player.Game{}))
		require.NoError(t, err)
		assert.Nil(t, record.Foul)
	})
}

func TestSpacingIsNotMistaken(t *testing.T) {
	const threeNumbers = `while read a b c; do [ -n "$c" ] && echo 057; done`
	type testCase struct {
		script string
		want   answer.Spacing
	}
	runTogether(t, map[string]testCase{
		"three numbers, slowly":     {"sleep 0.6; " + threeNumbers, answer.Spaces},
		"one number, slowly":        {"sleep 0.29; while read c; do echo 057; done", answer.Joined},
		"only misses, however sent": {"while read c; do echo 057; done", answer.Joined},
		"sometimes off the board":   {fmt.Sprintf(`while read c; do [ $BATTLESHIP_SEED -eq %d -o $BATTLESHIP_SEED -eq %d ] && echo 005 || echo 057; done`, player.EntrySeed(1), player.EntrySeed(2)), answer.Joined},
	}, func(t *testing.T, c testCase) {
		assert.Equal(t, c.want, prepare(t, script(t, c.script)).Spacing())
	})

	spec := script(t, threeNumbers)
	spec.SpacedInput = true
	program := prepare(t, spec)
	assert.Equal(t, "none", firstFoul(t, program))
	assert.NotContains(t, strings.Join(program.Notes(), ""), "three numbers")
}

func TestOneCrashInPracticeDoesNotCostEveryGame(t *testing.T) {
	text := fmt.Sprintf(`[ $BATTLESHIP_SEED = %d ] && exit 1; while read c; do echo 'Move: 057'; done`, player.EntrySeed(1))
	program := prepare(t, script(t, text))
	assert.Equal(t, "none", firstFoul(t, program))
	assert.Empty(t, program.Advice())
}

func TestNotes(t *testing.T) {
	const noBoards = "it shows no boards, which the rule sheet asks for each turn"
	for board, want := range map[string][]string{
		":":              {"a guess", noBoards},
		"echo Your move": {"a guess", noBoards},
		"for row in a b c d e f g h i; do echo '~~~~~~~~~'; done":     {"a guess"},
		"for row in a b c d e f g h i; do echo '~~~~~~~~~' >&2; done": {"a guess"},
		"echo '[" + strings.Repeat("~, ", 81) + "]'":                  {"a guess"},
	} {
		spec := script(t, "while "+board+"; read c; do echo 057; done")
		spec.Notes = []string{"a guess"}
		assert.Equal(t, want, prepare(t, spec).Notes(), board)
	}
}

// With an hour allowed, the test would time out if the choice cost a time-out.
func TestATerminalIsChosenOnlyForUnflushedOutput(t *testing.T) {
	type testCase struct {
		spec player.Spec
		want bool
	}
	runTogether(t, map[string]testCase{
		"a full buffer": {compiled(t, `#include <stdio.h>
			int main(void) { do printf("%2500s\n", "~"); while (scanf("%*d") != EOF && puts("057")); }`), true},
		"Python's input flushes": {specOf(t, "python3", "-S", "-c", "while input('Your move: '): print('057')"), false},
		"sys.stdin does not":     {specOf(t, "python3", "-S", "-c", "import sys\nfor line in sys.stdin: print('057')"), true},
		"slow":                   {script(t, "sleep 0.6; while read c; do echo 057; done"), false},
	}, func(t *testing.T, c testCase) {
		c.spec.Options.StartTime = time.Hour
		program := prepare(t, c.spec)
		assert.Equal(t, c.want, program.UsesTerminal())
		_, err := start(t, program, player.Game{}).Turn(t.Context(), protocol.Start)
		assert.NoError(t, err)
	})
}
