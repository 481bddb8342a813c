package entry_test

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/entry"
	"battleship/internal/entry/player"
	"battleship/internal/testenv"
	"battleship/protocol"
	"battleship/referee"
)

const fixedFormLoop = "   10 READ *, K\n      PRINT '(I3.3)', N\n      CALL FLUSH(6)\n      GO TO 10\n      END\n"

// BATTLESHIP_TEST_GCC lists the bin folders of other versions of gcc, as PATH does.
func TestEveryGCCGivesTheSameVerdicts(t *testing.T) {
	installed := filepath.Dir(testenv.Program(t, "gfortran"))
	pastColumn72 := func(start, rest string) string { return start + strings.Repeat(" ", 72-len(start)) + rest + "\n" }
	programs := map[string]files{
		"old C": {
			"bot.c": "#include \"aim.h\"\ntypedef enum { false, true } bool;\nvoid show();\nf(n) { int *p = 1; char *q = p; srand(time(0)); return; }\n" +
				answersInC + "void show(char board[9][9]) {}",
			"aim.h": "int turns;", "aim.c": `#include "aim.h"`},
		"C with its own random, and a bool":       {"bot.c": "#include <stdlib.h>\nint random(int n);\nbool on;\nint random(int n) { return rand() % n; }\n" + answersInC},
		"C with a variable named linux":           {"bot.c": "int linux;\n" + answersInC},
		"C with its own time.h":                   {"src/bot.c": "#include <time.h>\n#include \"time.h\"\nstruct tm now; ticks t;\n" + answersInC, "time.h": "typedef int ticks;"},
		"C with its own header in angle brackets": {"bot.c": "#include <aim.h>\naim a;\n" + answersInC, "include/aim.h": "typedef int aim;"},
		"C++ that names a variable requires":      {"bot.cpp": "int requires;\n" + answersInC},
		"new C":                                   {"bot.c": "bool on = true; int *p = nullptr;\n" + answersInC},
		"C++ that lacks a header and a return, and names a variable size": {"bot.cpp": `#include <string>
			using namespace std;
			int size = 57;
			int show() { printf("%03d\n", size); pow(0, 1); fflush(stdout); }
			int main() { for (int code; scanf("%d", &code) == 1;) show(); }`},
		"Fortran with long lines, sequence numbers and the preprocessor": {
			"bot.f":    "      PROGRAM BOT\n      USE GRID\n" + pastColumn72("      N = SIDE", "+ 48") + "      CALL OLD(1.0)\n      CALL OLD(K)\n" + fixedFormLoop,
			"old.for":  pastColumn72("      SUBROUTINE OLD(I)", "OLD00010") + pastColumn72("      I2 = Z'FF'", "OLD00020") + "      END\n",
			"grid.F90": "#define NINE 9\nmodule grid\ninteger, parameter :: side = NINE\nend module\n"},
	}
	try := func(t *testing.T, bin string) {
		t.Setenv("PATH", bin+string(os.PathListSeparator)+os.Getenv("PATH"))
		runner := openRunner(t, player.Options{})
		for name, contents := range programs {
			t.Run(name, func(t *testing.T) { assertAnswers(t, mustPrepare(t, runner, folder(t, contents))) })
		}
		if _, err := prepare(t, runner, folder(t, files{"bot.c": "void f(int n) { switch (n) { case 1: int m; } }\n" + answersInC})); err != nil {
			requireNotJudged(t, err, "needs a newer gcc") // before version 11 a declaration cannot follow a label
		}
		assert.Regexp(t, `^bot\.c:3: undefined reference to .aim.$`, buildSummary(t, runner, files{"bot.c": "int aim(void);\nint main(void) {\nreturn aim(); }"}))
	}
	t.Run("installed", func(t *testing.T) { try(t, installed) })
	t.Run("others", func(t *testing.T) {
		others := filepath.SplitList(os.Getenv("BATTLESHIP_TEST_GCC"))
		if len(others) == 0 {
			testenv.Missing(t, "other versions of gcc, in BATTLESHIP_TEST_GCC")
		}
		for _, bin := range others {
			require.FileExists(t, filepath.Join(bin, "gfortran"))
			t.Run(filepath.Base(filepath.Dir(bin)), func(t *testing.T) { try(t, bin) })
		}
	})
}

// buildSummary returns the first line of the reason why the files do not build.
func buildSummary(t *testing.T, runner *entry.Runner, contents files) string {
	t.Helper()
	_, err := prepare(t, runner, folder(t, contents))
	foul, ok := errors.AsType[*referee.Foul](err)
	require.True(t, ok, "%v", err)
	assert.Equal(t, referee.Build, foul.Fault)
	summary, excerpt, _ := strings.Cut(foul.Reason, "\n")
	assert.NotEmpty(t, excerpt)
	version, summary, _ := strings.Cut(summary, ": ")
	assert.Regexp(t, `^it does not compile with [\w+]+ \d+(\.\d+)*$`, version)
	return summary
}

