package entry_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/roster"
	"battleship/internal/entry"
	"battleship/referee"
)

func names(entries []entry.Entry) (all []string) {
	for _, e := range entries {
		all = append(all, e.Name)
	}
	return all
}

func class(names ...string) (students roster.Roster) {
	for _, name := range names {
		students = append(students, roster.Student{Name: name})
	}
	return students
}

func TestAnEntryCountsForOneStudent(t *testing.T) {
	for name, c := range map[string]struct {
		files           files
		students        roster.Roster
		played, noShows []string
		note            string
	}{
		"not for the absent one that it names": {
			files{"spiral/entry.toml": "name = 'sweeper'"}, class("sweeper", "spiral"), []string{"spiral"}, []string{"sweeper"}, "entry.toml",
		},
		"leaving a rival its name": {
			files{"sweeper.c": "", "spiral/entry.toml": "name = 'sweeper'"}, class("sweeper"), []string{"spiral", "sweeper"}, nil, "spiral plays as spiral",
		},
		"by its chosen name, failing its file's": {
			files{"bot/entry.toml": "name = 'sweeper'"}, class("sweeper"), []string{"sweeper"}, nil, "^$",
		},
		"by a username": {
			files{"eh42.c": ""}, roster.Roster{{Name: "Edge Hugger", Aliases: []string{"eh42"}}}, []string{"Edge Hugger"}, nil, "taken for",
		},
		"or for none, if it names two": {
			files{"spiral+sweeper.c": ""}, class("sweeper", "spiral"), []string{"spiral+sweeper"}, []string{"sweeper", "spiral"}, "sweeper or spiral",
		},
		"and namesakes are pointed out": {
			files{"sweeper.c": ""}, roster.Roster{{Name: "sweeper", Repeated: true}}, []string{"sweeper"}, nil, "more than once",
		},
	} {
		t.Run(name, func(t *testing.T) {
			entries, notes, err := entry.Find(folder(t, c.files))
			require.NoError(t, err)
			all, more := entry.WithNoShows(entries, c.students)
			assert.Equal(t, c.played, names(all[:len(entries)]))
			assert.Equal(t, c.noShows, names(all[len(entries):]))
			assert.Regexp(t, c.note, strings.Join(append(notes, more...), "\n"))
		})
	}
}

func TestFindTellsEntriesFromTheRest(t *testing.T) {
	dir := folder(t, files{
		"Nai\u0308ve Sweep.F90": "", "twin.c": "", "Twin.py": "", "v1.2/a.c": "", "essay.pdf": "", "saved.f90.txt": "",
		"renamed/entry.toml": `name = "Edge \u001b[31mHugger"`, "broken.zip": "not a zip",
		"README.md": "", "notes.txt": "", "tournament.toml": "", "class.list": "", ".DS_Store": "", "twin.c~": "", "__MACOSX/a": "",
		"week1/games.jsonl": "", "results/term/.battleship-lock": "", "v1.2/games.jsonl": "", "out/new/lock": "",
	})
	entries, notes, err := entry.Find(dir, filepath.Join(dir, "class.list"), filepath.Join(dir, "out", "new"), "")
	require.NoError(t, err)
	assert.Equal(t, []string{"Edge Hugger", "Naïve Sweep", "Twin.py", "broken", "essay", "saved.f90", "twin.c", "v1.2"}, names(entries))
	assert.Equal(t, referee.NoShow, entries[3].Foul.Fault)
	assert.Equal(t, []string{
		"README.md is left out: it is not a program",
		"notes.txt is left out: it is not a program",
		"results is left out: it holds a tournament's results",
		"week1 is left out: it holds a tournament's results",
		"more than one entry is named Twin: Twin.py plays as Twin.py",
		"more than one entry is named twin: twin.c plays as twin.c",
	}, notes)

	all, notes := entry.WithNoShows(entries[:3], class("Sweep, Naive", "renamed", "absent"))
	assert.Equal(t, []string{"renamed", "Naïve Sweep", "Twin.py", "absent"}, names(all))
	assert.Equal(t, referee.NoShow, all[3].Foul.Fault)
	assert.Equal(t, []string{"renamed plays under the roster's name, renamed, and not that in its entry.toml", "Twin.py is not on the roster, and plays all the same"}, notes)
}

func TestAFileThatHoldsARostersNameIsNoNoShow(t *testing.T) {
	entries, _, err := entry.Find(folder(t, files{"edge_hugger_week3.f90": "", "sweeper.c": "", "sweeper (1).c": ""}))
	require.NoError(t, err)
	all, notes := entry.WithNoShows(entries, class("Edge Hugger", "Sweeper"))
	assert.Equal(t, []string{"Edge Hugger", "sweeper", "sweeper (1)"}, names(all))
	assert.Nil(t, all[0].Foul)
	assert.Equal(t, []string{
		"edge_hugger_week3.f90 is taken for the roster's Edge Hugger", "sweeper (1) is not on the roster, and plays all the same",
	}, notes)
}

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
	assert.Equal(t, []string{"hunt/uniform", "hunt/uniform-3", "hunt/uniform-2"}, names(entries))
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
