package standings

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"battleship/internal/class/grade"
	"battleship/internal/draw"
)

// Finished reports whether the result is final.
func (t Table) Finished() bool { return t.final }

// IsIncomplete reports whether any games or tests remain that a resumed run would play.
func (t Table) IsIncomplete() bool {
	waitsForRun := func(r Row) bool { return r.Waiting() == NotJudged || r.entry.Audit.Unfinished }
	return !t.Finished() || t.Wanted > 0 || slices.ContainsFunc(t.Rows, waitsForRun)
}

// Headline says who won, and whether luck could explain it.
func (t Table) Headline() string {
	var leaders []string
	for _, row := range t.Rows {
		if row.Leads {
			leaders = append(leaders, row.Entry)
		}
	}
	wins := "wins"
	share := "share the win"
	if !t.Finished() || len(t.Winners) < len(leaders) {
		wins = "leads"
		share = "share the lead"
	}
	switch {
	case len(leaders) == 0 && !t.Finished():
		return "Nobody leads yet."
	case len(leaders) == 0:
		return "There is no winner: no entry that could win has won a game."
	case len(leaders) > 1:
		return fmt.Sprintf("%s %s.", listed(leaders), share)
	case t.Lead == nil:
		return fmt.Sprintf("%s %s.", leaders[0], wins)
	case t.Lead.WithinChance:
		return fmt.Sprintf("%s %s, but the lead over %s is within chance.", leaders[0], wins, t.Lead.Over)
	}
	return fmt.Sprintf("%s %s, ahead of %s by more than luck explains.", leaders[0], wins, t.Lead.Over)
}

// Formula says how the grades were made.
func (t Table) Formula() string {
	w := t.Grading
	formula := fmt.Sprintf("Grade = %g, + %g if it runs, + %g if it plays correctly, + %g × its win rate, + %g for the winner, − %g for a no-show",
		w.Base, w.Runs, w.Correct, w.Wins, w.WinnerBonus, w.NoShowPenalty)
	if w.LatePenalty > 0 {
		formula += fmt.Sprintf(", − %g for late work", w.LatePenalty)
	}
	return strings.TrimSpace(formula + ". " + w.CleanGamesText())
}

// Where says how often the fault was made, and which game shows it.
func (f FaultCount) Where() string {
	switch {
	case f.Audit:
		return "in the test for ships that move"
	case f.Game == 0 && f.Count <= 1:
		return "no game played"
	case f.Turn == 0:
		return draw.Plural(f.Count, "game") + " lost without being run"
	case f.Count == 1:
		return fmt.Sprintf("on turn %d of game %d", f.Turn, f.Game)
	}
	return fmt.Sprintf("in %s, as on turn %d of game %d", draw.Plural(f.Count, "game"), f.Turn, f.Game)
}

// maxNamed is how many names of a long list a sentence gives.
const maxNamed = 4

func listed(names []string) string {
	last := len(names) - 1
	switch {
	case last == 0:
		return names[0]
	case last > maxNamed:
		return fmt.Sprintf("%s and %d others", draw.List(names[:maxNamed]), len(names)-maxNamed)
	}
	return strings.Join(names[:last], draw.Separator(names)) + " and " + names[last]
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
	return strconv.FormatFloat(grade.Round(*value), 'f', 1, 64)
}

// Percent returns a share as in "52.5%".
func Percent(share float64) string { return Figure(new(100*share)) + "%" }

// MoveTimeText returns the entry's time a move with its unit, or "" if it is not known.
func (r Row) MoveTimeText() string {
	switch {
	case r.MoveTime == nil:
		return ""
	case *r.MoveTime < 0.1:
		return "<0.1 ms"
	case *r.MoveTime < 1000:
		return Figure(r.MoveTime) + " ms"
	}
	return Figure(new(*r.MoveTime/1000)) + " s"
}
