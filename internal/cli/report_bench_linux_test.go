package cli

import (
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/testenv/gametest"
	"battleship/referee"
)

// writeLectureHall writes the log of a class in which each pairing plays twice. Its games are drawn from
// some real ones. A student with a higher number wins more of them, and every tenth one sometimes crashes.
func writeLectureHall(b *testing.B, dir string, students int) {
	b.Helper()
	header := gametest.Header(2)
	for i := range students {
		student := gamelog.Student{Name: fmt.Sprintf("Student Number%d", i), ID: fmt.Sprint(5000 + i), Email: fmt.Sprintf("s%d@example.org", i)}
		header.Entries = append(header.Entries, gamelog.Entry{
			Name: student.Name, Fingerprint: fmt.Sprint(i), Alias: fmt.Sprintf("Amber Heron %d", i), Students: []gamelog.Student{student},
		})
	}
	wonBy := map[referee.Side][]gamelog.Game{}
	for _, game := range gametest.Play(b, gametest.Header(2000, "a", "b")) {
		wonBy[game.Winner] = append(wonBy[game.Winner], game)
	}
	random := rand.New(rand.NewPCG(1, 2))
	require.NoError(b, gamelog.Write(filepath.Join(dir, gamelog.FileName), header, func(yield func(gamelog.Game, error) bool) {
		for place := range header.Schedule().All() {
			game := gametest.Unplayed(header, place)
			game.Winner = referee.Second
			if random.IntN(place.Players[0]+place.Players[1]) < place.Players[0] {
				game.Winner = referee.First
			}
			pool := wonBy[game.Winner]
			game.Codes = pool[random.IntN(len(pool))].Codes
			run := gamelog.Run{Seed: random.IntN(1 << 30), Start: 900, Moves: len(game.Codes) / 2, Time: 1500}
			game.Runs = [2]gamelog.Run{run, run}
			if place.Players[0]%10 == 0 && random.IntN(4) == 0 {
				gametest.Spoil(&game, game.Names[0], gamelog.Fault{Kind: referee.Crash, Turn: 20, Reason: "it was killed by signal 11"})
			}
			if !yield(game, nil) {
				return
			}
		}
	}))
}

// BenchmarkReport runs battleship report, pages included. With 1,000 students the log has 999,000 games.
func BenchmarkReport(b *testing.B) {
	for _, students := range []int{30, 300, 1000} {
		b.Run(fmt.Sprint(students), func(b *testing.B) {
			dir := b.TempDir()
			writeLectureHall(b, dir, students)
			for b.Loop() {
				cmd := exec.CommandContext(b.Context(), "battleship", "report", dir)
				output, err := cmd.CombinedOutput()
				require.NoError(b, err, "%s", output)
				usage, ok := cmd.ProcessState.SysUsage().(*syscall.Rusage)
				require.True(b, ok)
				b.ReportMetric((cmd.ProcessState.UserTime() + cmd.ProcessState.SystemTime()).Seconds(), "cpu-s")
				b.ReportMetric(float64(usage.Maxrss)/1024, "peak-MiB")
			}
			b.ReportMetric(float64(largestPage(b, dir))/1e6, "largest-page-MB")
		})
	}
}

func largestPage(b *testing.B, dir string) int64 {
	b.Helper()
	var largest int64
	require.NoError(b, filepath.WalkDir(dir, func(path string, file fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".html" {
			return err
		}
		info, err := file.Info()
		if err == nil {
			largest = max(largest, info.Size())
		}
		return err
	}))
	return largest
}
