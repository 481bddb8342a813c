package entry_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/entry"
	"battleship/internal/entry/player"
	"battleship/internal/testenv"
)

const answersInShell = "#!/bin/sh\nwhile read code; do echo 057; done\n"

func requireNotJudged(t *testing.T, err error, cause string) {
	t.Helper()
	var machine *entry.MachineError
	require.ErrorAs(t, err, &machine)
	require.Regexp(t, cause, machine.Cause)
}

// replaceTool puts a shell script on PATH in place of a tool.
func replaceTool(t *testing.T, name, script string) {
	t.Helper()
	testenv.Program(t, "sh")
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte("#!/bin/sh\n"+script), 0o700))
	t.Setenv("PATH", dir+string(os.PathListSeparator)+os.Getenv("PATH"))
}

func TestAMissingToolIsNotTheStudentsFault(t *testing.T) {
	testenv.Program(t, "sh")
	runner := openRunner(t, player.Options{})
	t.Setenv("PATH", t.TempDir())
	for _, contents := range []files{
		{"bot.f90": "end"},
		{"entry.toml": "build = 'gfortran bot.f90'\nrun = './a.out'"},
		{"entry.toml": "build = 'cd . && gfortran bot.f90'\nrun = './a.out'"},
		{"entry.toml": "build = './build'\nrun = './a.out'", "build": "#!/bin/sh\ngfortran bot.f90", "bot.f90": "end"},
		{"entry.toml": "run = 'cd . && ruby bot.rb'"},
		{"bot": "#!/usr/bin/env ruby"},
	} {
		_, err := prepare(t, runner, folder(t, contents))
		requireNotJudged(t, err, "(gfortran|ruby).* not installed")
	}
}

func TestABrokenToolIsNotTheStudentsFault(t *testing.T) {
	inC, inPython := files{"bot.c": answersInC}, files{"bot.py": "input()"}
	for name, c := range map[string]struct {
		tool, script, cause string
		files               files
	}{
		"compiler": {"gcc", "echo 'gcc: error: unrecognized option'; exit 1", `known-good C program .*unrecognized option.*repair or update gcc`, inC},
		"compiler in entry.toml": {"gcc", "exit 1", `known-good C program`,
			files{"entry.toml": "build = 'sh make.sh'\nrun = './bot'", "make.sh": "gcc bot.c", "bot.c": answersInC}},
		"compiler that makes nothing": {"gcc", "exit 0", `known-good C program .*could not be started`, inC},
		"compiler that is killed":     {"gcc", "echo 'gcc: fatal error: Killed signal terminated program cc1'; exit 1", `killed 3 times`, inC},
		"disk that fills":             {"gcc", "echo 'bot.c:9:1: fatal error: error writing to a.s: No space left on device'; exit 1", `no space left.*TMPDIR`, inC},
		"interpreter":                 {"python3", "echo 'Fatal error: no module named encodings' >&2; exit 1", `known-good Python program .*encodings`, inPython},
	} {
		t.Run(name, func(t *testing.T) {
			replaceTool(t, c.tool, c.script)
			_, err := prepare(t, openRunner(t, player.Options{}), folder(t, c.files))
			requireNotJudged(t, err, c.cause)
		})
	}
	t.Run("interpreter in a command", func(t *testing.T) {
		replaceTool(t, "node", `[ "$1" = --check ]`)
		_, err := prepare(t, openRunner(t, player.Options{}), "node bot.js")
		requireNotJudged(t, err, "known-good JavaScript program")
	})
}

func TestTheKnownGoodProgramIsTriedOnceARun(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	replaceTool(t, "gcc", fmt.Sprintf(`case "$*" in *good.c*) echo tried >>%q;; esac; exec %q "$@"`, log, testenv.Program(t, "gcc")))
	runner := openRunner(t, player.Options{Unconfined: true})
	mustPrepare(t, runner, folder(t, files{"bot.c": answersInC}))
	assert.NoFileExists(t, log)
	for range 2 {
		buildSummary(t, runner, files{"bot.c": "int main("})
	}
	tries, err := os.ReadFile(log)
	require.NoError(t, err)
	assert.Equal(t, "tried\n", string(tries))
}

