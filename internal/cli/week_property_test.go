//go:build unix

package cli

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/record"
	"battleship/internal/class/standings"
	"battleship/internal/testenv"
)

var trials = flag.Uint64("trials", 2, "try random commands from so many `seeds`")

// A trial runs random commands on a week, and remembers what they decided.
type trial struct {
	testWeek
	random   *rand.Rand
	students []*trialStudent
	games    int
}

// A trialStudent is a row of the roster, and the instructor's decisions about it.
type trialStudent struct {
	name, id, login string
	key             gamelog.Key
	left            bool
	// graded and accepted are the reasons given for the decisions that hold.
	graded, accepted string
	disqualified     bool
}

// A step is a command. It may lower the grade of its student, and others only if it says so.
type step struct {
	args        []string
	student     *trialStudent
	mayLowerAll bool
}

func newTrial(t *testing.T, seed uint64) *trial {
	tr := &trial{testWeek: playedWeek(t), random: rand.New(rand.NewPCG(seed, 0)), games: 4}
	for _, student := range tableIn(t, tr.path("week")).Students() {
		tr.students = append(tr.students, &trialStudent{name: student.Name, id: student.ID, login: student.Login, key: student.Key})
	}
	slices.SortFunc(tr.students, func(a, b *trialStudent) int { return cmp.Compare(a.key, b.key) })
	return tr
}

func (tr *trial) nextStep(number int) step {
	s := tr.students[tr.random.IntN(len(tr.students))]
	why := fmt.Sprint("step ", number)
	switch kind := tr.random.IntN(10); {
	case kind < 3:
		return tr.gradeStep(s, why)
	case kind < 6:
		return tr.acceptStep(s, why)
	case kind < 8:
		return tr.rosterStep(s, number)
	case kind < 9:
		tr.write("weights.toml", fmt.Sprintf("[grading]\nwins = %d\n", 20+tr.random.IntN(20)))
		return step{args: []string{"report", "week", "--config", "weights.toml"}, mayLowerAll: true}
	}
	more := 2 * tr.random.IntN(2)
	tr.games += more
	return step{args: []string{"tournament", "--resume", "week", "--games", fmt.Sprint(tr.games)}, mayLowerAll: more > 0}
}

func (tr *trial) gradeStep(s *trialStudent, why string) step {
	if s.graded != "" {
		undo := step{[]string{"grade", "week", s.login, "--undo"}, s, s.disqualified}
		s.graded = ""
		s.disqualified = false
		return undo
	}
	decision := []string{"--set=50", "--excuse", "--disqualify"}[tr.random.IntN(3)]
	s.graded = why
	s.disqualified = decision == "--disqualify"
	return step{args: []string{"grade", "week", s.login, decision, "--why", why}, student: s}
}

func (tr *trial) acceptStep(s *trialStudent, why string) step {
	if s.accepted != "" && tr.random.IntN(2) == 0 {
		s.accepted = ""
		return step{args: []string{"accept", "week", s.login, "--undo"}, student: s}
	}
	works := [][]string{{"strong.c"}, {"weak.c"}, {"strong.c", "--penalty", "5"}}
	if s.login == "pu4" {
		works = append(works, nil) // his late work
	}
	s.accepted = why
	return step{args: append([]string{"accept", "week", s.login, "--why", why}, works[tr.random.IntN(len(works))]...), student: s}
}

func (tr *trial) rosterStep(s *trialStudent, number int) step {
	switch tr.random.IntN(4) {
	case 0:
		s.name = fmt.Sprintf("Renamed%d, Sam", number)
	case 1:
		s.id = fmt.Sprint(8000 + number)
	case 2:
		s.left = !s.left && s != tr.students[0]
	default:
		key := gamelog.Key(len(tr.students) + 1)
		tr.students = append(tr.students, &trialStudent{name: fmt.Sprintf("Joiner%d, Kim", number), id: fmt.Sprint(9000 + number), login: fmt.Sprint("kj", number), key: key})
	}
	text := "Student,ID,SIS Login ID,Section,Week 1 (9001)\n"
	for _, place := range tr.random.Perm(len(tr.students)) {
		if row := tr.students[place]; !row.left {
			text += fmt.Sprintf("%q,%s,%s,A,\n", row.name, row.id, row.login)
		}
	}
	tr.write("roster.csv", text)
	return step{args: []string{"report", "week", "--roster", "roster.csv"}}
}

