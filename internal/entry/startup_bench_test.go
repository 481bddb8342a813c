package entry_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
)

// BenchmarkStartUp plays each starter against itself, b.N games of two fresh
// processes, and reports the processor time of one side's game and of what is
// done once a run. Give the games as in -benchtime 50x. BATTLESHIP_BEFORE names
// another binary to measure beside this one.
func BenchmarkStartUp(b *testing.B) {
	binaries := [][2]string{{"this", "battleship"}}
	if before := os.Getenv("BATTLESHIP_BEFORE"); before != "" {
		binaries = append(binaries, [2]string{"before", before})
	}
	for _, l := range [][2]string{{"fortran", "gfortran"}, {"c", "gcc"}, {"go", "go"}, {"python", "python3"}, {"java", "javac"}} {
		for _, binary := range binaries {
			b.Run(l[0]+"/"+binary[0], func(b *testing.B) {
				testenv.Program(b, l[1])
				b.Chdir(b.TempDir())
				require.NoError(b, exec.Command("battleship", "init", l[0], "Mine").Run())
				starter, err := filepath.Glob("Mine.*")
				require.NoError(b, err)
				cost := func(games int) time.Duration {
					match := exec.Command(binary[1], "match", starter[0], starter[0], "--jobs", "1", "--games", strconv.Itoa(games))
					require.NoError(b, match.Run())
					return match.ProcessState.UserTime() + match.ProcessState.SystemTime()
				}
				games := 0
				for b.Loop() {
					games++
				}
				require.LessOrEqual(b, games, 10_000, "give the number of games, as in -benchtime 50x")
				once := cost(1)
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(once.Seconds(), "cpu-s/run")
				b.ReportMetric((cost(1+games)-once).Seconds()*1000/float64(2*games), "cpu-ms/game")
			})
		}
	}
}
