package standings

import (
	"encoding/json"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
	"battleship/internal/draw"
	"battleship/internal/testenv/gametest"
	"battleship/protocol"
	"battleship/referee"
)

var crash = gamelog.Fault{Kind: referee.Crash, Turn: 2}

func gradeOf(t *testing.T, table Table, entry string) string {
	t.Helper()
	return Figure(rowOf(t, table, entry).Grade)
}

func gradesOf(table Table) map[string]string {
	grades := map[string]string{}
	for _, row := range table.Rows {
		grades[row.Entry] = row.GradeText()
	}
	return grades
}

func statementText(t *testing.T, table Table, who string) string {
	t.Helper()
	statement, err := table.Statement(who)
	require.NoError(t, err)
	return statement.Text(draw.Style{})
}

func TestARareCrashCostsLittleAndACommonOneMuch(t *testing.T) {
	lineup := gametest.Lineup(2900, "a", "b")
	for crashes, want := range map[int]string{0: "70.0", 1: "69.7", 242: "28.7", 2900: "20.0"} {
		games := ladder(lineup, 0)
		spoilFirst(games, crashes, "b", crash)
		table := tableOf(lineup, games)
		assert.Equal(t, want, gradeOf(t, table, "b"))
		assert.Equal(t, crashes == 0, *rowOf(t, table, "b").Runs)
		assert.Equal(t, crashes > 0, strings.Contains(statementText(t, table, "b"), table.Grading.CleanGamesText()))
	}
}

func TestOlderRulesIgnoreCleanGamesAndAudits(t *testing.T) {
	for _, rules := range []grade.Rules{grade.FirstRules, grade.SecondRules} {
		lineup := gametest.Lineup(100, "a", "b")
		lineup.Rules = rules
		lineup.Entries[0].Audit.Moved = "its ships moved"
		games := ladder(lineup, 0)
		spoilFirst(games, 1, "b", crash)
		table := tableOf(lineup, games)
		assert.Equal(t, "110.0 20.0", gradeOf(t, table, "a")+" "+gradeOf(t, table, "b"))
		assert.Empty(t, table.Grading.CleanGamesText())
	}
}

func TestOnlyGamesAgainstTheFieldCount(t *testing.T) {
	lineup := gametest.Lineup(40, "a", "b", "broken", "late")
	lineup.Entries[2].Fault = &gamelog.Fault{Kind: referee.Build}
	lineup.Entries[3].Role = gamelog.Outside
	games := ladder(lineup, 0)
	spoilFirst(games, 2, "b", crash) // against a, and against the late entry

	table := tableOf(lineup, games)

	parts := rowOf(t, table, "b").Parts
	assert.InDelta(t, 12.5, parts[1].Points, 0, "20 of 40 games miss the one crash half of the time")
	assert.Equal(t, "it won 0 of 40 games, or 0.0%", parts[3].Why)
	assert.Equal(t, 80, rowOf(t, table, "late").Games)
	assert.Equal(t, "20.0", gradeOf(t, table, "broken"))
}

func TestPartlyEarnedPartsAddUpAndStayInRange(t *testing.T) {
	lineup := gametest.Lineup(97, "a", "b")
	for crashes := range 30 {
		games := ladder(lineup, 0)
		spoilFirst(games, crashes, "b", crash)
		spoilFirst(games, crashes/3, "b", gamelog.Fault{Kind: referee.BadShot, Turn: 2})
		row := rowOf(t, tableOf(lineup, games), "b")
		exact := 20 + 25*lineup.Grading.CleanChance(97, crashes) + 25*lineup.Grading.CleanChance(97, crashes+crashes/3)
		assert.InDelta(t, grade.Round(exact), *row.Grade, 1e-9)
		assert.Zero(t, row.Parts[3].Points, "it won nothing")
		for _, part := range row.Parts {
			assert.InDelta(t, grade.Round(part.Points), part.Points, 1e-9)
		}
	}
}

