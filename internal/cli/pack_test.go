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
	"battleship/internal/testenv"
	"battleship/protocol"
	"battleship/referee"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// TestPackedSource builds the file as an instructor would, and enters it in a class.
func TestPackedSource(t *testing.T) {
	goTool, dir := testenv.Program(t, "go"), t.TempDir()
	run := func(input string, args ...string) (stdout, stderr string) {
		t.Helper()
		command := exec.Command(args[0], args[1:]...)
		var out, errs strings.Builder
		command.Dir, command.Stdin, command.Stdout, command.Stderr = dir, strings.NewReader(input), &out, &errs
		command.Env = append(os.Environ(), "GOPROXY=off", "CGO_ENABLED=0")
		require.NoError(t, command.Run(), "%v: %s", args, &errs)
		return out.String(), errs.String()
	}
	dossier, err := filepath.Abs("../../testdata/formats/rivals-v1.dossier")
	require.NoError(t, err)
	require.NoError(t, os.Mkdir(filepath.Join(dir, "class"), 0o700))
	run("", "battleship", "pack", "--source", "--out", "class/entry.go")
	run("", "battleship", "pack", "--source", "--dossier", dossier, "--out", "scouted.go")
	source, err := os.ReadFile(filepath.Join(dir, "class", "entry.go"))
	require.NoError(t, err)
	assert.Less(t, len(source), 500_000)

	for file, flags := range map[string][]string{"class/entry.go": nil, "scouted.go": {"--dossier", dossier}} {
		program := filepath.Join(dir, "built.exe")
		run("", goTool, "build", "-o", program, file)
		for seed := range 3 {
			input := championsInput(t, uint64(seed))
			wantCodes, wantBoards := run(input, append([]string{"battleship", "--seed", strconv.Itoa(seed)}, flags...)...)
			codes, boards := run(input, program, "--seed", strconv.Itoa(seed))
			assert.Greater(t, strings.Count(codes, "\n"), board.FleetCells)
			assert.Equal(t, wantCodes, codes, file)
			assert.Equal(t, wantBoards, boards, file)
			assert.Contains(t, boards, "My fleet")
		}
	}

	run("", "battleship", "tournament", "class", "--with", "builtin:random", "--games", "4", "--out", "week")
	standings, err := os.ReadFile(filepath.Join(dir, "week", "standings.csv"))
	require.NoError(t, err)
	assert.Contains(t, string(standings), "\n1,entry,yes,yes,4,4,")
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
