package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/study/pack"
	"battleship/internal/testenv"
	"battleship/protocol"
	"battleship/referee"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// A workshop is a folder in which a test runs commands as a user would.
type workshop struct {
	t   *testing.T
	dir string
}

func (w workshop) run(input string, args ...string) (stdout, stderr string) {
	w.t.Helper()
	var out, errs strings.Builder
	command := exec.Command(args[0], args[1:]...)
	command.Dir = w.dir
	command.Stdin = strings.NewReader(input)
	command.Stdout = &out
	command.Stderr = &errs
	command.Env = append(os.Environ(), "GOPROXY=off", "CGO_ENABLED=0", "GOROOT=")
	require.NoError(w.t, command.Run(), "%v: %s%s", args, &out, &errs)
	return out.String(), errs.String()
}

// assertPlaysAs checks that a program, given only a seed, plays as battleship does with the flags.
func (w workshop) assertPlaysAs(program string, flags ...string) {
	w.t.Helper()
	for seed := range 2 {
		input := championsInput(w.t, uint64(seed))
		wantCodes, wantBoards := w.run(input, append([]string{"battleship", "--seed", strconv.Itoa(seed)}, flags...)...)
		codes, boards := w.run(input, filepath.Join(w.dir, program), "--seed", strconv.Itoa(seed))
		assert.Greater(w.t, strings.Count(codes, "\n"), board.FleetCells)
		assert.Equal(w.t, wantCodes, codes, flags)
		assert.Equal(w.t, wantBoards, boards, flags)
		assert.Contains(w.t, boards, "My fleet")
	}
}

func sampleDossier(t *testing.T) string {
	path, err := filepath.Abs("../../testdata/formats/rivals-v1.dossier")
	require.NoError(t, err)
	return path
}

// TestPackedSource builds the file as an instructor would, and enters it in a class.
func TestPackedSource(t *testing.T) {
	goTool := testenv.Program(t, "go")
	w := workshop{t, t.TempDir()}
	require.NoError(t, os.Mkdir(filepath.Join(w.dir, "class"), 0o700))
	for file, flags := range map[string][]string{
		"class/entry.go": nil,
		"scouted.go":     {"--target", "solver", "--dossier", sampleDossier(t)},
		"hidden.go":      {"--place", "hidden", "--dossier", sampleDossier(t)},
	} {
		w.run("", append([]string{"battleship", "pack", "--source", "--out", file}, flags...)...)
		w.run("", goTool, "build", "-o", "built.exe", file)
		w.assertPlaysAs("built.exe", flags...)
	}

	w.run("", "battleship", "tournament", "class", "--with", "builtin:random", "--games", "4", "--audit", "5", "--out", "week")
	standings, err := os.ReadFile(filepath.Join(w.dir, "week", "standings.csv"))
	require.NoError(t, err)
	assert.Contains(t, string(standings), "\n1,entry,yes,yes,4,4,")
}

func TestPackedSourceBuildsWithTheGoThatItNames(t *testing.T) {
	oldGo := testenv.Program(t, "go"+pack.OldestGo)
	w := workshop{t, t.TempDir()}
	_, said := w.run("", "battleship", "pack", "--source", "--out", "entry.go")
	assert.Contains(t, said, "Go "+pack.OldestGo+" or later")
	w.run("", oldGo, "build", "-o", "built.exe", "entry.go")
	w.assertPlaysAs("built.exe")
}

// championsInput returns what the champion of a seed reads in a whole game against hunt.
func championsInput(t *testing.T, seed uint64) string {
	t.Helper()
	bot := func(name string, placer placement.Placer) referee.Player {
		targeter, err := strategy.NewTargeter(name)
		require.NoError(t, err)
		return referee.InProcess(strategy.NewBot(targeter, placer, seed))
	}
	record, err := referee.Play(t.Context(), bot("champion", placement.Champion()), bot("hunt", placement.Uniform()))
	require.NoError(t, err)
	input := protocol.Start.String() + "\n"
	for i := 1; i < len(record.Codes); i += 2 {
		input += record.Codes[i].String() + "\n"
	}
	return input
}
