package entry_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/entry/player"
	"battleship/internal/entry/starter"
	"battleship/internal/testenv"
	"battleship/referee"
)

// starterWith returns a language's starter, with each old text replaced by the new one that follows it.
func starterWith(t *testing.T, language string, changes ...string) files {
	t.Helper()
	name, source, err := starter.For(language)
	require.NoError(t, err)
	for i := 0; i < len(changes); i += 2 {
		require.Contains(t, string(source), changes[i])
	}
	return files{name: strings.NewReplacer(changes...).Replace(string(source))}
}

// eachPythonTurn returns the Python starter with a statement that it runs before each shot.
func eachPythonTurn(t *testing.T, statement string) files {
	t.Helper()
	return starterWith(t, "python", "import os\n", "import multiprocessing, os, subprocess\n", "def choose_shot():\n", "def choose_shot():\n    "+statement+"\n")
}

func TestAProgramThatWorksAtAConsolePlays(t *testing.T) {
	testenv.Slow(t)
	runner := openRunner(t, player.Options{})
	const includes = "#include <stdio.h>\n"
	for name, c := range map[string]struct {
		tool     string
		files    files
		terminal bool
	}{
		"asks for the size":       {"python3", eachPythonTurn(t, "assert os.get_terminal_size() == (80, 24)"), true},
		"asks only later":         {"python3", eachPythonTurn(t, "if os.path.exists('begun'): os.get_terminal_size()\n    open('begun', 'w')"), true},
		"asks only when it loses": {"python3", starterWith(t, "python", `print("900"`, `print("GAME OVER".center(os.get_terminal_size().columns)); print("900"`), true},
		"writes beside itself":    {"python3", eachPythonTurn(t, "open(os.path.join(os.path.dirname(os.path.realpath(__file__)), 'log'), 'a')"), false},
		"asks stty":               {"python3", eachPythonTurn(t, "rows, columns = os.popen('stty size').read().split()"), true},
		"reads System.console()":  {"javac", starterWith(t, "java", "if (!input.hasNextInt()) return;", "", "input.nextInt()", "Integer.parseInt(System.console().readLine())"), true},
		"talks through /dev/tty":  {"gcc", starterWith(t, "c", includes, includes+`__attribute__((constructor)) void attach(void) { if (!freopen("/dev/tty", "r", stdin) || !freopen("/dev/tty", "w", stdout)) abort(); }`+"\n"), true},
		"clears the screen":       {"python3", eachPythonTurn(t, "subprocess.run(['clear'], check=True)"), false},
		"uses Windows's commands": {"gfortran", starterWith(t, "fortran", "  call place_fleet()\n", "  call execute_command_line('color 0A && CLS && pause && cls')\n  call place_fleet()\n"), false},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testenv.Program(t, c.tool)
			program := mustPrepare(t, runner, folder(t, c.files))
			assert.Nil(t, playItself(t, program))
			assert.Equal(t, c.terminal, program.UsesTerminal())
			assert.NotContains(t, program.Notes(), player.NoFlushNote)
		})
	}
}

func TestAPoolOfProcessesPlays(t *testing.T) {
	// From 3.14 on, Python's first choice would need a socket.
	for _, python := range []string{"python3", "python3.14"} {
		t.Run(python, func(t *testing.T) {
			path, err := filepath.EvalSymlinks(testenv.Program(t, python))
			require.NoError(t, err)
			t.Setenv("PATH", filepath.Dir(path)+string(os.PathListSeparator)+os.Getenv("PATH"))
			assertAnswers(t, mustPrepare(t, openRunner(t, player.Options{}), folder(t, files{"bot.py": `import multiprocessing
def name(cell):
    return f"{cell:03}"
if __name__ == "__main__":
    with multiprocessing.Pool(2) as pool:
        while input():
            print(pool.map(name, [57])[0])`})))
		})
	}
}

