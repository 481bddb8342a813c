//go:build unix

package cli

import (
	"bufio"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"battleship/internal/entry/starter"
	"battleship/internal/testenv"
)

var (
	matchGames   = flag.Int("match-games", 2000, "games in BenchmarkMatchAgainstBareRelay")
	classEntries = flag.Int("class-entries", 30, "entries in BenchmarkClass")
	classGames   = flag.String("class-games", "10,100", "games a pairing in BenchmarkClass, apart by commas")
	classTrivial = flag.Bool("class-trivial", false, "fill BenchmarkClass with the trivial C entry, which plays faster")
)

const trivialEntry = "../../testdata/bench/trivial.c"

// buildProduct builds the real binary: the test's own is bigger, and slower to start.
func buildProduct(b *testing.B) string {
	binary := filepath.Join(b.TempDir(), "battleship")
	build := exec.Command("go", "build", "-o", binary, "../..")
	build.Env = append(os.Environ(), "CGO_ENABLED=0")
	output, err := build.CombinedOutput()
	require.NoError(b, err, "%s", output)
	return binary
}

// relay plays a game between two processes, checking and confining nothing.
func relay(b *testing.B, program string) {
	var (
		players [2]*exec.Cmd
		inputs  [2]io.WriteCloser
		outputs [2]*bufio.Reader
	)
	for side := range players {
		players[side] = exec.Command(program)
		inputs[side], _ = players[side].StdinPipe()
		output, _ := players[side].StdoutPipe()
		outputs[side] = bufio.NewReader(output)
		require.NoError(b, players[side].Start())
	}
	for side, code := 0, []byte("000\n"); ; side = 1 - side {
		_, err := inputs[side].Write(code)
		if code[0] == '9' {
			break
		}
		if err == nil {
			code, err = outputs[side].ReadSlice('\n')
		}
		if err != nil {
			b.Fatal(err)
		}
	}
	for _, player := range players {
		require.NoError(b, player.Wait())
	}
}

// BenchmarkMatchAgainstBareRelay times the whole command, confined, one game at a time.
func BenchmarkMatchAgainstBareRelay(b *testing.B) {
	binary, program := buildProduct(b), filepath.Join(b.TempDir(), "trivial")
	require.NoError(b, exec.Command(testenv.Program(b, "cc"), "-O2", "-o", program, trivialEntry).Run())
	var relayed, refereed cost
	for b.Loop() {
		relayed.add(b, func() {
			for range *matchGames {
				relay(b, program)
			}
		})
		refereed.add(b, func() {
			output, err := exec.Command(binary, "match", program, program, "--jobs", "1", "--json", "--games", strconv.Itoa(*matchGames)).Output()
			require.NoError(b, err)
			require.Equal(b, 2, strings.Count(string(output), `"faults":[]`), "%s", output)
		})
	}
	games := float64(b.N * *matchGames)
	b.ReportMetric(1000*relayed.wall.Seconds()/games, "relay-ms/game")
	b.ReportMetric(1000*refereed.wall.Seconds()/games, "match-ms/game")
	b.ReportMetric(refereed.wall.Seconds()/relayed.wall.Seconds(), "match/relay")
	b.ReportMetric(refereed.cpu.Seconds()/relayed.cpu.Seconds(), "match/relay-cpu")
}

// A cost is time by the clock and on the processors, children included.
type cost struct{ wall, cpu time.Duration }

func (c *cost) add(b *testing.B, work func()) {
	cpuSoFar := func() (cpu time.Duration) {
		for _, who := range []int{syscall.RUSAGE_SELF, syscall.RUSAGE_CHILDREN} {
			var usage syscall.Rusage
			require.NoError(b, syscall.Getrusage(who, &usage))
			cpu += time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
		}
		return cpu
	}
	start, cpuBefore := time.Now(), cpuSoFar()
	work()
	c.wall, c.cpu = c.wall+time.Since(start), c.cpu+cpuSoFar()-cpuBefore
}

// BenchmarkClass times a tournament of Fortran starters, confined, from sources
// to report. They print boards and shoot at random, so their games are long.
// Run at two sizes, it shows how time, memory and open files grow.
func BenchmarkClass(b *testing.B) {
	testenv.Program(b, "gfortran")
	binary, class := buildProduct(b), b.TempDir()
	name, source, err := starter.For("fortran")
	if *classTrivial {
		name = trivialEntry
		source, err = os.ReadFile(name)
	}
	require.NoError(b, err)
	for i := range *classEntries {
		require.NoError(b, os.WriteFile(filepath.Join(class, fmt.Sprintf("entry%02d%s", i+1, filepath.Ext(name))), source, 0o600))
	}
	for rounds := range strings.SplitSeq(*classGames, ",") {
		b.Run("games="+rounds, func(b *testing.B) {
			var (
				out   string
				peak  footprint
				spent cost
			)
			for b.Loop() {
				out = b.TempDir()
				spent.add(b, func() {
					peak = runWatched(b, exec.Command(binary, "tournament", class, "--games", rounds, "--out", out))
				})
			}
			table := tableIn(b, out)
			require.True(b, table.Finished())
			for _, row := range table.Rows {
				require.Empty(b, row.Faults)
			}
			page, err := os.Stat(filepath.Join(out, "report.html"))
			require.NoError(b, err)
			b.ReportMetric(b.Elapsed().Seconds()/float64(b.N), "s/op")
			b.ReportMetric(1000*b.Elapsed().Seconds()/float64(b.N*table.Played), "ms/game")
			b.ReportMetric(1000*spent.cpu.Seconds()/float64(b.N*table.Played), "cpu-ms/game")
			b.ReportMetric(float64(page.Size())/1e6, "report-MB")
			if runtime.GOOS == "linux" {
				b.ReportMetric(float64(peak.kilobytes)/1000, "peak-MB")
				b.ReportMetric(float64(peak.files), "open-files")
			}
		})
	}
}

type footprint struct{ kilobytes, files int }

// runWatched runs a command and samples its own process, where /proc allows.
func runWatched(b *testing.B, command *exec.Cmd) (peak footprint) {
	require.NoError(b, command.Start())
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	proc := fmt.Sprintf("/proc/%d/", command.Process.Pid)
	for {
		select {
		case err := <-ended:
			require.NoError(b, err)
			return peak
		case <-time.After(50 * time.Millisecond):
			files, _ := os.ReadDir(proc + "fd")
			peak.files = max(peak.files, len(files))
			status, _ := os.ReadFile(proc + "status")
			if _, rest, ok := strings.Cut(string(status), "VmHWM:"); ok {
				peak.kilobytes, _ = strconv.Atoi(strings.Fields(rest)[0])
			}
		}
	}
}