func TestABuildThatIsKilledOnceIsRunAgain(t *testing.T) {
	replaceTool(t, "gcc", fmt.Sprintf(`[ "$1" = --version ] || [ -e killed ] && exec %q "$@"; touch killed; kill -TERM $$`, testenv.Program(t, "gcc")))
	assertAnswers(t, mustPrepare(t, openRunner(t, player.Options{Unconfined: true}), folder(t, files{"bot.c": answersInC})))
}

func TestANewerGoThanTheMachinesIsNotJudged(t *testing.T) {
	testenv.Program(t, "go")
	_, err := prepare(t, openRunner(t, player.Options{}), folder(t, files{"go.mod": "module bot\ngo 1.99.1", "bot.go": "package main\nfunc main() {}"}))
	requireNotJudged(t, err, `needs a newer go .*requires go >= 1\.99`)
}

// checkWithTemp runs battleship check with a temporary folder that is mounted with the options.
func checkWithTemp(t *testing.T, options string, contents files) (output string, status int) {
	t.Helper()
	unshare, dir := testenv.Program(t, "unshare"), t.TempDir()
	if exec.Command(unshare, "-rm", "mount", "-t", "tmpfs", "tmpfs", dir).Run() != nil {
		testenv.Missing(t, "user namespaces")
	}
	script := fmt.Sprintf(`mount -t tmpfs -o %s tmpfs "$TMPDIR" && exec battleship check --games 1 "$0"`, options)
	cmd := exec.Command(unshare, "-rm", "sh", "-c", script, folder(t, contents))
	cmd.Env = append(os.Environ(), "TMPDIR="+dir)
	text, _ := cmd.CombinedOutput() // the status is returned
	return string(text), cmd.ProcessState.ExitCode()
}

func TestAnUnusableTemporaryFolderIsNotTheStudentsFault(t *testing.T) {
	testenv.Program(t, "gcc")
	for _, c := range []struct {
		options, cause string
		files          files
	}{
		{"noexec", "mounted noexec: set TMPDIR", files{"bot.c": answersInC}},
		{"noexec", "mounted noexec: set TMPDIR", files{"bot": answersInShell}},
		{"size=8k", "make room", files{"bot.c": answersInC}},
		{"size=8k", "make room", files{"bot": answersInShell, "data": string(make([]byte, 1<<16))}},
	} {
		output, status := checkWithTemp(t, c.options, c.files)
		assert.Contains(t, output, c.cause)
		assert.Equal(t, 2, status, output)
	}
}

// The real go would take ten seconds to fill a new cache. With a full one it says what this one does.
func TestAGoCacheThatFailsIsPassedOver(t *testing.T) {
	replaceTool(t, "go", `[ "$1" = build ] || exit 1
case $GOCACHE in */battleship/go-build) echo './bot.go:2:8: package fmt is not in std'; exit 1;; esac
cp answers .entry.exe`)
	t.Setenv("XDG_CACHE_HOME", filepath.Join(t.TempDir(), "cache"))
	assertAnswers(t, mustPrepare(t, openRunner(t, player.Options{}), folder(t, files{"bot.go": "func main() {}", "answers": answersInShell})))
}

func TestARunnerRemovesItsFolderAndThoseOfKilledRuns(t *testing.T) {
	testenv.Program(t, "sh")
	temp := folder(t, files{"battleship-runner-1/in-use": ""})
	require.NoError(t, os.Chtimes(filepath.Join(temp, "battleship-runner-1", "in-use"), time.Time{}, time.Now().Add(-time.Hour)))
	bot := folder(t, files{"bot": "#!/bin/sh\ntouch left-behind; read code; echo 057"})
	t.Setenv("TMPDIR", temp)
	runner, err := entry.NewRunner(player.Options{})
	require.NoError(t, err)
	mustPrepare(t, runner, bot)
	runner.Close()
	left, err := os.ReadDir(temp)
	require.NoError(t, err)
	assert.Empty(t, left)
}
