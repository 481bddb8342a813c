package scout

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/referee"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// A contestant is TARGET/PLACE, where PLACE may also be fixed or other: two fleets that never change.
type contestant struct {
	name     string
	targeter strategy.Targeter
	placer   placement.Placer
}

var fixedFleets = map[string]string{
	"fixed": "11-15 31-61 57-77 83-84 38-39",
	"other": "23-27 41-71 95-97 55-56 69-79",
}

func newContestant(t testing.TB, name string) contestant {
	target, place, _ := strings.Cut(name, "/")
	targeter, err := strategy.NewTargeter(target)
	require.NoError(t, err)
	if text, ok := fixedFleets[place]; ok {
		fleet, err := board.ParseFleet(text)
		require.NoError(t, err)
		return contestant{name, targeter, placement.Fixed(fleet)}
	}
	placer, err := strategy.NewPlacer(place)
	require.NoError(t, err)
	return contestant{name, targeter, placer}
}

// An arena plays our bot against rivals, with the start swapped each game.
type arena struct {
	t        testing.TB
	rng      *rand.Rand
	champion contestant
	played   int
}

func newArena(t testing.TB, seed uint64) *arena {
	return &arena{t: t, rng: rand.New(rand.NewPCG(seed, 0)), champion: newContestant(t, "champion/champion")}
}

type tally struct{ games, wins, shotsInWins float64 }

func (s tally) winRate() float64 { return 100 * s.wins / s.games }

// play plays one game with a book, in which the rival goes by the name.
func (a *arena) play(book *Book, name string, rival contestant, score *tally) Evidence {
	ours := strategy.NewBot(book.Targeter(name, a.champion.targeter), book.Placer(name), a.rng.Uint64())
	seats := [2]referee.Player{referee.InProcess(ours), referee.InProcess(strategy.NewBot(rival.targeter, rival.placer, a.rng.Uint64()))}
	us := referee.First
	if a.played++; a.played%2 == 0 {
		us, seats = referee.Second, [2]referee.Player{seats[1], seats[0]}
	}
	record, err := referee.Play(a.t.Context(), seats[0], seats[1])
	require.NoError(a.t, err)
	require.Nil(a.t, record.Foul)
	score.games++
	if record.Winner == us {
		score.wins++
		score.shotsInWins += float64(len(record.Shots(us)))
	}
	return Evidence{Shots: record.Shots(us.Other()), Answers: record.Shots(us)}
}

// watch adds games that a rival plays against the champion with no dossier.
func (a *arena) watch(book *Book, rival contestant, games int) {
	for range games {
		book.Watch(rival.name, a.play(new(Book), "", rival, new(tally)))
	}
}

func (a *arena) learn(book *Book, name string, rival contestant, games int, score *tally) {
	for range games {
		book.Meet(name, a.play(book, name, rival, score))
	}
}

func (a *arena) test(book *Book, name string, rivals []contestant, games int) (score tally) {
	for i := range games {
		a.play(book, name, rivals[i/2%len(rivals)], &score)
	}
	return score
}

// The benchmarks report strength, in per cent of games won. Run them with -benchtime 1x.
const (
	reportedSeed = 1226 // for reports only: tune on another
	studied      = 300
	tested       = 2000
)

var curveRivals = []string{"greedy/uniform", "hunt/edge", "greedy/fixed"}

func BenchmarkWithNoDossier(b *testing.B) {
	score := newArena(b, reportedSeed).test(new(Book), "", []contestant{newContestant(b, "greedy/uniform")}, 10*tested)
	b.ReportMetric(score.winRate(), "%wins")
}

// BenchmarkAgainstALearner gives the wins of a champion with no memory against one that learns from every game.
func BenchmarkAgainstALearner(b *testing.B) {
	a, book, learner := newArena(b, reportedSeed), new(Book), tally{}
	forgetful := newContestant(b, "champion/champion")
	a.learn(book, "", forgetful, studied, new(tally))
	a.learn(book, "", forgetful, tested, &learner)
	b.ReportMetric(100-learner.winRate(), "%wins")
}

func BenchmarkAfterWatching(b *testing.B) {
	for _, name := range curveRivals {
		b.Run(name, func(b *testing.B) {
			a, rival, book := newArena(b, reportedSeed), newContestant(b, name), new(Book)
			a.watch(book, rival, studied)
			score := a.test(book, "", []contestant{rival}, tested)
			b.ReportMetric(score.winRate(), "%wins")
			b.ReportMetric(score.shotsInWins/score.wins, "shots/win")
		})
	}
}

// BenchmarkLearningCurve starts five times from nothing, and is never told the rival's name.
func BenchmarkLearningCurve(b *testing.B) {
	ends := []int{10, 30, 100, studied}
	for _, name := range curveRivals {
		b.Run(name, func(b *testing.B) {
			a, rival, scores := newArena(b, reportedSeed), newContestant(b, name), make([]tally, len(ends))
			for range 5 {
				book, played := new(Book), 0
				for i, end := range ends {
					a.learn(book, "", rival, end-played, &scores[i])
					played = end
				}
			}
			for i, end := range ends {
				b.ReportMetric(scores[i].winRate(), fmt.Sprintf("%%wins-to-%03d", end))
			}
			last := scores[len(ends)-1]
			b.ReportMetric(last.shotsInWins/last.wins, "shots/win")
		})
	}
}

func BenchmarkMixedField(b *testing.B) {
	var field []contestant
	for name := range strings.FieldsSeq(`greedy/uniform greedy/edge greedy/fixed hunt/edge hunt/other
		hunt/centre bonus/apart bonus/centre solver/uniform random/apart`) {
		field = append(field, newContestant(b, name))
	}
	a, watched, learnt := newArena(b, reportedSeed), new(Book), new(Book)
	for game := range studied {
		rival := field[game%len(field)]
		a.watch(watched, rival, 1)
		a.learn(learnt, "", rival, 1, new(tally))
	}
	b.ReportMetric(a.test(new(Book), "", field, tested).winRate(), "%wins-no-dossier")
	b.ReportMetric(a.test(watched, "", field, tested).winRate(), "%wins-watched")
	b.ReportMetric(a.test(learnt, "", field, tested).winRate(), "%wins-learnt")
}

// BenchmarkChangedHabits plays the 200 games after a change five times over.
func BenchmarkChangedHabits(b *testing.B) {
	for _, change := range [][2]string{
		{"greedy/fixed", "hunt/uniform"},
		{"hunt/edge", "greedy/centre"},
		{"greedy/centre", "champion/champion"},
	} {
		b.Run(change[0]+"-to-"+change[1], func(b *testing.B) {
			a, before, after := newArena(b, reportedSeed), newContestant(b, change[0]), newContestant(b, change[1])
			b.ReportMetric(a.test(new(Book), "", []contestant{after}, tested/2).winRate(), "%wins-no-dossier")
			for _, name := range []string{"named", ""} {
				var old Book
				var score tally
				a.learn(&old, name, before, studied, new(tally))
				for range 5 {
					a.learn(old.clone(), name, after, tested/10, &score)
				}
				b.ReportMetric(score.winRate(), "%wins-"+cmp.Or(name, "unnamed"))
			}
		})
	}
}

func (b *Book) clone() *Book {
	clone := new(Book)
	for _, r := range b.Rivals {
		rival := *r
		clone.Add(&rival)
	}
	return clone
}
