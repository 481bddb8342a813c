// Package coach reviews an entry's games, and says what each of its weaknesses costs.
//
// The cost of a weakness is what fixing it would gain, and that depends on how
// the entry plays otherwise. So the coach builds an imitation of the entry: a list
// of simple rules, such as "fire beside a hit", each with the chance that the
// entry follows it (rules.go, imitate.go, calibrate.go). It plays the imitation against random
// fleets with and without each fix, and takes the difference (simulate.go). A fix
// is tried only if real shots went against it, and the shot that lost the most
// chance of a hit becomes the example (mistakes.go).
//
// For the entry's own fleets, it learns their habit from some games and measures
// what that saves in the others (hiding.go).
//
// A review takes about a millisecond for each game of the sample, and some
// 30 microseconds for each simulated game.
package coach

import (
	"cmp"
	"math"
	"slices"
)

// FewestGames is the number of games below which the coach says nothing of an entry's shots.
const FewestGames = 4

// Review returns the weaknesses that the games show, the costliest first. It
// does not change the sample, and different samples may be reviewed at once.
func (s *Sample) Review() []Finding {
	games := make([]Game, len(s.games))
	for i, kept := range s.games {
		games[i] = kept.Game
	}
	findings := []Finding{}
	findings = append(findings, reviewShots(games, s.trials)...)
	findings = append(findings, reviewHiding(games, s.trials)...)
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(b.Shots, a.Shots) })
	return findings
}

func newFinding(kind Kind, shots float64, example Example) Finding {
	title, advice := wordsFor(kind)
	return Finding{Kind: kind, Shots: math.Round(10*shots) / 10, Title: title, Advice: advice, Example: example}
}
