package cli

import (
	"bytes"
	"encoding/csv"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/record"
	"battleship/internal/class/roster"
	"battleship/internal/testenv"
)

// records returns the rows of a CSV file, each by its columns' titles.
func records(t *testing.T, path string) (rows []map[string]string) {
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	all, err := csv.NewReader(bytes.NewReader(bytes.TrimPrefix(data, []byte("\ufeff")))).ReadAll()
	require.NoError(t, err)
	for _, cells := range all[1:] {
		row := map[string]string{}
		for i, title := range all[0] {
			row[title] = cells[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// TestDownloadsEndInTheRightGrades plays each sample download, and then takes three of them as a term.
func TestDownloadsEndInTheRightGrades(t *testing.T) {
	testenv.Program(t, "gcc")
	t.Parallel()
	const odile, tobin, wren = "Odile Quillfeather", "Tobin Marrowby", "Wren Ashgrove"
	both := map[string]string{odile: "correct", tobin: "correct"}
	bothInCanvas := map[string]string{"Quillfeather, Odile": "correct", "Marrowby, Tobin": "correct"}
	cases := map[string]struct {
		want     map[string]string
		students int
	}{
		"blackboard-attempts":  {both, 2},
		"brightspace-attempts": {both, 2},
		"canvas-late":          {map[string]string{"Quillfeather, Odile": "correct", "Marrowby, Tobin": "correct late"}, 2},
		"canvas-multi-file":    {bothInCanvas, 2},
		"canvas-namesakes":     {map[string]string{"Quillfeather, Odile": "correct", "Marrowby, Tobin (4102)": "correct", "Marrowby, Tobin (4104)": "no-show"}, 3},
		"canvas-odd-rows":      {bothInCanvas, 2},
		"emails":               {map[string]string{odile: "correct", tobin: "correct", wren: "no-show late"}, 3},
		"github-classroom":     {map[string]string{odile: "correct", tobin: "correct", wren: "no-show"}, 3},
		"gradescope-export":    {map[string]string{odile: "correct", tobin + " & " + wren: "correct"}, 3},
		"moodle-inner-zip":     {both, 2},
		"moodle-onlinetext":    {both, 2},
		"roster-email":         {both, 2},
		"roster-team":          {map[string]string{"kraken": "correct", "wren_ashgrove": "correct"}, 3},
		"whole-zip":            {map[string]string{"quillfeatherodile": "correct", "marrowbytobin": "correct"}, 2},
	}
	const samples = "../../testdata/downloads"
	folders, err := os.ReadDir(samples)
	require.NoError(t, err)
	require.Len(t, folders, len(cases))
	term := t.TempDir()
	weeks := []string{"canvas-multi-file", "moodle-inner-zip", "blackboard-attempts"}
	run := func(dir string, args ...string) {
		// The other samples are other classes, whose rosters contradict the term's.
		home := term
		if !slices.Contains(weeks, filepath.Base(dir)) {
			home = t.TempDir()
		}
		command := exec.Command("battleship", args...)
		command.Dir, command.Env = dir, append(os.Environ(), "XDG_CONFIG_HOME="+home, "HOME="+home, "AppData="+home)
		output, err := command.CombinedOutput()
		require.NoError(t, err, "%s: %s", dir, output)
	}
	for name, c := range cases {
		out := filepath.Join(term, name)
		args := []string{"class", "--roster", "roster.csv"}
		switch name {
		case "whole-zip":
			args = []string{"submissions.zip"}
		case "emails":
			args = append(args, "--deadline", "2026-03-02T08:30:00Z")
		}
		run(filepath.Join(samples, name), append([]string{"tournament", "--games", "2", "--audit", "0", "--out", out}, args...)...)
		got := map[string]string{}
		for _, row := range records(t, filepath.Join(out, "standings.csv")) {
			got[row["entry"]] = map[string]string{"yes": "correct"}[row["correct"]] + row["fault"] + map[string]string{"yes": " late"}[row["late"]]
		}
		assert.Equal(t, c.want, got, name)
		gradebook, err := roster.Read(filepath.Join(out, "gradebook.csv"))
		require.NoError(t, err)
		assert.Len(t, gradebook.Rows, c.students, name)
	}

	run(term, append([]string{"season", "--out", "term"}, weeks...)...)
	rows := records(t, filepath.Join(term, "term", "season.csv"))
	require.Len(t, rows, 2)
	for _, row := range rows {
		assert.Equal(t, "3", row["weeks"])
	}
	aliases := map[string]bool{}
	for _, week := range weeks {
		stored, err := record.Load(filepath.Join(term, week))
		require.NoError(t, err)
		for _, e := range stored.Submissions {
			require.NotEmpty(t, e.Alias)
			aliases[e.Alias+map[bool]string{true: " is " + odile}[strings.Contains(e.Name, "Odile")]] = true
		}
	}
	assert.Len(t, aliases, 2, "each student keeps one alias")
}