// take runs a step to its end, often after a first try that is killed.
func (tr *trial) take(s step) {
	delay := time.Duration(tr.random.ExpFloat64() * float64(150*time.Millisecond))
	if tr.random.IntN(2) == 0 {
		tr.run(s.args...)
		return
	}
	killed := tr.command("battleship", s.args...)
	require.NoError(tr.t, killed.Start())
	timer := time.AfterFunc(delay, func() { _ = killed.Process.Kill() }) // it may have ended
	defer timer.Stop()
	if killed.Wait() == nil {
		return
	}
	// The first try may have done all its work before the kill.
	if output, err := tr.command("battleship", s.args...).CombinedOutput(); err != nil {
		require.Contains(tr.t, string(output), "nothing to undo", "%q", s.args)
	}
}

func (tr *trial) grades() map[gamelog.Key]standings.StudentGrade {
	grades := map[gamelog.Key]standings.StudentGrade{}
	for _, student := range tableIn(tr.t, tr.path("week")).Students() {
		grades[student.Key] = student
	}
	return grades
}

// checkDecisions compares the record and the gradebook with what was decided.
func (tr *trial) checkDecisions() {
	week, grades, gradebook := weekIn(tr.t, tr.path("week")), tr.grades(), tr.gradebook()
	require.Len(tr.t, grades, len(tr.students))
	for _, s := range tr.students {
		got := grades[s.key]
		require.Equal(tr.t, s.login, got.Login)
		require.Equal(tr.t, s.graded, cmp.Or(got.Override, &gamelog.Override{}).Why, s.login)
		require.Equal(tr.t, s.disqualified, got.Override.Disqualifies(), s.login)
		require.Equal(tr.t, s.accepted, cmp.Or(week.AcceptedFor(s.key), &record.Acceptance{}).Why, s.login)
		require.NotEqual(tr.t, standings.NotJudged, got.Status, s.login)
		want := strings.NewReplacer("excused", "EX", standings.NoGrade, "").Replace(got.Mark())
		if s.left {
			want = ""
		}
		require.Equal(tr.t, want, gradebook[s.id], s.login)
	}
}

// seedsByGame identifies each game by what a feedback page would print of it.
func (tr *trial) seedsByGame() map[int]string {
	games := map[int]string{}
	for game, err := range weekIn(tr.t, tr.path("week")).Games() {
		require.NoError(tr.t, err)
		games[game.Number] = fmt.Sprint(game.Players, game.Seeds, game.Codes)
	}
	return games
}

func TestRandomCommandsLoseNoDecisionRenumberNoGameAndLowerNoOtherGrade(t *testing.T) {
	testenv.Slow(t)
	for seed := range *trials {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			tr := newTrial(t, seed)
			for number := range 20 {
				if tr.random.IntN(5) == 0 {
					tr.testWeek = tr.moved()
				}
				grades, games := tr.grades(), tr.seedsByGame()
				s := tr.nextStep(number)
				t.Log(s.args)

				tr.take(s)

				tr.checkDecisions()
				tr.assertNoDrafts()
				require.Subset(t, tr.seedsByGame(), games)
				for key, now := range tr.grades() {
					isAnother := s.student == nil || s.student.key != key
					if before := grades[key].Grade; before != nil && isAnother && !s.mayLowerAll {
						require.NotNil(t, now.Grade, now.Login)
						require.GreaterOrEqual(t, *now.Grade, *before, now.Login)
					}
				}
			}
		})
	}
}