func TestABuildIsSummedUpByItsFirstError(t *testing.T) {
	testenv.Slow(t)
	runner := openRunner(t, player.Options{})
	for _, c := range []struct {
		tool, want string
		files      files
	}{
		{"gcc", `^bot\.c:1:10: fatal error: windows\.h: .*exists only on Windows`, files{"bot.c": "#include <windows.h>"}},
		{"gcc", `^bot\.c:2:\d+: error: .SIDE. undeclared.*Makefile was not run.*entry\.toml`, files{"bot.c": "bool b;\nint n = SIDE;", "makefile": "bot:"}},
		{"gcc", `^bot\.c:1:2: error: #error No space left on device$`, files{"bot.c": "#error No space left on device"}},
		{"gcc", `undefined reference to .main. \(no file holds a main program\)$`, files{"bot.c": "int mian;"}},
		{"gcc", `^b\.c:1: multiple definition of .f.; a\.c:1: first defined here$`, files{"a.c": "f() {}", "b.c": "f() {}", "main.c": "main() { f(); }"}},
		{"gcc", `^bot\.c:1:\d+: error: expected`, files{"entry.toml": "build = 'gcc -Wall bot.c'\nrun = './a.out'", "bot.c": "main() { error( }"}},
		{"g++", `^bot\.cpp:3: error: `, files{"bot.cpp": "#include <utility>\nint main() {\nstd::pair<void, int> p; }"}},
		{"gfortran", `^bot\.f90:3: Error: Expecting END DO statement at \(1\)$`, files{"bot.f90": "program a\ndo\nend program"}},
		{"gfortran", `^bot\.f:1: Error: .*if it is free form, rename it \.f90\)$`, files{"bot.f": "program a\nend program"}},
		{"gfortran", `^bot\.f90:1: Error: .*if it is fixed form, rename it \.f\)$`, files{"bot.f90": "C     A COMMENT\n      END"}},
		{"gfortran", `^bot\.f90:2: undefined reference to .aim_.$`, files{"bot.f90": "program a\ncall aim\nend"}},
		{"python3", `^bot\.py:2: SyntaxError: `, files{"bot.py": "input()\ndef main(:"}},
		{"node", `^bot\.js:2: SyntaxError: `, files{"bot.js": "let a\nlet b = ("}},
		{"rustc", `^bot\.rs:2:1: error\[E0425\]: cannot find`, files{"bot.rs": "fn main() {\naim() }"}},
		{"go", `^bot\.go:2:\d+: undefined: aim$`, files{"bot.go": "package main\nfunc main() { aim() }"}},
		{"javac", `^Bot\.java:1: error: cannot find symbol$`, files{"week3.java": "public class Bot { Aim aim; }"}},
	} {
		t.Run(c.tool, func(t *testing.T) {
			t.Parallel()
			testenv.Program(t, c.tool)
			assert.Regexp(t, c.want, buildSummary(t, runner, c.files))
		})
	}
}

func TestADebugBuildFindsWhatANormalOneSurvives(t *testing.T) {
	testenv.Slow(t)
	runner := openRunner(t, player.Options{})
	inC := func(statement string) files {
		return files{"bot.c": "#include <stdio.h>\n#include <stdlib.h>\nint main(void) { int n, grid[9] = {0}, *heap = calloc(9, 4); while (scanf(\"%d\", &n) == 1) {\n" +
			"if (n) " + statement + ";\nputs(\"057\"); fflush(stdout); } }"}
	}
	for name, c := range map[string]struct {
		tool, want string
		files      files
	}{
		"Fortran index": {"gfortran", `line 4 of file \./bot\.f90`,
			files{"bot.f90": "integer grid(0:9)\ndo\nread *, n\nm = grid(n)\nprint '(a)', '057'\nflush 6\nend do\nend"}},
		"C index":   {"gcc", `bot\.c:4:\d+: runtime error: index 10 out of bounds`, inC("n = grid[n]")},
		"C pointer": {"gcc", `heap-buffer-overflow`, inC("n = heap[n]")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testenv.Program(t, c.tool)
			e := entry.FromPath(folder(t, c.files))
			normal, err := runner.Prepare(t.Context(), e)
			require.NoError(t, err)
			debug, err := runner.DebugBuild(t.Context(), e, normal)
			require.NoError(t, err)
			for program, survives := range map[*player.Program]bool{normal: true, debug: false} {
				session := start(t, program, player.Game{})
				_, err = session.Turn(t.Context(), protocol.Code(10))
				session.End(false)
				require.Equal(t, survives, err == nil, err)
				if !survives {
					assert.Regexp(t, c.want, err.Error()+session.Evidence().Stderr)
				}
			}
		})
	}
	_, err := runner.DebugBuild(t.Context(), entry.FromPath(folder(t, files{"bot.py": "input()"})), nil)
	require.ErrorIs(t, err, entry.ErrNoDebugBuild)
}
