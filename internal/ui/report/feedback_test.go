package report

import (
	"fmt"
	"html"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
	"battleship/internal/draw"
	"battleship/internal/testenv/browsertest"
	"battleship/internal/testenv/gametest"
	"battleship/referee"
)

func fileNames(t *testing.T, dir string) (names []string) {
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	for _, file := range files {
		names = append(names, file.Name())
	}
	return names
}

func TestAFeedbackPageHoldsOnlyItsStudentsSecrets(t *testing.T) {
	dir := filepath.Join(publish(t, reportOf(week(t, 1, 8))), FeedbackFolder)
	own := map[string][]string{
		"Ada-Lovelace-S77000.html":                          {"Lovelace", "ships.f90"},
		"Alan-Turing-S77001.html":                           {"Turing"},
		"Joan-Clarke-S77009.html":                           {"Clarke", "office hours"},
		"Trudy-script-img-src-x-onerror-boom-5-S77002.html": {"Trudy", "no fleet fits", "trudy printed", "false-answer"},
		"Grace-Hopper-S77003.html":                          {"Hopper"},
		"Edsger-Dijkstra-S77004.html":                       {"Dijkstra", "status 2", "edsger.f90", "crash"},
		"Barbara-Liskov-S77005.html":                        {"Liskov", "no-show"},
	}
	require.Len(t, fileNames(t, dir), len(own))
	for file := range own {
		page := readPage(t, dir, file)
		assert.Less(t, len(page), 80_000, file)
		assert.False(t, holds(page, "987654321"), "%s has the tournament's seed", file)
		for owner, secrets := range own {
			for _, secret := range secrets {
				assert.Equal(t, owner == file, holds(page, secret), "%q in %s", secret, file)
			}
		}
	}
}

func TestFeedbackHasTheInputAndSeedOfEachFaultyGame(t *testing.T) {
	lineup, games := week(t, 1, 8)
	page := readPage(t, publish(t, reportOf(lineup, games)), FeedbackFolder, "Trudy-script-img-src-x-onerror-boom-5-S77002.html")
	faulty := 0
	for _, game := range games {
		for side := range referee.Nobody {
			own := game.Players[side] == trudy && game.Faults[side] != nil
			assert.Equal(t, own, holds(page, fmt.Sprintf("--seed %d<", game.Runs[side].Seed)), "game %d", game.Number)
			if own {
				faulty++
				assert.True(t, holds(page, ">"+game.Input(side)+"</pre>"), "game %d", game.Number)
			}
		}
	}
	assert.Greater(t, faulty, faultExamples)
}

func TestFeedbackOfAStudentWhoIsGoneIsRemoved(t *testing.T) {
	lineup, games := week(t, 1, 1)
	dir := publish(t, reportOf(lineup, games))
	require.NoError(t, os.WriteFile(filepath.Join(dir, FeedbackFolder, "my-notes.html"), []byte("<p>Mine"), 0o600))
	lineup.Entries[alan].Students = lineup.Entries[alan].Students[:1]
	report := reportOf(lineup, games)
	writePages(t, report, dir)
	names := fileNames(t, filepath.Join(dir, FeedbackFolder))
	assert.NotContains(t, names, "Joan-Clarke-S77009.html")
	assert.Subset(t, names, []string{"my-notes.html", "Alan-Turing-S77001.html"})
}

func TestFeedbackFileNames(t *testing.T) {
	taken := fileNameSet{}
	for _, test := range [][2]string{
		{"hunt/edge", "hunt-edge.html"}, {"Hunt Edge", "Hunt-Edge-2.html"}, {"../../x", "x.html"}, {"李 明", "李-明.html"},
		{"NUL", "entry-NUL.html"}, {"com1", "entry-com1.html"}, {"???", "entry.html"}, {strings.Repeat("é", 200), strings.Repeat("é", 60) + ".html"},
	} {
		assert.Equal(t, test[1], taken.claim(fileStem(roster.Student{Name: test[0]})))
	}
}

// feedbackOf returns the text of each feedback page, by its file's name.
func feedbackOf(t *testing.T, report *Report) map[string]string {
	dir := t.TempDir()
	writePages(t, report, dir)
	pages := map[string]string{}
	for _, file := range FeedbackFiles(report.Table()) {
		pages[file.Name] = readPage(t, dir, FeedbackFolder, file.Name)
	}
	return pages
}

