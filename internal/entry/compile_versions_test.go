package entry_test

import (
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/entry/player"
	"battleship/internal/entry/source"
	"battleship/internal/testenv"
)

func putOnPath(t *testing.T, dir string) {
	t.Helper()
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

// useClangAsGCC makes gcc and g++ stand for clang, as they do on macOS.
func useClangAsGCC(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	require.NoError(t, os.Symlink(testenv.Program(t, "clang"), filepath.Join(dir, "gcc")))
	require.NoError(t, os.Symlink(testenv.Program(t, "clang++"), filepath.Join(dir, "g++")))
	putOnPath(t, dir)
}

const answersInCPlusPlus = "#include <cstdio>\n" + `int main() { for (int code; scanf("%d", &code) == 1; fflush(stdout)) puts("057"); }`

func TestClangChargesNoProgramThatGCCBuilds(t *testing.T) {
	testenv.Program(t, "g++")
	mended := map[string]files{
		"old C":        {"bot.c": "f(n) { int *p = 1; char *q = p; srand(time(0)); return; }\nvoid g() { return 1; }\n" + answersInC},
		"new C":        {"bot.c": "bool on = true; int *p = nullptr;\n" + answersInC},
		"narrowing":    {"bot.cpp": "double d = 1; int a[] = {d}; void f() { register int n; }\n" + answersInCPlusPlus},
		"a C++ header": {"bot.cpp": "double d = sqrt(2);\n" + answersInCPlusPlus},
		"no return": {"bot.cpp": `#include <cstdio>
			int show() { puts("057"); fflush(stdout); }
			int main() { for (int code; scanf("%d", &code) == 1;) show(); }`},
		"a Makefile": {"Makefile": "CFLAGS = -D SIDE=9", "bot.c": "int side = SIDE;\n" + answersInC},
	}
	// Which of these clang builds depends on its version.
	others := map[string]files{
		"a nested function":         {"bot.c": "int f(void) { int g(void) { return 1; } return g(); }\n" + answersInC},
		"a call before a void":      {"bot.c": "void f(void) { show(); }\nvoid show() {}\n" + answersInC},
		"a declaration in a case":   {"bot.c": "void f(int n) { switch (n) {\ncase 1:\n  int m = 2; } }\n" + answersInC},
		"a label at the end":        {"bot.c": "void f(void) { goto end; end: }\n" + answersInC},
		"an array of variable size": {"bot.cpp": "void f(int n) { int a[n] = {0}; }\n" + answersInCPlusPlus},
		"a pointer from malloc":     {"bot.cpp": "#include <cstdlib>\nint *p = malloc(4);\n" + answersInCPlusPlus},
		"main with no type":         {"bot.cpp": strings.Replace(answersInCPlusPlus, "int main", "main", 1)},
	}
	t.Run("gcc", func(t *testing.T) {
		runner := openRunner(t, player.Options{})
		for name, contents := range others {
			t.Run(name, func(t *testing.T) { assertAnswers(t, mustPrepare(t, runner, folder(t, contents))) })
		}
	})
	useClangAsGCC(t)
	runner := openRunner(t, player.Options{})
	for name, contents := range mended {
		t.Run(name, func(t *testing.T) { assertAnswers(t, mustPrepare(t, runner, folder(t, contents))) })
	}
	for name, contents := range others {
		t.Run(name, func(t *testing.T) {
			if _, err := prepare(t, runner, folder(t, contents)); err != nil {
				requireNotJudged(t, err, `^g(cc|\+\+) on this machine is clang \d+.*put it on PATH as g(cc|\+\+)$`)
			}
		})
	}
	for want, text := range map[string]string{
		`^bot\.c:1:\d+: error: expected ';'`:                   "int main(void) { int n = 1 }",
		`^bot\.c:1:\d+: error: expected expression`:            "int main(void) { return 1 +; }",
		`^bot\.c:1:\d+: error: use of undeclared identifier`:   "int main(void) { return side; }",
		`(?i)undefined (reference|symbol)`:                     "int main(void) { return aim(); }",
		`'windows\.h' file not found .*exists only on Windows`: "#include <windows.h>",
	} {
		assert.Regexp(t, want, buildSummary(t, runner, files{"bot.c": text}))
	}
}

func TestAMakefilesDefinitionsAreUsed(t *testing.T) {
	testenv.Program(t, "gcc")
	runner := openRunner(t, player.Options{})
	needsBoth := "#ifdef GRID\nint side = SIDE;\n#endif\nint width(void) { return side; }\n" + answersInC
	program := mustPrepare(t, runner, folder(t, files{"bot.c": needsBoth, "Makefile": "N := 9\nCFLAGS = -D GRID \\\n\t-DSIDE=$(N)\nbot: bot.c\n\twc -l bot.c"}))
	assertAnswers(t, program)
	assert.Contains(t, program.Notes(), "it was built with -DGRID -DSIDE=9 from its Makefile")

	_, err := prepare(t, runner, folder(t, files{"bot.c": needsBoth}))
	require.ErrorContains(t, err, "undeclared")
	assert.NotContains(t, err.Error(), "-Wno-")
}

func TestAProgramForANewerJavaIsNotJudged(t *testing.T) {
	testenv.Program(t, "javac")
	var tools source.Toolbox
	major, _, _ := strings.Cut(tools.Version("javac").Number, ".")
	installed, err := strconv.Atoi(major)
	require.NoError(t, err)
	const loop = `new java.util.Scanner(System.in).forEachRemaining(code -> System.out.println("057"));`
	classic := func(statement string) string {
		return "public class Bot { record Cell(int n) {}\npublic static void main(String[] a) { Object o = a;\n" + statement + "\n" + loop + " } }"
	}
	runner := openRunner(t, player.Options{})
	for name, c := range map[string]struct {
		release int
		text    string
	}{
		"no class":         {25, "public class Ship {}\nvoid main() { " + loop + " }"},
		"an instance main": {25, "public class Bot { void main() { " + loop + " } }"},
		"IO":               {25, classic(`IO.print("");`)},
		"an underscore":    {22, classic("for (int _ : new int[9]) {}")},
		"a record pattern": {21, classic("if (o instanceof Cell(int n)) {}")},
		"getLast":          {21, classic("java.util.List.of(1).getLast();")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			program, err := prepare(t, runner, folder(t, files{"week 3.java": c.text}))
			if installed < c.release {
				requireNotJudged(t, err, `needs a newer javac than this machine's `+major+`\b.*install`)
				return
			}
			require.NoError(t, err)
			assertAnswers(t, program)
		})
	}
	t.Run("a slip", func(t *testing.T) {
		t.Parallel()
		assert.Contains(t, buildSummary(t, runner, files{"Bot.java": classic("new Cell(1).getLast();")}), "cannot find symbol")
		assert.Contains(t, buildSummary(t, runner, files{"Bot.java": "public class Bot { }\nvoid main() { } }"}), "expected")
	})
}

func TestAProgramForANewerGoIsNotJudged(t *testing.T) {
	testenv.Program(t, "go")
	const emptyMain = "package main\nfunc main() {}\n"
	runner := openRunner(t, player.Options{})
	for _, contents := range []files{
		{"bot.go": "//go:build go1.99\n\n" + emptyMain},
		{"bot.go": "//go:build go1.99\n\n" + emptyMain, "go.mod": "module bot\ngo 1.21"},
	} {
		_, err := prepare(t, runner, folder(t, contents))
		requireNotJudged(t, err, `needs a newer go than this machine's 1\.\d+`)
	}
}
