package standings

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/roster"
	"battleship/internal/testenv/gametest"
)

// team returns the entry of some students, which the class sees under an alias.
func team(alias string, students ...string) gamelog.Entry {
	entry := gamelog.Entry{Name: "secret " + students[0], Alias: alias, Enrolled: true}
	for _, name := range students {
		entry.Students = append(entry.Students, gamelog.Member{Student: roster.Student{Name: "secret " + name, ID: "id-" + name}})
	}
	return entry
}

// weekWith returns a week in which earlier entries beat later ones.
func weekWith(entries ...gamelog.Entry) Table {
	lineup := gametest.Lineup(2)
	lineup.Entries = entries
	return tableOf(lineup, ladder(lineup, 0))
}

func publicRows(season Season) []string {
	var rows []string
	for _, row := range season.Public().Rows {
		text := fmt.Sprintf("%s, %d titles:", row.Entry, row.Titles)
		for _, showing := range row.Weeks {
			text += " " + showing.cell()
		}
		rows = append(rows, text)
	}
	return rows
}

func TestEachPublicWeekReadsAsItsOwnPageWhenStudentsBecomePartners(t *testing.T) {
	season := NewSeason([]string{"w1", "w2"}, []Table{
		weekWith(team("Tern", "ann"), team("Seal", "cy"), team("Auk", "bo")),
		weekWith(team("Auk", "bo", "ann"), team("Seal", "cy")),
	})
	assert.Equal(t, []string{"Tern, 1 titles: 100% -", "Auk, 1 titles: 0% 100%", "Seal, 0 titles: 50% 0%"}, publicRows(season))
}

func TestThePublicSeasonLeavesOutAWeekWithRealNames(t *testing.T) {
	named := weekWith(team("", "ann"), team("", "bo"))
	named.Wanted = 10
	season := NewSeason([]string{"w1", "w2"}, []Table{weekWith(team("Tern", "ann"), team("Auk", "bo")), named})
	public := season.Public()
	text, err := json.Marshal(public)
	require.NoError(t, err)
	assert.NotRegexp(t, "secret|id-|w2", string(text))
	assert.Zero(t, season.LastPublicWeek())
	require.Len(t, public.Caveats(), 1)
	assert.Contains(t, public.Caveats()[0].Text, "leaves out w2")

	assert.Len(t, NewSeason([]string{"w2"}, []Table{named}).Public().Weeks, 1, "with no aliases there is nothing to give away")
}

func TestAGuestNeverHeadsTheSeason(t *testing.T) {
	season := NewSeason([]string{"w1"}, []Table{weekWith(gamelog.Entry{Name: "guest", Guest: true, Role: gamelog.Outside, Students: []gamelog.Member{{Student: roster.Student{Name: "guest"}}}}, team("Tern", "ann"), team("Auk", "bo"))})
	assert.Equal(t, "guest", season.Rows[2].Entry)
	assert.Equal(t, []string{"Tern, 1 titles: 100%", "Auk, 0 titles: 0%", "guest, 0 titles: 100%"}, publicRows(season))
}

func TestTheSeasonKeepsTheRostersSpellingAfterAWeekWithoutOne(t *testing.T) {
	downloaded := team("", "ann")
	downloaded.Students[0].Name = "annsecret"
	season := NewSeason([]string{"w1", "w2"}, []Table{weekWith(team("Tern", "ann"), team("Auk", "bo")), weekWith(downloaded, team("", "bo"))})
	statement, err := season.Statement("annsecret")
	require.NoError(t, err)
	assert.Equal(t, "secret ann (id-ann) has 110.0.", statement.Verdict())
}
