//go:build unix

package cli

import (
	"bufio"
	"cmp"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/sync/errgroup"

	"battleship/internal/class/gamelog"
	"battleship/internal/entry/starter"
	"battleship/internal/testenv"
)

var (
	matchGames   = flag.Int("match-games", 2000, "games in BenchmarkMatchAgainstBareRelay")
	classEntries = flag.Int("class-entries", 30, "entries that BenchmarkClass runs")
	classGames   = flag.Int("class-games", 4, "games a pairing that BenchmarkClass runs")
	classAudit   = flag.String("class-audit", "", "the --audit that BenchmarkClass gives, if any")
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
func relay(program string) error {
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
		if err := players[side].Start(); err != nil {
			return err
		}
	}
	for side, code := 0, []byte("000\n"); ; side = 1 - side {
		_, err := inputs[side].Write(code)
		if code[0] == '9' {
			return errors.Join(players[0].Wait(), players[1].Wait())
		}
		if err == nil {
			code, err = outputs[side].ReadSlice('\n')
		}
		if err != nil {
			return err
		}
	}
}

// BenchmarkMatchAgainstBareRelay times the whole command, confined and with its
// default flags, against a relay that plays one game at a time on each processor.
func BenchmarkMatchAgainstBareRelay(b *testing.B) {
	binary, program := buildProduct(b), filepath.Join(b.TempDir(), "trivial")
	require.NoError(b, exec.Command(testenv.Program(b, "cc"), "-O2", "-o", program, trivialEntry).Run())
	var relayed, refereed cost
	for b.Loop() {
		relayed.add(b, func() {
			var (
				threads errgroup.Group
				started atomic.Int64
			)
			for range runtime.GOMAXPROCS(0) {
				threads.Go(func() (err error) {
					for err == nil && started.Add(1) <= int64(*matchGames) {
						err = relay(program)
					}
					return err
				})
			}
			require.NoError(b, threads.Wait())
		})
		refereed.add(b, func() {
			output, err := exec.Command(binary, "match", program, program, "--json", "--games", strconv.Itoa(*matchGames)).Output()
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
	c.wall += time.Since(start)
	c.cpu += cpuSoFar() - cpuBefore
}

// BenchmarkClass times a tournament of each language's starter, confined, from
// sources to pages. The starters print boards and shoot at random, so their games
// are long. From a smaller class it projects the time for 30 entries and 100
// games a pairing: building and the test for ships that move grow
// with the entries, and playing with the games.
func BenchmarkClass(b *testing.B) {
	const fullEntries, fullGames = 30, 30 * 29 / 2 * 100
	binary := buildProduct(b)
	for _, language := range starter.Languages() {
		b.Run(language, func(b *testing.B) {
			name, source, err := starter.For(language)
			require.NoError(b, err)
			class := b.TempDir()
			for i := range *classEntries {
				folder := filepath.Join(class, fmt.Sprintf("entry%02d", i+1))
				require.NoError(b, errors.Join(os.Mkdir(folder, 0o700), os.WriteFile(filepath.Join(folder, name), source, 0o600)))
			}
			for b.Loop() {
				out := b.TempDir()
				var (
					run   footprint
					spent cost
				)
				command := exec.Command(binary, "tournament", class, "--games", strconv.Itoa(*classGames), "--out", out)
				if *classAudit != "" {
					command.Args = append(command.Args, "--audit", *classAudit)
				}
				spent.add(b, func() { run = runWatched(b, command, out) })
				table := tableIn(b, out)
				require.True(b, table.Finished())
				for _, row := range table.Rows {
					require.Empty(b, row.Faults)
				}
				perGame := run.playing / time.Duration(table.Played)
				pages := spent.wall - run.building - run.playing
				projected := run.building*fullEntries/time.Duration(*classEntries) + perGame*fullGames + pages
				b.ReportMetric(spent.wall.Seconds(), "s/run")
				b.ReportMetric(run.building.Seconds(), "s-before-games")
				b.ReportMetric(1000*perGame.Seconds(), "ms/game")
				b.ReportMetric(projected.Minutes(), "min/class-of-30")
				if runtime.GOOS == "linux" {
					b.ReportMetric(float64(run.kilobytes)/1000, "peak-MB")
					b.ReportMetric(float64(run.files), "open-files")
				}
			}
		})
	}
}

// A footprint is what a tournament took: its time before the log appeared, the time
// for which the log grew, and the referee's own peak memory and open files.
type footprint struct {
	building, playing time.Duration
	kilobytes, files  int
}

// logSize returns the size of a results folder's log, or 0 if it has none yet.
func logSize(out string) int64 {
	info, err := os.Stat(filepath.Join(out, gamelog.FileName))
	if err != nil {
		return 0
	}
	return info.Size()
}

// runWatched runs a tournament, and samples its log and, where /proc allows, its process.
func runWatched(b *testing.B, command *exec.Cmd, out string) (run footprint) {
	var messages strings.Builder
	command.Stderr = &messages
	start := time.Now()
	require.NoError(b, command.Start())
	ended := make(chan error)
	go func() { ended <- command.Wait() }()
	proc := fmt.Sprintf("/proc/%d/", command.Process.Pid)
	for logged, running := int64(0), true; running; {
		select {
		case err := <-ended:
			require.NoError(b, err, "%s", &messages)
			running = false
		case <-time.After(50 * time.Millisecond):
			files, _ := os.ReadDir(proc + "fd")
			run.files = max(run.files, len(files))
			status, _ := os.ReadFile(proc + "status")
			if _, rest, ok := strings.Cut(string(status), "VmHWM:"); ok {
				run.kilobytes, _ = strconv.Atoi(strings.Fields(rest)[0])
			}
		}
		if size := logSize(out); size > logged {
			run.building = cmp.Or(run.building, time.Since(start))
			run.playing = time.Since(start) - run.building
			logged = size
		}
	}
	return run
}