func TestWhatThisMachineKeepsFromAnEntryIsNotItsFault(t *testing.T) {
	testenv.Slow(t)
	runner := openRunner(t, player.Options{})
	if runner.Warning() != "" {
		testenv.Missing(t, "confinement")
	}
	log := filepath.Join(t.TempDir(), "shots.log")
	for _, c := range []struct {
		tool, cause string
		files       files
	}{
		{"python3", "needs seachart,", files{"bot.py": "import seachart.depth as d\ninput()"}},
		{"python3", "needs seachart,", eachPythonTurn(t, "if os.path.exists('begun'): import seachart\n    open('begun', 'w')")},
		{"python3", "needs seachart,", files{"bot.py": "import os\nos.get_terminal_size()\nimport seachart\ninput()"}},
		{"node", "needs sea-chart,", files{"bot.js": "require('sea-chart')(process.stdin)"}},
		{"gcc", "needs sea/chart.h,", files{"bot.c": "#include <sea/chart.h>\n" + answersInC}},
		{"gfortran", "needs seachart,", files{"bot.f90": "call sound()\nend", "Makefile": "bot:\n\tgfortran bot.f90 -lseachart"}},
		{"gfortran", "needs stdlib_random,", files{"bot.f90": "use stdlib_random\nend"}},
		{"javac", "needs org.sea,", files{"Bot.java": "import org.sea.Chart;\nclass Bot { public static void main(String[] a) {} }"}},
		{"rustc", "needs rand,.*only the standard library", files{"bot.rs": "use rand::Rng;\nfn main() {}"}},
		{"go", "needs sea.invalid/chart,.*vendor", files{"bot.go": "package main\nimport _ \"sea.invalid/chart\"\nfunc main() {}"}},
		{"python3", `denied it .*shots\.log`, eachPythonTurn(t, "open('"+log+"', 'w')")},
		{"python3", "denied it a socket", eachPythonTurn(t, "import socket; socket.socket()")},
		{"gcc", `denied it .*tmpfile`, files{"bot.c": "#include <stdio.h>\nint main(void) { fputc(getchar(), tmpfile()); }"}},
	} {
		t.Run(c.cause, func(t *testing.T) {
			t.Parallel()
			testenv.Program(t, c.tool)
			_, err := prepare(t, runner, folder(t, c.files))
			requireNotJudged(t, err, c.cause)
		})
	}
}

func TestWhatAStudentLeftOutIsTheirFault(t *testing.T) {
	testenv.Slow(t)
	runner := openRunner(t, player.Options{})
	for _, c := range []struct {
		tool  string
		want  referee.Fault
		files files
	}{
		{"gcc", referee.Build, files{"bot.c": "#include \"board.h\"\n" + answersInC}},
		{"gcc", referee.Build, files{"bot.c": "#include <iostream>\n" + answersInC}},
		{"gcc", referee.Build, files{"bot.c": "#include <conio.h>\n" + answersInC}},
		{"gcc", referee.Build, files{"bot.c": "int n = aim; // permission denied\n" + answersInC}},
		{"gfortran", referee.Build, files{"bot.f90": "use board\nend"}},
		{"javac", referee.Build, files{"Bot.java": "import java.utils.*;\nclass Bot { public static void main(String[] a) {} }"}},
		{"javac", referee.Build, files{"Bot.java": "class Bot { public static void main(String[] a) { system.out.println(); } }"}},
		{"python3", referee.Crash, files{"bot.py": "import msvcrt\ninput()"}},
		{"python3", referee.Crash, files{"bot.py": "import aim\ninput()", "old/aim.py": ""}},
		{"python3", referee.Crash, files{"bot.py": "input('Code: ')\nopen('/no/such/folder/log', 'w')"}},
		{"gcc", referee.Crash, files{"bot.c": "// fopen(\"/tmp/log\")\nint main(void) { return *(volatile int *)0; }"}},
		{"python3", referee.Crash, files{"bot.py": "LOG = '/tmp/log'\ninput()\naim()"}},
		{"node", referee.Crash, files{"bot.js": "require('./board')(process.stdin)"}},
	} {
		t.Run(c.tool, func(t *testing.T) {
			t.Parallel()
			testenv.Program(t, c.tool)
			program, err := prepare(t, runner, folder(t, c.files))
			if err == nil {
				assert.False(t, program.UsesTerminal(), "it makes no difference")
				err = playItself(t, program)
			}
			var foul *referee.Foul
			require.ErrorAs(t, err, &foul)
			assert.Equal(t, c.want, foul.Fault)
		})
	}
}
