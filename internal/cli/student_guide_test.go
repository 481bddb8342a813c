package cli

import (
	"battleship/internal/entry/starter"
	"battleship/internal/study/bench"
	"battleship/internal/study/coach"
	"battleship/internal/testenv"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The guide's two pieces of Fortran go into the starter, and must do what the guide says of them.
func TestTheStudentsGuideLeadsToABetterEntry(t *testing.T) {
	testenv.Program(t, "gfortran")
	t.Parallel()
	pieces := regexp.MustCompile("(?s)```fortran\n(.*?)```").FindAllStringSubmatch(docs(t)["../../docs/writing-an-entry.md"], -1)
	require.Len(t, pieces, 2)
	_, old, err := starter.For("fortran")
	require.NoError(t, err)
	mine := regexp.MustCompile(`(?s)  subroutine choose_shot.*?end subroutine choose_shot\n`).ReplaceAllLiteralString(string(old), pieces[0][1])
	mine = strings.Replace(mine, "right > 9) cycle\n", "right > 9) cycle\n"+pieces[1][1], 1)
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "old.f90"), old, 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(dir, "mine.f90"), []byte(mine), 0o600))

	run := exec.Command("battleship", "bench", "--with", "old.f90", "--with", "mine.f90", "--target", "hunt", "--games", "150", "--json")
	run.Dir = dir
	output, err := run.Output()
	require.NoError(t, err)
	var report bench.Report
	require.NoError(t, json.Unmarshal(output, &report))
	assert.Equal(t, coach.FollowUp, report.Baseline.Findings[0].Kind)
	assert.Equal(t, coach.Parity, report.Ladder.Findings[0].Kind)
	assert.True(t, report.Comparison.Attack.Clear && report.Comparison.Attack.Shots > 20, report.Comparison)
	assert.True(t, report.Comparison.Defence.Clear && report.Comparison.Defence.Shots > 0, report.Comparison)
}
