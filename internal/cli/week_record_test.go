//go:build unix

package cli

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/class/standings"
	"battleship/internal/testenv"
)

func TestNextWeeksDownloadChangesNothingInThisWeek(t *testing.T) {
	w := playedWeek(t)
	before := w.gradebook()
	w.write("class/quillfeatherodile_4101_70001_bot.c", "no program")
	w.write("class/underhaypell_LATE_4104_70004_bot.c", "no program")
	w.write("class/tournament.toml", "assignment = 'Week 2'\n[grading]\nbase = 0\n")
	w.write("roster.csv", "name\nSomebody Else\n")

	w.run("accept", "week", pell, "--why", "an extension")
	w.run("tournament", "--resume", "week")

	assert.Equal(t, without(before, pell), without(w.gradebook(), pell))
	assert.Greater(t, *w.student(pell).Grade, 70.0)
}

func TestAMovedFolderNeedsNothingElse(t *testing.T) {
	w := playedWeek(t).moved()
	inside := testWeek{t, w.path("week/feedback")}

	inside.run("accept", "..", pell, "--why", "an extension")
	w.run("accept", "week", corin, "weak.c", "--why", "sent by hand")
	w.run("tournament", "--resume", "week", "--games", "6")

	table := tableIn(t, w.path("week"))
	assert.Equal(t, 6, table.Rounds)
	for _, row := range table.Rows {
		assert.True(t, *row.Correct, row.Entry)
	}
}

func TestCorrectionsLastThroughLaterCommands(t *testing.T) {
	w := playedWeek(t)
	w.write("excusing.csv", strings.Replace(weekRoster, "ct8,A,,", "ct8,A,EX,", 1))
	w.write("kinder.toml", "assignment = 'Week 2'\n[grading]\nbase = 30\n")
	w.run("report", "week", "--roster", "excusing.csv")
	w.run("report", "week", "--config", "kinder.toml")

	w.run("accept", "week", pell, "--why", "an extension")
	w.run("tournament", "--resume", "week")

	assert.Subset(t, w.gradebook(), map[string]string{corin: "EX", odile: "120.0"})
}

func TestDecisionsFollowACorrectedRow(t *testing.T) {
	w := playedWeek(t)
	w.run("grade", "week", odile, "--set", "0", "--why", "copied")
	w.run("accept", "week", pell, "--why", "an extension")
	before := w.gradebook()

	w.write("roster.csv", strings.NewReplacer("Quillfeather, Odile", "Marsh, Odile", "4104,pu4", "9104,pu9").Replace(weekRoster))
	output := w.run("report", "week", "--roster", "roster.csv")

	assert.Contains(t, output, "No grade changed.")
	assert.Subset(t, w.gradebook(), map[string]string{odile: "0.0", "9104": before[pell]})
	assert.Contains(t, w.run("grade", "week", "Odile Marsh"), "copied")
}

func TestALeaverKeepsARowAndAJoinerHasNoGrade(t *testing.T) {
	w := playedWeek(t)
	before := w.gradebook()

	w.write("roster.csv", strings.Replace(weekRoster, `"Farrowgate, Ines",4103,if9`, `"Ashgrove, Wren",4106,wa3`, 1))
	w.run("report", "week", "--roster", "roster.csv")

	assert.Equal(t, without(before, ines), without(w.gradebook(), "4106"))
	assert.Empty(t, w.gradebook()["4106"])
	assert.Equal(t, standings.Left, w.student(ines).Status)
	assert.Equal(t, before[ines], w.student(ines).Mark())
	assert.Equal(t, standings.Joined, w.student("4106").Status)

	w.run("accept", "week", "4106", "weak.c", "--why", "joined late")
	assert.NotEmpty(t, w.gradebook()["4106"])
}

func TestAcceptingAndUndoingRenumberNoGame(t *testing.T) {
	w := playedWeek(t)
	log, listed := w.read("week/games.jsonl"), w.run("replay", "week", "10")

	w.run("accept", "week", pell, "--why", "an extension")
	w.run("accept", "week", corin, "weak.c", "--why", "sent by hand")
	w.run("accept", "week", pell, "--undo")

	assert.True(t, strings.HasPrefix(w.read("week/games.jsonl"), log))
	assert.Equal(t, listed, w.run("replay", "week", "10"))
}

// A limit on the size of files stands for a full disk. It rises until the command gets through.
func TestACommandThatMeetsAFullDiskIsMendedByRunningItAgain(t *testing.T) {
	testenv.Slow(t)
	w := playedWeek(t)
	stored := w.path("stored")
	require.NoError(t, os.Rename(w.path("week"), stored))
	restore := func() {
		require.NoError(t, os.RemoveAll(w.path("week")))
		require.NoError(t, os.CopyFS(w.path("week"), os.DirFS(stored)))
	}
	for _, args := range [][]string{{"accept", "week", corin, "weak.c", "--why", "sent by hand"}, {"accept", "week", corin, "--undo"}} {
		restore()
		w.run(args...)
		want := w.gradebook()
		for _, blocks := range []int{1, 8, 16, 40, 100} {
			restore()
			limited := append([]string{"-c", fmt.Sprintf(`ulimit -f %d; exec battleship "$@"`, blocks), "sh"}, args...)
			require.Error(t, w.command("/bin/sh", limited...).Run(), "%d blocks", blocks)

			w.run(args...)

			assert.Equal(t, want, w.gradebook(), "%d blocks", blocks)
			w.assertNoDrafts()
		}
		require.NoError(t, os.RemoveAll(stored))
		require.NoError(t, os.Rename(w.path("week"), stored))
	}
}

