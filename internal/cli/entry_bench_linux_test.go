package cli

import (
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/engine/odds"
	"battleship/internal/study/scout"
	"battleship/protocol"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// An answerer gives the result of a shot, after those in the view.
type answerer func(view board.View, cell board.Cell) board.Result

var answerers = []struct {
	name string
	new  func(*rand.Rand) answerer
}{
	{"honest", func(rng *rand.Rand) answerer {
		fleet := placement.Uniform().Place(rng)
		return func(view board.View, cell board.Cell) board.Result { return fleet.Answer(view.Tried(), cell) }
	}},
	// It scatters hits and sinks nothing for as long as some fleet fits.
	{"evasive", func(*rand.Rand) answerer {
		return func(view board.View, cell board.Cell) board.Result {
			results := []board.Result{board.Hit, board.Miss, 2, 3, 4, 5}
			if view.Hits().Neighbours().Has(cell) {
				results[0], results[1] = board.Miss, board.Hit
			}
			for _, result := range results {
				if _, ok := odds.Witness(view.With(cell, result)); ok {
					return result
				}
			}
			return board.GameOver
		}
	}},
	{"all-hits", func(*rand.Rand) answerer {
		return func(board.View, board.Cell) board.Result { return board.Hit }
	}},
	{"false-hits", func(rng *rand.Rand) answerer {
		return func(board.View, board.Cell) board.Result { return board.Result(rng.IntN(2)) }
	}},
	{"garbled", func(rng *rand.Rand) answerer {
		return func(board.View, board.Cell) board.Result { return []board.Result{0, 1, 7, 7, 7}[rng.IntN(5)] }
	}},
}

// hundredRivals writes a dossier of 100 rivals, each with its own habits.
func hundredRivals(b *testing.B) string {
	book, targeters := new(scout.Book), strategy.Targeters()[:2]
	for rival := range uint64(100) {
		for game := range uint64(5) {
			placer := strategy.Placers()[rival%5].New()
			it := strategy.NewBot(targeters[rival%2].New(), placer, 10*rival+game)
			watched := strategy.NewBot(targeters[1].New(), placement.Uniform(), 10*rival+game+5)
			playOut(it, watched)
			book.Watch(fmt.Sprint("rival", rival), scout.Evidence{Shots: watched.Situation().Incoming, Answers: it.Situation().Incoming})
		}
	}
	path := filepath.Join(b.TempDir(), "rivals.dossier")
	require.NoError(b, scout.Save(path, book))
	return path
}

// entryCosts sums up the games of one benchmark.
type entryCosts struct {
	cpu, maxCPU, slowestMove time.Duration
	peakKiB                  int
}

// play plays one game against a rival that shoots at random, boards shown.
func (c *entryCosts) play(b *testing.B, cmd *exec.Cmd, answer answerer, rng *rand.Rand) {
	asked := time.Now() // the first move includes start-up
	e := startEntry(b, cmd)
	var view board.View
	result := board.Miss
	for _, shot := range rng.Perm(board.Cells) {
		code := e.Respond(protocol.NewCode(result, board.Cell(shot)))
		c.slowestMove = max(c.slowestMove, time.Since(asked))
		cell, fired := code.Shot()
		if !fired {
			break
		}
		c.peakKiB = max(c.peakKiB, peakKiB(b, cmd.Process.Pid))
		if result = answer(view, cell); result == board.GameOver {
			break
		}
		view, asked = view.With(cell, result), time.Now()
	}
	_, _ = fmt.Fprintln(e.in, protocol.GameOver) // a loser has left
	require.NoError(b, e.Wait())
	require.NotContains(b, e.stderr.String(), "playing on, but")
	cpu := cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()
	c.cpu, c.maxCPU = c.cpu+cpu, max(c.maxCPU, cpu)
}

// peakKiB asks /proc, since the peak that wait reports includes the parent's.
func peakKiB(b *testing.B, pid int) (peak int) {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", pid))
	require.NoError(b, err)
	_, rest, _ := strings.Cut(string(status), "VmHWM:")
	_, err = fmt.Sscan(rest, &peak)
	require.NoError(b, err)
	return peak
}

// BenchmarkEntry measures the default entry as a referee runs it, a process a
// game. Its limits are 50 ms of CPU a game, 50 ms a move and 50 MB.
func BenchmarkEntry(b *testing.B) {
	binary, rivals := buildProduct(b), hundredRivals(b)
	for _, option := range []string{"plain", "dossier", "learn"} {
		for _, rival := range answerers {
			b.Run(option+"/"+rival.name, func(b *testing.B) {
				var args []string
				if option != "plain" {
					path := filepath.Join(b.TempDir(), "rivals.dossier")
					copyFile(b, rivals, path, 0o644)
					args = []string{"--" + option, path}
				}
				var costs entryCosts
				rng := rand.New(rand.NewPCG(1, 2))
				for b.Loop() {
					cmd := exec.Command(binary, append(args, "--seed", fmt.Sprint(rng.Uint64()))...)
					costs.play(b, cmd, rival.new(rng), rng)
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(1000*costs.cpu.Seconds()/float64(b.N), "cpu-ms/game")
				b.ReportMetric(1000*costs.maxCPU.Seconds(), "most-cpu-ms")
				b.ReportMetric(1000*costs.slowestMove.Seconds(), "slowest-move-ms")
				b.ReportMetric(float64(costs.peakKiB)*1024/1e6, "peak-MB")
			})
		}
	}
}
