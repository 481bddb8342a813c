package record

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/entry"
)

// folderOf returns a folder with some samples of the stored formats, by the names that they get there.
func folderOf(t *testing.T, samples map[string]string) string {
	t.Helper()
	dir := t.TempDir()
	for name, sample := range samples {
		text, err := os.ReadFile(filepath.Join("../../../testdata/formats", sample))
		require.NoError(t, err)
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o700))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), text, 0o600))
	}
	return dir
}

func sampleWeek(t *testing.T) string {
	return folderOf(t, map[string]string{FileName: "record-v1.jsonl", gamelog.FileName: "games-v2.jsonl"})
}

func edit(t *testing.T, path string, change func(string) string) {
	t.Helper()
	text, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NotEqual(t, string(text), change(string(text)))
	require.NoError(t, os.WriteFile(path, []byte(change(string(text))), 0o600))
}

// gradesIn returns each student's status and grade, by name.
func gradesIn(t *testing.T, dir string) map[string]string {
	t.Helper()
	week, err := Load(dir)
	require.NoError(t, err)
	table, err := week.Results()
	require.NoError(t, err)
	grades := map[string]string{}
	for _, student := range table.Students() {
		grades[student.Name] = fmt.Sprint(student.Status, " ", student.Mark())
	}
	return grades
}

func TestTheSampleWeekKeepsItsGradesHoweverItWasSaved(t *testing.T) {
	want := map[string]string{
		"Marrowby, Tobin": "graded 102.5", "Marsh, Odile": "graded 77.5", "Underhay, Pell": "graded 70.0",
		"Ashgrove, Wren": "held no grade", "Thistlewood, Corin": "absent 0.0", "Farrowgate, Ines": "disqualified 0.0",
	}
	assert.Equal(t, want, gradesIn(t, sampleWeek(t)))

	for name, change := range map[string]func(string) string{
		"from Notepad":        func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"with no last return": strings.TrimSpace,
		"after a kill":        func(text string) string { return text + `{"at":"2026-03-02T09:00:00Z","grade":{"stud` },
		"after a power cut":   func(text string) string { return text + "\x00\x00\x00" },
	} {
		t.Run(name, func(t *testing.T) {
			dir := sampleWeek(t)
			edit(t, filepath.Join(dir, FileName), change)
			assert.Equal(t, want, gradesIn(t, dir))

			store, err := Open(dir)
			require.NoError(t, err)
			defer store.Close()
			require.NoError(t, store.Append(Event{Grade: &Decision{Student: 1, Override: &gamelog.Override{Excused: true}}}))
			assert.Contains(t, slices.Collect(maps.Values(gradesIn(t, dir))), "excused excused")
		})
	}
}

func TestADamagedRecordIsRefusedWithTheCause(t *testing.T) {
	for _, c := range []struct{ old, new, message string }{
		{`"version":1`, `"version":2`, "use a newer one"},
		{`"rules":4`, `"rules":5`, "newer"},
		{`"digest"`, `digest`, "line 2 of"},
		{`"grade":{"student":`, `"grade":{"student":9`, "is damaged"},
		{`"submission":`, `"submission":9`, "is damaged"},
	} {
		dir := sampleWeek(t)
		edit(t, filepath.Join(dir, FileName), func(text string) string { return strings.Replace(text, c.old, c.new, 1) })

		_, err := Load(dir)

		require.ErrorContains(t, err, c.message, c.new)
	}
}

func TestTheSampleSeasonsOpen(t *testing.T) {
	season, err := LoadSeason(folderOf(t, map[string]string{FileName: "record-v1-season.jsonl"}))
	require.NoError(t, err)
	statement, err := season.Published.Statement("4101")
	require.NoError(t, err)
	assert.Contains(t, statement.Verdict(), "88.0")

	earlier, err := LoadSeason(folderOf(t, map[string]string{"grades.json": "grades-v1-season.json", SeasonFile: "season-v1.csv"}))
	require.NoError(t, err)
	assert.Equal(t, "Term", earlier.Plan.Assignment)
	assert.Len(t, earlier.Published.Rows, 4)
}

func TestTheLogsOfEarlierReleasesKeepTheirGrades(t *testing.T) {
	for sample, want := range map[string]map[string]string{
		"games-v1-within.jsonl": {"hunt/uniform": "graded 110.0", "first": "graded 70.0", "sleeper": "not judged no grade"},
		"games-v1-rules3.jsonl": {
			"Quillfeather, Odile": "graded 106.3", "Marrowby, Tobin": "graded 92.5", "Farrowgate, Ines": "graded 88.8",
			"Thistlewood, Corin": "graded 45.0", "Underhay, Pell": "absent 0.0", "Ashgrove, Wren": "held no grade",
		},
	} {
		dir := folderOf(t, map[string]string{gamelog.FileName: sample})
		assert.Equal(t, want, gradesIn(t, dir), sample)

		store, err := Open(dir)
		require.NoError(t, err)
		store.Close()
		assert.FileExists(t, filepath.Join(dir, FileName))
		assert.Equal(t, want, gradesIn(t, dir), sample)
	}
}

func TestAnEarlierFolderOpensWithAllItsFiles(t *testing.T) {
	store, err := Open(folderOf(t, map[string]string{
		gamelog.FileName: "games-v1.jsonl", "overrides.json": "overrides-v1.json", "grades.json": "grades-v1.json",
		"accepted.json": "accepted-v1.json", "return/manifest.json": "return-manifest-v1.json",
	}))
	require.NoError(t, err)
	defer store.Close()

	assert.ElementsMatch(t, []string{"graded 110.0", "graded 90.0", "excused excused", "set 45.5"}, slices.Collect(maps.Values(gradesIn(t, store.Dir))))
}

func TestOnlyPartsOfOneTournamentMerge(t *testing.T) {
	whole, err := Load(sampleWeek(t))
	require.NoError(t, err)
	dir := sampleWeek(t)
	edit(t, filepath.Join(dir, FileName), func(text string) string { return strings.Replace(text, `"fingerprint":"`, `"fingerprint":"0`, 1) })
	other, err := Load(dir)
	require.NoError(t, err)

	require.ErrorContains(t, CheckMerge([]*Week{whole, other}), "different tournaments")
}

func TestWorkIsKeptInsideTheFolderByteForByte(t *testing.T) {
	const text = "\ufeffint main(void) { return 0; } /* \xe9 */\r\n"
	path := filepath.Join(t.TempDir(), "sweep.c")
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))
	folder, err := Lock(t.TempDir())
	require.NoError(t, err)
	defer folder.Close()

	program, err := folder.KeepProgram(Program{Name: "../Sweep"}, entry.FromPath(path))

	require.NoError(t, err)
	assert.Equal(t, "sources/_.._Sweep", program.Folder)
	kept, err := os.ReadFile(filepath.Join(folder.Path(program.Folder), "sweep.c"))
	require.NoError(t, err)
	assert.Equal(t, text, string(kept))
}
