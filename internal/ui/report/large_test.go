package report

import (
	"errors"
	"fmt"
	"io/fs"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/study/coach"
	"battleship/internal/testenv"
	"battleship/internal/testenv/browsertest"
	"battleship/internal/testenv/gametest"
	"battleship/referee"
)

// lectureHall returns the report of a large class in which every entry has a note
// of its own, every third sometimes crashes, and every tenth has the same program.
func lectureHall(t testing.TB, rules grade.Rules, playing, absent, rounds int) *Report {
	lineup := gametest.Lineup(rounds)
	lineup.Rules = rules
	var copies []string
	for i := range playing + absent {
		entry := gamelog.Entry{Name: fmt.Sprintf("Zoë Featherstonehaugh %04d", i), Alias: fmt.Sprintf("Periwinkle Hippopotamus %04d", i*7919%10000)}
		entry.Enrolled = true
		entry.Students = []gamelog.Member{{Key: gamelog.Key(i + 1), Student: roster.Student{Name: entry.Name, ID: fmt.Sprintf("S77%04d", i)}}}
		if i >= playing {
			gametest.Bench(&entry, gamelog.Absent, "nothing was handed in")
			if rules.Policy().Forfeits {
				entry.Role = gamelog.InField
			}
		} else {
			entry.Notes = []string{"it shows no boards", fmt.Sprintf("ships%d.f90 is taken as the program", i)}
		}
		if i < playing && i%10 == 0 {
			copies = append(copies, entry.Name)
		}
		lineup.Entries = append(lineup.Entries, entry)
	}
	for i := range copies {
		lineup.Entries[10*i].SameAs = slices.Concat(copies[:i], copies[i+1:])
	}
	played := gametest.Play(t, gametest.Lineup(53, "a", "b"))
	report := New(lineup)
	for place := range lineup.Schedule().All() {
		game := gametest.Unplayed(lineup, place)
		model := played[place.Seeds[0]%uint64(len(played))]
		game.Codes = model.Codes
		game.Winner = model.Winner
		if game.Players[0]%3 == 0 && place.Seeds[1]%10 == 0 {
			crash := gamelog.Fault{Kind: referee.Crash, Turn: 9, Reason: "it ended with status 2", Evidence: strings.Repeat("<trace> ", 200)}
			gametest.Spoil(&game, game.Names[0], crash)
		}
		report.Add(game)
	}
	return report
}

func TestALargeClassKeepsItsSecretsInThePacksToo(t *testing.T) {
	testenv.Slow(t)
	report := lectureHall(t, grade.CurrentRules, 45, 45, 1)
	public := report.publicPage(report.tally.PublicTable(), nil)
	private := report.instructorPage("week", report.Table(), nil)
	dir := t.TempDir()
	require.NoError(t, public.write(filepath.Join(dir, PublicFile)))
	require.NoError(t, private.write(filepath.Join(dir, InstructorFile)))
	publicText := readPage(t, dir, PublicFile)
	privateText := readPage(t, dir, InstructorFile)
	for _, secret := range []string{"Featherstonehaugh", "S770089", "no-show", "nothing was handed in", "status 2", "ships44.f90"} {
		assert.True(t, holds(strings.ToLower(privateText), strings.ToLower(secret)), "the instructor's page lacks %q", secret)
		assert.False(t, holds(strings.ToLower(publicText), strings.ToLower(secret)), "the public page gives away %q", secret)
	}
	assert.Equal(t, 90, strings.Count(publicText, "<template data-results"))

	lineup, games, err := ReadPublic(filepath.Join(dir, PublicFile))
	require.NoError(t, err)
	assert.Len(t, lineup.Entries, 90)
	assert.Greater(t, len(games), 900)
}

