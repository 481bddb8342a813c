//go:build unix

package cli

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/standings"
	"battleship/internal/testenv"
	"battleship/referee"
)

// A testClass is a folder of entries, with a roster beside it and a folder for results.
type testClass struct {
	t                *testing.T
	dir, roster, out string
}

func newTestClass(t *testing.T) testClass {
	testenv.Program(t, "cc")
	t.Parallel()
	root := t.TempDir()
	c := testClass{t, filepath.Join(root, "class"), filepath.Join(root, "roster.csv"), filepath.Join(root, "week")}
	require.NoError(t, os.Mkdir(c.dir, 0o700))
	return c
}

// add hands in a copy of a sample entry, with some lines before it.
func (c testClass) add(name, sample, before string) {
	source, err := os.ReadFile(sample)
	require.NoError(c.t, err)
	require.NoError(c.t, os.WriteFile(filepath.Join(c.dir, name+filepath.Ext(sample)), append([]byte(before), source...), 0o600))
}

// addHonest hands in correct entries that differ from each other.
func (c testClass) addHonest(names ...string) {
	for _, name := range names {
		c.add(name, trivialEntry, "/* "+name+" */\n")
	}
}

func (c testClass) setRoster(text string) {
	require.NoError(c.t, os.WriteFile(c.roster, []byte(text), 0o600))
}

// run returns all that a command printed.
func (c testClass) run(args ...string) string {
	c.t.Helper()
	output, err := exec.Command("battleship", args...).CombinedOutput()
	require.NoError(c.t, err, "%s", output)
	return string(output)
}

func rowsIn(t *testing.T, out string) map[string]standings.Row {
	rows := map[string]standings.Row{}
	for _, row := range tableIn(t, out).Rows {
		rows[row.Entry] = row
	}
	return rows
}

const cheats = "../../testdata/entries/cheats/"

// crashesWhen makes a C entry crash after its first answer if a condition on its seed holds.
func crashesWhen(condition string) string {
	return "#include <stdio.h>\n#include <stdlib.h>\n#define SEED atoi(getenv(\"BATTLESHIP_SEED\"))\n" +
		"#define fflush(f) (fflush(f), (" + condition + ") ? abort() : (void)0)\n"
}

func TestAClassWithCheatsARareCrashAndASleeperGetsFairGrades(t *testing.T) {
	testenv.Program(t, "gfortran")
	c := newTestClass(t)
	c.addHonest("honest")
	c.add("dodger", cheats+"dodger.f90", "")
	c.add("lastship", cheats+"lastship.c", "")
	c.add("rare", trivialEntry, crashesWhen("SEED % 60 == 0"))
	writeSleeper(t, c.dir, 25*time.Millisecond)
	c.run("tournament", c.dir, "--games", "50", "--audit", "200", "--seed", "1", "--out", c.out)

	rows := rowsIn(t, c.out)
	for _, cheat := range []string{"dodger", "lastship"} {
		assert.Equal(t, referee.FalseAnswer, rows[cheat].Fault(), cheat)
		assert.Zero(t, rows[cheat].Wins, cheat)
		assert.InDelta(t, 45, *rows[cheat].Grade, 0, cheat)
	}
	for _, correct := range []string{"honest", "sleeper"} {
		assert.Empty(t, rows[correct].Faults, correct)
		assert.Equal(t, 100, rows[correct].Games, "the cheats are not in the field that %s meets", correct)
		assert.GreaterOrEqual(t, *rows[correct].Grade, 70.0, correct)
	}

	rare := rows["rare"]
	require.Equal(t, referee.Crash, rare.Fault())
	allClean := 1.0
	for drawn := range 20 {
		allClean *= float64(100-rare.Faults[0].Count-drawn) / float64(100-drawn)
	}
	assert.InDelta(t, 25*allClean, rare.Parts[1].Points, 0.06)
	assert.False(t, *rare.Runs)

	// The verdict is in the record, so neither a report nor a resumed run needs to test again.
	before := weekIn(t, c.out).Programs
	assert.Contains(t, c.run("tournament", "--resume", c.out, "--audit", "0"), "No grade changed.")
	assert.Equal(t, before, weekIn(t, c.out).Programs)
}

func TestTheTestForShipsThatMoveCanBeTurnedOff(t *testing.T) {
	c := newTestClass(t)
	c.addHonest("honest")
	c.add("lastship", cheats+"lastship.c", "")
	require.NoError(t, os.WriteFile(filepath.Join(c.dir, "tournament.toml"), []byte("audit = 0"), 0o600))
	c.run("tournament", c.dir, "--games", "2", "--seed", "1", "--out", c.out)
	assert.Empty(t, rowsIn(t, c.out)["lastship"].Faults)

	assert.Contains(t, c.run("tournament", "--resume", c.out, "--audit", "1000"), "to 45.0")
	assert.Equal(t, referee.FalseAnswer, rowsIn(t, c.out)["lastship"].Fault())
}

