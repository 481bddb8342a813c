package rating

import "math"

// A Finding is what the sequential test says of two players. The words are stable output.
type Finding string

// The findings.
const (
	Undecided Finding = "undecided"
	Stronger  Finding = "stronger" // the first player is
	Weaker    Finding = "weaker"
	Even      Finding = "even" // within Margin of 50%
)

// Margin is the least lead over a win rate of 50% that the test looks for.
const Margin = 0.02

// odds is the likelihood ratio that settles the test. By Ville's inequality a
// false finding reaches it at most once in that many matches, however often
// the test is asked.
const odds = 20

// SPRT is a sequential probability ratio test of a player's wins and losses,
// to be asked after every pair of games until it is no longer Undecided. It
// weighs 50% against a mixture of leads, so that a wide gap shows in a dozen games.
func SPRT(wins, losses int) Finding {
	ratio := func(lead float64) float64 {
		return math.Exp(float64(wins)*math.Log1p(2*lead) + float64(losses)*math.Log1p(-2*lead))
	}
	leads := [...]float64{Margin, 0.05, 0.15, 0.4}
	var mixture float64
	for _, lead := range leads {
		mixture += (ratio(lead) + ratio(-lead)) / float64(2*len(leads))
	}
	switch {
	case mixture >= odds && wins > losses:
		return Stronger
	case mixture >= odds:
		return Weaker
	case max(ratio(Margin), ratio(-Margin)) <= 1.0/odds:
		return Even
	}
	return Undecided
}