func TestFeedbackInALargeClassGroupsTheOpponentsByResult(t *testing.T) {
	testenv.Slow(t)
	report := lectureHall(t, grade.ThirdRules, 45, 45, 2)
	table := report.Table()
	files := FeedbackFiles(table)
	page := report.newFeedbackPage(newClassView(table, report.tally.PublicTable()), files[1], coach.Review{})
	require.Len(t, page.Opponents, 3)
	assert.Equal(t, standings.Score{Wins: 2}, page.Opponents[0].Score)
	assert.Equal(t, 45, page.Results.Idle)
	opponents, wins := 0, page.Results.IdleScore.Wins
	for _, line := range page.Opponents {
		opponents += len(line.Names)
		wins += len(line.Names) * line.Wins
	}
	assert.Equal(t, 44, opponents)
	assert.Equal(t, files[1].Row.Wins, wins)
}

func testLargeClass(t *testing.T, browser *browsertest.Browser) {
	report := lectureHall(t, grade.CurrentRules, 85, 15, 2)
	table := report.Table()
	path := filepath.Join(t.TempDir(), InstructorFile)
	require.NoError(t, report.instructorPage("week", table, nil).write(path))
	page := browser.Open(t, fileURL(path))
	assert.Zero(t, page.Count(".cross"))
	assert.Equal(t, readableRows, page.Count("#standings tbody tr"))
	assert.Regexp(t, `(?s)^Notes\s+These are the same program.*It shows no boards\.\s+85 entries`, page.Text("#notes"))
	page.Look("large")

	// The last entry that played is in a pack. Its student's ID finds it, and so does its name without the accent.
	row, opponent := table.Rows[84], table.Rows[50]
	page.Focus("#standings input")
	page.Keys(row.Students[0].ID)
	page.WaitText("#standings [role=status]", "1 of 100")
	page.Keys(strings.Repeat(kb.Backspace, len(row.Students[0].ID)) + "nobody")
	page.WaitText("#standings [role=status]", "No name matches")
	page.Keys(strings.Repeat(kb.Backspace, len("nobody")) + "zoe")
	page.WaitText("#standings [role=status]", "The first 40 of 100")
	page.Click("#standings button")
	page.WaitText("#standings [role=status]", "All 100")
	page.Click("#standings tbody tr:nth-child(85) a")
	page.WaitText("#entry h1", row.Entry)
	assert.Contains(t, page.Text("#entry .figures"), standings.Percent(row.WinRate))
	page.Look("large-entry")

	score := table.Between(row, opponent)
	page.Focus("#entry input")
	page.Keys(regexp.MustCompile(`\d+`).FindString(opponent.Entry))
	page.WaitText("#entry [role=status]", "1 of 84")
	assert.Regexp(t, fmt.Sprintf(`%s\s+%d\s+%d`, opponent.Entry, score.Wins, score.Losses), page.Text("#entry .opponents tbody"))
	page.Click("#entry .opponents tbody a")
	page.WaitText("#pairing .score", fmt.Sprintf("%d – %d", score.Wins, score.Losses))
	page.Back()
	page.WaitText("#entry [role=status]", "1 of 84")
	page.Back()
	page.WaitText("#standings [role=status]", "All 100")
	page.Reload()
	page.WaitText("#standings [role=status]", "All 100")
	assert.Equal(t, "zoe", browsertest.Eval[string](page, `find("#standings input").value`))

	dir := t.TempDir()
	season := standings.NewSeason([]string{"week1", "week2"}, []standings.Table{table, table})
	require.NoError(t, report.WritePublicSeasonPage(dir, season))
	page.Navigate(fileURL(dir, PublicFile))
	page.Focus("#season input")
	page.Keys(row.Alias)
	page.WaitText("#season [role=status]", "1 of 100")
	assert.Contains(t, page.Text("#season tbody"), standings.Percent(row.WinRate))
	page.Picture("large-season")

	var live Live
	live.Follow(report)
	server := httptest.NewServer(live.Handler())
	t.Cleanup(server.Close)
	page.Navigate(server.URL)
	page.WaitText(".hero", "The first 20 of 100 entries")
	assert.Equal(t, liveLeaders, page.Count(".ranking li"))
	assert.Contains(t, page.Text(".ranking li"), table.Rows[0].Alias)
	page.Look("large-live")
}

