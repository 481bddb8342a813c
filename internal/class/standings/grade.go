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
func (r Row) gradeParts(w grade.Weights, late bool) []grade.Part {
	base := grade.Part{Name: "Base", Points: w.Base, Possible: w.Base}
	wins := grade.Part{Name: "Wins", Points: w.Wins * r.WinRate, Possible: w.Wins, Why: r.winsText()}
	criteria := []grade.Part{r.runsPart(w), r.correctPart(w)}
	var extras []grade.Part
	if r.Winner {
		extras = append(extras, grade.Part{Name: "Winner's bonus", Points: w.WinnerBonus})
	}
	if r.Made(referee.NoShow) {
		extras = append(extras, grade.Part{Name: "No-show", Points: -w.NoShowPenalty})
	} else if late && w.LatePenalty > 0 {
		extras = append(extras, grade.Part{Name: "Late", Points: -w.LatePenalty, Why: "it came after the deadline"})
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
	case r.movedShips():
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
		part.Why += ", but none in the played games that count"
	case played > w.CleanGames:
		part.Why += fmt.Sprintf("; of its %s played games that count, %s had none, so %d drawn at random are clean with a chance of %s",
			draw.Grouped(played), draw.Grouped(played-faulty), w.CleanGames, Percent(chance))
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
	case r.movedShips():
		return "it keeps no wins, since a test found that its ships move during a game"
	case r.Disqualified:
		return "it keeps no wins, since it gave a false answer in more than a tenth of the games that it played"
	case r.alone && r.WinRate > 0:
		return "no other entry could play, so it wins by forfeit"
	case r.Games == 0:
		return "it had no games"
	}
	text := fmt.Sprintf("it won %s of %s, or %s", draw.Grouped(r.Wins), draw.Plural(r.Games, "game"), Percent(r.WinRate))
	if r.Forfeits > 0 {
		text += fmt.Sprintf("; %s came by forfeit, through an opponent's fault or absence", draw.Plural(r.Forfeits, "win"))
	}
	if r.uncounted > 0 {
		text += fmt.Sprintf("; that leaves out %s against guests, of its %s in all",
			draw.Plural(r.uncounted, "game"), draw.Grouped(r.Games+r.uncounted))
	}
	return text
}
