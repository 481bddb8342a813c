package report

import (
	"compress/gzip"
	"encoding/base64"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/returns"
	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/entry/builtin"
	"battleship/internal/testenv/gametest"
	"battleship/referee"
)

// hostile is a name that would break out of HTML, JSON or an address.
const hostile = `</script><img src=x onerror=boom()> 5%+&#`

// The entries of week, by their place in its lineup.
const (
	ada     = iota // plays well
	alan           // fires at random, from a fleet that never changes, and has a partner whose grade was set by hand
	trudy          // has a hostile name, and sometimes lies
	grace          // plays well, and was late
	edsger         // crashes before its first answer
	barbara        // is absent
)

// week returns a small tournament with a roster and most kinds of trouble.
func week(t testing.TB, seed uint64, rounds int) (gamelog.Lineup, []gamelog.Game) {
	lineup := gametest.Lineup(rounds, "Ada Lovelace", "Alan Turing", "Trudy "+hostile, "Grace Hopper", "Edsger Dijkstra", "Barbara Liskov")
	lineup.Title = "Week <3>"
	lineup.Seed = 987654321000 + seed
	for i, alias := range []string{"Amber Otter", "Blue Heron", "Coral " + hostile, "Dusky Lynx", "Emerald Yak", "Fawn Gecko"} {
		entry := &lineup.Entries[i]
		entry.Alias = alias
		students := []roster.Student{{Name: entry.Name, ID: fmt.Sprint("S7700", i), Email: fmt.Sprintf("s%d@example.edu", i)}}
		if i == alan {
			students = append(students, roster.Student{Name: "Joan Clarke", ID: "S77009"})
		}
		gametest.Enrol(lineup, i, students...)
	}
	lineup.Entries[alan].Students[1].Override = &gamelog.Override{Set: new(95.0), Why: "she showed a repaired program in office hours"}
	lineup.Entries[ada].SameAs, lineup.Entries[ada].Notes = []string{"Grace Hopper"}, []string{"ships.f90 is taken as the program"}
	lineup.Entries[grace].SameAs, lineup.Entries[grace].Late = []string{"Ada Lovelace"}, true
	gametest.Bench(&lineup.Entries[barbara], gamelog.Absent, "it is on the roster but was not handed in")
	lineup.Entries[grace].Submitted = lineup.Started.Add(-time.Minute)

	var games []gamelog.Game
	for place := range lineup.Schedule().All() {
		game := gametest.Unplayed(lineup, place)
		play(t, &game)
		if game.Number%4 == 1 {
			spoil(&game, trudy, gamelog.Fault{Kind: referee.FalseAnswer, Turn: 12, Reason: "no fleet fits its answers " + hostile, Evidence: "trudy printed " + hostile})
		}
		spoil(&game, edsger, gamelog.Fault{Kind: referee.Crash, Turn: 1, Reason: "it ended with status 2", Evidence: "At line 7 of file edsger.f90"})
		games = append(games, game)
	}
	return lineup, games
}

// unfinished returns a lineup whose run has not ended.
func unfinished(lineup gamelog.Lineup) gamelog.Lineup {
	lineup.Final = false
	return lineup
}

func play(t testing.TB, game *gamelog.Game) {
	var players [2]referee.Player
	for side, entry := range game.Players {
		player := builtin.Player{Target: "hunt", Place: "uniform"}
		seed := game.Seeds[side]
		if entry == alan {
			player.Target = "random"
			seed = 1
		}
		bot, err := player.NewBot(seed)
		require.NoError(t, err)
		players[side] = referee.InProcess(bot)
		game.Runs[side] = gamelog.Run{Seed: 555000000 + 10*game.Number + entry, Moves: 10, Time: gamelog.Microseconds(2500 * (1 + entry))}
	}
	record, err := referee.Play(t.Context(), players[0], players[1])
	require.NoError(t, err)
	game.Codes, game.Winner = record.Codes, record.Winner
}

