package standings

import (
	"encoding/json"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
	"battleship/internal/draw"
	"battleship/internal/testenv/gametest"
	"battleship/referee"
)

func rowOf(t *testing.T, table Table, entry string) Row {
	t.Helper()
	for _, row := range table.Rows {
		if row.Entry == entry {
			return row
		}
	}
	require.Fail(t, "no row for "+entry)
	return Row{}
}

// spoilFirst gives an entry a fault in the first few of its games that have none.
func spoilFirst(games []gamelog.Game, count int, entry string, fault gamelog.Fault) {
	for i := range games {
		if count > 0 && games[i].Clean() && (games[i].Names[0] == entry || games[i].Names[1] == entry) {
			gametest.Spoil(&games[i], entry, fault)
			count--
		}
	}
}

// silence makes an entry time out before its first code in every game.
func silence(games []gamelog.Game, entry string) {
	for i := range games {
		for side, name := range games[i].Names {
			if name == entry {
				gametest.Spoil(&games[i], entry, gamelog.Fault{Kind: referee.Timeout, Turn: 1})
				games[i].Codes = games[i].Codes[:side]
			}
		}
	}
}

const everyGame = 1000

func withStudents(lineup gamelog.Lineup, entries ...string) gamelog.Lineup {
	for _, entry := range entries {
		gametest.Enrol(lineup, lineup.Index(entry), roster.Student{Name: "Student " + entry, ID: "id-" + entry})
	}
	return lineup
}

func withGuests(lineup gamelog.Lineup, entries ...string) gamelog.Lineup {
	for _, entry := range entries {
		lineup.Entries[lineup.Index(entry)].Guest = true
		lineup.Entries[lineup.Index(entry)].Role = gamelog.Outside
	}
	return lineup
}

// withForfeits returns a lineup under the last rules that had forfeits, by which stored weeks are graded.
func withForfeits(lineup gamelog.Lineup) gamelog.Lineup {
	lineup.Rules = grade.ThirdRules
	return lineup
}

func TestAnEntryThatNeverAnswersDoesNotRun(t *testing.T) {
	lineup := gametest.Lineup(4, "correct", "no nine", "silent")
	games := ladder(lineup, 0)
	silence(games, "silent")
	spoilFirst(games, everyGame, "no nine", gamelog.Fault{Kind: referee.NoGameOver, Turn: 2})
	table := tableOf(lineup, games)
	noNine, silent := rowOf(t, table, "no nine"), rowOf(t, table, "silent")
	assert.Equal(t, "yes no 45.0", YesNo(noNine.Runs)+" "+YesNo(noNine.Correct)+" "+Figure(noNine.Grade))
	assert.Nil(t, silent.Rating)
	assert.Equal(t, []grade.Part{
		{Name: "Base", Points: 20, Possible: 20},
		{Name: "Runs", Possible: 25, Why: "it never answered"},
		{Name: "Plays correctly", Possible: 25, Why: "a timeout fault in 8 games"},
		{Name: "Wins", Possible: 30, Why: "it won 0 of 8 games, or 0.0%"},
	}, silent.Parts)

	lineup.Rules = grade.FirstRules
	assert.Equal(t, "45.0", Figure(rowOf(t, tableOf(lineup, games), "silent").Grade))
}

func TestUnderRulesWithForfeitsFalseAnswersInOverATenthOfGamesCostAllWins(t *testing.T) {
	lineup := withForfeits(gametest.Lineup(10, "liar", "second", "third", "absent", "silent"))
	for lies, want := range map[int]struct {
		liar, third Score
	}{
		2: {Score{Wins: 38, Losses: 2}, Score{Wins: 21, Losses: 19}},
		3: {Score{Losses: 40}, Score{Wins: 30, Losses: 10}},
	} {
		games := ladder(lineup, 0)
		silence(games, "silent")
		for i := range games {
			gametest.Spoil(&games[i], "absent", gamelog.Fault{Kind: referee.NoShow})
		}
		spoilFirst(games, lies, "liar", gamelog.Fault{Kind: referee.FalseAnswer, Turn: 2})
		table := tableOf(lineup, games)
		assert.Equal(t, want.liar, rowOf(t, table, "liar").Score, "only the 20 games against second and third were played")
		assert.Equal(t, want.third, rowOf(t, table, "third").Score)
		assert.Equal(t, lies == 3, rowOf(t, table, "liar").Disqualified)
		assert.Equal(t, "0.0", Figure(rowOf(t, table, "absent").Grade), "a no-show gets no wins from it")
		assert.Equal(t, []string{"second"}, table.Winners)
	}
}

