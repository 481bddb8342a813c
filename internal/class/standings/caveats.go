package standings

import (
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

func (t Table) findCaveats() (caveats []Caveat) {
	if !t.Finished() {
		played := fmt.Sprintf("Only %s of %s have been played, so ", draw.Grouped(t.Played), draw.Plural(t.Scheduled, "game"))
		caveats = append(caveats, Caveat{Text: played + "places and grades are provisional.", Public: played + "the places are provisional."})
	}
	if t.Wanted > 0 {
		caveats = append(caveats, forEveryone(fmt.Sprintf("The time limit allowed %s a pairing, of the %s asked for. The result is final.",
			draw.Plural(t.Rounds, "game"), draw.Grouped(t.Wanted))))
	}
	// about adds a caveat on the chosen rows, if there are any.
	about := func(chosen func(Row) bool, text func(names string) string, public string) {
		var names []string
		caveat := Caveat{Public: public}
		for _, row := range t.Rows {
			if chosen(row) {
				names, caveat.Entries = append(names, row.Entry), append(caveat.Entries, row.Index)
			}
		}
		if names != nil {
			caveat.Text = text(listed(names))
			caveats = append(caveats, caveat)
		}
	}
	var causes []string
	for _, row := range t.Rows {
		if games := row.slowGames; games > 0 {
			slow := fmt.Sprintf(" is slow, so it met each opponent in only %s. That is no fault.", draw.Plural(games, "game"))
			caveats = append(caveats, Caveat{row.Entry + slow, row.publicName() + slow, []int{row.Index}})
		}
		if cause := row.Unjudged; cause != "" && !slices.Contains(causes, cause) {
			causes = append(causes, cause)
			about(func(r Row) bool { return r.Unjudged == cause }, func(names string) string {
				return fmt.Sprintf("The referee could not run %s, which is no student's fault: %s.", names, cause)
			}, "The referee could not run every entry, which is no student's fault.")
		}
	}
	about(func(r Row) bool { return r.Disqualified }, func(names string) string {
		return fmt.Sprintf("The wins of %s go to the opponents, for false answers in more than a tenth of the games played.", names)
	}, "The referee's rulings changed some results, so a replay can end otherwise than it counts.")
	about(t.barred, func(names string) string { return fmt.Sprintf("A false answer bars %s from winning.", names) }, "")
	about(func(r Row) bool { return r.unmatched }, func(names string) string {
		return fmt.Sprintf("Nobody on the roster matches %s, so no student gets that grade. Check the no-shows before you import.", names)
	}, "")
	about(func(r Row) bool { return r.noStudent && !r.unmatched }, func(names string) string {
		return fmt.Sprintf("The gradebook has no row for %s, which no known student handed in.", names)
	}, "")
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
		if student.Override != nil {
			notes = append(notes, fmt.Sprintf("%s is %v", student.Name, student.Override))
		}
	}
	return append(notes, r.Notes...)
}
