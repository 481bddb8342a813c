package roster

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func read(t *testing.T, text string) ([]string, error) {
	t.Helper()
	path := filepath.Join(t.TempDir(), "roster.csv")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return Read(path)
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
	assert.False(t, Matches("Sweep, Naïve", "sweep", "naive_sweep2", ""))
}

func TestANameWithinAFilesName(t *testing.T) {
	names := []string{"Sweep, Naïve", "Edge Hugger"}
	for file, want := range map[string]string{
		"naive_sweep_week3": "Sweep, Naïve", "sweepnaive_LATE_1041_77_bot": "Sweep, Naïve", "week 3 - EdgeHugger (1)": "Edge Hugger",
		"hedge_hugger": "", "sweep_week3": "", "naive sweep and edge hugger": "",
	} {
		name, ok := Within(file, names)
		assert.Equal(t, want, name, file)
		assert.Equal(t, want != "", ok, file)
	}
}
