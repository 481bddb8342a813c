package roster

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func read(t *testing.T, text string) (names []string, err error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "roster.csv")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	students, err := Read(path)
	for _, student := range students {
		names = append(names, student.Name)
	}
	return names, err
}

func TestRostersAsSpreadsheetsSaveThem(t *testing.T) {
	for _, text := range []string{
		"naïve sweep\nedge hugger",
		"\ufeffName\r\nnaïve sweep\r\n\r\nedge hugger\r\nedge hugger\r\n",
		"id;NAME;mark\n1;na\xefve sweep;3,5\n;;\n2; edge  hugger ;4,0\n",
		"sep=;\nid;name\n1;naïve sweep\n2;edge hugger\n",
		"Week 3,,\n\nid,Student Name,email\n1,\"naïve sweep\",x\n2,edge hugger,y\n",
		"Last Name\tFirst Name\nsweep\tnaïve\nhugger\tedge\n",
		"name,entry\nfirst team,naïve sweep\nsecond team,edge hugger\n",
		"naïve sweep,,\nedge hugger,,\n",
	} {
		names, err := read(t, text)
		require.NoError(t, err, text)
		assert.Equal(t, []string{"naïve sweep", "edge hugger"}, names, text)
	}
}

func TestACommaInAListOfNamesIsPartOfTheName(t *testing.T) {
	names, err := read(t, "name\nsweep, naïve\n\"hugger, edge\"\n")
	require.NoError(t, err)
	assert.Equal(t, []string{"sweep, naïve", "hugger, edge"}, names)
}

func TestUnclearRostersAreRefused(t *testing.T) {
	for text, want := range map[string]string{
		"":                    "0 names",
		"name\n":              "0 names",
		"1,sweep\n2,hugger\n": `none is headed "name"`,
		"PK\x03\x04 a sheet":  "as CSV",
	} {
		_, err := read(t, text)
		assert.ErrorContains(t, err, want)
	}
}

func TestMatches(t *testing.T) {
	for _, file := range []string{"naive_sweep", "Sweep-Naïve", "NaiveSweep", "sweepnaive"} {
		assert.True(t, Matches("Sweep, Naïve", file), file)
	}
	assert.True(t, Matches("Øst Łódź Straße", "ost_lodz_strasse"))
	for _, file := range []string{"sweep", "naive_sweep2", ""} {
		assert.False(t, Matches("Sweep, Naïve", file), file)
	}
}

func TestANameWithinAFilesName(t *testing.T) {
	students := Roster{{Name: "Sweep, Naïve"}, {Name: "Edge Hugger", Aliases: []string{"eh42", ""}}, {Name: "Edge Hugger Two"}, {Name: "Two Edge Hugger"}}
	for file, want := range map[string][]int{
		"naive_sweep_week3": {0}, "sweepnaive_LATE_1041_77_bot": {0}, "week 3 - EdgeHugger (1)": {1}, "eh42_week3": {1},
		"edge_hugger_two_week1": {2}, "hedge_hugger": nil, "sweep_week3": nil, "naive sweep and edge hugger": {0, 1},
	} {
		assert.Equal(t, want, students.Within(file), file)
	}
}

func TestOtherColumnsGiveAliasesAndShowNamesakes(t *testing.T) {
	students, err := parse("Student,ID,Username,Team\nsweep,1,sw1,red\nsweep,2,sw2,red\nhugger,3,eh42,red\n")
	require.NoError(t, err)
	assert.Equal(t, Roster{{"sweep", []string{"sw1", "sw2"}, true}, {"hugger", []string{"eh42"}, false}}, students)
}
