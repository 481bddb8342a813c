package class

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
)

func saved(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), gamelog.SettingsFileName)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	return path
}

func TestTheStoredSampleOpens(t *testing.T) {
	got, err := ReadSettingsFile("../../testdata/formats/tournament-v1.toml")
	require.NoError(t, err)
	assert.Equal(t, SettingsFile{
		Title: "Week 3", Games: 200, MoveTime: gamelog.Duration(2 * time.Second), StartTime: gamelog.Duration(20 * time.Second),
		Grading: grade.Weights{Base: 20, Runs: 25, Correct: 25, Wins: 32.5, WinnerBonus: 5, NoShowPenalty: 20, CleanGames: 20},
	}, got)
}

func TestTheStoredSampleWithAClassesSettingsOpens(t *testing.T) {
	got, err := ReadSettingsFile("../../testdata/formats/tournament-v1-class.toml")
	require.NoError(t, err)
	want := SettingsFile{
		Within: new(gamelog.Limit(20 * time.Minute)), Deadline: time.Date(2026, time.March, 2, 8, 30, 0, 0, time.UTC), Assignment: "Week 3",
		RealNames: true, Aliases: filepath.FromSlash("../../testdata/formats/aliases.json"), Grading: grade.DefaultWeights(),
	}
	want.Grading.LatePenalty = 10
	assert.Equal(t, want, got)
}

func TestWhatIsLeftOutKeepsItsDefault(t *testing.T) {
	path := saved(t, "title = 'Caf\xe9'\r\nroster = 'class.csv'\r\n[grading]\r\nwinner_bonus = 0\r\n")
	got, err := ReadSettingsFile(path)
	require.NoError(t, err)
	want := SettingsFile{Title: "Café", Roster: filepath.Join(filepath.Dir(path), "class.csv"), Grading: grade.DefaultWeights()}
	want.Grading.WinnerBonus = 0
	assert.Equal(t, want, got)
}

func TestADeadlineMayBeBareOrQuoted(t *testing.T) {
	for _, text := range []string{`"2026-03-02 08:30"`, "2026-03-02 08:30:00", "2026-03-02T08:30:00"} {
		got, err := ReadSettingsFile(saved(t, "deadline = "+text))
		require.NoError(t, err, text)
		assert.Equal(t, time.Date(2026, time.March, 2, 8, 30, 0, 0, time.Local), got.Deadline, text)
	}
}

func TestMistakesAreNamed(t *testing.T) {
	for text, message := range map[string]string{
		"version = 2\nnovelty = 1":         "version 2",
		"\n[grading]\nwin = 3":             `line 3: there is no setting "grading.win"`,
		"move_time = 5":                    `line 1: cannot read "move_time = 5"`,
		`move_time = "5"`:                  `"5" is not a time limit`,
		"[grading]\nwins = 32,5":           "line 2",
		"within = 20":                      `"20" is not a time limit`,
		"deadline = 'Monday'":              `"Monday" is not a deadline`,
		"deadline = 2026-03-02":            `is not a deadline`,
		"games = 0":                        "give 1 or more",
		"[grading]\nno_show_penalty = -20": "weight of -20",
		"[grading]\nruns = nan":            "weight of NaN",
		strings.Repeat("#\n", 1<<16):       "too large",
	} {
		_, err := ReadSettingsFile(saved(t, text))
		require.ErrorContains(t, err, message)
	}
}

func TestTheStoredSampleWithAnAuditOpens(t *testing.T) {
	got, err := ReadSettingsFile("../../testdata/formats/tournament-v1-audit.toml")
	require.NoError(t, err)
	want := SettingsFile{Audit: new(400), UnlimitedGrades: true, Grading: grade.DefaultWeights()}
	want.Grading.CleanGames = 50
	assert.Equal(t, want, got)
}
