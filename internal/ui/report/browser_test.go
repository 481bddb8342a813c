package report

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
	"battleship/internal/draw/grid"
	"battleship/internal/study/coach"
	"battleship/internal/testenv/browsertest"
	"battleship/protocol"
	"battleship/referee"
)

type browserTest struct {
	name string
	run  func(*testing.T, *browsertest.Browser)
}

// TestPages runs everything in Chromium, and the main paths in Firefox too.
func TestPages(t *testing.T) {
	browsertest.Each(t, func(t *testing.T, browser *browsertest.Browser) {
		tests := []browserTest{{"to a replay", testPathToAReplay}, {"back", testBack}, {"live", testLive}, {"projector", testProjector}, {"large class", testLargeClass}}
		if browser.Name == "chromium" {
			tests = append(tests, []browserTest{
				{"links", testLinks}, {"entries", testEntries}, {"public", testPublic}, {"feedback", testFeedback}, {"season", testSeason},
				{"printing", testPrinting}, {"search", testSearch},
				{"long names", testLongNames}, {"rulings", testRulings}, {"no scripts", testFeedbackWithoutScripts},
			}...)
		}
		for _, test := range tests {
			t.Run(test.name, func(t *testing.T) { test.run(t, browser) })
		}
	})
}

func fileURL(path ...string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(path...)), "/")}).String()
}

// visit changes the address as a reader who pastes a link does.
func visit(page *browsertest.Page, hash string) {
	page.Run(fmt.Sprintf(`await new Promise(done => { addEventListener("viewchange", done, {once: true}); location.hash = %q })`, hash))
}

func visitEntry(page *browsertest.Page, name string) { visit(page, "entry/"+url.QueryEscape(name)) }