func TestUnderRulesWithForfeitsTwoLiarsGiveEachOtherNothing(t *testing.T) {
	lineup := withForfeits(gametest.Lineup(10, "a", "b"))
	games := ladder(lineup, 0)
	spoilFirst(games, 2, "a", gamelog.Fault{Kind: referee.FalseAnswer, Turn: 2})
	spoilFirst(games, 2, "b", gamelog.Fault{Kind: referee.FalseAnswer, Turn: 2})
	for _, row := range tableOf(lineup, games).Rows {
		assert.Equal(t, Score{Losses: 10}, row.Score)
	}
}

func TestAFalseAnswerCostsItsGameWhateverTheShareOfSuchGames(t *testing.T) {
	lineup := gametest.Lineup(100, "liar", "b")
	for lies := 9; lies <= 12; lies++ {
		games := ladder(lineup, 0)
		spoilFirst(games, lies, "liar", gamelog.Fault{Kind: referee.FalseAnswer, Turn: 2})

		row := rowOf(t, tableOf(lineup, games), "liar")

		assert.Equal(t, Score{Wins: 100 - lies, Losses: lies}, row.Score)
		assert.False(t, row.Winner)
	}
}

func TestAStrayFileChangesNoGrade(t *testing.T) {
	for _, order := range [][]string{{"stray", "a", "b"}, {"a", "stray", "b"}, {"a", "b", "stray"}} {
		lineup := withGuests(withStudents(gametest.Lineup(2, order...), "a", "b"), "stray")
		lineup.Entries[lineup.Index("stray")].Unmatched = true
		table := tableOf(lineup, ladder(lineup, 0))
		assert.Equal(t, []string{"a"}, table.Winners)
		assert.Equal(t, "110.0 70.0", Figure(rowOf(t, table, "a").Grade)+" "+Figure(rowOf(t, table, "b").Grade))
		assert.Len(t, table.Students(), 2)
		assert.Contains(t, table.Caveats()[0].Text, "Nobody on the roster matches stray")
	}
}

func TestAGuestChangesNoStudentsGrade(t *testing.T) {
	lineup := withGuests(withStudents(gametest.Lineup(2, "strong guest", "a", "b", "weak guest"), "a", "b"), "strong guest", "weak guest")
	table := tableOf(lineup, ladder(lineup, 0))
	assert.Equal(t, []string{"a"}, table.Winners)
	assert.Equal(t, "110.0 70.0", Figure(rowOf(t, table, "a").Grade)+" "+Figure(rowOf(t, table, "b").Grade))
	assert.Equal(t, 4, rowOf(t, table, "strong guest").Wins)

}

func TestAnEntryThatNeverAnswersWinsNoForfeit(t *testing.T) {
	lineup := withForfeits(gametest.Lineup(2, "correct", "silent", "absent"))
	games := ladder(lineup, 0)
	spoilFirst(games, everyGame, "absent", gamelog.Fault{Kind: referee.NoShow})
	spoilFirst(games, everyGame, "silent", gamelog.Fault{Kind: referee.Timeout})
	assert.Equal(t, "20.0", Figure(rowOf(t, tableOf(lineup, games), "silent").Grade))
}

func TestAnUnfinishedTournamentHasALeaderAndNoWinner(t *testing.T) {
	lineup := gametest.Lineup(4, "a", "b")
	lineup.Final = false
	table := tableOf(lineup, ladder(lineup, 0)[:2])
	assert.Empty(t, table.Winners)
	assert.True(t, table.Rows[0].Leads)
	assert.Equal(t, "100.0", Figure(table.Rows[0].Grade))

	lineup.Rules = grade.FirstRules
	assert.Equal(t, "110.0", Figure(tableOf(lineup, ladder(lineup, 0)[:2]).Rows[0].Grade))
}