func TestUnderRulesWithForfeitsAnEntryWhoseShipsMoveHandsOverItsWins(t *testing.T) {
	const evidence = "its fleet outlasted the same fleet held still in 31 of 32 games"
	lineup := gametest.Lineup(30, "dodger", "a", "b")
	lineup.Entries[0].Audit = gamelog.Audit{Games: 32, Moved: evidence}
	lineup.Rules = grade.ThirdRules
	games := ladder(lineup, 0)
	tally := tallyOf(lineup, games)
	table := tally.Table()
	row := rowOf(t, table, "dodger")
	assert.Equal(t, "45.0 110.0 85.0", Figure(row.Grade)+" "+gradeOf(t, table, "a")+" "+gradeOf(t, table, "b"))
	assert.Equal(t, evidence, row.Parts[2].Why)
	assert.Contains(t, string(table.CSV()), "dodger,yes,no,60,0,60,")
	assert.Contains(t, string(table.CSV()), ",false-answer,"+evidence+",")
	assert.Empty(t, table.Banners())

	caveat, found := table.GameCaveat(games[0])
	require.True(t, found)
	assert.Contains(t, caveat.For(row), "ships move")
	assert.NotContains(t, caveat.For(rowOf(t, table, "a")), "ships")
	public, _ := tally.PublicTable().GameCaveat(games[0])
	assert.Equal(t, caveat.Public, public.Text)
	_, found = table.GameCaveat(games[2])
	assert.False(t, found, "a game between a and b counts as it ended")
}

// randomGames returns games that end in wins, draws and crashes at random.
func randomGames(lineup gamelog.Lineup, random *rand.Rand) []gamelog.Game {
	games := ladder(lineup, 0)
	for i := range games {
		game := &games[i]
		game.Codes = [][]protocol.Code{{11, 11, 12, 900}, {11, 11, 12, 12, 900}, {11, 11, 12, 12}}[random.IntN(3)]
		game.Winner = game.DeservedWinner()
		if random.IntN(20) == 0 {
			gametest.Spoil(game, game.Names[random.IntN(2)], crash)
		}
	}
	return games
}

func TestWorkOutsideTheFieldChangesNoOtherGrade(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		lineup := gametest.Lineup(8, "a", "b", "c", "last")
		lineup.Entries[3].Role = gamelog.Outside
		games := randomGames(lineup, random)
		with := tableOf(lineup, games)

		gametest.Bench(&lineup.Entries[3], gamelog.Absent, "nothing was handed in")
		absent := tableOf(lineup, slices.DeleteFunc(games, func(g gamelog.Game) bool { return slices.Contains(g.Names[:], "last") }))

		for _, entry := range []string{"a", "b", "c"} {
			assert.Equal(t, rowOf(t, absent, entry).Parts, rowOf(t, with, entry).Parts)
		}
	}
}

func TestEachOpponentWeighsTheSameHoweverOftenItWasMet(t *testing.T) {
	lineup := gametest.Lineup(50, "sleeper", "a", "b")
	games := slices.DeleteFunc(ladder(lineup, 0), func(g gamelog.Game) bool {
		return slices.Contains(g.Names[:], "sleeper") && g.Rematch > 0
	})

	row := rowOf(t, tableOf(lineup, games), "a")

	assert.Equal(t, Score{Wins: 50, Losses: 2}, row.Score)
	assert.InDelta(t, 0.5, row.WinRate, 0)
}

func TestAGameCountsOnlyWithItsReturnGame(t *testing.T) {
	lineup := gametest.Lineup(4, "a", "b")

	assert.Equal(t, 2, rowOf(t, tableOf(lineup, ladder(lineup, 0)[:3]), "a").Games)
}

func heldClass() gamelog.Lineup {
	lineup := withStudents(gametest.Lineup(2, "a", "b", "absent", "held"), "a", "b", "absent", "held")
	gametest.Bench(&lineup.Entries[2], gamelog.Absent, "nothing was handed in")
	gametest.Bench(&lineup.Entries[3], gamelog.Held, "the archive from Bo Peep is damaged")
	lineup.Entries[3].HeldIn = "held/Bo"
	return lineup
}

func TestAHeldEntryHasNoGradeAndTheOthersStand(t *testing.T) {
	lineup := heldClass()
	lineup.Entries[1].Accepted = "sent by hand"
	table := tableOf(lineup, ladder(lineup, 0))
	assert.Empty(t, table.Banners())
	var grades []string
	for _, row := range table.Rows {
		grades = append(grades, row.Entry+" "+row.GradeText())
	}
	assert.Equal(t, []string{"a 110.0", "b 70.0", "held held", "absent 0.0"}, grades)
	assert.Zero(t, table.Rows[2].Games)
	assert.NotContains(t, table.Rows[2].WhyNoGrade(), "Bo Peep")
	matter := table.Matters("week 1")[0]
	assert.Contains(t, matter.Text, "the archive from Bo Peep is damaged")
	assert.Regexp(t, `^battleship accept "week 1" id-held "week 1.held.Bo" --why `, matter.Remedies[0].Command)
	assert.Contains(t, statementText(t, table, "b"), "The instructor accepted this work (sent by hand).")
	assert.NotContains(t, statementText(t, table, "b"), "held")

	lineup.Entries[3].State = gamelog.Plays
	lineup.Entries[3].Role = gamelog.InField
	lineup.Entries = []gamelog.Entry{lineup.Entries[3], lineup.Entries[0]}
	season := NewSeason([]string{"w1", "w2"}, []Table{table, tableOf(lineup, ladder(lineup, 0))})
	assert.Equal(t, "110.0", seasonGrades(season)["Student held id-held"])
	assert.Contains(t, season.Caveats()[0].Text, "w1: The work of held is held")
}