// changedPages lists the names of the pages that differ.
func changedPages(before, after map[string]string) (names []string) {
	for name, page := range before {
		if after[name] != page {
			names = append(names, name)
		}
	}
	return names
}

func TestAFeedbackPageChangesOnlyWithWhatItsStudentMaySee(t *testing.T) {
	lineup, games := week(t, 1, 4)
	report := reportOf(lineup, games)
	before := feedbackOf(t, report)

	t.Run("a partner's override", func(t *testing.T) {
		undone, _ := week(t, 1, 4)
		undone.Entries[alan].Students[1].Override = nil
		assert.Equal(t, []string{"Joan-Clarke-S77009.html"}, changedPages(before, feedbackOf(t, reportOf(undone, games))))
	})
	t.Run("the order of the log", func(t *testing.T) {
		inOrder := reviewedReportOf(lineup, games)
		slices.Reverse(games)
		reversed := reviewedReportOf(lineup, games)
		pages := feedbackOf(t, inOrder)
		assert.True(t, holds(pages["Alan-Turing-S77001.html"], "shots a game"))
		assert.Empty(t, changedPages(pages, feedbackOf(t, reversed)))
	})
	t.Run("another student's name and kind of fault", func(t *testing.T) {
		lineup.Entries[edsger].Name = "Aaron"
		for i, game := range games {
			games[i].Names = lineup.NamesOf(game.Players)
			for _, fault := range game.Faults {
				if fault != nil && fault.Kind == referee.Crash {
					fault.Kind = referee.Timeout
				}
			}
		}
		other := reportOf(lineup, games)
		assert.Equal(t, []string{"Edsger-Dijkstra-S77004.html"}, changedPages(before, feedbackOf(t, other)))
	})
}

func TestAnUnchangedFeedbackPageIsNotWrittenAgain(t *testing.T) {
	report := reportOf(week(t, 1, 1))
	dir := publish(t, report)
	path := filepath.Join(dir, FeedbackFolder, "Ada-Lovelace-S77000.html")
	draft := filepath.Join(dir, FeedbackFolder, ".Ada-Lovelace-S77000.html.draft-ABCDEFGH")
	require.NoError(t, os.WriteFile(draft, nil, 0o600))
	before, err := os.Stat(path)
	require.NoError(t, err)
	writePages(t, report, dir)
	after, err := os.Stat(path)
	require.NoError(t, err)
	assert.True(t, os.SameFile(before, after))
	assert.NoFileExists(t, draft)
}

func TestOnlyTheInstructorAndItsStudentSeeAConviction(t *testing.T) {
	const evidence = "lasted longer than fixed fleets would in 31 of 34 test games"
	lineup, games := week(t, 1, 2)
	lineup.Entries[grace].Audit = gamelog.Audit{Games: 34, Moved: "its ships " + evidence}
	report := reportOf(lineup, games)
	for name, page := range feedbackOf(t, report) {
		assert.Equal(t, name == "Grace-Hopper-S77003.html", holds(page, evidence), name)
		assert.Equal(t, name == "Grace-Hopper-S77003.html", holds(page, "ships that move"), name)
	}
	dir := publish(t, report)
	assert.True(t, holds(readPage(t, dir, InstructorFile), evidence))
	public := readPage(t, dir, PublicFile)
	assertPublic(t, public)
	assert.False(t, holds(public, evidence))
}

func TestAHeldStudentIsToldSoAndTheInstructorWhy(t *testing.T) {
	const cause = "the message may be from Ada Lovelace instead"
	lineup, games := week(t, 1, 2)
	gametest.Bench(&lineup.Entries[barbara], gamelog.Held, cause)
	dir := publish(t, reportOf(lineup, games))
	page := readPage(t, dir, FeedbackFolder, "Barbara-Liskov-S77005.html")
	assert.True(t, holds(page, "Your work is held, so you have no grade yet."))
	assert.False(t, holds(page, "Lovelace"))
	assert.False(t, holds(page, "no-show"))
	instructors := readPage(t, dir, InstructorFile)
	assert.True(t, holds(instructors, "may be from Ada Lovelace instead"))
	assert.True(t, holds(instructors, html.EscapeString("battleship accept "+draw.ShellWord(dir)+" S77005 PATH")))
	public := readPage(t, dir, PublicFile)
	assertPublic(t, public)
	assert.False(t, holds(public, "held"))
}

