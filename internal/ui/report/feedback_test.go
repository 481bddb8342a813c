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
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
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
	header, games := week(t, 1, 8)
	page := readPage(t, publish(t, reportOf(header, games)), FeedbackFolder, "Trudy-script-img-src-x-onerror-boom-5-S77002.html")
	faulty := 0
	for _, game := range games {
		for side := range referee.Nobody {
			own := game.Players[side] == trudy && game.Faults[side] != nil
			assert.Equal(t, own, holds(page, fmt.Sprintf("BATTLESHIP_SEED=%d ", game.Runs[side].Seed)), "game %d", game.Number)
			if own {
				faulty++
				assert.True(t, holds(page, ">"+game.Input(side)+"</pre>"), "game %d", game.Number)
			}
		}
	}
	assert.Greater(t, faulty, faultExamples)
}

func TestFeedbackOfAStudentWhoIsGoneIsRemoved(t *testing.T) {
	header, games := week(t, 1, 1)
	dir := publish(t, reportOf(header, games))
	require.NoError(t, os.WriteFile(filepath.Join(dir, FeedbackFolder, "my-notes.html"), []byte("<p>Mine"), 0o600))
	header.Entries[alan].Students = header.Entries[alan].Students[:1]
	report := reportOf(header, games)
	require.NoError(t, report.WritePages(dir, report.Table()))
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
func feedbackOf(t *testing.T, report *Report, table standings.Table) map[string]string {
	dir := t.TempDir()
	require.NoError(t, report.WritePages(dir, table))
	pages := map[string]string{}
	for _, file := range FeedbackFiles(table) {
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
	header, games := week(t, 1, 4)
	report := reportOf(header, games)
	before := feedbackOf(t, report, report.Table())

	t.Run("a partner's override", func(t *testing.T) {
		assert.Equal(t, []string{"Joan-Clarke-S77009.html"}, changedPages(before, feedbackOf(t, report, withOverride(report.Table()))))
	})
	t.Run("the order of the log", func(t *testing.T) {
		inOrder := reviewedReportOf(header, games)
		slices.Reverse(games)
		reversed := reviewedReportOf(header, games)
		pages := feedbackOf(t, inOrder, inOrder.Table())
		assert.True(t, holds(pages["Alan-Turing-S77001.html"], "shots a game"))
		assert.Empty(t, changedPages(pages, feedbackOf(t, reversed, reversed.Table())))
	})
	t.Run("another student's name and kind of fault", func(t *testing.T) {
		header.Entries[edsger].Name = "Aaron"
		for i, game := range games {
			games[i].Names = gametest.Unplayed(header, game.Game).Names
			for _, fault := range game.Faults {
				if fault != nil && fault.Kind == referee.Crash {
					fault.Kind = referee.Timeout
				}
			}
		}
		other := reportOf(header, games)
		assert.Equal(t, []string{"Edsger-Dijkstra-S77004.html"}, changedPages(before, feedbackOf(t, other, other.Table())))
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
	require.NoError(t, report.WritePages(dir, report.Table()))
	after, err := os.Stat(path)
	require.NoError(t, err)
	assert.True(t, os.SameFile(before, after))
	assert.NoFileExists(t, draft)
}

func TestOnlyTheInstructorAndItsStudentSeeAConviction(t *testing.T) {
	const evidence = "lasted longer than fixed fleets would in 31 of 34 test games"
	header, games := week(t, 1, 2)
	header.Entries[grace].Audit = gamelog.Audit{Games: 34, Moved: "its ships " + evidence}
	report := reportOf(header, games)
	for name, page := range feedbackOf(t, report, report.Table()) {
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
	header, games := week(t, 1, 2)
	header.Entries[barbara].Absent = ""
	header.Entries[barbara].Held = cause
	dir := publish(t, reportOf(header, games))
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
		header := gametest.Lineup(rounds, "a", "b", "c")
		page := readPage(t, publish(t, reportOf(header, reusedGames(t, header))), FeedbackFolder, "a.html")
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
			header := gametest.Lineup(20, "random", "opponent")
			header.Entries[1].Audit.Moved = test.moved
			games := gametest.Play(t, header)
			for i := range games {
				gametest.Spoil(&games[i], "opponent", test.fault)
			}
			findings := reviewedReportOf(header, games).reviews.reviewer()(0)
			assert.Equal(t, test.reviewed, len(findings) > 0)
		})
	}
}
