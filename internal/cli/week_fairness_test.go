//go:build unix

package cli

import (
	"fmt"
	"regexp"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestLateAndReplacedWorkChangesNoOtherGrade(t *testing.T) {
	w := playedWeek(t)
	before := w.gradebook()

	w.run("accept", "week", pell, "--why", "an extension")
	w.run("accept", "week", corin, "strong.c", "--why", "sent by hand")
	w.run("accept", "week", ines, "strong.c", "--why", "the wrong file")

	assert.Equal(t, without(before, pell, corin, ines), without(w.gradebook(), pell, corin, ines))
	assert.Contains(t, w.read("week/standings.csv"), "Farrowgate, Ines (earlier)")
}

func TestLateWorkThatPlaysGivesTheBetterOfTwoGrades(t *testing.T) {
	w := newTestWeek(t)
	w.write("mail/tournament.toml", "audit = 0\ngames = 2\n[grading]\nlate_penalty = 10\n")
	w.write("mail.csv", "name,id,email\nAnn Reed,1,1@example.org\nBo Marsh,2,2@example.org\nCy Fenn,3,3@example.org\nDee Holt,4,4@example.org\nEd Lark,5,5@example.org\n")
	send := func(student int, time, program string) {
		const message = "From: %d@example.org\nDate: Mon, 2 Mar 2026 %s:00 +0000\nContent-Disposition: attachment; filename=bot.c\n\n%s"
		w.write(fmt.Sprintf("mail/%d-%s.eml", student, time), fmt.Sprintf(message, student, time, program))
	}
	send(1, "08:00", programOfSkill(t, 16))
	send(2, "08:00", programOfSkill(t, 16))
	send(3, "08:20", "int main( {")
	send(3, "08:33", w.read("weak.c"))
	send(4, "23:00", w.read("weak.c"))
	send(5, "08:00", w.read("weak.c"))
	send(5, "08:33", "int main( {")

	w.run("tournament", "mail", "--roster", "mail.csv", "--deadline", "2026-03-02T08:30:00Z", "--seed", "1", "--out", "week")

	assert.GreaterOrEqual(t, *w.student("3").Grade, 60.0, "the typo was mended")
	assert.GreaterOrEqual(t, *w.student("4").Grade, 60.0)
	assert.Equal(t, "70.0", w.student("5").Mark(), "the late work is worse")
}

func TestOneStudentsWorkCanPlayAtACost(t *testing.T) {
	w := playedWeek(t)
	w.run("accept", "week", pell, "--why", "an extension")
	full := *w.student(pell).Grade

	w.run("accept", "week", pell, "--penalty", "15", "--why", "two days late")
	w.run("accept", "week", odile, "weak.c", "--penalty", "15", "--why", "a second try")

	assert.InDelta(t, full-15, *w.student(pell).Grade, 0.01)
	assert.Equal(t, "110.0", w.student(odile).Mark(), "her first program is better")
}

func TestADisqualificationPassesTheBonusOnAndCanBeUndone(t *testing.T) {
	w := playedWeek(t)
	before := w.gradebook()
	require.Subset(t, before, map[string]string{odile: "110.0", tobin: "85.0"})
	w.refusal("grade", "week", odile, "--disqualify")

	w.run("grade", "week", odile, "--disqualify", "--why", "plagiarism")

	assert.Equal(t, map[string]string{odile: "0.0", tobin: "95.0", ines: before[ines], pell: before[pell], corin: before[corin]}, w.gradebook())
	assert.Equal(t, []string{"Marrowby, Tobin"}, tableIn(t, w.path("week")).Winners)
	assert.Nil(t, regexp.MustCompile(`(?i)plagiarism|disqualif`).FindStringSubmatch(w.read("week/public.html")))

	w.run("grade", "week", odile, "--disqualify", "--set", "30", "--why", "plagiarism in part")
	assert.Subset(t, w.gradebook(), map[string]string{odile: "30.0", tobin: "95.0"})

	w.run("grade", "week", odile, "--undo")
	assert.Equal(t, before, w.gradebook())
}
