// Package coach reviews an entry's games, and says what each of its weaknesses costs.
//
// The cost of a weakness is what fixing it would gain, and that depends on how
// the entry plays otherwise. So the coach builds an imitation of the entry: a list
// of simple rules, such as "fire beside a hit", each with the chance that the
// entry follows it (rules.go, imitate.go). It plays the imitation against random
// fleets with and without each fix, and takes the difference (simulate.go). A fix
// is tried only if real shots went against it, and the shot that lost the most
// chance of a hit becomes the example (mistakes.go). The shots that the entry really
// took bound those costs, and show what no rule explains (measure.go).
//
// The entry's own fleets meet its rivals' shooting, beside those of a few simple
// recipes (hiding.go). A rival who learns their habit shows the risk (watching.go).
//
// A review takes about a millisecond for each game of the sample, and some
// 50 microseconds for each simulated game.
package coach

import (
	"cmp"
	"math"
	"slices"
)

// FewestGames is the number of games below which the coach says nothing of an entry's shots.
const FewestGames = 4

// Review returns what the games show. The sample must be complete, and different samples may be reviewed at once.
func (s *Sample) Review(rivals Rivals) Review {
	inShooting, behind := s.reviewShots()
	inHiding, risk := s.reviewHiding(rivals)
	findings := append([]Finding{}, slices.Concat(inShooting, inHiding)...)
	slices.SortStableFunc(findings, func(a, b Finding) int { return cmp.Compare(b.Shots, a.Shots) })
	return Review{findings, inTenths(behind), inTenths(risk)}
}

func newFinding(kind Kind, shots float64, example Example) Finding {
	title, advice := wordsFor(kind)
	return Finding{Kind: kind, Shots: inTenths(shots), Title: title, Advice: advice, Example: example}
}

func inTenths(shots float64) float64 { return math.Round(10*shots) / 10 }
