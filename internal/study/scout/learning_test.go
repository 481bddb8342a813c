package scout

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

// The benchmarks report strength, in per cent of games won. Run them with -benchtime 1x.
const (
	reportedSeed = 1226 // for reports only: tune on another
	studied      = 300
	tested       = 1000
)

var curveRivals = []string{"greedy/uniform", "hunt/edge", "greedy/fixed"}

func BenchmarkWithNoDossier(b *testing.B) {
	score := newArena(b, reportedSeed).test(new(Book), "", []contestant{newContestant(b, "greedy/uniform")}, 20*tested)
	b.ReportMetric(score.winRate(), "%wins")
}

// BenchmarkAgainstALearner gives the wins of a champion with no memory against one that learns from every game.
func BenchmarkAgainstALearner(b *testing.B) {
	a := newArena(b, reportedSeed)
	book := new(Book)
	var learner tally
	forgetful := newContestant(b, "champion/champion")
	a.learn(book, "", forgetful, studied, new(tally))
	a.learn(book, "", forgetful, tested, &learner)
	b.ReportMetric(100-learner.winRate(), "%wins")
}

func BenchmarkAfterWatching(b *testing.B) {
	for _, name := range curveRivals {
		b.Run(name, func(b *testing.B) {
			a := newArena(b, reportedSeed)
			rival := newContestant(b, name)
			book := new(Book)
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
			a := newArena(b, reportedSeed)
			rival := newContestant(b, name)
			scores := make([]tally, len(ends))
			for range 5 {
				book := new(Book)
				played := 0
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
	preparations := []struct {
		name    string
		prepare func(a *arena, book *Book, rival contestant)
	}{
		{"learnt", func(a *arena, book *Book, rival contestant) { a.learn(book, "", rival, 1, new(tally)) }},
		{"watched", func(a *arena, book *Book, rival contestant) { a.watch(book, rival, 1) }},
		{"no-dossier", func(*arena, *Book, contestant) {}},
	}
	for _, p := range preparations {
		b.Run(p.name, func(b *testing.B) {
			a := newArena(b, reportedSeed)
			book := new(Book)
			for game := range studied {
				p.prepare(a, book, field[game%len(field)])
			}
			b.ReportMetric(a.test(book, "", field, tested).winRate(), "%wins")
		})
	}
}

// BenchmarkChangedHabits plays the 200 games after a change three times over.
func BenchmarkChangedHabits(b *testing.B) {
	for _, change := range [][2]string{
		{"greedy/fixed", "hunt/uniform"},
		{"hunt/edge", "greedy/centre"},
		{"greedy/centre", "champion/champion"},
	} {
		b.Run(change[0]+"-to-"+change[1], func(b *testing.B) {
			a := newArena(b, reportedSeed)
			before, after := newContestant(b, change[0]), newContestant(b, change[1])
			b.ReportMetric(a.test(new(Book), "", []contestant{after}, 600).winRate(), "%wins-no-dossier")
			for _, name := range []string{"named", ""} {
				var old Book
				var score tally
				a.learn(&old, name, before, studied, new(tally))
				for range 3 {
					a.learn(old.clone(), name, after, 200, &score)
				}
				b.ReportMetric(score.winRate(), "%wins-"+cmp.Or(name, "unnamed"))
			}
		})
	}
}

// BenchmarkLearningRivals starts both sides from nothing, and does not tell our bot the rival's name.
// It compares the bot's own choice of placers with each of three held fixed.
// Each iteration is a new run, so -benchtime 4x halves the standard error.
func BenchmarkLearningRivals(b *testing.B) {
	placers := []struct {
		name string
		held PlacerChoice
	}{{"chosen", NotChosen}, {"tilted", Tilted}, {"champion", Champion}, {"hidden", Hidden}}
	for _, placer := range placers {
		for _, name := range learningRivals {
			b.Run(placer.name+"/"+name, func(b *testing.B) {
				a := newArena(b, reportedSeed)
				a.held = placer.held
				var score tally
				for b.Loop() {
					a.learn(new(Book), "", newLearningRival(b, name), tested, &score)
				}
				b.ReportMetric(score.winRate(), "%wins")
			})
		}
	}
}

func (b *Book) clone() *Book {
	clone := &Book{Trials: b.Trials}
	for _, r := range b.Rivals {
		rival := *r
		clone.Add(&rival)
	}
	return clone
}