func TestARatingThatMeansNothingIsLeftOff(t *testing.T) {
	for rounds, want := range map[int]bool{1: false, 40: true} {
		lineup := gametest.Lineup(rounds, "a", "b", "c")
		page := readPage(t, publish(t, reportOf(lineup, reusedGames(t, lineup))), FeedbackFolder, "a.html")
		assert.Equal(t, want, holds(page, "<dt>Rating</dt>"), "%d games a pairing", rounds)
	}
}

func TestTheCoachReviewsALateFaultButNoUntrueAnswers(t *testing.T) {
	for name, test := range map[string]struct {
		fault    gamelog.Fault
		moved    string
		reviewed bool
	}{
		"a late crash":    {fault: gamelog.Fault{Kind: referee.Crash, Turn: 25}, reviewed: true},
		"an early crash":  {fault: gamelog.Fault{Kind: referee.Crash, Turn: 5}},
		"a false answer":  {fault: gamelog.Fault{Kind: referee.FalseAnswer, Turn: 25}},
		"ships that move": {fault: gamelog.Fault{Kind: referee.Crash, Turn: 25}, moved: "its ships move"},
	} {
		t.Run(name, func(t *testing.T) {
			lineup := gametest.Lineup(20, "random", "opponent")
			lineup.Entries[1].Audit.Moved = test.moved
			games := gametest.Play(t, lineup)
			for i := range games {
				gametest.Spoil(&games[i], "opponent", test.fault)
			}
			findings := reviewedReportOf(lineup, games).reviews.reviewer()(0).Findings
			assert.Equal(t, test.reviewed, len(findings) > 0)
		})
	}
}

func TestAFeedbackReplayHasTheRulingThatChangedItsResult(t *testing.T) {
	lineup, games := week(t, 1, 8)
	lineup.Entries[ada].Audit.Moved = "its ships move"
	lineup.Rules = grade.ThirdRules
	page := feedbackOf(t, reportOf(lineup, games))["Edsger-Dijkstra-S77004.html"]
	assert.Regexp(t, `"ruling":"This win does not count`, page)
	assert.False(t, holds(page, "ships move"), "the cause is the winner's secret")
}

func TestAnExcusedStudentIsNotToldOff(t *testing.T) {
	for _, rules := range []grade.Rules{grade.ThirdRules, grade.CurrentRules} {
		lineup, games := week(t, 1, 2)
		lineup.Rules = rules
		if rules.Policy().Forfeits {
			lineup.Entries[barbara].Role = gamelog.InField
		}
		lineup.Entries[barbara].Students[0].Override = &gamelog.Override{Excused: true, Why: "ill"}
		page := feedbackOf(t, reportOf(lineup, games))["Barbara-Liskov-S77005.html"]
		assert.True(t, holds(page, "does not count for you"))
		assert.False(t, holds(page, "deadline") || holds(page, "no-show"))
	}
}

func testPrinting(t *testing.T, browser *browsertest.Browser) {
	lineup, games := week(t, 1, 8)
	for _, game := range games {
		for _, fault := range game.Faults {
			if fault != nil {
				fault.Evidence = strings.Repeat(strings.Repeat("a long line ", 40)+"\n", 60)
			}
		}
	}
	page := browser.Open(t, fileURL(publish(t, reportOf(lineup, games)), FeedbackFolder, "Trudy-script-img-src-x-onerror-boom-5-S77002.html"))
	page.Run(`for (const sheet of document.styleSheets) for (const rule of sheet.cssRules) if (rule.media?.mediaText.includes("print")) rule.media.mediaText = "all"`)
	const shown = `[...document.querySelectorAll("#faults pre")].filter(e => e.checkVisibility())`
	assert.Equal(t, []string{"", "command", "input"}, browsertest.Eval[[]string](page, shown+".map(e => e.className)"))
	assert.True(t, browsertest.Eval[bool](page, shown+".every(e => e.scrollHeight <= e.clientHeight && e.scrollWidth <= e.clientWidth)"))
	assert.Equal(t, "avoid", browsertest.Eval[string](page, `getComputedStyle(find("#faults .board")).breakInside`))
}
