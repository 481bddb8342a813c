package standings

import (
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"battleship/referee"
)

// Finished reports whether every game of the schedule has been played.
func (t Table) Finished() bool { return t.Played == t.Scheduled }

// Headline says who won, and whether luck could explain it.
func (t Table) Headline() string {
	wins, share := "wins", "share the win"
	if !t.Finished() {
		wins, share = "leads", "share the lead"
	}
	switch {
	case len(t.Winners) == 0 && !t.Finished():
		return "Nobody leads yet."
	case len(t.Winners) == 0:
		return "There is no winner: no honest entry won a game."
	case len(t.Winners) > 1:
		return fmt.Sprintf("%s %s.", listed(t.Winners), share)
	case t.Lead == nil:
		return fmt.Sprintf("%s %s.", t.Winners[0], wins)
	case t.Lead.WithinChance:
		return fmt.Sprintf("%s %s, but its lead over %s is within chance.", t.Winners[0], wins, t.Lead.Over)
	}
	return fmt.Sprintf("%s %s, ahead of %s by more than luck explains.", t.Winners[0], wins, t.Lead.Over)
}

// Caveats lists what a reader must know before using the table.
func (t Table) Caveats() []string {
	var caveats []string
	if !t.Finished() {
		caveats = append(caveats, fmt.Sprintf("Only %d of %d games have been played, so places and grades are provisional.", t.Played, t.Scheduled))
	}
	var liars []string
	unjudged := map[string][]string{}
	for _, row := range t.Rows {
		if row.Unjudged != "" {
			unjudged[row.Unjudged] = append(unjudged[row.Unjudged], row.Entry)
		}
		if row.Made(referee.FalseAnswer) && row.Wins > 0 && (len(t.Winners) == 0 || row.WinRate >= t.Rows[0].WinRate) {
			liars = append(liars, row.Entry)
		}
	}
	for _, lack := range slices.Sorted(maps.Keys(unjudged)) {
		caveats = append(caveats, fmt.Sprintf("The referee could not run %s, which is no student's fault: %s.", listed(unjudged[lack]), lack))
	}
	if len(liars) > 0 {
		caveats = append(caveats, fmt.Sprintf("A false answer bars %s from winning.", listed(liars)))
	}
	return caveats
}

// Formula says how the grades were made.
func (t Table) Formula() string {
	w := t.Grading
	return fmt.Sprintf("Grade = %g, + %g if it runs, + %g if it plays correctly, + %g × its win rate, + %g for the winner, − %g for a no-show.",
		w.Base, w.Runs, w.Correct, w.Wins, w.WinnerBonus, w.NoShowPenalty)
}

// Where says how often the fault was made, and which game shows it.
func (f FaultCount) Where() string {
	switch {
	case f.Turn == 0 && f.Count == 1:
		return "1 game forfeited"
	case f.Turn == 0:
		return fmt.Sprintf("%d games forfeited", f.Count)
	case f.Count == 1:
		return fmt.Sprintf("on turn %d of game %d", f.Turn, f.Game)
	}
	return fmt.Sprintf("in %d games, as on turn %d of game %d", f.Count, f.Turn, f.Game)
}

func listed(names []string) string {
	const maxNamed = 4
	last := len(names) - 1
	switch {
	case last == 0:
		return names[0]
	case last > maxNamed:
		return fmt.Sprintf("%s and %d others", strings.Join(names[:maxNamed], ", "), len(names)-maxNamed)
	}
	return strings.Join(names[:last], ", ") + " and " + names[last]
}

// YesNo returns "yes", "no", or "" for what is not known.
func YesNo(answer *bool) string {
	switch {
	case answer == nil:
		return ""
	case *answer:
		return "yes"
	}
	return "no"
}

// Figure returns a number to one decimal place, or "" if it is not known.
func Figure(value *float64) string {
	if value == nil {
		return ""
	}
	// Halves round up, as they do in the report's script.
	return strconv.FormatFloat(math.Round(10**value)/10, 'f', 1, 64)
}

// Percent returns a share as in "52.5%".
func Percent(share float64) string { return Figure(new(100*share)) + "%" }
