// Package grade turns the class's three criteria into one number.
package grade

// Weights holds the points that each part of a grade is worth.
type Weights struct {
	Base          float64 `json:"base"            toml:"base"`
	Runs          float64 `json:"runs"            toml:"runs"`
	Correct       float64 `json:"correct"         toml:"correct"`
	Wins          float64 `json:"wins"            toml:"wins"` // times the win rate
	WinnerBonus   float64 `json:"winner_bonus"    toml:"winner_bonus"`
	NoShowPenalty float64 `json:"no_show_penalty" toml:"no_show_penalty"`
}

// DefaultWeights gives a no-show 0, a correct entry 70 to 100, and the winner 10 more.
func DefaultWeights() Weights {
	return Weights{Base: 20, Runs: 25, Correct: 25, Wins: 30, WinnerBonus: 10, NoShowPenalty: 20}
}

// Merits is what an entry is graded on.
type Merits struct {
	NoShow, Runs, Correct, Winner bool
	WinRate                       float64
}

// Grade returns the points for the merits, never fewer than 0.
func (w Weights) Grade(m Merits) float64 {
	points := w.Base + w.Wins*m.WinRate
	if m.Runs {
		points += w.Runs
	}
	if m.Correct {
		points += w.Correct
	}
	if m.Winner {
		points += w.WinnerBonus
	}
	if m.NoShow {
		points -= w.NoShowPenalty
	}
	return max(points, 0)
}
