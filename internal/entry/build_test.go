package entry_test

import (
	"go/version"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/entry/player"
	"battleship/internal/testenv"
	"battleship/protocol"
)

const answersInC = `#include <stdio.h>
int main(void) { int n; while (scanf("%d", &n) == 1) { puts("057"); fflush(stdout); } }
`

func assertAnswers(t *testing.T, program *player.Program) {
	t.Helper()
	code, err := start(t, program, player.Game{}).Turn(t.Context(), protocol.Start)
	require.NoError(t, err)
	assert.Equal(t, protocol.Code(57), code)
}

// newerGoPatch returns a version of Go that differs from the installed one only in its last number.
func newerGoPatch(t *testing.T) string {
	t.Helper()
	installed, err := exec.Command(testenv.Program(t, "go"), "env", "GOVERSION").Output()
	require.NoError(t, err)
	return strings.TrimPrefix(version.Lang(strings.Fields(string(installed))[0]), "go") + ".99"
}

func TestSubmissionsAsTheyArrive(t *testing.T) {
	runner := openRunner(t, player.Options{})
	for name, c := range map[string]struct {
		tool  string
		files files
	}{
		"C with an odd name": {"gcc", files{"-Mon Été.C": "\ufeff" + strings.ReplaceAll(answersInC, "\n", "\r\n"), "README": "hello"}},
		"C from Windows, with a Makefile and an old file": {"gcc", files{
			"src/bot.c":  "#include \"..\\Lib\\SHOT.h\"\n" + strings.Replace(answersInC, `"057"`, "shot()", 1),
			"lib/shot.h": "char *shot(void);", "lib/shot.c": `char *shot(void) { return SIDE == 9 ? "057" : ""; }`,
			"Makefile": "CFLAGS=-DSIDE=9 # -DSIDE=10\nbot: src/bot.o lib/shot.o", "tests/check.c": "#include <check.h>"}},
		"Python with an editor's leftover": {"python3", files{"bot.py": "while input():\n    print('057')", "tempCodeRunnerFile.py": "print(input())"}},
		"C with a stray file":              {"gcc", files{"bot.c": answersInC, "ideas.c": "try parity next week"}},
		"Java with tests, two mains and a misnamed file": {"javac", files{
			"week 3.java": `package hw; public class Bot { public static void main(String[] a) {
				for (var in = new java.util.Scanner(System.in); in.hasNext(); in.next()) System.out.println("R` + "\xe9" + `ponse: " + Aim.SHOT); } }`,
			"Aim.java": `package hw; class Aim { public static void main(String[] a) {} static String SHOT =
				java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().toString().contains("classes.jsa") ? "057" : "no class archive"; }`,
			"old/Aim.java": `package hw; class Aim { unfinished }`,
			"BotTest.java": `package hw; import org.junit.Test; public class BotTest { Bot bot; }`}},
		"Rust of an old edition, with a library": {"rustc", files{
			"Cargo.toml": "[package]\nname = 'my-bot'\nedition = '2018'", "build.rs": "fn main() {}",
			"src/lib.rs":  `pub fn shot() -> &'static str { ["057"].into_iter().next().map(|shot| *shot).filter(|s| s.len() == 3).unwrap() }`,
			"src/main.rs": `fn main() { for _ in std::io::stdin().lines() { println!("{}", my_bot::shot()); } }`}},
		"JavaScript with readline": {"node", files{
			"bot.js":  `require('readline').createInterface({input: process.stdin, output: process.stdout}).on('line', () => console.log(require('./shot')))`,
			"shot.js": `module.exports = '057'`}},
		"Python with a data file": {"python3", files{
			"bot.py": "import aim\nwhile input():\n    print(aim.shot)", "aim.py": "shot = open('shot.txt').read()\nopen('shot.txt', 'w')", "shot.txt": "057"}},
		"Python package with relative imports": {"python3", files{
			"navy/__init__.py": "", "navy/aim.py": "shot = '057'", "navy/tests/test_aim.py": "import unittest",
			"navy/__main__.py": "from .aim import shot\nif __name__ != '__main__': exit()\nwhile input():\n    print(shot, flush=True)"}},
		"Go module with vendor": {"go", files{
			"v1/go.mod":                         "module bot\ngo " + newerGoPatch(t) + "\nrequire aim.invalid/aim v1.0.0\n",
			"v1/vendor/modules.txt":             "# aim.invalid/aim v1.0.0\n## explicit\naim.invalid/aim\n",
			"v1/vendor/aim.invalid/aim/shot.go": "package aim\nconst Shot = \"057\\n\"",
			"v1/testdata/other.c":               answersInC,
			"v1/main.go": `package main
				import ("syscall"; "aim.invalid/aim")
				func main() { for n := 1; n > 0; syscall.Write(syscall.Stdout, []byte(aim.Shot)) { n, _ = syscall.Read(syscall.Stdin, make([]byte, 9)) } }`}},
		"script with CRLF and no run bit": {"sh", files{"bot": "#!/bin/sh\r\nwhile read code; do echo 057; done\r\n"}},
		"own program named without ./":    {"sh", files{"entry.toml": "run = 'bot.exe'", "bot.exe": "#!/bin/sh\nwhile read code; do echo 057; done\n"}},
		"own build and run": {"gcc", files{
			"entry.toml": "build = 'cp bot.txt bot.c && gcc -o bot bot.c'\nrun = './bot'", "bot.txt": answersInC}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testenv.Program(t, c.tool)
			dir := folder(t, c.files)
			before, err := os.ReadDir(dir)
			require.NoError(t, err)
			program := mustPrepare(t, runner, dir)
			assertAnswers(t, program)
			assertAnswers(t, program)
			assert.False(t, program.UsesTerminal())
			after, err := os.ReadDir(dir)
			require.NoError(t, err)
			assert.Len(t, after, len(before), "the student's folder is left alone")
		})
	}
}

