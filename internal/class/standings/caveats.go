package standings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"battleship/internal/draw"
	"battleship/referee"
)

// A Caveat is something that a reader must know before using a table.
type Caveat struct {
	// Text is for the instructor.
	Text string
	// Public is the wording that the class may see. It is "" if they may not.
	Public string
	// Entries holds the places in the header of the entries that it is about. With none, it is about all.
	Entries []int
}

func (c Caveat) String() string { return c.Text }

// Caveats lists the caveats that the terminal and every page show.
func (t Table) Caveats() []Caveat { return t.caveats }

func forEveryone(text string) Caveat { return Caveat{Text: text, Public: text} }

// publicCaveats keeps only what the class may see, and forgets whom each is about.
func publicCaveats(caveats []Caveat) (public []Caveat) {
	for _, caveat := range caveats {
		if caveat.Public != "" && !slices.ContainsFunc(public, func(c Caveat) bool { return c.Public == caveat.Public }) {
			public = append(public, forEveryone(caveat.Public))
		}
	}
	return public
}

func (t Table) findCaveats() []Caveat {
	return slices.Concat(t.scheduleCaveats(), t.unjudgedCaveats(), t.falseAnswerCaveats(), t.studentCaveats())
}

// A group is some rows of a table, as a caveat names them.
type group struct {
	names, publicNames string
	entries            []int
}

// groupOf returns the chosen rows, and whether there are any.
func (t Table) groupOf(chosen func(Row) bool) (g group, found bool) {
	var names, publicNames []string
	for _, row := range t.Rows {
		if chosen(row) {
			names, publicNames, g.entries = append(names, row.Entry), append(publicNames, row.publicName()), append(g.entries, row.Index)
		}
	}
	if names == nil {
		return g, false
	}
	g.names, g.publicNames = listed(names), listed(publicNames)
	return g, true
}

func (t Table) scheduleCaveats() (caveats []Caveat) {
	if !t.Finished() {
		played := fmt.Sprintf("Only %s of %s have been played, so ", draw.Grouped(t.Played), draw.Plural(t.Scheduled, "game"))
		caveats = append(caveats, Caveat{Text: played + "places and grades are provisional.", Public: played + "the places are provisional."})
	}
	if t.Wanted > t.Rounds {
		text := fmt.Sprintf("The time limit allowed %s a pairing, of the %s asked for.", draw.Plural(t.Rounds, "game"), draw.Grouped(t.Wanted))
		if t.Finished() {
			text += " The result is final."
		}
		caveats = append(caveats, forEveryone(text))
	}
	if slow, found := t.groupOf(func(r Row) bool { return r.slowGames > 0 }); found {
		fewest := t.Rounds
		for _, row := range t.Rows {
			fewest = min(fewest, cmp.Or(row.slowGames, fewest))
		}
		text := fmt.Sprintf(" is slow, so it met each opponent in only %s. That is no fault.", draw.Plural(fewest, "game"))
		if len(slow.entries) > 1 {
			text = fmt.Sprintf(" are slow, so they met each opponent in as few as %s. That is no fault.", draw.Plural(fewest, "game"))
		}
		caveats = append(caveats, Caveat{slow.names + text, slow.publicNames + text, slow.entries})
	}
	return caveats
}

// unjudgedCaveats returns a caveat for each thing that the referee's machine lacked.
func (t Table) unjudgedCaveats() (caveats []Caveat) {
	var causes []string
	for _, row := range t.Rows {
		if cause := row.Unjudged; cause != "" && !slices.Contains(causes, cause) {
			causes = append(causes, cause)
			unjudged, _ := t.groupOf(func(r Row) bool { return r.Unjudged == cause })
			caveats = append(caveats, Caveat{
				fmt.Sprintf("The referee could not run %s, which is no student's fault: %s.", unjudged.names, cause),
				"The referee could not run every entry, which is no student's fault.", unjudged.entries,
			})
		}
	}
	return caveats
}

// falseAnswerCaveats are about every entry, since they change the others' wins or the title.
// The public wording names no fault, because the table would show whose it was.
func (t Table) falseAnswerCaveats() (caveats []Caveat) {
	if disqualified, found := t.groupOf(func(r Row) bool { return r.Disqualified }); found {
		caveats = append(caveats, Caveat{
			Text:   fmt.Sprintf("The wins of %s go to the opponents, for false answers in more than a tenth of the games played.", disqualified.names),
			Public: "The referee's rulings changed some results, so a replay can end otherwise than it counts.",
		})
	}
	if barred, found := t.groupOf(t.barred); found {
		caveats = append(caveats, Caveat{
			Text:   fmt.Sprintf("A false answer bars %s from winning.", barred.names),
			Public: "The referee's rulings keep some entries from the title, so it does not go by win rate alone.",
		})
	}
	return caveats
}

func (t Table) studentCaveats() (caveats []Caveat) {
	if unmatched, found := t.groupOf(func(r Row) bool { return r.unmatched }); found {
		caveats = append(caveats, Caveat{
			Text: fmt.Sprintf("Nobody on the roster matches %s, so no student gets that grade. Check the no-shows before you import.", unmatched.names),
		})
	}
	if undecided, found := t.groupOf(func(r Row) bool { return r.undecided }); found {
		caveats = append(caveats, Caveat{
			Text: fmt.Sprintf("There is no grade for %s until you say whose work is whose, or set one.", undecided.names), Entries: undecided.entries,
		})
	}
	if guests, found := t.groupOf(func(r Row) bool { return r.noStudent && !r.unmatched }); found {
		caveats = append(caveats, Caveat{
			Text: fmt.Sprintf("The gradebook has no row for %s, which no known student handed in.", guests.names), Entries: guests.entries,
		})
	}
	if strays, found := t.groupOf(func(r Row) bool { return r.stray }); found {
		const text = " cannot win, and those games count for nobody else."
		caveats = append(caveats, Caveat{Text: strays.names + text, Public: strays.publicNames + text})
	}
	return caveats
}

// barred reports whether only a false answer keeps an entry from the lead.
func (t Table) barred(r Row) bool {
	return r.Made(referee.FalseAnswer) && r.Wins > 0 && (!t.Rows[0].Leads || r.WinRate >= t.Rows[0].WinRate)
}

// Remarks tells the instructor what was noticed or decided about an entry, each in a lower-case clause.
func (r Row) Remarks() (remarks []string) {
	switch {
	case r.Starter:
		remarks = append(remarks, "it is the unchanged starter")
	case len(r.SameAs) > 0:
		remarks = append(remarks, "it is the same program as "+strings.Join(r.SameAs, listSeparator))
	}
	if r.Late {
		remarks = append(remarks, "it was handed in late")
	}
	return append(remarks, r.notes()...)
}

// notes returns the remarks that have no column of their own.
func (r Row) notes() []string {
	var notes []string
	for _, student := range r.Students {
		switch {
		case student.Override == nil:
		case len(r.Students) == 1:
			notes = append(notes, student.Override.String())
		default:
			notes = append(notes, fmt.Sprintf("%s is %v", student.Name, student.Override))
		}
	}
	return append(notes, r.Notes...)
}
