package report

import (
	"fmt"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
	"battleship/internal/testenv/browsertest"
	"battleship/internal/testenv/gametest"
	"battleship/referee"
)

const hostile = `</script><img src=x onerror=boom()>`

// week has a strong entry, a weak one, a liar with a hostile name, and a no-show.
func week(t *testing.T, seed uint64) (gamelog.Header, []gamelog.Game) {
	header := gametest.Header(40, "hunt/edge", "random/centre", hostile, "hunt/apart", "absent")
	header.Title, header.Seed = "Week <3>", seed
	games := gametest.Play(t, header)
	for i := range games {
		gametest.Spoil(&games[i], "absent", gamelog.Fault{Kind: referee.NoShow, Reason: "it is on the roster but was not handed in"})
		if i%4 == 1 && games[i].Clean() {
			gametest.Spoil(&games[i], hostile, gamelog.Fault{Kind: referee.FalseAnswer, Turn: 12, Reason: "no fleet fits " + hostile, Evidence: hostile})
		}
	}
	return header, games
}

func reportOf(header gamelog.Header, games []gamelog.Game) *Report {
	report := New(header)
	for _, game := range games {
		report.Add(game)
	}
	return report
}

func openFromDisk(t *testing.T, report *Report, season *standings.Season) *browsertest.Page {
	file, err := os.Create(filepath.Join(t.TempDir(), "report.html"))
	require.NoError(t, err)
	require.NoError(t, report.WriteSeasonHTML(file, season))
	require.NoError(t, file.Close())
	return browsertest.Open(t, (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file.Name()), "/")}).String())
}

func count(page *browsertest.Page, selector string) int {
	return browsertest.Eval[int](page, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

func TestReportLeadsFromStandingsToAReplay(t *testing.T) {
	header, games := week(t, 1)
	report := reportOf(header, games)
	table := report.Table()
	page := openFromDisk(t, report, nil)
	assert.Equal(t, table.Headline(), page.Text("#overview h1"))
	assert.Contains(t, page.Text("#standings"), hostile)
	assert.Equal(t, "This file holds all 400 games. Seed 1; 5s a move and 10s to start.", page.Text("#selection"))
	page.Look("report")

	// By keyboard through the cross table, past the empty diagonal, to the winner against the runner-up.
	browsertest.Eval[bool](page, `!document.querySelector(".cross a[tabindex='0']").focus()`)
	page.Keys(kb.ArrowDown + kb.ArrowUp + kb.ArrowRight + kb.ArrowLeft + kb.Enter)
	page.WaitText("#pairing h1", table.Rows[0].Entry+" against "+table.Rows[1].Entry)
	assert.Equal(t, 40, count(page, "#pairing tbody tr"))
	page.Look("pairing")

	page.Click("#pairing tbody a")
	page.WaitText("#game .saying", "fires first")
	game := games[browsertest.Eval[int](page, "replay.game.game")-1]
	page.Click("#next")
	assert.Equal(t, fmt.Sprintf("%v %s: I open fire at %s.", game.Codes[0], game.Names[0], game.Codes[0].String()[1:]), page.Text("#game .saying"))
	page.Keys(strings.Repeat(kb.ArrowRight, 41) + kb.ArrowLeft)
	assert.Contains(t, page.Text("#game .saying"), game.Codes[40].String())
	assert.Equal(t, 40, count(page, "#game .seas .cell:not([data-mark=''])"))
	page.Look("replay")

	page.Click("#play")
	page.Wait("replay.shown > 42")
	page.Keys(kb.End)
	assert.Equal(t, game.Outcome(), page.Text("#game .outcome"))
	assert.Equal(t, board.FleetCells, count(page, fmt.Sprintf("#game figure:nth-child(%d) [data-mark=sunk]", game.Winner.Other()+1)))
	page.Click("#scrub")
	assert.InDelta(t, len(game.Codes)/2, browsertest.Eval[int](page, "replay.shown"), 1)

	page.Click(".brand")
	page.Click("#faults a")
	page.WaitText("#game .saying.faulty", "false-answer: no fleet fits "+hostile)
	game = games[browsertest.Eval[int](page, "replay.game.game")-1]
	assert.Equal(t, game.Outcome(), page.Text("#game .outcome"))
	assert.Regexp(t, `^12\s+\d\d\d .* ✗ false-answer$`, page.Text(".transcript .faulty"))
	page.Look("replay-fault")

	page.Click(".brand")
	page.Click("#standings tr[data-key='2'] a")
	page.WaitText("#entry h1", hostile)
	assert.Equal(t, hostile, page.Text("#entry pre"))
	assert.Equal(t, 2*board.Cells, count(page, "#entry .heat"))
	assert.Contains(t, page.Text("#entry .spread p"), "shots on average")
	page.Look("entry")
	assert.Zero(t, count(page, "img"))
}

func TestSeasonReportShowsTrends(t *testing.T) {
	var (
		tables []standings.Table
		last   *Report
	)
	for seed := range uint64(3) {
		last = reportOf(week(t, seed))
		tables = append(tables, last.Table())
	}
	season := standings.NewSeason([]string{"week1", "week2", "week3"}, tables)
	page := openFromDisk(t, last, &season)
	assert.Contains(t, page.Text("#season tbody tr"), season.Rows[0].TrendText())
	assert.Equal(t, 3, browsertest.Eval[int](page, `document.querySelector(".spark polyline").points.length`))
	assert.Contains(t, page.Text("#season"), hostile)
	page.Look("season")
}

func TestLivePageFollowsTheTournament(t *testing.T) {
	var live Live
	server := httptest.NewServer(live.Handler())
	t.Cleanup(server.Close)
	page := browsertest.Open(t, server.URL)
	page.WaitText("#state", "Live")
	assert.Contains(t, page.Text("#standings"), "Building")

	header, games := week(t, 1)
	report := reportOf(header, games[:100])
	live.Follow(report)
	page.WaitText("#standings", "100 of 400 games")
	page.Wait("replay.shown > 3")
	page.Click("#pause")
	assert.Contains(t, page.Text("#game .saying"), "I fire at")
	assert.Contains(t, page.Text("#standings"), hostile)
	assert.NotContains(t, strings.ToLower(page.Text("body")), "grade")
	page.Look("live")

	for _, game := range games[100:] {
		report.Add(game)
	}
	assert.True(t, live.End(), "a page is open")
	page.WaitText("#state", "Over")
	assert.Equal(t, report.Table().Headline(), page.Text("#standings h1"))
	assert.Zero(t, count(page, "img"))
}