// spoil gives an entry a fault in place of any later one. A crash writes no code.
func spoil(game *gamelog.Game, entry int, fault gamelog.Fault) {
	for side, player := range game.Players {
		if player == entry {
			game.Faults = [2]*gamelog.Fault{}
			gametest.Spoil(game, game.Names[side], fault)
			if fault.Kind == referee.Crash {
				game.Codes = game.Codes[:len(game.Codes)-1]
			}
		}
	}
}

// reportOf returns a report in which the coach has no games, since its review is slow.
func reportOf(lineup gamelog.Lineup, games []gamelog.Game) *Report {
	report := reviewedReportOf(lineup, games)
	report.reviews = newReviews(report.reviews.entries)
	return report
}

func reviewedReportOf(lineup gamelog.Lineup, games []gamelog.Game) *Report {
	report := New(lineup)
	for _, game := range games {
		report.Add(game)
	}
	return report
}

// publish writes a report's pages, and returns their folder.
func publish(t testing.TB, report *Report) string {
	dir := t.TempDir()
	writePages(t, report, dir)
	return dir
}

func writePages(t testing.TB, report *Report, dir string) []returns.Page {
	pages, err := report.WritePages(dir, report.Table())
	require.NoError(t, err)
	return pages
}

// publishSeason writes the pages of a term whose last week is unfinished.
func publishSeason(t testing.TB, weeks int) (string, standings.Season) {
	var (
		names  []string
		tables []standings.Table
		last   *Report
	)
	for i := range weeks {
		lineup, games := week(t, uint64(i), 2)
		if i == weeks-1 {
			games = games[:15]
			lineup.Final = false
		}
		last = reportOf(lineup, games)
		names, tables = append(names, fmt.Sprint("week", i+1)), append(tables, last.Table())
	}
	dir, season := t.TempDir(), standings.NewSeason(names, tables).Dropping(1)
	require.NoError(t, last.WriteSeasonPage(dir, names[weeks-1], tables[weeks-1], season))
	require.NoError(t, last.WritePublicSeasonPage(dir, season))
	return dir, season
}

// readPage returns a page's text, with its packs opened.
func readPage(t testing.TB, path ...string) string {
	text, err := os.ReadFile(filepath.Join(path...))
	require.NoError(t, err)
	return regexp.MustCompile(`data-pack="[^"]*"`).ReplaceAllStringFunc(string(text), func(attribute string) string {
		packed := strings.NewReader(strings.Split(attribute, `"`)[1])
		reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, packed))
		require.NoError(t, err)
		html, err := io.ReadAll(reader)
		require.NoError(t, err)
		return string(html)
	})
}

// holds stands in for assert.Contains, which would print a whole page.
func holds(page, text string) bool { return strings.Contains(page, text) }

// classOf30 returns a lineup with names as long as students choose, some alike at the start.
func classOf30(rounds int) gamelog.Lineup {
	var names []string
	for _, adjective := range strings.Fields("Amber Midnight Unsinkable Jade Periwinkle") {
		for _, noun := range []string{"Otter", "Heron", "Dreadnought Mark I", "Dreadnought Mark II", "Hippopotamus", "Yak"} {
			names = append(names, adjective+" "+noun)
		}
	}
	return gametest.Lineup(rounds, names...)
}

// reusedGames fills a schedule with copies of a few games, which is much quicker than playing it.
// The longest name of classOf30 wins all its games.
func reusedGames(t testing.TB, lineup gamelog.Lineup) []gamelog.Game {
	const winner = "Unsinkable Dreadnought Mark II"
	played := gametest.Play(t, gametest.Lineup(53, "a", "b"))
	var games []gamelog.Game
	for place := range lineup.Schedule().All() {
		game, model := gametest.Unplayed(lineup, place), played[place.Seeds[0]%uint64(len(played))]
		if side := slices.Index(game.Names[:], winner); side >= 0 {
			model = played[slices.IndexFunc(played, func(g gamelog.Game) bool { return g.Winner == referee.Side(side) })]
		}
		game.Codes, game.Winner = model.Codes, model.Winner
		games = append(games, game)
	}
	return games
}
