package entry_test

import (
	"os"
	"path/filepath"
	"runtime"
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

const answersInC = `#include <stdio.h>
int main(void) { int n; while (scanf("%d", &n) == 1) { puts("057"); fflush(stdout); } }
`

func assertAnswers(t *testing.T, program *player.Program) {
	t.Helper()
	code, err := start(t, program, player.Game{}).Turn(t.Context(), protocol.Start)
	require.NoError(t, err)
	assert.Equal(t, protocol.Code(57), code)
}

func TestSubmissionsAsTheyArrive(t *testing.T) {
	runner := openRunner(t, player.Options{})
	for name, c := range map[string]struct {
		tool  string
		files files
	}{
		"C with an odd name": {"gcc", files{"-Mon Été.C": "\ufeff" + strings.ReplaceAll(answersInC, "\n", "\r\n"), "README": "hello"}},
		"C++ with headers": {"g++", files{
			"src/bot.cpp": "#include \"shot.h\"\n" + strings.Replace(answersInC, `"057"`, "SHOT", 1), "include/shot.h": `#define SHOT "057"`}},
		"Fortran with a module": {"gfortran", files{
			"a.F90": "program a\nuse z\ndo\nread *, n\nprint *, shot\nend do\nend\n", "z.f90": "module z\ninteger :: shot = 57\nend module\n"}},
		"Java not named for its class": {"javac", files{"week 3.java": `package hw; public class Bot { public static void main(String[] a) {
			for (var in = new java.util.Scanner(System.in); in.hasNext(); in.next()) System.out.println("R` + "\xe9" + `ponse: 057"); } }`}},
		"Rust": {"rustc", files{"my bot.rs": `fn main() { for _ in std::io::stdin().lines() { println!("057"); } }`}},
		"JavaScript with readline": {"node", files{
			"bot.js":  `require('readline').createInterface({input: process.stdin, output: process.stdout}).on('line', () => console.log(require('./shot')))`,
			"shot.js": `module.exports = '057'`}},
		"Python with a data file": {"python3", files{
			"bot.py": "import aim\nwhile input():\n    print(aim.shot)", "aim.py": "shot = open('shot.txt').read()\nopen('shot.txt', 'w')", "shot.txt": "057"}},
		"Go module with vendor": {"go", files{
			"v1/go.mod":                         "module bot\ngo 1.21\nrequire aim.invalid/aim v1.0.0\n",
			"v1/vendor/modules.txt":             "# aim.invalid/aim v1.0.0\n## explicit\naim.invalid/aim\n",
			"v1/vendor/aim.invalid/aim/shot.go": "package aim\nconst Shot = \"057\\n\"",
			"v1/testdata/other.c":               answersInC,
			"v1/main.go": `package main
				import ("syscall"; "aim.invalid/aim")
				func main() { for n := 1; n > 0; syscall.Write(syscall.Stdout, []byte(aim.Shot)) { n, _ = syscall.Read(syscall.Stdin, make([]byte, 9)) } }`}},
		"script with CRLF and no run bit": {"sh", files{"bot": "#!/bin/sh\r\nwhile read code; do echo 057; done\r\n"}},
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

func TestAFailedBuildShowsTheCompilersMessage(t *testing.T) {
	testenv.Program(t, "gfortran")
	_, err := prepare(t, openRunner(t, player.Options{}), samples+"/bad/nocompile.f90")
	var foul *referee.Foul
	require.ErrorAs(t, err, &foul)
	assert.Equal(t, referee.Build, foul.Fault)
	assert.Regexp(t, `^it does not compile: nocompile\.f90:8: Error: Expecting END DO.*\n\./nocompile\.f90:8`, foul.Reason)
}

func TestAMissingCompilerIsNotTheStudentsFault(t *testing.T) {
	testenv.Program(t, "sh")
	runner := openRunner(t, player.Options{})
	t.Setenv("PATH", t.TempDir())
	for _, contents := range []files{
		{"bot.f90": "end"},
		{"entry.toml": "build = 'gfortran bot.f90'\nrun = './a.out'"},
		{"entry.toml": "build = 'cd . && gfortran bot.f90'\nrun = './a.out'"},
	} {
		_, err := prepare(t, runner, folder(t, contents))
		var missing *entry.MachineError
		require.ErrorAs(t, err, &missing)
		assert.Contains(t, missing.Cause, "gfortran")
	}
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
	assert.ErrorContains(t, err, "Permission denied")
}
