package standings

import (
	"fmt"
	"slices"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/draw"
	"battleship/referee"
)

// stopsRunning lists the faults that cost the points for running.
func stopsRunning() []referee.Fault {
	return []referee.Fault{referee.NoShow, referee.Build, referee.Crash}
}

// gradeParts returns the grade as a sum. This is the one place where a grade is made.
func (r Row) gradeParts(w grade.Weights) []grade.Part {
	base := grade.Part{Name: "Base", Points: w.Base, Possible: w.Base}
	wins := grade.Part{Name: "Wins", Points: w.Wins * r.WinRate, Possible: w.Wins, Why: r.winsText()}
	criteria := []grade.Part{r.runsPart(w), r.correctPart(w)}
	var extras []grade.Part
	if r.Winner {
		extras = append(extras, grade.Part{Name: "Winner's bonus", Points: w.WinnerBonus})
	}
	if r.Made(referee.NoShow) {
		extras = append(extras, grade.Part{Name: "No-show", Points: -w.NoShowPenalty})
	} else if r.entry.Penalty > 0 {
		extras = append(extras, grade.Part{Name: "Late", Points: -r.entry.Penalty, Why: "it came after the deadline"})
	}
	// The total is rounded once, and the wins take up the rounding, so that the parts add up as shown.
	total := grade.Sum(slices.Concat([]grade.Part{base, wins}, criteria, extras))
	roundPartlyEarned(criteria)
	wins.Points = grade.Round(total - grade.Sum(slices.Concat([]grade.Part{base}, criteria, extras)))
	if total < 0 {
		extras = append(extras, grade.Part{Name: "Raised to 0", Points: -total, Why: "no grade is below 0"})
	}
	return slices.Concat([]grade.Part{base}, criteria, []grade.Part{wins}, extras)
}

// roundPartlyEarned rounds the parts that are earned only in part. Each passes its
// remainder to the next, so that together they are rounded just once.
func roundPartlyEarned(parts []grade.Part) {
	var remainder float64
	for i, part := range parts {
		if part.Points > 0 && part.Points < part.Possible {
			parts[i].Points = min(max(grade.Round(part.Points+remainder), 0), part.Possible)
			remainder += part.Points - parts[i].Points
		}
	}
}

func (r Row) runsPart(w grade.Weights) grade.Part {
	part := grade.Part{Name: "Runs", Possible: w.Runs}
	switch {
	case *r.Runs:
		part.Points = w.Runs
	case !r.Made(stopsRunning()...):
		part.Why = "it never answered"
	default:
		part.Why = r.faultsText(stopsRunning())
		return r.earnByCleanGames(part, w, r.conduct.crashed)
	}
	return part
}

func (r Row) correctPart(w grade.Weights) grade.Part {
	part := grade.Part{Name: "Plays correctly", Possible: w.Correct}
	switch {
	case *r.Correct:
		part.Points = w.Correct
	case r.moved:
		part.Why = r.Faults[0].Reason
	default:
		part.Why = r.faultsText(gamelog.FaultKinds())
		return r.earnByCleanGames(part, w, r.conduct.faulty)
	}
	return part
}

// earnByCleanGames gives a part the share of its points that is left after some played games had its faults.
func (r Row) earnByCleanGames(part grade.Part, w grade.Weights, faulty int) grade.Part {
	played := r.conduct.played
	if w.CleanGames == 0 || played == 0 || r.neverAnswered || r.Made(referee.NoShow, referee.Build) {
		return part
	}
	chance := w.CleanChance(played, faulty)
	part.Points = part.Possible * chance
	switch {
	case faulty == 0:
		part.Why += ", but none in the games that count"
	case played > w.CleanGames:
		part.Why += fmt.Sprintf(": %s of its %s games went wrong, so it keeps %s of these points", draw.Grouped(faulty), draw.Grouped(played), Percent(chance))
	}
	return part
}

// faultsText counts the faults of some kinds, as in "a crash fault in 2 games, a timeout fault in 1 game".
func (r Row) faultsText(kinds []referee.Fault) string {
	var counts []string
	for _, fault := range r.Faults {
		switch {
		case !slices.Contains(kinds, fault.Kind):
		case fault.Turn == 0 && fault.Kind != referee.Timeout:
			counts = append(counts, fmt.Sprintf("a %s fault, so it could not play", fault.Kind))
		default:
			counts = append(counts, fmt.Sprintf("a %s fault in %s", fault.Kind, draw.Plural(fault.Count, "game")))
		}
	}
	return strings.Join(counts, ", ")
}

func (r Row) winsText() string {
	switch {
	case r.moved:
		return "it keeps no wins, since a test found that its ships move during a game"
	case r.keepsNoWins:
		return "it keeps no wins, since it gave a false answer in more than a tenth of the games that it played"
	}
	return r.rateText
}

// rateText says how a win rate comes from some results.
func (t *Tally) rateText(total total) string {
	if total.Games() == 0 {
		return "it had no games"
	}
	won := fmt.Sprintf("it won %s of %s", draw.Grouped(total.Wins), draw.Plural(total.Games(), "game"))
	switch share := float64(total.Wins) / float64(total.Games()); {
	case t.policy.Forfeits && total.byFault > 0:
		return fmt.Sprintf("%s, or %s; %s came by forfeit", won, Percent(share), draw.Plural(total.byFault, "win"))
	case Percent(share) != Percent(total.rate):
		return fmt.Sprintf("%s, and on average %s of those against each opponent", won, Percent(total.rate))
	}
	return won + ", or " + Percent(total.rate)
}
