package standings

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/roster"
	"battleship/internal/testenv/gametest"
)

func TestSeasonFollowsEntriesOverTheWeeks(t *testing.T) {
	var tables []Table
	for _, order := range [][]string{{"fading", "steady", "rising"}, {"late", "Rising", "fading"}, {"rising", "steady", "fading"}} {
		lineup := gametest.Lineup(2, order...)
		tables = append(tables, tableOf(lineup, ladder(lineup, 0)))
	}
	assert.Equal(t, `rank,entry,weeks,titles,games,wins,win_rate,grade,trend,version,grade_1,win_rate_1,grade_2,win_rate_2,grade_3,win_rate_3,id,note
1,late,1,1,4,4,1.0000,110.0,,1,,,110.0,1.0000,,,,
2,rising,3,1,12,6,0.5000,88.3,50.0,1,70.0,0.0000,85.0,0.5000,110.0,1.0000,,
3,steady,2,0,8,4,0.5000,85.0,0.0,1,85.0,0.5000,,,85.0,0.5000,,
4,fading,3,1,12,4,0.3333,83.3,-50.0,1,110.0,1.0000,70.0,0.0000,70.0,0.0000,,
`, string(NewSeason([]string{"1", "2", "3"}, tables).CSV()))
}

func TestSeasonKnowsAFileByTheRostersSpelling(t *testing.T) {
	var tables []Table
	for _, name := range []string{"LovelaceAda", "Ada Lovelace", "lovelace_ada"} {
		lineup := gametest.Lineup(2, "steady", name)
		tables = append(tables, tableOf(lineup, ladder(lineup, 0)))
	}
	rows := NewSeason([]string{"1", "2", "3"}, tables).Rows
	require.Len(t, rows, 2)
	assert.Equal(t, 3, rows[1].Entered)
}

// weekOf returns a week in which earlier teams beat later ones.
func weekOf(teams ...[]roster.Student) Table { return weekWithOverrides(nil, teams...) }

// weekWithOverrides is weekOf with the instructor's decisions, by the students' names.
func weekWithOverrides(overrides map[string]*Override, teams ...[]roster.Student) Table {
	lineup := gametest.Lineup(2, "first", "second", "third")
	lineup.Entries = lineup.Entries[:len(teams)]
	for i, team := range teams {
		gametest.Enrol(lineup, i, team...)
		for member, student := range team {
			lineup.Entries[i].Students[member].Override = overrides[student.Name]
		}
	}
	return tableOf(lineup, ladder(lineup, 0))
}

func seasonGrades(season Season) map[string]string {
	grades := map[string]string{}
	for _, row := range season.Rows {
		grades[row.Entry+" "+row.ID] = Figure(row.Grade)
	}
	return grades
}

func TestSeasonKeepsNamesakesApartAndGivesPartnersARowEach(t *testing.T) {
	tobin, other := roster.Student{Name: "Tobin", ID: "1", Login: "tm", System: roster.Canvas}, roster.Student{Name: "Tobin", ID: "2", System: roster.Canvas}
	wren := roster.Student{Name: "Wren", ID: "3", System: roster.Canvas}
	renamed := roster.Student{Name: "Toby", Email: "tm@example.org", System: roster.MoodleWorksheet}
	season := NewSeason([]string{"1", "2", "3"}, []Table{
		weekOf([]roster.Student{tobin, wren}, []roster.Student{other}),
		weekOf([]roster.Student{other}, []roster.Student{wren}, []roster.Student{tobin}),
		weekOf([]roster.Student{renamed}, []roster.Student{wren}),
	})
	assert.Equal(t, map[string]string{"Toby tm@example.org": "96.7", "Tobin 2": "90.0", "Wren 3": "88.3"}, seasonGrades(season))
	assert.Empty(t, season.caveats)
}

func TestSeasonSaysWhenItCannotTellNamesakesApart(t *testing.T) {
	named := func(id string) []roster.Student {
		return []roster.Student{{Name: "Tobin", ID: id, System: roster.Canvas}}
	}
	season := NewSeason([]string{"1", "2"}, []Table{
		weekOf(named("1"), named("2")),
		weekOf([]roster.Student{{Name: "Tobin"}}, []roster.Student{{Name: "Wren"}}),
	})
	assert.Contains(t, season.Caveats()[0].Text, "Tobin has more than one row")
	assert.Contains(t, string(season.CSV()), ",Tobin (2),")
}

func TestSeasonWarnsOfWeeksOutOfDifferentPoints(t *testing.T) {
	week := weekOf(nil, nil)
	harder := week
	harder.Grading.Wins = 60
	assert.Contains(t, NewSeason([]string{"w1", "w2"}, []Table{harder, week}).Caveats()[0].Text, "w1 is out of 130 points and w2 out of 100")
}

func TestSeasonDropsTheLowestWeeksAndSkipsExcusedOnes(t *testing.T) {
	a, b, c := []roster.Student{{Name: "a"}}, []roster.Student{{Name: "b"}}, []roster.Student{{Name: "c"}}
	excuseC := map[string]*Override{"c": {Excused: true, Why: "ill"}}
	season := NewSeason([]string{"w1", "w2", "w3"}, []Table{
		weekWithOverrides(excuseC, a, b, c), weekWithOverrides(excuseC, c, b, a), weekOf(a, c, b),
	})
	dropped := season.Dropping(1)
	assert.Equal(t, map[string]string{"a ": "96.7", "b ": "80.0", "c ": "85.0"}, seasonGrades(season))
	assert.Equal(t, map[string]string{"a ": "110.0", "b ": "85.0", "c ": "85.0"}, seasonGrades(dropped), "c's only grade stays")
	assert.Contains(t, string(dropped.CSV()), ",w2: dropped\n")
	assert.Contains(t, string(dropped.CSV()), ",w1: excused (ill); w2: excused (ill)\n")
}

func TestSeasonGivesACaveatOnceForAllItsWeeks(t *testing.T) {
	plain := weekOf(nil, nil)
	short := plain
	short.Wanted = 10
	season := NewSeason([]string{"w1", "w2", "w3"}, []Table{short, plain, short})
	want := []Caveat{{Text: "w1, w3: There was time for at least 2 games a pairing, of the 10 asked for. The result is final."}}
	assert.Equal(t, want, season.caveats)
	assert.Equal(t, want, season.Public().caveats)
}

func TestSeasonNeverDropsADisqualification(t *testing.T) {
	a, b := []roster.Student{{Name: "a"}}, []roster.Student{{Name: "b"}}
	copied := map[string]*Override{"a": {Set: new(0.0), Disqualified: true, Why: "copied"}}

	season := NewSeason([]string{"w1", "w2", "w3"}, []Table{weekWithOverrides(copied, a, b), weekOf(b, a), weekOf(a, b)}).Dropping(1)

	assert.Equal(t, map[string]string{"a ": "60.0", "b ": "90.0"}, seasonGrades(season))
	assert.Equal(t, "b", season.Rows[0].Entry)
	assert.Equal(t, 1, season.Rows[1].Titles, "only that of the third week")
}
