package standings

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/testenv/gametest"
)

func TestWorkFromOutsideTheFieldSharesTheBonusOnlyIfItCameInTime(t *testing.T) {
	for inTime, want := range map[bool]string{true: "110.0", false: "100.0"} {
		lineup := gametest.Lineup(2, "accepted", "a", "b")
		lineup.Entries[0].Role = gamelog.Outside
		lineup.Entries[0].InTime = inTime

		table := tableOf(lineup, ladder(lineup, 0))

		assert.Equal(t, map[string]string{"accepted": want, "a": "110.0", "b": "70.0"}, gradesOf(table))
	}
}

func TestTheBonusWaitsForTheLeadersTestAndPassesOnIfItFails(t *testing.T) {
	lineup := gametest.Lineup(2, "a", "b", "c")
	lineup.Audit = 100
	games := ladder(lineup, 0)
	test := func(entry int, audit gamelog.Audit) Table {
		lineup.Entries[entry].Audit = audit
		return tableOf(lineup, games)
	}
	long := TitleTestGames(lineup.Terms)

	for _, audit := range []gamelog.Audit{{Most: lineup.Audit}, {Most: long, Unfinished: true}} {
		table := test(0, audit)
		assert.Empty(t, table.Winners)
		assert.Equal(t, []int{0}, table.Untested)
		assert.Equal(t, "100.0", gradeOf(t, table, "a"))
	}
	assert.Equal(t, []string{"a"}, test(0, gamelog.Audit{Most: long}).Winners)
	assert.Equal(t, []int{1}, test(0, gamelog.Audit{Most: long, Moved: "its ships moved"}).Untested)
	assert.Equal(t, []string{"b"}, test(1, gamelog.Audit{Most: long}).Winners)
}

func TestADisqualifiedStudentHasNoRankAndTheClassIsNotToldWhy(t *testing.T) {
	lineup := withStudents(gametest.Lineup(2, "a", "b", "c"), "a", "b", "c")
	lineup.Entries[0].Students[0].Override = &Override{Set: new(0.0), Disqualified: true, Why: "copied"}
	tally := tallyOf(lineup, ladder(lineup, 0))

	table, public := tally.Table(), tally.PublicTable()

	assert.Equal(t, map[string]string{"a": "0.0", "b": "95.0", "c": "70.0"}, gradesOf(table))
	assert.Zero(t, rowOf(t, table, "a").Rank)
	assert.Equal(t, []string{"b"}, public.Winners)
	text, err := json.Marshal([]any{public, public.Headline(), public.Caveats()})
	require.NoError(t, err)
	assert.NotRegexp(t, "(?i)copied|disqualif", string(text))
}

func TestAStudentGetsTheBetterOfTwoProgramsAndTheFirstStaysInTheField(t *testing.T) {
	for penalty, want := range map[float64]map[string]string{
		10: {"own": "90.0", "own (earlier)": "", "rival": "110.0"},
		40: {"own": "70.0", "rival": "110.0"},
	} {
		lineup := gametest.Lineup(2, "late", "rival", "early")
		late, early := &lineup.Entries[0], &lineup.Entries[2]
		late.Role = gamelog.Outside
		late.Penalty = penalty
		for _, entry := range []*gamelog.Entry{late, early} {
			entry.Seat = 1
			entry.Program = entry.Name
			entry.Name = "own"
		}

		assert.Equal(t, want, gradesOf(tableOf(lineup, ladder(lineup, 0))))
	}
}
