package standings

import (
	"bytes"
	"encoding/csv"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/draw"
	"battleship/internal/testenv/gametest"
	"battleship/protocol"
	"battleship/referee"
)

func tableOf(lineup gamelog.Lineup, games []gamelog.Game) Table {
	return tallyOf(lineup, games).Table()
}

func tallyOf(lineup gamelog.Lineup, games []gamelog.Game) *Tally {
	tally := NewTally(lineup)
	for _, game := range games {
		tally.Add(game)
	}
	return tally
}

// ladder returns games in which the earlier entry of each pairing wins, but for
// the first few games.
func ladder(lineup gamelog.Lineup, upsets int) (games []gamelog.Game) {
	for place := range lineup.Schedule().All() {
		if !lineup.Meet(place.Players[0], place.Players[1]) {
			continue
		}
		game := gametest.Unplayed(lineup, place)
		game.Codes = []protocol.Code{11, 11, 12, 900}
		if place.Players[0] > place.Players[1] != (place.Number <= upsets) {
			game.Codes = []protocol.Code{11, 11, 900}
		}
		game.Winner = game.DeservedWinner()
		games = append(games, game)
	}
	return games
}

func TestTheThreeCriteriaAndTheGrade(t *testing.T) {
	lineup := gametest.Lineup(10, "liar", "honest", "slow", "crasher", "broken", "absent")
	lineup.Rules = grade.SecondRules
	games := ladder(lineup, 0)
	gametest.Spoil(&games[0], "liar", gamelog.Fault{Kind: referee.FalseAnswer, Turn: 1})
	gametest.Spoil(&games[1], "slow", gamelog.Fault{Kind: referee.Timeout, Turn: 1})
	gametest.Spoil(&games[3], "crasher", gamelog.Fault{Kind: referee.Crash, Turn: 1})
	for i := range games {
		gametest.Spoil(&games[i], "broken", gamelog.Fault{Kind: referee.Build})
		gametest.Spoil(&games[i], "absent", gamelog.Fault{Kind: referee.NoShow})
	}
	table := tableOf(lineup, games)
	type brief struct {
		rank                       int
		name, runs, correct, grade string
		wins                       int
		rated                      bool
	}
	var got []brief
	for _, r := range table.Rows {
		got = append(got, brief{int(r.Rank), r.Entry, YesNo(r.Runs), YesNo(r.Correct), Figure(r.Grade), r.Wins, r.Rating != nil})
	}
	assert.Equal(t, []brief{
		{1, "honest", "yes", "yes", "104.6", 41, true},
		{2, "liar", "yes", "no", "74.4", 49, true},
		{3, "slow", "yes", "no", "63.0", 30, true},
		{4, "crasher", "no", "no", "32.0", 20, true},
		{5, "broken", "no", "no", "20.0", 0, false},
		{5, "absent", "no", "no", "0.0", 0, false},
	}, got)
	assert.Equal(t, []string{"honest"}, table.Winners)
	require.Len(t, table.Caveats(), 1)
	assert.Equal(t, "A false answer bars liar from winning.", table.Caveats()[0].Text)
	assert.Equal(t, Score{Wins: 1, Losses: 9}, table.Between(table.Rows[0], table.Rows[1]))
	assert.Equal(t, Score{Losses: 10}, table.Between(table.Rows[4], table.Rows[5]), "a double forfeit")

	slices.Reverse(games)
	assert.Equal(t, table, tableOf(lineup, games))
}

func TestHeadlineSaysWhenALeadIsLuck(t *testing.T) {
	lineup := gametest.Lineup(100, "a", "b")
	for upsets, headline := range map[int]string{
		39: "a wins, ahead of b by more than luck explains.",
		41: "a wins, but the lead over b is within chance.",
		50: "a and b share the win.",
	} {
		assert.Equal(t, headline, tableOf(lineup, ladder(lineup, upsets)).Headline())
	}
	lineup.Final = false
	assert.Equal(t, "a leads, but the lead over b is within chance.", tableOf(lineup, ladder(lineup, 0)[:2]).Headline())
	assert.Equal(t, "Nobody leads yet.", tableOf(lineup, nil).Headline())
}

func TestAnEntryThatCouldNotBeRunHasNoGrade(t *testing.T) {
	lineup := gametest.Lineup(1, "a", "b", "fortran")
	gametest.Bench(&lineup.Entries[2], gamelog.NotJudged, "gfortran is not installed")
	table := tableOf(lineup, ladder(lineup, 0)[:1])
	assert.Contains(t, string(table.CSV()), "3,fortran,,,0,0,0,0,0.0000,,,,,,no,,,,not judged: gfortran is not installed,1,,,no,,\n")
}

func TestShotsAndHabits(t *testing.T) {
	lineup := gametest.Lineup(20, "hunt/edge", "random/centre")
	table := tableOf(lineup, gametest.Play(t, lineup))
	hunter, prey := table.Rows[0], table.Rows[1]
	require.Equal(t, 20, hunter.Wins)
	assert.InDelta(t, 44, *hunter.Attack, 5)
	assert.Equal(t, hunter.Attack, prey.Defence)
	assert.Nil(t, hunter.Defence)
	sum := func(counts []int) (total int) {
		for _, count := range counts {
			total += count
		}
		return total
	}
	assert.Equal(t, 20*board.FleetCells, sum(prey.Habits.Found[:]))
	assert.Equal(t, 20*OpeningShots, sum(hunter.Habits.Aimed[:]))
	assert.Equal(t, 20, sum(hunter.Habits.WinsIn[:]))
}

func TestNamesStayTextInASpreadsheet(t *testing.T) {
	for name, cell := range map[string]string{
		"=1+1": "'=1+1", "+a": "'+a", "-a": "'-a", "@a": "'@a", "\t=a": "' =a", "a;=b": "a;'=b",
		"a,\"b\"\nc": `a,"b" c`, "a-b": "a-b", "zoë": "zoë",
	} {
		lineup := gametest.Lineup(1, name, "plain")
		text, marked := bytes.CutPrefix(tableOf(lineup, ladder(lineup, 0)).CSV(), []byte("\ufeff"))
		assert.Equal(t, name == "zoë", marked)
		records, err := csv.NewReader(bytes.NewReader(text)).ReadAll()
		require.NoError(t, err)
		assert.Equal(t, cell, records[1][1])
	}
}

func TestStandingsFitANarrowTerminal(t *testing.T) {
	lineup := gametest.Lineup(2, "a name of twenty cells", "b")
	table := tableOf(lineup, ladder(lineup, 0))
	for columns, want := range map[int]string{
		0:  "# entry runs correct games wins rate rating attack defence move grade fault",
		96: "# entry runs correct rate rating attack defence move grade fault",
		80: "# entry runs correct rate rating move grade fault",
	} {
		heading, _, _ := strings.Cut(View{Table: table, Columns: columns}.Text(draw.Style{}), "\n")
		assert.Equal(t, want, strings.Join(strings.Fields(heading), " "))
	}
}

func TestHalvesRoundUp(t *testing.T) {
	assert.Equal(t, "73.3", Figure(new(73.25)))
	assert.Equal(t, "6.3%", Percent(1.0/16))
}
