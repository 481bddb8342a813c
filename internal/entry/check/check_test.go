package check_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/cli"
	"battleship/internal/draw"
	"battleship/internal/entry"
	"battleship/internal/entry/check"
	"battleship/internal/entry/player"
	"battleship/internal/entry/starter"
	"battleship/internal/testenv"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"battleship": func() { os.Exit(cli.Main()) }})
}

// checkStarter checks a starter entry after replacing pieces of its source.
func checkStarter(t *testing.T, language string, games int, oldNew ...string) check.Report {
	t.Helper()
	testenv.Program(t, map[string]string{"fortran": "gfortran", "c": "gcc", "python": "python3", "java": "javac", "go": "go"}[language])
	name, source, err := starter.For(language)
	require.NoError(t, err)
	for i := 0; i < len(oldNew); i += 2 {
		require.Contains(t, string(source), oldNew[i])
	}
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(strings.NewReplacer(oldNew...).Replace(string(source))), 0o600))
	e, err := entry.Parse(path)
	require.NoError(t, err)
	var limits player.Options
	if language == "fortran" { // some of its slips end in a time-out
		limits = player.Options{MoveTime: time.Second, StartTime: 2 * time.Second}
	}
	runner, err := entry.NewRunner(limits)
	require.NoError(t, err)
	defer func() { require.NoError(t, runner.Close()) }()
	report, err := check.Run(t.Context(), runner, e, check.Options{Seed: 1, Games: games})
	require.NoError(t, err)
	return report
}

func TestStartersPassWithNoWarning(t *testing.T) {
	for _, language := range starter.Languages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			report := checkStarter(t, language, 2)
			assert.True(t, report.Passed, report.Text(draw.Style{}))
			assert.Empty(t, report.Warnings)
		})
	}
}

func TestSlipsAreExplained(t *testing.T) {
	for name, c := range map[string]struct {
		oldNew []string
		passes bool
		want   string
	}{
		"octal":             {[]string{`scanf("%d"`, `scanf("%i"`}, false, "hint: starter.c reads with %i"},
		"counts from 0":     {[]string{"result, row, col)", "result, row - 1, col - 1)"}, false, "bad-shot.*hint: count rows and columns from 1"},
		"no 9":              {[]string{"== 16", "== 17"}, false, "false-answer.*hint: the last ship is 9"},
		"repeats do damage": {[]string{"mine[row][col] == 'X'", "0"}, false, "failed    answers repeated shots.*The last turns"},
		"no flush":          {[]string{"fflush(stdout);", ""}, true, "warning: it does not flush"},
		"no seed":           {[]string{"(now.tv_sec ^ now.tv_nsec)", "1"}, true, "same fleet in every game.*same game every time"},
		"moves its ships": {[]string{"    int k = ship[row][col];\n", `
			/* Until it is first hit, it lays a new fleet on untried water when a shot would land. */
			for (int tries = 0; ship[row][col] && !hits_taken && tries < 1000; tries++) {
				int old[10][10], bad = 0;
				char seen[10][10];
				memcpy(old, ship, sizeof ship), memcpy(seen, mine, sizeof mine), memset(ship, 0, sizeof ship);
				for (int k = 1; k <= 5; k++) while (!try_to_place(k));
				for (int r = 1; r <= 9; r++) for (int c = 1; c <= 9; c++) bad |= ship[r][c] && seen[r][c] == 'o';
				memcpy(mine, seen, sizeof mine);
				if (bad) memcpy(ship, old, sizeof ship);
			}
			int k = ship[row][col];`}, false, "failed    keeps its ships still.*it moves its ships"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := checkStarter(t, "c", 30, c.oldNew...)
			assert.Equal(t, c.passes, report.Passed)
			assert.Regexp(t, "(?s)"+c.want, report.Text(draw.Style{}))
		})
	}
}

func TestFortranSlipsGetTheirOwnHints(t *testing.T) {
	for name, c := range map[string]struct{ old, new, want string }{
		"asks for a seed": {"call random_seed()", "read *, code", "waits for more input"},
		"too wide":        {"outcome, row, col", "outcome, 10, col", `hint: Fortran prints \*`},
		"wrong stream":    {"write (*, '(3i1)')", "write (0, '(3i1)')", "hint: it seems to answer on standard error"},
		"three numbers":   {"iostat=status) code", "iostat=status) code, row, col", "spaced_input.*hint: an entry.toml counts only in a folder"},
		"missing file":    {"call random_seed()", "open (10, file='ships.txt', status='old')", "standard error.*Cannot open file.*hint: it can open only"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := checkStarter(t, "fortran", 2, c.old, c.new).Text(draw.Style{})
			assert.Regexp(t, "(?s)"+c.want, text)
			assert.NotRegexp(t, "hint: flush|row 0", text)
		})
	}
}
