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
	"battleship/internal/class/record"
	"battleship/internal/class/roster"
	"battleship/internal/testenv/gametest"
	"battleship/referee"
)

// writeLectureHall writes the log of a class in which each pairing plays twice. Its games are drawn from
// some real ones. A student with a higher number wins more of them, and every tenth one sometimes crashes.
func writeLectureHall(b *testing.B, dir string, students int) {
	b.Helper()
	opening := record.Event{Terms: new(gametest.Lineup(2).Terms), Final: &record.Final{}}
	for i := range students {
		student := roster.Student{Name: fmt.Sprintf("Student Number%d", i), ID: fmt.Sprint(5000 + i), Email: fmt.Sprintf("s%d@example.org", i)}
		opening.Submissions = append(opening.Submissions, record.Submission{
			Name: student.Name, Alias: fmt.Sprintf("Amber Heron %d", i), Enrolled: true, Students: []record.Student{{Key: gamelog.Key(i + 1), Student: student}},
		})
		opening.Programs = append(opening.Programs, record.Program{Name: student.Name, Fingerprint: fmt.Sprint(i), Submission: i, Kind: record.HandedIn, Candidate: true})
		opening.Builds = append(opening.Builds, record.Build{Program: i})
		opening.Final.Field = append(opening.Final.Field, i)
	}
	folder, err := record.Lock(dir)
	require.NoError(b, err)
	defer folder.Close()
	week, err := folder.Begin(opening)
	require.NoError(b, err)
	lineup := week.Lineup()
	wonBy := map[referee.Side][]gamelog.Game{}
	for _, game := range gametest.Play(b, gametest.Lineup(2000, "a", "b")) {
		wonBy[game.Winner] = append(wonBy[game.Winner], game)
	}
	random := rand.New(rand.NewPCG(1, 2))
	require.NoError(b, gamelog.Create(filepath.Join(dir, gamelog.FileName), lineup.Schedule(), func(yield func(gamelog.Game, error) bool) {
		for place := range lineup.Schedule().All() {
			game := gametest.Unplayed(lineup, place)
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