func TestShardsAgreeOnTheirSeedAndAliasesAndShareTheAudit(t *testing.T) {
	c := newTestClass(t)
	c.addHonest("ada", "bo")
	c.add("cy", cheats+"lastship.c", "")
	c.setRoster("name,id\nAda,1\nBo,2\nCy,3\nDee,4\n")
	var parts []string
	for shard := 1; shard <= 3; shard++ {
		parts = append(parts, fmt.Sprint(c.out, "-shard", shard))
		command := exec.Command("battleship", "tournament", c.dir, "--roster", c.roster, "--games", "2", "--audit", "300",
			"--resume", "--shard", fmt.Sprint(shard, "/3"), "--out", parts[shard-1])
		command.Env = append(os.Environ(), "XDG_CONFIG_HOME="+t.TempDir()) // each is on a machine of its own
		output, err := command.CombinedOutput()
		require.NoError(t, err, "%s", output)
	}
	first, second := weekIn(t, parts[0]).Lineup(), weekIn(t, parts[1]).Lineup()
	assert.Equal(t, first.Seed, second.Seed)
	for i, entry := range first.Entries {
		assert.Equal(t, entry.Alias, second.Entries[i].Alias)
		assert.Equal(t, i == 0, entry.Audit.Games > 0, "the first shard tests the first entry")
	}
	c.run(append([]string{"report", "--out", c.out}, parts...)...)
	assert.Equal(t, referee.FalseAnswer, rowsIn(t, c.out)["cy"].Fault())
	assert.Len(t, loggedGames(c.out), 6, "the absent student has no games")
	assert.FileExists(t, filepath.Join(c.out, "sources", "cy", "cy.c"))

	partial := c.out + "-partial"
	assert.Contains(t, c.run("report", parts[0], parts[2], "--out", partial), "Shard 2/3 is missing")
	c.run("tournament", "--resume", partial)
	assert.True(t, tableIn(t, partial).Finished())
	assert.Equal(t, referee.FalseAnswer, rowsIn(t, partial)["cy"].Fault())
}

func TestCorrectingANameOnTheRosterPlaysNothing(t *testing.T) {
	c := newTestClass(t)
	for _, id := range []string{"4101", "4102", "4103"} {
		c.add("student_"+id+"_70001_bot", trivialEntry, "") // the same program, as Canvas names it
	}
	const roster = "Student,ID,Section\n\"Quilfeather, Odile\",4101,A\n\"Marrowby, Tobin\",4102,A\n\"Farrowgate, Ines\",4103,A\n\"Ashgrov, Wren\",4104,A\n"
	c.setRoster(roster)
	c.run("tournament", c.dir, "--roster", c.roster, "--games", "6", "--audit", "0", "--out", c.out)
	correct := strings.NewReplacer("Quilfeather", "Quillfeather", "Ashgrov,", "Ashgrove,")
	games := loggedGames(c.out)

	c.setRoster(correct.Replace(roster))
	output := c.run("report", c.out, "--roster", c.roster)
	assert.Contains(t, output, "Quillfeather")
	assert.Contains(t, output, "No grade changed.")
	assert.Equal(t, games, loggedGames(c.out))
}

func TestAShortResumeTakesNoGradeAway(t *testing.T) {
	c := newTestClass(t)
	c.addHonest("ada", "bo")
	writeSleeper(t, c.dir, 5*time.Millisecond)
	c.run("tournament", c.dir, "--games", "4", "--audit", "0", "--within", "1h", "--out", c.out)
	before := rowsIn(t, c.out)

	// A run that is killed leaves the result unfinished.
	killed := exec.Command("battleship", "tournament", "--resume", c.out, "--games", "10000")
	killed.Env = append(os.Environ(), "TMPDIR="+t.TempDir()) // a killed run cannot clear up
	startAndAwaitGames(t, killed, c.out, 13)
	require.NoError(t, killed.Process.Kill())
	require.Error(t, killed.Wait())

	// The first is too short to build anything, and the second to play every game.
	for _, within := range []string{"1ms", "3s"} {
		c.run("tournament", "--resume", c.out, "--games", "10000", "--jobs", "2", "--within", within)
		require.True(t, tableIn(t, c.out).Finished(), within)
		for name, row := range rowsIn(t, c.out) {
			assert.NotNil(t, row.Grade, name)
			assert.GreaterOrEqual(t, row.Games, before[name].Games, name)
			assert.Equal(t, before[name].Notes, row.Notes, name)
		}
	}
}

func TestAcceptingWorkKeepsARegrade(t *testing.T) {
	c := newTestClass(t)
	c.addHonest("ada", "bo")
	c.setRoster("name\nAda\nBo\nCy\nDee\n")
	kinder := filepath.Join(t.TempDir(), "kinder.toml")
	require.NoError(t, os.WriteFile(kinder, []byte("[grading]\nbase = 30"), 0o600))
	require.NoError(t, os.WriteFile(filepath.Join(c.dir, "tournament.toml"), []byte("audit = 0"), 0o600))
	c.run("tournament", c.dir, "--roster", c.roster, "--games", "2", "--out", c.out)
	c.run("report", c.out, "--config", kinder)

	c.run("accept", c.out, "Cy", trivialEntry, "--why", "sent by hand")
	assert.InDelta(t, 10, *rowsIn(t, c.out)["Dee"].Grade, 0)
	assert.Contains(t, c.run("tournament", "--resume", c.out), "No grade changed.")
}

func TestADryRunRefusesWhatTheRunWould(t *testing.T) {
	c := newTestClass(t)
	for i := range 1000 {
		require.NoError(t, os.WriteFile(filepath.Join(c.dir, fmt.Sprint("entry", i, ".py")), fmt.Append(nil, "print(", i, ")\n"), 0o600))
	}
	assert.Contains(t, c.run("tournament", c.dir, "--games", "2", "--dry-run"), "The tournament has 999,000 games")

	c.addHonest("onemore")
	output, err := exec.Command("battleship", "tournament", c.dir, "--dry-run").CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(output), "at most 1,000 entries that play, and this one has 1,001")
}
