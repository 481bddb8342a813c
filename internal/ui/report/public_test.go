package report

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
)

// secrets lists text that the instructor's page of week shows, and the class must not see.
func secrets() []string {
	return []string{
		"Lovelace", "Turing", "Clarke", "Trudy", "Hopper", "Dijkstra", "Liskov", "S7700", "987654321",
		"false-answer", "crash", "no-show", "no fleet fits", "status 2", "trudy printed", "edsger.f90", "ships.f90",
		"same program", "office hours", "Grade", "Faults", "handed in",
	}
}

func assertPublic(t *testing.T, text string) {
	t.Helper()
	for _, secret := range append(secrets(), "example.edu", "/home/teacher", "555000") {
		assert.False(t, holds(text, secret), "it gives away %q", secret)
	}
	assert.True(t, holds(text, "Amber Otter"))
}

func TestWhatTheClassSeesHoldsNothingPrivate(t *testing.T) {
	lineup, games := week(t, 1, 8)
	lineup.Grading.Base = 7000 // so that no other figure looks like a grade
	report := reportOf(lineup, games)
	dir := publish(t, report)
	private := readPage(t, dir, InstructorFile)
	for _, secret := range secrets() {
		assert.True(t, holds(private, secret), "the instructor's page lacks %q", secret)
	}

	t.Run("public.html", func(t *testing.T) {
		page := readPage(t, dir, PublicFile)
		assertPublic(t, page)
		for _, row := range report.Table().Rows {
			assert.False(t, holds(page, standings.Figure(row.Grade)), "it has the grade of %s", row.Entry)
		}
	})
	t.Run("the season's public.html", func(t *testing.T) {
		dir, _ := publishSeason(t, 3)
		assertPublic(t, readPage(t, dir, PublicFile))
	})
	t.Run("the live page", func(t *testing.T) {
		var live Live
		growing, all := New(lineup), httptest.NewRecorder()
		for _, game := range games[:30] {
			growing.Add(game)
			live.Follow(growing)
			live.Handler().ServeHTTP(all, httptest.NewRequest(http.MethodGet, "/news", nil))
		}
		live.Handler().ServeHTTP(all, httptest.NewRequest(http.MethodGet, "/", nil))
		assertPublic(t, all.Body.String())
	})
}

// An absent student must look like one whose program failed, and the order of ties must not follow real names.
func TestThePublicPageIsTheSameWhateverTheFaultsAndNames(t *testing.T) {
	lineup, games := week(t, 1, 2)
	page := readPage(t, publish(t, reportOf(lineup, games)), PublicFile)

	lineup.Entries[edsger].Name, lineup.Entries[barbara].Name = "Aaron", "Zoe"
	for i := range games {
		games[i].Names = lineup.NamesOf(games[i].Players)
		for _, fault := range games[i].Faults {
			if fault != nil && fault.Turn == 0 {
				fault.Kind = "build"
			}
		}
	}
	assert.True(t, page == readPage(t, publish(t, reportOf(lineup, games)), PublicFile)) //nolint:testifylint // a difference would fill the screen
}

func TestReadPublicGivesBackTheGamesWithNoFault(t *testing.T) {
	lineup, games := week(t, 1, 4)
	read, got, err := ReadPublic(filepath.Join(publish(t, reportOf(lineup, games)), PublicFile))
	require.NoError(t, err)
	assert.Equal(t, lineup.Started, read.Started)
	games = slices.DeleteFunc(games, func(g gamelog.Game) bool { return !g.Clean() })
	require.Len(t, got, len(games))
	for i, game := range games {
		names := [2]string{lineup.Entries[game.Players[0]].Alias, lineup.Entries[game.Players[1]].Alias}
		assert.Equal(t, names, got[i].Names)
		assert.Equal(t, names[0], read.Entries[got[i].Players[0]].Name)
		assert.Equal(t, game.Codes, got[i].Codes)
		assert.Equal(t, game.Winner, got[i].Winner)
	}
}

func TestAPublicPageOfVersion1Opens(t *testing.T) {
	lineup, games, err := ReadPublic("../../../testdata/formats/public-v1.html")
	require.NoError(t, err)
	assert.Equal(t, []gamelog.Entry{{Name: "hunt/uniform"}, {Name: "random/uniform"}}, lineup.Entries)
	require.Len(t, games, 2)
	assert.Equal(t, "hunt/uniform wins in 25 shots", games[1].Outcome())
}

func TestReadPublicRefusesOtherFiles(t *testing.T) {
	dir := publish(t, reportOf(week(t, 1, 1)))
	page := readPage(t, dir, PublicFile)
	for _, test := range []struct{ text, want string }{
		{"", "is not a public page"},
		{readPage(t, dir, InstructorFile), "is not a public page"},
		{strings.SplitAfter(page, `"codes"`)[0], "is damaged"},
		{strings.Replace(page, `"codes":"`, `"codes":"x`, 1), "is not a code"},
		{strings.Replace(page, `"first":"`, `"first":"x`, 1), "not an entry"},
		{strings.Replace(page, `"version":1`, `"version":2`, 1), "use a newer one"},
	} {
		path := filepath.Join(dir, "other.html")
		require.NoError(t, os.WriteFile(path, []byte(test.text), 0o600))
		_, _, err := ReadPublic(path)
		assert.ErrorContains(t, err, test.want)
	}
}