func TestACommandRunsWithTheFilesThatItNames(t *testing.T) {
	testenv.Program(t, "python3")
	t.Chdir(folder(t, files{"my bot.py": "import sys\nwhile input():\n    print(sys.argv[1])"}))
	assertAnswers(t, mustPrepare(t, openRunner(t, player.Options{}), `python3 "my bot.py" 057`))
}

func TestBuiltinPlayersPlay(t *testing.T) {
	assert.Nil(t, playItself(t, mustPrepare(t, openRunner(t, player.Options{}), "builtin:hunt/edge")))
}

func TestBuildsAreConfined(t *testing.T) {
	testenv.Program(t, "gcc")
	confined := openRunner(t, player.Options{})
	if runtime.GOOS != "linux" {
		assert.Contains(t, confined.Warning(), "needs Linux")
		return
	}
	if confined.Warning() != "" {
		testenv.Missing(t, "confinement")
	}
	rival := filepath.Join(folder(t, files{"rival.c": answersInC}), "rival.c")
	copycat := folder(t, files{"bot.c": `#include "` + rival + `"`})
	assertAnswers(t, mustPrepare(t, openRunner(t, player.Options{Unconfined: true}), copycat))
	_, err := prepare(t, confined, copycat)
	requireNotJudged(t, err, `denied it .*rival\.c`)
}

func TestPythonSeesWhatPlainPythonDoes(t *testing.T) {
	python := testenv.Program(t, "python3")
	env := t.TempDir()
	require.NoError(t, exec.Command(python, "-m", "venv", "--without-pip", env).Run())
	installed, err := filepath.Glob(filepath.Join(env, "lib", "*", "site-packages"))
	require.NoError(t, err)
	require.Len(t, installed, 1)
	// The library is found only through a .pth file, which only the site module reads.
	require.NoError(t, os.CopyFS(installed[0], os.DirFS(folder(t, files{"extra.pth": "extra", "extra/aim.py": "shot = '057'"}))))
	t.Setenv("PATH", filepath.Join(env, "bin")+string(os.PathListSeparator)+os.Getenv("PATH"))

	program := mustPrepare(t, openRunner(t, player.Options{}), folder(t, files{"bot.py": `import os, random, sys, aim
assert sys.argv == [__file__] and os.environ["OPENBLAS_NUM_THREADS"] == "1"
while input() != "900":
    print(aim.shot, flush=True)
    print(random.random(), hash("a"), file=sys.stderr)
    1 / 0`}))
	var seen []string
	for range 2 {
		session := start(t, program, player.Game{})
		_, err := session.Turn(t.Context(), protocol.Start)
		require.NoError(t, err)
		_, err = session.Turn(t.Context(), protocol.Start)
		require.Error(t, err)
		session.End(false)
		stderr := session.Evidence().Stderr
		assert.Contains(t, stderr, "Traceback (most recent call last):\n  File \"bot.py\", line 6")
		seen = append(seen, strings.Fields(stderr)[:2]...)
	}
	assert.NotEqual(t, seen[0], seen[2], "each game has its own random numbers")
	assert.NotEqual(t, seen[1], seen[3], "and its own order of sets")
}

func TestAnEntrySeesNoneOfTheUsersVariables(t *testing.T) {
	testenv.Program(t, "sh")
	t.Setenv("SECRET", "token")
	t.Setenv("PYTHONUNBUFFERED", "1") // it would hide from check that an entry does not flush
	bot := folder(t, files{"bot": "#!/bin/sh\nread code; echo \"[$SECRET$PYTHONUNBUFFERED]\" >&2; echo 057; read code"})
	for unconfined, want := range map[bool]string{false: "[]", true: "[token]"} {
		if runtime.GOOS != "linux" && !unconfined {
			continue
		}
		session := start(t, mustPrepare(t, openRunner(t, player.Options{Unconfined: unconfined}), bot), player.Game{})
		_, err := session.Turn(t.Context(), protocol.Start)
		require.NoError(t, err)
		session.End(true)
		assert.Equal(t, want, session.Evidence().Stderr)
	}
}