func TestAnEditedGradebookIsKeptAside(t *testing.T) {
	w := playedWeek(t)
	w.run("grade", "week", ines, "--set", "75", "--why", "an appeal")
	assert.NoFileExists(t, w.path("week/gradebook-edited.csv"))
	edited := strings.Replace(w.read("week/gradebook.csv"), "75.0", "77", 1)
	w.write("week/gradebook.csv", edited)

	assert.Contains(t, w.run("report", "week"), "gradebook-edited.csv")

	assert.Equal(t, edited, w.read("week/gradebook-edited.csv"))
	assert.Equal(t, "75.0", w.gradebook()[ines])
}

func TestAHeldStudentWhoIsGradedOrExcusedNoLongerWaits(t *testing.T) {
	w := newTestWeek(t)
	w.write("class/thistlewoodcorin_4105_70005_bot.zip", "PK\x03\x04 a damaged archive")
	assert.Contains(t, w.run(weekArgs()...), "is held")

	for _, decision := range [][]string{{"--set", "80"}, {"--excuse"}} {
		w.run(append([]string{"grade", "week", corin, "--why", "seen in the lab"}, decision...)...)

		assert.NotContains(t, w.run("report", "week"), "held")
		assert.False(t, strings.Contains(w.read("week/feedback/Thistlewood-Corin-4105.html"), "is held")) //nolint:testifylint // a page would fill the screen
	}
}

func TestASeasonTakesNoShardAndNoSecondCopy(t *testing.T) {
	w := playedWeek(t)
	w.run("report", "week", "--out", "copy")
	w.run("accept", "copy", pell, "--why", "an extension")
	w.run(weekArgs("--shard", "1/2", "--out", "part")...)

	assert.Contains(t, w.refusal("season", "week", "copy"), "the same tournament")
	assert.Contains(t, w.refusal("season", "week", "part"), "one shard")
}

func TestWorkThatMatchedNobodyGoesToItsStudentAndTheirPartner(t *testing.T) {
	w := newTestWeek(t)
	w.write("teams.csv", "name,id,team\nAnn Reed,1,\nBo Marsh,2,\nCy Fenn,3,kraken\nDee Holt,4,kraken\n")
	w.write("plain/AnnReed.c", programOfSkill(t, 15))
	w.write("plain/BoMarsh.c", programOfSkill(t, 0))
	w.write("plain/xyzzy.c", w.read("strong.c"))
	w.run("tournament", "plain", "--roster", "teams.csv", "--seed", "1", "--games", "2", "--audit", "0", "--out", "week")

	w.run("accept", "week", "3", "strong.c", "--why", "a nickname")

	assert.NotContains(t, w.read("week/standings.csv"), "xyzzy,")
	assert.Equal(t, []string{"AnnReed", "Cy Fenn"}, slices.Sorted(slices.Values(tableIn(t, w.path("week")).Winners)), "work that came in time may win too")
	assert.Equal(t, "110.0 110.0", w.student("3").Mark()+" "+w.student("4").Mark())

	w.run("accept", "week", "4", "--undo")

	assert.Contains(t, w.read("week/standings.csv"), "xyzzy,")
	assert.Equal(t, standings.Held, w.student("3").Status)
}

func TestAbsentStudentsWaitUntilTheRestOfTheWorkIsNobodys(t *testing.T) {
	w := newTestWeek(t)
	w.write("class/stranger_7777_70009_bot.c", w.read("weak.c"))
	w.write("class/visitor_7778_70010_notes.pdf", "%PDF")
	require.Contains(t, w.run(weekArgs()...), "battleship accept week --nobody")
	waiting := w.gradebook()
	require.Subset(t, waiting, map[string]string{corin: "", pell: ""})

	w.run("accept", "week", "--nobody")

	assert.Subset(t, w.gradebook(), map[string]string{corin: "0.0", pell: "0.0"})
	assert.Equal(t, without(waiting, corin, pell), without(w.gradebook(), corin, pell))
	assert.NotRegexp(t, "stranger|visitor", w.read("week/standings.csv"))

	w.run("accept", "week", "--nobody", "--undo")
	assert.Equal(t, waiting, w.gradebook())

	w.run("accept", "week", "--nobody")
	w.run("accept", "week", corin, "week/held/stranger", "--why", "another account")
	assert.Greater(t, *w.student(corin).Grade, 60.0)
}

func TestAcceptingOneNamesakesWorkSettlesTheOther(t *testing.T) {
	w := newTestWeek(t)
	w.write("namesakes.csv", "name,id\nAnn Reed,1\nBo Marsh,2\nCy Fenn,3\nCy Fenn,4\n")
	w.write("plain/AnnReed.c", programOfSkill(t, 15))
	w.write("plain/BoMarsh.c", programOfSkill(t, 0))
	w.write("plain/CyFenn.c", w.read("weak.c"))
	w.run("tournament", "plain", "--roster", "namesakes.csv", "--games", "2", "--audit", "0", "--out", "week")
	require.Equal(t, standings.Held, w.student("4").Status)
	assert.Contains(t, w.refusal("accept", "week", "Cy Fenn", "weak.c", "--why", "asked"), "could be")

	w.run("accept", "week", "3", "weak.c", "--why", "asked")

	assert.Equal(t, standings.Graded, w.student("3").Status)
	assert.Equal(t, standings.Absent, w.student("4").Status)
}
