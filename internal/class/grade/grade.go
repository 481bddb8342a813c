// Package grade turns the class's three criteria into a sum of points.
package grade

import (
	"fmt"
	"math"
)

// Weights holds the points that each part of a grade is worth.
type Weights struct {
	Base          float64 `json:"base"            toml:"base"`
	Runs          float64 `json:"runs"            toml:"runs"`
	Correct       float64 `json:"correct"         toml:"correct"`
	Wins          float64 `json:"wins"            toml:"wins"` // times the win rate
	WinnerBonus   float64 `json:"winner_bonus"    toml:"winner_bonus"`
	NoShowPenalty float64 `json:"no_show_penalty" toml:"no_show_penalty"`
	// LatePenalty is taken off work that came after the deadline. At 0 such work does not play.
	LatePenalty float64 `json:"late_penalty,omitempty" toml:"late_penalty"`
	// CleanGames is how many of an entry's games, drawn at random, must be free of
	// faults to earn Runs and Correct. At 0 every game must be.
	CleanGames int `json:"clean_games,omitempty" toml:"clean_games"`
}

// Keys lists the weights as a settings file names them.
const Keys = "base, runs, correct, wins, winner_bonus, no_show_penalty, late_penalty and clean_games"

// MaxPoints is the largest weight, and the largest grade that can be set by hand.
const MaxPoints = 1e6

// DefaultWeights gives a no-show 0, a correct entry 70 to 100, and the winner 10 more.
func DefaultWeights() Weights {
	return Weights{Base: 20, Runs: 25, Correct: 25, Wins: 30, WinnerBonus: 10, NoShowPenalty: 20, CleanGames: 20}
}

// ValidPoints reports whether a number can be a weight or a grade.
func ValidPoints(points float64) bool { return points >= 0 && points <= MaxPoints }

// Validate returns an error if a weight is out of range.
func (w Weights) Validate() error {
	for _, points := range []float64{w.Base, w.Runs, w.Correct, w.Wins, w.WinnerBonus, w.NoShowPenalty, w.LatePenalty} {
		if !ValidPoints(points) {
			return fmt.Errorf("[grading] has a weight of %g: give points from 0 to %.0f, for the penalties too", points, MaxPoints)
		}
	}
	if w.CleanGames < 0 {
		return fmt.Errorf("[grading] has clean_games = %d: give a number of games, or 0 for every game", w.CleanGames)
	}
	return nil
}

// CleanChance returns the chance that CleanGames of the games that an entry played,
// drawn at random without replacement, are all free of faults. It is
// C(played-faulty, drawn) / C(played, drawn). Whatever the number of games, its
// mean is the chance that the program plays CleanGames games without a fault.
func (w Weights) CleanChance(played, faulty int) float64 {
	if faulty == 0 {
		return 1
	}
	if w.CleanGames == 0 || played-faulty < w.CleanGames {
		return 0
	}
	chance := 1.0
	for drawn := range w.CleanGames {
		chance *= float64(played-faulty-drawn) / float64(played-drawn)
	}
	return chance
}

// CleanGamesText says what faults cost, by examples of CleanChance. It returns "" if every game must be free of them.
func (w Weights) CleanGamesText() string {
	if w.CleanGames == 0 {
		return ""
	}
	kept := func(oneIn float64) float64 { return 100 * math.Pow(1-1/oneIn, float64(w.CleanGames)) }
	return fmt.Sprintf("The more often a program goes wrong, the fewer points it keeps for running and for playing correctly: "+
		"about %.0f%% of them if that is one game in 1,000, %.0f%% if one in 100, and %.0f%% if one in 10.", kept(1000), kept(100), kept(10))
}

// NoShowGrade returns the grade of a student who hands in no program.
func (w Weights) NoShowGrade() float64 { return Round(max(w.Base-w.NoShowPenalty, 0)) }

// FullMarks returns the best grade without the winner's bonus, which is extra credit.
func (w Weights) FullMarks() float64 { return Round(w.Base + w.Runs + w.Correct + w.Wins) }

// Round rounds points to one decimal place, halves away from zero.
func Round(points float64) float64 { return math.Round(10*points)/10 + 0 } // adding 0 turns -0 into 0

// A Part is one term of a grade.
type Part struct {
	Name string `json:"name"`
	// Points is negative for a penalty.
	Points float64 `json:"points"`
	// Possible is 0 for extra credit, a penalty or an adjustment.
	Possible float64 `json:"possible"`
	// Why says how the points were earned or lost.
	Why string `json:"why,omitempty"`
}

// Sum returns the grade that the parts make.
func Sum(parts []Part) float64 {
	var points float64
	for _, part := range parts {
		points += part.Points
	}
	return Round(points)
}