func TestARunThatTimeCutShortIsFinal(t *testing.T) {
	lineup := gametest.Lineup(1000, "a", "b")
	lineup.TimeLimit = gamelog.Limit(time.Minute)
	games := ladder(lineup, 0)[:2]
	for i := range games {
		games[i].Runs[i] = gamelog.Run{Moves: 2, Time: 3000}
	}
	table := tableOf(lineup, games)
	assert.Equal(t, []string{"a"}, table.Winners)
	text := View{Table: table}.Text(draw.Style{})
	assert.Contains(t, text, "There was time for at least 2 games a pairing, of the 1,000 asked for. The result is final.")
	assert.Contains(t, text, " 1.5 ms ")
}

func TestAPenaltyTakesNoGradeBelowZero(t *testing.T) {
	lineup := gametest.Lineup(2, "a", "late")
	lateRow := func(penalty float64) Row {
		lineup.Entries[1].Penalty = penalty
		return rowOf(t, tableOf(lineup, ladder(lineup, 0)), "late")
	}

	assert.Equal(t, "55.0", Figure(lateRow(15).Grade))
	assert.Equal(t, "0.0", Figure(lateRow(100).Grade))
	assert.Equal(t, grade.Part{Name: "Raised to 0", Points: 30, Why: "no grade is below 0"}, lateRow(100).Parts[5])
}

func TestThePartsAddUpAsShown(t *testing.T) {
	lineup := gametest.Lineup(200, "a", "b")
	for upsets := range 20 {
		for _, row := range tableOf(lineup, ladder(lineup, upsets)).Rows {
			var shown float64
			for _, part := range row.Parts {
				shown += grade.Round(part.Points)
			}
			assert.InDelta(t, *row.Grade, shown, 1e-9)
			assert.InDelta(t, 30*row.WinRate, row.Parts[3].Points, 0.0501)
		}
	}
}

func TestRemarksReachTheTerminalAndTheCSV(t *testing.T) {
	lineup := withStudents(gametest.Lineup(2, "a", "b", "c"), "a", "b", "c")
	a, b, c := &lineup.Entries[0], &lineup.Entries[1], &lineup.Entries[2]
	a.SameAs, b.SameAs, c.Starter = []string{"b"}, []string{"a"}, true
	a.Submitted, a.Late, a.Notes, b.Notes = lineup.Started, true, []string{"it shows no boards"}, []string{"it shows no boards"}
	table := tableOf(lineup, ladder(lineup, 0))
	assert.Contains(t, View{Table: table}.Text(draw.Style{}), `a; b: these are the same program
a: it was handed in late
a; b: it shows no boards
c: handed in as the unchanged starter
`)
	assert.Contains(t, string(table.CSV()), ",110.0,,,it shows no boards,1,id-a,2026-03-02T09:00:00Z,yes,b,\n")
	assert.Contains(t, string(table.CSV()), ",70.0,,,,1,id-c,,no,unchanged starter,\n")
}

func TestPublicResultsTellNothingPrivate(t *testing.T) {
	lineup := withStudents(gametest.Lineup(2, "secret liar", "secret winner", "secret broken", "secret absent"),
		"secret liar", "secret winner", "secret broken", "secret absent")
	for i, alias := range []string{"Walrus", "Tern", "Seal", "Auk"} {
		lineup.Entries[i].Alias, lineup.Entries[i].Notes = alias, []string{"secret note"}
	}
	games := ladder(lineup, 0)
	for i := range games {
		gametest.Spoil(&games[i], "secret broken", gamelog.Fault{Kind: referee.Build, Reason: "secret source"})
		gametest.Spoil(&games[i], "secret absent", gamelog.Fault{Kind: referee.NoShow})
	}
	spoilFirst(games, 1, "secret liar", gamelog.Fault{Kind: referee.FalseAnswer, Turn: 2})
	tally := tallyOf(lineup, games)
	table, season := tally.PublicTable(), NewSeason([]string{"week"}, []Table{tally.Table()}).Public()
	text, err := json.Marshal([]any{table, table.Headline(), table.Caveats(), season, season.Caveats()})
	require.NoError(t, err)
	assert.NotRegexp(t, `secret|false-answer|no-show|"grade":\d|"(runs|correct)":(true|false)|"disqualified"`, string(text))
	var order []string
	for _, row := range table.Rows {
		order = append(order, row.Entry)
	}
	assert.Equal(t, []string{"Tern", "Walrus", "Auk", "Seal"}, order, "ties go by alias alone")
	assert.Equal(t, []string{"Tern"}, season.Weeks[0].Winners)
}