func testPathToAReplay(t *testing.T, browser *browsertest.Browser) {
	lineup, games := week(t, 1, 20)
	report := reportOf(lineup, games)
	table := report.Table()
	page := browser.Open(t, fileURL(publish(t, report), InstructorFile))
	assert.Equal(t, table.Headline(), page.Text("#overview h1"))
	assert.Contains(t, page.Text("#audience"), "Instructor’s page")
	assert.Contains(t, page.Text("#standings"), hostile)
	assert.Equal(t, "This file holds all 200 games. Seed 987654321001; 5s a move and 10s to start.", page.Text("#selection"))
	page.Look("report")

	// By keyboard through the cross table, past the empty diagonal, to the winner against the runner-up.
	page.Focus(".cross a[tabindex='0']")
	page.Keys(kb.ArrowDown + kb.ArrowUp + kb.ArrowRight + kb.ArrowLeft + kb.Enter)
	page.WaitText("#pairing h1", table.Rows[0].Entry+" against "+table.Rows[1].Entry)
	assert.Equal(t, 20, page.Count("#pairing tbody tr"))
	page.Look("pairing")

	page.Click("#pairing tbody a")
	page.WaitText("#game .saying", "fires first")
	game := games[browsertest.Eval[int](page, "replay.game.game")-1]
	page.Click("#next")
	page.Keys(kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
	assert.Equal(t, fmt.Sprintf("%v %s: %s", game.Codes[1], game.Names[1], draw.Narrate(game.Codes[0], game.Codes[1])), page.Text("#game .saying"))
	assertEveryStep(t, page, game)
	page.Click("#scrub")
	assert.InDelta(t, len(game.Codes)/2, browsertest.Eval[int](page, "replay.shown"), 1)
	page.Look("replay")
	page.Click("#play")
	page.Wait(fmt.Sprint("replay.shown > ", len(game.Codes)/2+1))
	page.Keys(kb.End)
	assert.Equal(t, game.Outcome(), page.Text("#game .outcome"))

	page.Click(".brand")
	page.Click("#faults article:first-of-type a[href$=end]")
	page.WaitText("#game .saying.stop", "false-answer: no fleet fits its answers "+hostile)
	assert.Regexp(t, `^12\s+\d\d\d Trudy`, page.Text(".transcript .stop"))
	assert.Zero(t, page.Count("img"))
}

// assertEveryStep compares the page's words and marks with the terminal's.
func assertEveryStep(t *testing.T, page *browsertest.Page, game gamelog.Game) {
	shown := browsertest.Eval[[]struct{ Words, Marks string }](page, `replay.steps.map((_, i) => (replay.show(i + 1), {
		words: find(".saying span:last-of-type").textContent,
		marks: [...document.querySelectorAll(".boards .cell")].map(c => ({miss: "o", hit: "X", sunk: "#"})[c.dataset.mark] ?? ".").join("")}))`)
	require.Len(t, shown, len(game.Codes))
	read := protocol.Start
	for i, code := range game.Codes {
		var marks []grid.Mark
		for side := range referee.Nobody {
			fleet := grid.Marks(gamelog.Game{Codes: game.Codes[:i+1]}.Shots(side.Other()), board.Fleet{})
			marks = append(marks, fleet[:]...)
		}
		assert.Equal(t, draw.Narrate(read, code), shown[i].Words)
		assert.Equal(t, string(marks), shown[i].Marks, "after code %d", i)
		read = code
	}
}

func testBack(t *testing.T, browser *browsertest.Browser) {
	page := browser.Open(t, fileURL(publish(t, reportOf(week(t, 1, 30))), InstructorFile))
	follow := func(link string) (top float64) {
		top = browsertest.Eval[float64](page, fmt.Sprintf(`(find(%q).scrollIntoView({block: "center"}), scrollY)`, link))
		require.Positive(t, top)
		page.Click(link)
		page.Wait("scrollY == 0")
		return top
	}
	back := func(view string, top float64) {
		page.Back()
		page.Run("await new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))") // a browser restores its own position late
		assert.Equal(t, view, browsertest.Eval[string](page, `find("main > div:not([hidden])").id`))
		assert.InDelta(t, top, browsertest.Eval[float64](page, "scrollY"), 1)
	}
	back("overview", follow("#faults a"))

	// After a menu link the address names a section, and the reader has scrolled on from it.
	page.Click("nav [href='#standings']")
	inOverview := follow(".cross tr:nth-child(4) a")
	back("pairing", follow("#pairing tr:last-child a"))
	back("overview", inOverview)
	assert.True(t, browsertest.Eval[bool](page, `document.activeElement.matches(".cross tr:nth-child(4) a")`))
	page.Reload()
	assert.InDelta(t, inOverview, browsertest.Eval[float64](page, "scrollY"), 1)
}

func testLinks(t *testing.T, browser *browsertest.Browser) {
	lineup, games := week(t, 1, 20)
	half := slices.DeleteFunc(slices.Clone(games), func(g gamelog.Game) bool { return g.Winner != referee.Nobody && g.Players[g.Winner] == ada })
	early, final := reportOf(unfinished(lineup), half), reportOf(lineup, games)
	page := browser.Open(t, fileURL(publish(t, early), InstructorFile))
	assert.Contains(t, page.Text(".caveat"), "provisional")
	page.Click("#standings tbody a")
	assert.Equal(t, "Leading so far", page.Text("#entry .eyebrow"))
	assert.NotContains(t, strings.ToLower(page.Text("main")), "winner")
	assert.Contains(t, strings.ToLower(page.Text("#entry .figures")), "provisional grade")
	assert.Contains(t, page.Text("main"), early.Table().Caveats()[0].Text)

	// The same links, in the file that --resume writes later.
	moved := slices.IndexFunc(early.Table().Rows, func(r standings.Row) bool { return r.Index == ada })
	require.NotEqual(t, ada, final.Table().Rows[moved].Index)
	link := browsertest.Eval[string](page, fmt.Sprintf(`document.querySelectorAll("#standings tbody a")[%d].hash`, moved))
	page.Navigate(fileURL(publish(t, final), InstructorFile) + link)
	assert.Equal(t, "Ada Lovelace", page.Text("#entry h1"))
	assert.Equal(t, "Ada Lovelace · Week <3>", browsertest.Eval[string](page, "document.title"))

	visit(page, "game/2")
	page.Keys(strings.Repeat(kb.ArrowRight, 7))
	page.Wait(`location.hash == "#game/2/7"`)
	copied := page.OpenTab(browsertest.Eval[string](page, "location.href"))
	assert.Equal(t, page.Text("#game .saying"), copied.Text("#game .saying"))
	assert.Contains(t, browsertest.Eval[string](copied, "document.title"), "Game 2: ")

	for hash, what := range map[string]string{"game/9999": "Game 9999", "entry/Nobody%": "That entry", "pairing/Ada+Lovelace/x": "That pairing"} {
		visit(page, hash)
		assert.Equal(t, what+" is not in this file", page.Text("main > div:not([hidden]) h1"))
	}
	visit(page, `"]no such section`)
	assert.Equal(t, final.Table().Headline(), page.Text("main > div:not([hidden]) h1"))
}

func testEntries(t *testing.T, browser *browsertest.Browser) {
	lineup, games := week(t, 1, 20)
	lineup.Entries[edsger].Enrolled = false
	lineup.Entries[edsger].Unmatched = true
	page := browser.Open(t, fileURL(publish(t, reportOf(lineup, games)), InstructorFile))
	page.Click("#standings a[href*=Trudy]")
	assert.Equal(t, "Trudy "+hostile, page.Text("#entry h1"))
	assert.Regexp(t, `Plays correctly\s+A false-answer fault in \d+ games: .*\s+0\.3\s+of 25`, page.Text("#entry .sum"))
	assert.Equal(t, page.Text("#entry .figures dd"), page.Text("#entry .sum .total"))
	assert.Equal(t, "trudy printed "+hostile, page.Text("#entry pre"))
	page.Look("entry")
	page.Click("#entry .opponents a")
	assert.Contains(t, page.Text("#pairing h1"), hostile+" against")

	// It opens with the same shot every time, and a quarter of its games end on turn 1.
	visitEntry(page, "Alan Turing")
	assert.Equal(t, 100, browsertest.Eval[int](page, `Math.max(...[...document.querySelectorAll("#entry .aimed .heat")].map(c => c.textContent))`))
	assert.Contains(t, page.Text("#entry .found"), "Its fleet never changes")
	assert.Regexp(t, `(?s)Alan Turing.*Joan Clarke.*office hours.*95\.0`, page.Text("#entry .columns"))

	visitEntry(page, "Grace Hopper")
	assert.Regexp(t, `same program as Ada Lovelace\.\s+It was handed in late`, page.Text("#entry"))
	assert.NotContains(t, page.Text("#entry"), "never changes")

	visitEntry(page, "Edsger Dijkstra")
	assert.NotRegexp(t, `(?i)rating`, page.Text("#entry .figures"))
	assert.Contains(t, page.Text("main"), "Nobody on the roster")
	assert.Zero(t, page.Count("#entry .heat"))
	assert.Contains(t, page.Text("#entry .aimed"), "None of its games lasted long enough")
}

func testPublic(t *testing.T, browser *browsertest.Browser) {
	lineup, games := week(t, 1, 20)
	page := browser.Open(t, fileURL(publish(t, reportOf(unfinished(lineup), games[:190])), PublicFile))
	assert.Contains(t, page.Text(".caveat"), "190 of 200")
	page.Look("public")
	page.Click("#standings a[href*=Amber]")
	assert.Equal(t, 2*board.Cells, page.Count("#entry .heat"))
	page.Look("public-entry")
	page.Click("#entry .opponents a")
	page.Click("#pairing tbody a")
	page.Click("#end")
	assert.Regexp(t, `^(Amber Otter|Dusky Lynx) wins in`, page.Text("#game .outcome"))
}

func testFeedback(t *testing.T, browser *browsertest.Browser) {
	lineup, games := week(t, 1, 8)
	report := reviewedReportOf(lineup, games)
	dir := filepath.Join(publish(t, report), FeedbackFolder)
	page := browser.Open(t, fileURL(dir, "Joan-Clarke-S77009.html"))
	assert.Contains(t, page.Text("#alias"), "Blue Heron")
	assert.Regexp(t, `(?s)Base.*Set by the instructor.*Grade\s+95\.0`, page.Text("#grade"))
	assert.Contains(t, page.Text("#grade"), lineup.Grading.CleanGamesText())
	assert.Regexp(t, `Amber Otter\s+0\s+8\s+0`, page.Text("#opponents"))
	page.Look("feedback")

	// Joan's entry fires at random from a fleet that never changes. The position drawn is the coach's own.
	findings := report.reviews.reviewer()(alan).Findings
	require.Len(t, findings, page.Count(".finding"))
	followUp := findings[slices.IndexFunc(findings, func(f coach.Finding) bool { return f.Kind == coach.FollowUp })]
	assert.Contains(t, page.Text("[data-kind=follow-up]"), followUp.Advice)
	assert.Contains(t, page.Text("[data-kind=follow-up] h3"), standings.Figure(&followUp.Shots)+" shots a game")
	var want strings.Builder
	for cell, mark := range grid.Marks(followUp.Example.Shots, board.Fleet{}) {
		special := map[board.Cell]string{followUp.Example.Taken: "?", followUp.Example.Better: "★"}
		want.WriteString(cmp.Or(special[board.Cell(cell)], string(rune(mark))))
	}
	const drawn = `[...document.querySelectorAll("[data-kind=follow-up] .board .cell")].map(cell => cell.textContent).join("")`
	assert.Equal(t, want.String(), browsertest.Eval[string](page, drawn))
	assert.Equal(t, board.Cells, page.Count("[data-kind=fixed-fleet] .heat"))

	page.Navigate(fileURL(dir, "Trudy-script-img-src-x-onerror-boom-5-S77002.html"))
	page.Run(`find(".games").open = true`)
	page.Click(".game summary")
	page.Look("feedback-faults")
	saved := browsertest.Eval[string](page, `decodeURIComponent(find("a[download]").href.split(",")[1])`)
	page.Click(".game .scripted")
	game := games[browsertest.Eval[int](page, "replay.game.game")-1]
	side := referee.Side(slices.Index(game.Players[:], trudy))
	assert.Equal(t, game.Input(side), saved)
	assert.Contains(t, page.Text("#game .saying.stop"), "no fleet fits")
	assert.Contains(t, page.Text("#game .outcome"), lineup.Entries[game.Players[side.Other()]].Alias+" wins")
	assert.Zero(t, page.Count("img"))
}

func testSeason(t *testing.T, browser *browsertest.Browser) {
	dir, season := publishSeason(t, 12)
	page := browser.Open(t, fileURL(dir, InstructorFile))
	assert.Contains(t, page.Text("#season"), "week12: Only 15 of 20 games")
	for _, week := range season.Rows[1].Weeks {
		assert.Contains(t, page.Text("#season tbody tr:nth-child(2)"), standings.Figure(week.Grade))
	}
	assert.Equal(t, 12, browsertest.Eval[int](page, `find(".spark polyline").points.length`))
	page.Look("season")

	page.Resize(360, 640)
	const allInView = `(cells => [...document.querySelectorAll(cells)].map(cell => cell.getBoundingClientRect()).every(box =>
		box.left >= 0 && box.right <= find("#season .scroll").getBoundingClientRect().right))`
	assert.True(t, browsertest.Eval[bool](page, allInView+`(".season .total")`), "the mean is in view")
	page.Wait(`find("#season .overflows.cut")`)
	page.Run(`find("#season .scroll").scrollLeft = 9999`)
	page.Wait(`find("#season .overflows:not(.cut)")`)
	page.Picture("season-scrolled")
	assert.True(t, browsertest.Eval[bool](page, allInView+`(".season .name")`), "the names stay in view")
	page.Click("nav [href='#overview']")
	assert.Contains(t, page.Text("main"), "The latest week in the table, week12")

	page.Navigate(fileURL(dir, PublicFile))
	assert.Regexp(t, `(?s)week12: Only 15 of 20 games.*Amber Otter`, page.Text("#season"))
	page.Look("season-public")
}

// testRulings opens an unfinished tournament with a guest, a cheat, and partners whose grades differ.
func testRulings(t *testing.T, browser *browsertest.Browser) {
	lineup, games := week(t, 1, 10)
	lineup.Final = false
	lineup.Entries[trudy].Role = gamelog.Outside
	lineup.Entries[trudy].Audit.Moved = "its ships moved"
	guest := &lineup.Entries[grace]
	guest.Enrolled = false
	guest.Guest = true
	guest.Role = gamelog.Outside
	lineup.Entries[alan].Students[0].Override = &gamelog.Override{Set: new(81.0)}
	dir := publish(t, reportOf(lineup, games[:len(games)-1]))
	page := browser.Open(t, fileURL(dir, InstructorFile))
	assert.Equal(t, 1, page.Count(".caveat"), "only the unfinished schedule changes the whole page")
	assert.Contains(t, page.Text("#standings tr:has([href*=Grace]) + .remark"), "is a guest")
	assert.Contains(t, page.Text("#standings tr:has([href*=Trudy]) + .remark"), "ships")
	assert.Equal(t, "81.0 / 95.0", page.Text("#standings tr:has([href*=Alan]) .total"))
	page.Look("rulings")
	page.Resize(800, 600)
	assert.True(t, browsertest.Eval[bool](page, `(e => e.scrollWidth <= e.clientWidth)(find("#standings .scroll"))`), "a tablet shows the grades")

	wins := map[int]int{}
	for _, game := range games {
		if slices.Contains(game.Players[:], ada) && slices.Contains(game.Players[:], grace) {
			wins[game.Players[game.Winner]]++
		}
	}
	require.Len(t, wins, 2)
	visit(page, "pairing/Ada+Lovelace/Grace+Hopper")
	assert.Equal(t, fmt.Sprintf("%d – %d", wins[ada], wins[grace]), page.Text("#pairing .score"))
	assert.Contains(t, page.Text("#pairing .hero"), "outside the field")
	visit(page, "pairing/Grace+Hopper/Ada+Lovelace")
	assert.Equal(t, fmt.Sprintf("%d – %d", wins[grace], wins[ada]), page.Text("#pairing .score"))
	page.Look("rulings-pairing")

	page.Resize(320, 640)
	liarsWin := games[slices.IndexFunc(games, func(g gamelog.Game) bool {
		return g.Clean() && g.Players[g.Winner] == trudy && g.Players[g.Winner.Other()] == alan
	})]
	visit(page, fmt.Sprint("game/", liarsWin.Number))
	assert.Contains(t, page.Text("#game .ruling"), "does not count")
	assert.Less(t, browsertest.Eval[float64](page, `find(".controls").getBoundingClientRect().bottom`), 640.0)
	page.Picture("rulings-replay")
	fair := games[slices.IndexFunc(games, func(g gamelog.Game) bool { return g.Players == [2]int{ada, alan} })]
	visit(page, fmt.Sprint("game/", fair.Number))
	assert.Zero(t, page.Count("#game .ruling:not([hidden])"))

	// The corner covers the numbers of the columns that have scrolled under the names.
	visit(page, "cross")
	page.Run(`find("#cross .scroll").scrollLeft = 999`)
	require.Positive(t, browsertest.Eval[float64](page, `find("#cross .scroll").scrollLeft`))
	assert.True(t, browsertest.Eval[bool](page, `(corner => {
		const box = corner.getBoundingClientRect();
		return box.left == find(".cross tbody th").getBoundingClientRect().left && document.elementFromPoint(box.right - 5, box.top + 5) == corner;
	})(find(".cross thead td"))`))
	page.Picture("cross-scrolled")

	page.Navigate(fileURL(dir, FeedbackFolder, "Ada-Lovelace-S77000.html"))
	assert.Equal(t, 1, page.Count("#overview > .notice"))
	assert.Regexp(t, fmt.Sprintf(`Dusky Lynx\s+Outside the field.*\s+%d\s+%d`, wins[ada], wins[grace]), page.Text("#opponents"))
	page.Look("rulings-feedback")
}

// testFeedbackWithoutScripts opens a page as a mail client may: with no scripts, and then with no styles either.
func testFeedbackWithoutScripts(t *testing.T, browser *browsertest.Browser) {
	dir := publish(t, reportOf(week(t, 1, 8)))
	original := filepath.Join(dir, FeedbackFolder, "Trudy-script-img-src-x-onerror-boom-5-S77002.html")
	page := browser.Open(t, fileURL(original))
	withScripts := regexp.MustCompile(`Watch game \d+\.`).ReplaceAllString(page.Text("main"), "")
	open := func(removed string) {
		path := filepath.Join(t.TempDir(), "page.html")
		text := regexp.MustCompile(removed).ReplaceAllString(readPage(t, original), "")
		require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
		page.Navigate(fileURL(path))
	}
	open(`(?s)<script.*?</script>`)
	assert.Equal(t, strings.Fields(withScripts), strings.Fields(page.Text("main")))
	assert.Equal(t, 2*board.Cells, page.Count(".position .board .cell"))
	assert.Positive(t, page.Count(".position .board [data-mark=miss]"))
	assert.Zero(t, page.Count("#overview a[href^='#']:not([hidden])"), "a link to a replay would do nothing")

	open(`(?s)<script.*?</script>|<style.*?</style>`)
	assert.Regexp(t, `(?m)^1(\s[.oX#]){9}$`, page.Text(".position"))
	page.Picture("feedback-bare")
}
