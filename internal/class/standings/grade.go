package standings

import (
	"fmt"
	"slices"
	"strings"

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
	criteria := []grade.Part{
		criterion("Runs", w.Runs, *r.Runs, r.whyNotRunning()),
		criterion("Plays correctly", w.Correct, *r.Correct, r.faultsText(func(referee.Fault) bool { return true })),
	}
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
	wins.Points = grade.Round(total - grade.Sum(slices.Concat([]grade.Part{base}, criteria, extras)))
	if total < 0 {
		extras = append(extras, grade.Part{Name: "Raised to 0", Points: -total, Why: "no grade is below 0"})
	}
	return slices.Concat([]grade.Part{base}, criteria, []grade.Part{wins}, extras)
}

func criterion(name string, points float64, met bool, whyNot string) grade.Part {
	if met {
		return grade.Part{Name: name, Points: points, Possible: points}
	}
	return grade.Part{Name: name, Possible: points, Why: whyNot}
}

func (r Row) whyNotRunning() string {
	if !r.Made(stopsRunning()...) {
		return "it never answered"
	}
	return r.faultsText(func(kind referee.Fault) bool { return slices.Contains(stopsRunning(), kind) })
}

// faultsText counts the chosen faults, as in "a crash fault in 2 games, a timeout fault in 1 game".
func (r Row) faultsText(chosen func(referee.Fault) bool) string {
	var counts []string
	for _, fault := range r.Faults {
		if chosen(fault.Kind) {
			counts = append(counts, fmt.Sprintf("a %s fault in %s", fault.Kind, draw.Plural(fault.Count, "game")))
		}
	}
	return strings.Join(counts, ", ")
}

func (r Row) winsText() string {
	if r.Disqualified {
		return "it keeps no wins, since it gave a false answer in more than a tenth of the games that it played"
	}
	return fmt.Sprintf("it won %s of %s, or %s", draw.Grouped(r.Wins), draw.Plural(r.Games, "game"), Percent(r.WinRate))
}
