package entry_test

import (
	"io/fs"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/entry"
	"battleship/internal/entry/player"
	"battleship/referee"
)

func TestSettingsAreFoundBesideTheSources(t *testing.T) {
	for other, want := range map[string]bool{"README.txt": true, "main.c": false} {
		e, err := entry.Parse(folder(t, files{other: "", "src/bot.c": "", "src/entry.toml": "name = 'Nested'"}))
		require.NoError(t, err)
		assert.Equal(t, want, e.Name == "Nested", other)
	}
}

func TestOnePlayerTwiceGetsANumber(t *testing.T) {
	e, err := entry.Parse("builtin:hunt")
	require.NoError(t, err)
	entries := []entry.Entry{e, e, {Name: "hunt/uniform-2"}}
	entry.Distinct(entries)
	assert.Equal(t, []string{"hunt/uniform", "hunt/uniform-3", "hunt/uniform-2"}, []string{entries[0].Name, entries[1].Name, entries[2].Name})
}

func TestParseNamesTheMistake(t *testing.T) {
	for player, want := range map[string]string{
		"hunt": "write builtin:hunt", "absent.c": `no file, folder or command "absent.c"`, `go "run`: "not closed", "": "empty", "builtin:none": "none",
	} {
		_, err := entry.Parse(player)
		assert.ErrorContains(t, err, want)
	}
}

func TestFingerprintFollowsTheContentsAlone(t *testing.T) {
	fingerprint := func(contents files) string {
		e, err := entry.Parse(folder(t, contents))
		require.NoError(t, err)
		return e.Fingerprint()
	}
	first := fingerprint(files{"a.c": "one"})
	assert.Equal(t, first, fingerprint(files{"a.c": "one", ".a.c.swp": "editing"}))
	assert.NotEqual(t, first, fingerprint(files{"a.c": "two"}))
}

func TestBadSettingsAreABuildFaultThatNamesTheFix(t *testing.T) {
	for text, want := range map[string]string{
		"name = 'a'\nanwser = 'x'": `line 2: there is no setting "anwser": the settings are name, build`,
		`answer = "(\d+)"`:         "single quotes",
		`spaced_input = "yes"`:     "or spaced_input = true",
		`answer = '(\d+'`:          "regular expression",
		`build = "make"`:           "run is not",
		`run = "./bot 'a"`:         "not closed",
		"version = 2\nnew = true":  "use a newer one",
	} {
		e, err := entry.Parse(folder(t, files{"entry.toml": text}))
		require.NoError(t, err)
		require.NotNil(t, e.Foul, text)
		assert.Equal(t, referee.Build, e.Foul.Fault)
		assert.Contains(t, e.Foul.Reason, want)
	}
}

func TestSampleSettingsOpen(t *testing.T) {
	sample, err := os.ReadFile("../../testdata/formats/entry-v1.toml")
	require.NoError(t, err)
	e, err := entry.Parse(folder(t, files{"Entry.TOML": "\ufeff" + string(sample)}))
	require.NoError(t, err)
	assert.Nil(t, e.Foul)
	assert.Equal(t, "Edge Hugger", e.Name)
}

func TestASubmissionThatThisAccountCannotReadIsNotJudged(t *testing.T) {
	e := entry.Unreadable("ada", &fs.PathError{Op: "open", Path: "ada.f90", Err: fs.ErrPermission})
	_, err := openRunner(t, player.Options{}).Prepare(t.Context(), e)
	requireNotJudged(t, err, "ada.f90: permission denied")

	damaged := entry.FromPath(folder(t, files{"ada.zip": "not a zip"}) + "/ada.zip")
	assert.Equal(t, referee.NoShow, damaged.Foul.Fault)
}
