package check_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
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
	"battleship/referee"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"battleship": func() { os.Exit(cli.Main()) }})
}

// starterWith returns the path of a starter entry with pieces of its source replaced.
func starterWith(t *testing.T, language string, oldNew ...string) string {
	t.Helper()
	testenv.Program(t, map[string]string{"fortran": "gfortran", "c": "gcc", "python": "python3", "java": "javac", "go": "go"}[language])
	name, source, err := starter.For(language)
	require.NoError(t, err)
	for i := 0; i < len(oldNew); i += 2 {
		require.Contains(t, string(source), oldNew[i])
	}
	path := filepath.Join(t.TempDir(), name)
	require.NoError(t, os.WriteFile(path, []byte(strings.NewReplacer(oldNew...).Replace(string(source))), 0o600))
	return path
}

func checkStarter(t *testing.T, language string, games int, oldNew ...string) check.Report {
	t.Helper()
	return run(t, starterWith(t, language, oldNew...), check.Options{Games: games})
}

func run(t *testing.T, path string, options check.Options) check.Report {
	t.Helper()
	e, err := entry.Parse(path)
	require.NoError(t, err)
	var limits player.Options
	if strings.HasPrefix(filepath.Ext(path), ".f") { // some of these end in a time-out
		limits = player.Options{MoveTime: 2 * time.Second, StartTime: 2 * time.Second}
	}
	runner, err := entry.NewRunner(limits)
	require.NoError(t, err)
	defer runner.Close()
	options.Seed = 1
	report, err := check.Run(t.Context(), runner, e, options)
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
			assert.Empty(t, report.Notes)
		})
	}
}

func TestStartersRepeatAGameFromItsSeeds(t *testing.T) {
	for _, language := range starter.Languages() {
		t.Run(language, func(t *testing.T) {
			t.Parallel()
			e, err := entry.Parse(starterWith(t, language))
			require.NoError(t, err)
			runner, err := entry.NewRunner(player.Options{})
			require.NoError(t, err)
			defer runner.Close()
			program, err := runner.Prepare(t.Context(), e)
			require.NoError(t, err)
			play := func(seeds ...uint64) referee.Record {
				var sessions [2]*player.Session
				for side, seed := range seeds {
					sessions[side], err = program.Start(t.Context(), player.Game{Seed: seed})
					require.NoError(t, err)
				}
				record, err := player.Play(t.Context(), sessions[0], sessions[1])
				require.NoError(t, err)
				return record
			}
			game := play(1, 2)
			assert.Equal(t, game, play(1, 2))
			assert.NotEqual(t, game.Shots(referee.First), game.Shots(referee.Second))
		})
	}
}

// MSVCRT, which many MinGW installations use, lacks parts of C11.
func TestTheCStarterBuildsForWindows(t *testing.T) {
	compiler, path := testenv.Program(t, "x86_64-w64-mingw32-gcc"), starterWith(t, "c")
	output, err := exec.Command(compiler, "-Wall", "-Werror", "-o", path+".exe", path).CombinedOutput()
	require.NoError(t, err, "%s", output)
}

func TestTheLineIsFound(t *testing.T) {
	for name, c := range map[string]struct {
		language, old, new string
		passes             bool
		message            string
	}{
		"an index that C survives": {"c", "shots_fired++;", "shots_fired++; damage[0] = length[shots_fired > 9 ? *row + 5 : 0];", true, "index .* out of bounds"},
		"a null pointer":           {"c", "shots_fired++;", "if (++shots_fired > 5) *(volatile int *)getenv(\"UNSET\") = 1;", false, "null pointer|SEGV"},
		"Python's own report":      {"python", "    mine[cell] = \"o\"", "    ships[len(mine)] = \"o\"", false, "^$"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			name, source, err := starter.For(c.language)
			require.NoError(t, err)
			before, _, _ := strings.Cut(string(source), c.old)
			place := fmt.Sprintf("%s:%d", name, strings.Count(before, "\n")+1)

			report := checkStarter(t, c.language, 2, c.old, c.new)
			require.Equal(t, c.passes, report.Passed)
			assert.Contains(t, report.Text(draw.Style{}), place)
			if c.passes {
				assert.Regexp(t, c.message, report.Warnings[0])
			} else {
				assert.Regexp(t, c.message, report.Failure.Finding.Message)
			}
		})
	}
}

func TestAnUnrelatedFindingIsASecondProblem(t *testing.T) {
	testenv.Program(t, "gfortran")
	report := run(t, filepath.Join("testdata", "twobugs.f90"), check.Options{Games: 2})
	require.NotNil(t, report.Failure)
	assert.Nil(t, report.Failure.Finding)
	text := report.Text(draw.Style{})
	assert.NotContains(t, text, "the line:")
	assert.Regexp(t, `(?s)on turn \d+: .*a second problem: twobugs.f90:\d+: Index '0'`, text)
}

