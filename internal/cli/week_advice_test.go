//go:build unix

package cli

import (
	"html"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/internal/testenv"
)

// paste runs a printed command in a folder of the class, as a shell would.
func (w testWeek) paste(folder, line string) (string, error) {
	command := w.command("sh", "-c", line)
	command.Dir = w.path(folder)
	output, err := command.CombinedOutput()
	return string(output), err
}

func TestEachKindOfHeldWorkIsSettledByItsPrintedSteps(t *testing.T) {
	w := newTestWeek(t)
	program := w.read("weak.c")
	require.NoError(t, os.RemoveAll(w.path("class")))
	w.write("roster.csv", "name\nFine\nPasted\nDamaged\nTwo Mains\nOdd Extension\nTwice\nForgetful\nLinked\nWho Else\n")
	for name, text := range map[string]string{
		"Fine.c": program, "Pasted.txt": program, "Damaged.zip": "PK\x03\x04 cut short", "Two Mains/a.c": program, "Two Mains/b.c": program + "\n",
		"Odd Extension.xyz": program, "Twice v1.c": program, "Forgetful v1/bot.c": "#include \"all.h\"\n", "Forgetful v2/all.h": program,
		"Twice v2.c": w.read("strong.c"), "Linked.pdf": "%PDF", "Who Q Else.c": program,
	} {
		w.write("class/"+name, text)
	}
	output := w.run("tournament", "class", "--roster", "roster.csv", "--games", "2", "--audit", "0", "--out", "my week")
	page := html.UnescapeString(w.read("my week/report.html"))

	rename := func(from, to string) func() {
		return func() { require.NoError(t, os.Rename(w.path("my week/held/"+from), w.path("my week/held/"+to))) }
	}
	for _, c := range []struct {
		student, step string
		follow        func()
	}{
		{"Pasted", "source files with their language", rename("Pasted/Pasted.txt", "Pasted/bot.c")},
		{"Damaged", "Ask the student", func() {}},
		{"Linked", "Ask the student", func() {}},
		{`"Two Mains"`, "Leave one program", rename("Two Mains/b.c", "b.c")},
		{`"Odd Extension"`, "source files with their language", rename("Odd Extension/Odd Extension.xyz", "Odd Extension/bot.c")},
		{"Forgetful", "Put all the files", rename("Forgetful attempt 1/bot.c", "Forgetful/bot.c")},
		{"Twice", "If the one that counts is Twice v2.c", func() {}},
		{`"Who Else"`, "may be the work of Who Else", func() {}},
	} {
		found := regexp.MustCompile(`(?m)^  (.*): (battleship accept "my week" `+c.student+` .*)$`).FindAllStringSubmatch(output, -1)
		require.Len(t, found, 1, "%s in %s", c.student, output)
		step, command := found[0][1], found[0][2]
		assert.Contains(t, step, c.step)
		assert.True(t, strings.Contains(page, step) && strings.Contains(page, command), "the page has the steps for %s", c.student)
		c.follow()
		said, err := w.paste(".", strings.Replace(command, "PATH", "weak.c", 1))
		require.NoError(t, err, said)
		assert.Regexp(t, `(?m)^  `+strings.Trim(c.student, `"`)+`: from no grade to ([7-9]|1\d)\d`, said)
		assert.Less(t, strings.Count(said, "\n"), 10, said)
	}
	assert.NotContains(t, w.run("report", "my week"), "waiting")
}

func TestATournamentSaysEachThingOnceAndACorrectionLittle(t *testing.T) {
	w := newTestWeek(t)
	w.write("class/thistlewoodcorin_4105_70005_bot.zip", "damaged")
	output := w.run(weekArgs()...)
	assert.Equal(t, 1, strings.Count(output, "is damaged"), output)
	assert.Equal(t, 1, strings.Count(output, "accept week 4105"), output)

	output = w.run("accept", "week", pell, "--why", "extension")
	assert.Regexp(t, `^1 grade changed:\n  Underhay, Pell`, output)
	assert.Contains(t, output, "Still waiting for you: Thistlewood, Corin")
	assert.NotContains(t, output, "Quillfeather")
	assert.Less(t, strings.Count(output, "\n"), 10, output)
	assert.LessOrEqual(t, strings.Count(w.run("report", "week"), "\n"), 3)
	assert.NotContains(t, w.run("report", w.path("week")), "battleship accept", "another path to the folder is no news")

	w.run("grade", "week", tobin, "--set", "50", "--why", "an appeal")
	output = w.run("grade", "week", odile, "--disqualify", "--why", "a copy")
	assert.Regexp(t, `Marrowby, Tobin \(4102\) wins and has earned .*keeps the 50.0`, output)

	w.write("broken.c", "int main( {")
	assert.Contains(t, w.run("accept", "week", corin, "broken.c", "--why", "sent again"), "does not compile")
}

func TestStudentsHaveAliasesWithoutARoster(t *testing.T) {
	w := newTestWeek(t)
	w.run("tournament", "class", "--out", "week")
	assert.False(t, regexp.MustCompile(`(?i)quillfeather|marrowby|\b410[1-4]\b\D*<`).MatchString(w.read("week/public.html")))
	assert.Contains(t, w.read("week/report.html"), "quillfeatherodile")
}

// seededFortran needs the referee's flags, for its long line and its unset counter. It stops at a turn that follows from its seed.
const seededFortran = `program mine
  integer :: code, turns, seed
  character(20) :: text
  call get_environment_variable('BATTLESHIP_SEED', text)
  read (text, *) seed
  do
    read (*, *) code
    turns = turns + 1 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0 + 0
    if (turns == 3 + mod(seed, 7)) stop 3
    write (*, '(a,i1)') '01', turns
  end do
end program
`

func TestAFeedbackPagesCommandRepeatsItsGame(t *testing.T) {
	testenv.Program(t, "gfortran")
	testenv.Program(t, "python3")
	w := newTestWeek(t)
	programs := map[string]string{
		"fortran/my bot.f90": seededFortran,
		"python/bot.py":      "from aim import shots\nfor shot in shots:\n    input()\n    print('0' + shot)\n",
		"python/aim.py":      "shots = '11 22 33'.split()\n",
	}
	for name, text := range programs {
		w.write("bots/"+name, text)
	}
	w.run("tournament", "bots", "--with", "builtin:hunt", "--games", "4", "--audit", "0", "--out", "week")
	for student, readsSeed := range map[string]bool{"fortran": true, "python": false} {
		page := html.UnescapeString(w.read("week/feedback/" + student + ".html"))
		assert.Equal(t, readsSeed, !strings.Contains(page, "no command can repeat"), student)
		games := regexp.MustCompile(`(?s)<summary>Game (\d+), turn (\d+),.*?"command">(.*?)</pre>.*?"input">(.*?)</pre>`).FindAllStringSubmatch(page, 2)
		require.Len(t, games, 2)
		for _, game := range games {
			w.write("bots/"+student+"/game-"+game[1]+".txt", game[4])
			said, err := w.paste("bots/"+student, game[3])
			require.Error(t, err, said)
			assert.Contains(t, said, "crash on turn "+game[2]+":")
		}
	}
	w.write("input.txt", "000\n011\n")
	assert.Contains(t, w.run("check", "weak.c", "--input", "input.txt", "--seed", "5"), "no fault")
	assert.Contains(t, w.refusal("check", "weak.c", "--input", "input.txt"), "--seed")
	assert.Contains(t, w.refusal("check", "weak.c", "--input", "weak.c", "--seed", "5"), "three-digit codes")
}
