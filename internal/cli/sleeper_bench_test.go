//go:build unix

package cli

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"battleship/internal/entry/starter"
	"battleship/internal/testenv"
)

var sleeperGames = flag.Int("sleeper-games", 100, "games a pairing in BenchmarkSleeperInAClass")

// writeSleeper writes a correct C entry that sleeps after each answer. It shoots
// at random and so makes about 80 moves against its like, as many as a game can have.
func writeSleeper(t testing.TB, dir string, sleep time.Duration) string {
	t.Helper()
	testenv.Program(t, "cc")
	source, err := os.ReadFile("../../testdata/bench/trivial.c")
	require.NoError(t, err)
	path := filepath.Join(dir, "sleeper.c")
	pause := fmt.Sprintf("#include <stdio.h>\n#include <unistd.h>\n#define fflush(f) (fflush(f), usleep(%d))\n", sleep.Microseconds())
	require.NoError(t, os.WriteFile(path, append([]byte(pause), source...), 0o600))
	return path
}

// BenchmarkSleeperInAMatch times 100 games of an entry that sleeps 0.1 s a turn, with the default flags.
func BenchmarkSleeperInAMatch(b *testing.B) {
	binary, sleeper := buildProduct(b), writeSleeper(b, b.TempDir(), 100*time.Millisecond)
	for b.Loop() {
		output, err := exec.Command(binary, "match", sleeper, "builtin:random", "--json").Output()
		require.NoError(b, err)
		require.Contains(b, string(output), `"games":100,`)
		require.Equal(b, 2, strings.Count(string(output), `"faults":[]`), "%s", output)
	}
	b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/match")
}

// BenchmarkSleeperInAClass times 29 Fortran starters and one entry that sleeps
// a second a turn, from sources to pages. It logs what the run forecast.
func BenchmarkSleeperInAClass(b *testing.B) {
	testenv.Program(b, "gfortran")
	binary, class := buildProduct(b), b.TempDir()
	writeSleeper(b, class, time.Second)
	_, source, err := starter.For("fortran")
	require.NoError(b, err)
	for i := range 29 {
		require.NoError(b, os.WriteFile(filepath.Join(class, fmt.Sprintf("entry%02d.f90", i+1)), source, 0o600))
	}
	for b.Loop() {
		out := b.TempDir()
		run := exec.Command(binary, "tournament", class, "--games", strconv.Itoa(*sleeperGames), "--out", out)
		var remarks strings.Builder
		run.Stderr = &remarks
		require.NoError(b, run.Run(), "%s", &remarks)
		b.Log(remarks.String())
		table := tableIn(b, out)
		require.Equal(b, 435**sleeperGames, table.Played)
		for _, row := range table.Rows {
			require.Empty(b, row.Faults)
		}
	}
	b.ReportMetric(b.Elapsed().Minutes()/float64(b.N), "min/class")
}
