//go:build unix

package cli

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/standings"
	"battleship/internal/testenv"
)

// A testWeek is a class that hands in through Canvas, in a folder of its own. Its results are in week.
type testWeek struct {
	t   *testing.T
	dir string
}

// The students of a testWeek. Odile, Tobin and Ines are in time, Pell is late, and Corin is absent.
const (
	odile = "4101"
	tobin = "4102"
	ines  = "4103"
	pell  = "4104"
	corin = "4105"
)

const weekRoster = `Student,ID,SIS Login ID,Section,Week 1 (9001),Week 2 (9002)
"Quillfeather, Odile",4101,oq17,A,,
"Marrowby, Tobin",4102,tm22,A,,
"Farrowgate, Ines",4103,if9,A,,
"Underhay, Pell",4104,pu4,A,,
"Thistlewood, Corin",4105,ct8,A,,
`

// programOfSkill returns a correct entry that knows where so many of the 16 cells of its
// own kind's fleet are. One with 16 beats all the others.
func programOfSkill(t *testing.T, known int) string {
	source, err := os.ReadFile(trivialEntry)
	require.NoError(t, err)
	aim := fmt.Sprintf(`int pick = rand() %% left;
        for (int i = 0; i < left && 81 - left < %d; i++)
            if (ship_at[targets[i]])
                pick = i;`, known)
	skilled := strings.Replace(string(source), "int pick = rand() % left;", aim, 1)
	require.NotEqual(t, string(source), skilled)
	return strings.Replace(skilled, "getpid()", `atoi(getenv("BATTLESHIP_SEED"))`, 1)
}

func newTestWeek(t *testing.T) testWeek {
	testenv.Program(t, "cc")
	t.Parallel()
	w := testWeek{t, t.TempDir()}
	w.write("roster.csv", weekRoster)
	w.write("class/tournament.toml", "assignment = 'Week 1'\naudit = 0\ngames = 4\n")
	w.write("class/quillfeatherodile_4101_70001_bot.c", programOfSkill(t, 16))
	w.write("class/marrowbytobin_4102_70002_bot.c", programOfSkill(t, 15))
	w.write("class/farrowgateines_4103_70003_bot.c", programOfSkill(t, 0))
	w.write("class/underhaypell_LATE_4104_70004_bot.c", programOfSkill(t, 14))
	w.write("strong.c", "/* sent by hand */\n"+programOfSkill(t, 16))
	w.write("weak.c", programOfSkill(t, 1))
	return w
}

func weekArgs(more ...string) []string {
	return append([]string{"tournament", "class", "--roster", "roster.csv", "--deadline", "2026-03-02T08:30:00Z", "--seed", "1", "--out", "week"}, more...)
}

func playedWeek(t *testing.T) testWeek {
	w := newTestWeek(t)
	w.run(weekArgs()...)
	return w
}

func (w testWeek) path(name string) string { return filepath.Join(w.dir, name) }

func (w testWeek) write(name, text string) {
	w.t.Helper()
	require.NoError(w.t, os.MkdirAll(filepath.Dir(w.path(name)), 0o700))
	require.NoError(w.t, os.WriteFile(w.path(name), []byte(text), 0o600))
}

func (w testWeek) read(name string) string {
	w.t.Helper()
	text, err := os.ReadFile(w.path(name))
	require.NoError(w.t, err)
	return string(text)
}

// command keeps the user's settings, and what a killed run cannot clear up, in the class's folder.
func (w testWeek) command(program string, args ...string) *exec.Cmd {
	require.NoError(w.t, os.MkdirAll(w.path("tmp"), 0o700))
	command := exec.Command(program, args...)
	command.Dir = w.dir
	command.Env = append(os.Environ(), "XDG_CONFIG_HOME="+w.path("settings"), "TMPDIR="+w.path("tmp"))
	return command
}

func (w testWeek) run(args ...string) string {
	w.t.Helper()
	output, err := w.command("battleship", args...).CombinedOutput()
	require.NoError(w.t, err, "%q: %s", args, output)
	return string(output)
}

func (w testWeek) refusal(args ...string) string {
	w.t.Helper()
	output, err := w.command("battleship", args...).CombinedOutput()
	require.Error(w.t, err, "%q: %s", args, output)
	return string(output)
}

// moved takes the results and the programs that were sent by hand to another machine, and deletes the rest.
func (w testWeek) moved() testWeek {
	other := testWeek{w.t, w.t.TempDir()}
	for _, name := range []string{"week", "strong.c", "weak.c"} {
		require.NoError(w.t, os.Rename(w.path(name), other.path(name)))
	}
	require.NoError(w.t, os.RemoveAll(w.dir))
	return other
}

// gradebook returns the column of week 1, by ID.
func (w testWeek) gradebook() map[string]string {
	w.t.Helper()
	column := map[string]string{}
	for _, row := range records(w.t, w.path("week/gradebook.csv")) {
		require.Contains(w.t, row, "Week 1 (9001)")
		column[row["ID"]] = row["Week 1 (9001)"]
	}
	return column
}

func (w testWeek) student(id string) standings.StudentGrade {
	w.t.Helper()
	for _, student := range tableIn(w.t, w.path("week")).Students() {
		if student.ID == id {
			return student
		}
	}
	require.Fail(w.t, "no student has the ID "+id)
	return standings.StudentGrade{}
}

func (w testWeek) assertNoDrafts() {
	w.t.Helper()
	require.NoError(w.t, fs.WalkDir(os.DirFS(w.path("week")), ".", func(path string, _ fs.DirEntry, err error) error {
		assert.NotContains(w.t, path, "draft")
		return err
	}))
}

// without returns grades without some students'.
func without(grades map[string]string, ids ...string) map[string]string {
	grades = maps.Clone(grades)
	for _, id := range ids {
		delete(grades, id)
	}
	return grades
}
