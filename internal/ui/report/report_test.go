package report

import (
	"encoding/json"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
	"battleship/internal/testenv"
	"battleship/internal/testenv/gametest"
	"battleship/protocol"
	"battleship/referee"
)

func TestSampleKeepsTheFirstGamesInAnyOrder(t *testing.T) {
	games := gametest.Play(t, gametest.Lineup(30, "a", "b", "c"))
	pick := func() (numbers []int) {
		s := &sample{players: 3, room: 9000}
		for _, game := range games {
			s.offer(&game)
		}
		for _, game := range s.games {
			numbers = append(numbers, game.Number)
		}
		return numbers
	}
	picked := pick()
	assert.ElementsMatch(t, []int{1, 2, 3, 4, 5, 6, 7, 8, 9}, picked[:9])
	assert.Less(t, len(picked), 20)
	slices.Reverse(games)
	assert.Equal(t, picked, pick())
}

func TestSampleOfLessThanARoundHasGamesOfEveryEntry(t *testing.T) {
	s := &sample{players: 30, room: 60_000}
	for _, game := range reusedGames(t, classOf30(1)) {
		s.offer(&game)
	}
	counts := make([]int, 30)
	for _, game := range s.games {
		counts[game.Players[0]]++
		counts[game.Players[1]]++
	}
	assert.Less(t, len(s.games), 100)
	assert.Positive(t, slices.Min(counts))
	assert.LessOrEqual(t, slices.Max(counts)-slices.Min(counts), 2)
}

func TestReplaysKeepToTheirRoomAndShowEachFaultFirst(t *testing.T) {
	report := reportOf(week(t, 1, 8))
	page := report.instructorPage("week", report.Table(), nil)
	replays := page.chooseReplays(5000)
	text, err := json.Marshal(replays)
	require.NoError(t, err)
	assert.InDelta(t, 4500, len(text), 500)
	for _, entry := range page.Entries {
		for _, fault := range entry.Faults {
			kept := slices.ContainsFunc(replays, func(r replay) bool { return r.Number == fault.Game })
			assert.Equal(t, fault.Kind != referee.NoShow, kept, "the example of %s", fault.Kind)
		}
	}
}

func TestTheSparklineSkipsAnExcusedWeek(t *testing.T) {
	weeks := []*standings.Showing{{WinRate: 1}, {Excused: true}, nil, {WinRate: 0.5}}
	assert.Equal(t, []point{{13, 0}, {88, 12}}, sparkline(weeks))
}

func TestReplayMarksASunkShipOnceItsNeighbourSinks(t *testing.T) {
	// The first player fires 12, 14, 13 and 15. The boat sunk at 13 may lie on 12 or 14, until the other sinks at 15.
	r := newReplay(gamelog.Game{Codes: []protocol.Code{12, 191, 14, 192, 13, 293, 15, 294, 15, 95}, Winner: referee.Nobody})
	assert.Equal(t, "-xoxososo-", r.Marks)
	assert.Equal(t, map[int][]int{5: {2}, 7: {1, 3, 4}}, r.Sunk)
}

func TestPagesShowTheChampionByItsShortName(t *testing.T) {
	for other, want := range map[string]string{"a": "champion", "champion": "champion/champion"} {
		lineup := gametest.Lineup(2, "champion/champion", other)
		report := reportOf(lineup, reusedGames(t, lineup))
		page := report.instructorPage("week", report.Table(), nil)
		game := page.chooseReplays(maxReplayBytes)[0]
		assert.ElementsMatch(t, []string{want, other}, []string{page.Rows[0].Entry, page.Rows[1].Entry})
		assert.ElementsMatch(t, []string{want, other}, []string{game.First, game.Second})
	}
}

func TestHeatMapIsNilWithNothingToShow(t *testing.T) {
	assert.Nil(t, newHeatMap([board.Cells]int{}, 10))
	m := newHeatMap([board.Cells]int{40: 8, 80: 2}, 10)
	assert.Equal(t, "55", m.Hottest.String())
	assert.Equal(t, heatCell{Percent: 20, Shade: 25}, m.Rows[8][8])
}

func TestNoPageLoadsAnything(t *testing.T) {
	lineup, games := week(t, 1, 2)
	pages := 0
	dir := publish(t, reportOf(lineup, games))
	require.NoError(t, fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			pages++
			page := strings.Replace(readPage(t, dir, path), `<a href="public.html">`, "", 1)
			assert.NotRegexp(t, `(src|href|action)="(?:[^#d]|d[^a])|url\(|@import|\b(fetch|import|XMLHttpRequest|WebSocket)\b|https?:`, page, path)
			assert.Contains(t, page, "default-src 'none'", path)
		}
		return err
	}))
	assert.Equal(t, 9, pages)
}

func TestAClassOf30StaysUnder8MB(t *testing.T) {
	testenv.Slow(t)
	lineup := classOf30(30)
	games := reusedGames(t, lineup)
	for i := 10000; i < len(games); i += 7 {
		kinds := gamelog.FaultKinds()[2:]
		gametest.Spoil(&games[i], games[i].Names[0], gamelog.Fault{Kind: kinds[i/7%len(kinds)], Turn: 3, Evidence: strings.Repeat(`<"`, 4<<10)})
	}
	dir := publish(t, reportOf(lineup, games))
	page := readPage(t, dir, InstructorFile)
	assert.Less(t, len(page), 8_000_000)
	assert.True(t, holds(page, "of the 13,050 games: the first that were scheduled"))
	assert.Less(t, len(readPage(t, dir, PublicFile)), 5_000_000)
}

func BenchmarkPagesOf43500Games(b *testing.B) {
	lineup := classOf30(100)
	games := reusedGames(b, lineup)
	var dir string
	for b.Loop() {
		dir = publish(b, reviewedReportOf(lineup, games))
	}
	for unit, path := range map[string]string{"report-kB": InstructorFile, "public-kB": PublicFile, "feedback-kB": filepath.Join(FeedbackFolder, "Amber-Otter.html")} {
		b.ReportMetric(float64(len(readPage(b, dir, path)))/1000, unit)
	}
}
