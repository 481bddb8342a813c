package report

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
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
		assert.Equal(t, test[1], taken.claim(fileStem(gamelog.Student{Name: test[0]})))
	}
}
