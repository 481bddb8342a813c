package grade

// Rules numbers the ways in which games have been graded. A week records its
// own, so that stored results keep their grades. All that differs between the
// numbers is in this file.
type Rules int

const (
	// FirstRules grade a week that names no rules.
	FirstRules Rules = 0
	// SecondRules take all of a part's points for one fault in any number of games.
	SecondRules Rules = 2
	// ThirdRules count every game, forfeits included. A match is still played under them.
	ThirdRules Rules = 3
	// CurrentRules grade a new tournament.
	CurrentRules Rules = 4
)

// A Policy lists the rulings in which one number of rules differs from another.
type Policy struct {
	// SilenceLoses says that an entry which never answers does not run, and wins no forfeits.
	SilenceLoses bool
	// FalseAnswersCostWins says that false answers in over a tenth of an entry's games cost all its wins.
	FalseAnswersCostWins bool
	// BonusWaits says that an unfinished tournament has no winner.
	BonusWaits bool
	// CleanGames says that Weights.CleanGames applies. Without it, every game must be free of faults.
	CleanGames bool
	// Audits says that entries are tested for ships that move.
	Audits bool
	// Forfeits says that a win rate is over all of an entry's games. Absent students, programs that never
	// answer and convicted ones then stay in the field, and lose their games to the others.
	Forfeits bool
	// TitleTest says that a leader wins only once it has passed a longer test for ships that move.
	TitleTest bool
}

// Policy returns the rulings of these rules.
func (r Rules) Policy() Policy {
	return Policy{
		SilenceLoses:         r >= SecondRules,
		FalseAnswersCostWins: r == SecondRules || r == ThirdRules,
		BonusWaits:           r >= SecondRules,
		CleanGames:           r > SecondRules,
		Audits:               r > SecondRules,
		Forfeits:             r <= ThirdRules,
		TitleTest:            r > ThirdRules,
	}
}

// Weights returns the weights as these rules apply them. A settings file always
// gives a number of clean games, which must not change the grades of an older week.
func (r Rules) Weights(w Weights) Weights {
	if !r.Policy().CleanGames {
		w.CleanGames = 0
	}
	return w
}