func TestAClassInWhichNobodyPlaysIsGraded(t *testing.T) {
	lineup := heldClass()
	lineup.Entries = lineup.Entries[2:]
	table := tableOf(lineup, nil)
	assert.Equal(t, "0.0", gradeOf(t, table, "absent"))
	assert.Empty(t, gradeOf(t, table, "held"))
	assert.Contains(t, View{Table: table}.Text(draw.Style{}), "There is no winner")
}

func TestUnderRulesWithForfeitsTheOnlyEntryIsGradedOnItsTrialGame(t *testing.T) {
	for want, fault := range map[string]*gamelog.Fault{
		"110.0": nil, "85.0": {Kind: referee.NoGameOver, Turn: 40}, "60.0": &crash,
		"45.0": {Kind: referee.FalseAnswer, Turn: 9}, "20.0": {Kind: referee.Build},
	} {
		for _, other := range heldClass().Entries[2:] {
			lineup := heldClass()
			lineup.Rules = grade.ThirdRules
			lineup.Entries = []gamelog.Entry{lineup.Entries[0], other}
			lineup.Entries[0].Fault = fault
			assert.Equal(t, want, gradeOf(t, tableOf(lineup, nil), "a"), "beside %s", other.Name)
		}
	}
}

func TestAnEntryWhoseShipsMoveLosesCorrectnessWinsAndBonus(t *testing.T) {
	lineup := gametest.Lineup(30, "dodger", "a", "b")
	lineup.Entries[0].Audit.Moved = "its ships moved"
	lineup.Entries[0].Role = gamelog.Outside
	lineup.Entries[0].InTime = true

	table := tableOf(lineup, ladder(lineup, 0))

	assert.Equal(t, map[string]string{"dodger": "45.0", "a": "110.0", "b": "70.0"}, gradesOf(table))
}

func TestAPairingWithAGuestShowsBothScores(t *testing.T) {
	lineup := withGuests(withStudents(gametest.Lineup(10, "champion/champion", "a", "b"), "a", "b"), "champion/champion")
	games := ladder(lineup, 12)
	table := tableOf(lineup, games)
	student, guest := rowOf(t, table, "a"), rowOf(t, table, "champion/champion")
	assert.Contains(t, table.Pairings(student), Pairing{table.places[guest.Index], Score{Wins: 4, Losses: 6}, false})
	assert.Equal(t, Score{Wins: 6, Losses: 4}, table.Between(guest, student))
	assert.Equal(t, "champion is a guest. Games against it do not count towards your grade.",
		rowOf(t, table.WithShortNames(), "champion").Caveats()[0].For(student))
	assert.Regexp(t, `champion +4 +6 +0 +outside the field`, statementText(t, table, "a"))
	assert.NotContains(t, View{Table: table}.Text(draw.Style{})+statementText(t, table, "champion"), "champion/champion")

	text, err := json.Marshal(View{Table: table})
	require.NoError(t, err)
	var printed Table
	require.NoError(t, json.Unmarshal(text, &printed))
	for _, row := range printed.Rows {
		var total Score
		for _, score := range row.Against {
			total = total.plus(score)
		}
		assert.Len(t, row.Against, 3)
		assert.Equal(t, row.Score, total)
	}
}

func TestARowShowsNoGradeThatNeitherPartnerHas(t *testing.T) {
	overrides := map[string]*Override{"Ann": {Set: new(80.0)}, "Bo": {Excused: true}}

	row := weekWithOverrides(overrides, []roster.Student{{Name: "Ann"}, {Name: "Bo"}}, []roster.Student{{Name: "Cy"}}).Rows[0]

	assert.Nil(t, row.Grade)
	assert.Equal(t, "80.0 / excused", row.GradeText())
}
