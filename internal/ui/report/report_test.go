package report

import (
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
	"battleship/internal/testenv"
	"battleship/internal/testenv/gametest"
	"battleship/protocol"
	"battleship/referee"
)

func TestSampleKeepsTheFirstGamesInAnyOrder(t *testing.T) {
	header := gametest.Header(30, "a", "b", "c")
	games := gametest.Play(t, header)
	pick := func() (numbers []int) {
		s := newSample(header, 9000)
		for _, game := range games {
			s.offer(game)
		}
		for _, game := range s.games() {
			numbers = append(numbers, game.Number)
		}
		return numbers
	}
	picked := pick()
	assert.Equal(t, []int{1, 2, 3, 4, 5, 6, 7, 8, 9}, picked[:9])
	assert.Less(t, len(picked), 20)
	slices.Reverse(games)
	assert.Equal(t, picked, pick())
}

func TestReplayMarksASunkShipOnceItsNeighbourSinks(t *testing.T) {
	// The first player fires 12, 14, 13 and 15. The boat sunk at 13 may lie on 12 or 14, until the other sinks at 15.
	r := newReplay(gamelog.Game{Codes: []protocol.Code{12, 191, 14, 192, 13, 293, 15, 294, 15, 95}, Winner: referee.Nobody})
	assert.Equal(t, "-xoxososo-", r.Marks)
	assert.Equal(t, map[int][]int{5: {2}, 7: {1, 3, 4}}, r.Sunk)
}

func TestPagesShowTheChampionByItsShortName(t *testing.T) {
	for other, want := range map[string]string{"a": "champion", "champion": "champion/champion"} {
		header := gametest.Header(2, "champion/champion", other)
		report := reportOf(header, reusedGames(t, header))
		page := report.instructorPage(report.Table())
		assert.ElementsMatch(t, []string{want, other}, []string{page.Rows[0].Entry, page.Rows[1].Entry})
		assert.ElementsMatch(t, []string{want, other}, []string{page.Data.Games[0].First, page.Data.Games[0].Second})
	}
}

func TestHeatMapIsNilWithNothingToShow(t *testing.T) {
	assert.Nil(t, newHeatMap([board.Cells]int{}, 10))
	m := newHeatMap([board.Cells]int{40: 8, 80: 2}, 10)
	assert.Equal(t, "55", m.Hottest.String())
	assert.Equal(t, heatCell{Percent: 20, Shade: 25}, m.Rows[8][8])
}

func TestNoPageLoadsAnything(t *testing.T) {
	header, games := week(t, 1, 2)
	pages := 0
	dir := publish(t, reportOf(header, games))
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

func TestAClassOf30StaysUnder10MB(t *testing.T) {
	testenv.Slow(t)
	header := classOf30(30)
	games := reusedGames(t, header)
	for i := 10000; i < len(games); i += 7 {
		kinds := gamelog.FaultKinds()[2:]
		gametest.Spoil(&games[i], games[i].Names[0], gamelog.Fault{Kind: kinds[i/7%len(kinds)], Turn: 3, Evidence: strings.Repeat(`<"`, 4<<10)})
	}
	dir := publish(t, reportOf(header, games))
	page := readPage(t, dir, InstructorFile)
	assert.Less(t, len(page), 10_000_000)
	assert.True(t, holds(page, "of the 13,050 games: the first of each pairing"))
	assert.Less(t, len(readPage(t, dir, PublicFile)), 5_000_000)
}

func BenchmarkPagesOf43500Games(b *testing.B) {
	header := classOf30(100)
	games := reusedGames(b, header)
	var dir string
	for b.Loop() {
		dir = publish(b, reportOf(header, games))
	}
	for unit, path := range map[string]string{"report-kB": InstructorFile, "public-kB": PublicFile, "feedback-kB": filepath.Join(FeedbackFolder, "Amber-Otter.html")} {
		b.ReportMetric(float64(len(readPage(b, dir, path)))/1000, unit)
	}
}