func TestCheatsFailOnlyTheTestForShipsThatMove(t *testing.T) {
	for name, program := range map[string]string{"dodger.f90": "gfortran", "lastship.c": "gcc", "pivot.py": "python3"} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testenv.Program(t, program)
			report := run(t, filepath.Join("../../../testdata/entries/cheats", name), check.Options{Games: 10})
			assert.Regexp(t, `(?s)failed    keeps its ships still.*false-answer: .*its ships move`, report.Text(draw.Style{}))
		})
	}
}

func TestMistakesAreExplained(t *testing.T) {
	for name, c := range map[string]struct {
		oldNew []string
		passes bool
		want   string
	}{
		"octal":             {[]string{`scanf("%d"`, `scanf("%i"`}, false, "hint: starter.c reads with %i"},
		"counts from 0":     {[]string{"result, row, col)", "result, row - 1, col - 1)"}, false, "bad-shot.*hint: look for a row or column that is counted from 0"},
		"no 9":              {[]string{"== 16", "== 17"}, false, "false-answer.*must be 900"},
		"repeats do damage": {[]string{"mine[row][col] == 'X'", "0"}, false, "failed    answers repeated shots.*The last turns"},
		"no flush":          {[]string{"fflush(stdout);", ""}, true, "warning: it does not flush"},
		"no seed":           {[]string{"srand(choose_seed());", ""}, true, "same fleet in every game.*same game every time"},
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
			int k = ship[row][col];`}, false, "failed    keeps its ships still.*its ships move"},
		"a warning amid much output": {[]string{"shots_fired++;", `
			if (++shots_fired == 9) fputs("battleship: playing on, but the map is torn\n", stderr);
			for (int line = 0; shots_fired == 9 && line < 2000; line++) fputs("and more\n", stderr);`},
			true, "warning: it reported: battleship: playing on, but the map is torn\n"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			report := checkStarter(t, "c", 30, c.oldNew...)
			assert.Equal(t, c.passes, report.Passed)
			assert.Regexp(t, "(?s)"+c.want, report.Text(draw.Style{}))
		})
	}
}

func TestFortranMistakesGetTheirOwnHints(t *testing.T) {
	for name, c := range map[string]struct{ old, new, want string }{
		"asks for a seed": {"call seed_random_numbers()", "read *, code", "waits for more input"},
		"too wide":        {"outcome, row, col", "outcome, 10, col", `Fortran prints \*`},
		"wrong stream":    {"write (*, '(3i1)')", "write (0, '(3i1)')", "it seems to answer on standard error"},
		"unreadable":      {"write (*, '(3i1)')", "write (*, '(i1, 1h/, i1, 1h/, i1, 1h/, i1)') 7,", "set answer.*hint: an entry.toml counts only in a folder"},
		"missing file":    {"call seed_random_numbers()", "open (10, file='ships.txt', status='old')", "standard error.*Cannot open file.*hint: it can open only"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text := checkStarter(t, "fortran", 2, c.old, c.new).Text(draw.Style{})
			assert.Regexp(t, "(?s)"+c.want, text)
			assert.NotRegexp(t, "flush after|row 0", text)
		})
	}
}

func TestBeginnersPrograms(t *testing.T) {
	testenv.Program(t, "gfortran")
	for name, c := range map[string]struct {
		passes bool
		want   string
	}{
		"read3.f90":      {true, "note: it reads a code as three numbers"},
		"carriage.f":     {true, "note: .*carriage control"},
		"noboards.f90":   {true, "note: it shows no boards"},
		"sleep.f90":      {true, "not seen  plays going first .out of time.*warning: it is slow: it takes .*warning: the check ran out of its 8s.*sleep passes as far as the check got"},
		"oob.f90":        {true, "warning   runs with run-time checks.*warning: oob.f90:34: Index '0' .* of array 'b' below lower bound.*k = b.r,c."},
		"div.f90":        {false, "crash on turn .*the line: div.f90:31: SIGFPE"},
		"gameover.f90":   {false, "no-game-over on turn .*print 900"},
		"donothing.f90":  {false, "timeout on turn 1: "},
		"pausestart.f90": {false, "crash on turn 1: .*remove PAUSE"},
		"bigarray.f90":   {false, "crash on turn 1: .*the memory limit is 2 GiB"},
	} {
		t.Run(name, func(t *testing.T) {
			if name == "bigarray.f90" && runtime.GOOS != "linux" {
				t.Skip("only Linux has the memory limit")
			}
			t.Parallel()
			options := check.Options{Games: 2}
			if name == "sleep.f90" {
				options.Within = 8 * time.Second
			}
			report := run(t, filepath.Join("testdata", name), options)
			text := report.Text(draw.Style{})
			assert.Equal(t, c.passes, report.Passed)
			assert.Regexp(t, "(?s)"+c.want, text)
			assert.NotRegexp(t, "flush|row 0", text)
			assert.Equal(t, name == "noboards.f90", strings.Contains(text, "no boards"))
		})
	}
}
