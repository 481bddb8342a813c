//go:build unix

package cli

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestATimeLimitGivesAFinalResultThatResumingAddsTo(t *testing.T) {
	t.Parallel()
	class, out := t.TempDir(), t.TempDir()
	writeSleeper(t, class, 15*time.Millisecond)
	require.NoError(t, os.WriteFile(filepath.Join(class, "tournament.toml"), []byte("within = '12s'\naudit = 0"), 0o600))
	output, err := exec.Command("battleship", "tournament", class, "--with", "builtin:hunt", "--games", "10000", "--jobs", "2", "--out", out).CombinedOutput()
	require.NoError(t, err, "%s", output)

	table := tableIn(t, out)
	assert.Equal(t, 10000, table.Wanted)
	assert.Zero(t, table.Rounds%2)
	assert.GreaterOrEqual(t, len(loggedGames(out)), table.Rounds)
	assert.True(t, table.Finished())
	assert.Contains(t, string(output), strconv.Itoa(table.Rounds)+" games a pairing")

	before, more := loggedGames(out), strconv.Itoa(table.Rounds+8)
	succeed(t, "battleship", "tournament", "--resume", out, "--games", more, "--within", "1h")
	assert.Len(t, loggedGames(out), table.Rounds+8)
	assert.Subset(t, loggedGames(out), before)
	assert.Zero(t, tableIn(t, out).Wanted)
}

func TestARunGoesPastItsTimeLimitUntilEveryPairingHasTwoGames(t *testing.T) {
	t.Parallel()
	class, out := t.TempDir(), t.TempDir()
	writeSleeper(t, class, 30*time.Millisecond)

	succeed(t, "battleship", "tournament", class, "--with", "builtin:hunt", "--with", "builtin:random", "--audit", "0", "--within", "1ms", "--out", out)

	table := tableIn(t, out)
	assert.True(t, table.Finished())
	assert.Equal(t, 2, table.Rounds)
	for _, row := range table.Rows {
		assert.NotNil(t, row.Grade, row.Entry)
		assert.Empty(t, row.Faults, row.Entry)
	}
}
