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

	"battleship/internal/class/gamelog"
)

func headerIn(t *testing.T, out string) gamelog.Header {
	t.Helper()
	header, _, err := gamelog.Merge(out)
	require.NoError(t, err)
	return header
}

func TestATimeLimitGivesAFinalResultThatResumingAddsTo(t *testing.T) {
	t.Parallel()
	class, out := t.TempDir(), t.TempDir()
	writeSleeper(t, class, 15*time.Millisecond)
	require.NoError(t, os.WriteFile(filepath.Join(class, "tournament.toml"), []byte("within = '12s'\naudit = 0"), 0o600))
	output, err := exec.Command("battleship", "tournament", class, "--with", "builtin:hunt", "--games", "10000", "--jobs", "2", "--out", out).CombinedOutput()
	require.NoError(t, err, "%s", output)

	header := headerIn(t, out)
	assert.Equal(t, 10000, header.Wanted)
	assert.Zero(t, header.Rounds%2)
	assert.Len(t, loggedGames(out), header.Rounds)
	assert.True(t, tableIn(t, out).Finished())
	assert.Contains(t, string(output), strconv.Itoa(header.Rounds)+" games a pairing")

	before, more := loggedGames(out), strconv.Itoa(header.Rounds+4)
	succeed(t, "battleship", "tournament", "--resume", out, "--games", more, "--within", "1h")
	assert.Len(t, loggedGames(out), header.Rounds+4)
	assert.Subset(t, loggedGames(out), before)
	assert.Zero(t, headerIn(t, out).Wanted)
	assert.NoFileExists(t, filepath.Join(out, gamelog.ExtraFileName))
}

func TestAnEntryTooSlowForTheTimeLimitIsNotJudged(t *testing.T) {
	t.Parallel()
	class, out := t.TempDir(), t.TempDir()
	writeSleeper(t, class, 2*time.Second)
	succeed(t, "battleship", "tournament", class, "--with", "builtin:hunt", "--with", "builtin:random", "--games", "4", "--within", "40s", "--out", out)

	assert.Equal(t, map[string]int{"sleeper": 0}, headerIn(t, out).Slow)
	table := tableIn(t, out)
	assert.True(t, table.Finished())
	assert.Equal(t, 4, table.Played)
	slow := table.Rows[2]
	assert.Equal(t, "sleeper", slow.Entry)
	assert.Regexp(t, `the time allowed .* a move, mostly asleep`, slow.Unjudged)
	assert.Nil(t, slow.Grade)
	assert.Empty(t, slow.Faults)
}