// BenchmarkPagesOf1000Entries times the pages alone, for a roster of 5,000, and fails if any is over 8 MB.
func BenchmarkPagesOf1000Entries(b *testing.B) {
	report := lectureHall(b, grade.CurrentRules, 1000, 4000, 2)
	table := report.Table()
	var dir string
	for b.Loop() {
		dir = b.TempDir()
		_, err := report.WritePages(dir, table)
		require.NoError(b, err)
	}
	largest := map[string]int64{}
	require.NoError(b, fs.WalkDir(os.DirFS(dir), ".", func(path string, file fs.DirEntry, err error) error {
		if err != nil || file.IsDir() {
			return err
		}
		info, err := file.Info()
		kind, _, _ := strings.Cut(strings.TrimSuffix(path, ".html"), "/")
		largest[kind] = max(largest[kind], info.Size())
		return err
	}))
	for kind, size := range largest {
		assert.Less(b, size, int64(8_000_000), kind)
		b.ReportMetric(float64(size)/1000, kind+"-kB")
	}
}

func testSearch(t *testing.T, browser *browsertest.Browser) {
	lineup := lectureHall(t, grade.CurrentRules, 2, 45, 1).lineup
	lineup.Entries[44].Name = "O’Sullivan, Łukasz Bjørn"
	lineup.Entries[44].Students[0].Login = "lbo7"
	report := New(lineup)
	path := filepath.Join(t.TempDir(), InstructorFile)
	require.NoError(t, report.instructorPage("week", report.Table(), nil).write(path))
	page := browser.Open(t, fileURL(path))
	page.Focus("#standings input")
	for _, typed := range []string{"lukasz bjorn", "osullivan", "O'Sullivan", "lbo7"} {
		page.Keys(typed)
		page.WaitText("#standings [role=status]", "1 of 47")
		assert.Contains(t, page.Text("#standings tbody"), "Łukasz")
		page.Keys(strings.Repeat(kb.Backspace, len(typed)))
		page.WaitText("#standings [role=status]", "The first 40")
	}
}

func TestThePublicPageDoesNotTellAbsenceFromAFailedBuild(t *testing.T) {
	for _, rules := range []grade.Rules{grade.ThirdRules, grade.CurrentRules} {
		lineup := gametest.Lineup(2, "a", "b", "broken", "absent", "also absent")
		lineup.Rules = rules
		build := gamelog.Fault{Kind: referee.Build, Reason: "it does not compile"}
		lineup.Entries[2].Fault = &build
		for i := range lineup.Entries[3:] {
			gametest.Bench(&lineup.Entries[3+i], gamelog.Absent, "nothing was handed in")
		}
		for i := range lineup.Entries[2:] {
			lineup.Entries[2+i].Role = map[bool]gamelog.Role{true: gamelog.InField, false: gamelog.Outside}[rules.Policy().Forfeits]
		}
		var games []gamelog.Game
		for place := range lineup.Schedule().All() {
			game := gametest.Unplayed(lineup, place)
			switch side := slices.Index(game.Players[:], 2); {
			case side < 0:
				play(t, &game)
			case rules.Policy().Forfeits:
				game.Faults[side] = &build
				game.Winner = game.DeservedWinner()
			default:
				continue
			}
			games = append(games, game)
		}
		report := reportOf(lineup, games)
		page := report.publicPage(report.tally.PublicTable(), nil)
		shown := map[string]string{}
		for i, entry := range page.Entries {
			listed := []listedEntry{{entryPage: entry, Scale: newRatingScale(page.Rows)}}
			row, rowErr := renderEach("standings-row", listed)
			view, viewErr := renderEach("entry-view", listed)
			require.NoError(t, errors.Join(rowErr, viewErr))
			shown[entry.Entry] = strings.ReplaceAll(fmt.Sprint(row, view, page.Data.Entries[i]), entry.Entry, "")
		}
		assert.Equal(t, shown["absent"], shown["broken"], rules)
	}
}
