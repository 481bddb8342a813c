package standings

import (
	"cmp"
	"fmt"
	"path/filepath"
	"strings"

	"battleship/internal/draw"
	"battleship/referee"
)

// A ruling is the wording of a caveat on a row, with NAME in place of the entry's name.
// Rows that have equal rulings can share one caveat.
type ruling struct {
	// one is for the instructor, and many is the same for several entries. Without many, each has its own caveat.
	one, many string
	// own is for the entry's students, if one would tell them what is for the instructor alone.
	own string
	// public is for the class. It names no fault, and is empty if the class is told nothing.
	public          string
	unsettled, held bool
}

// about returns the ruling as a caveat on one row.
func (r ruling) about(row Row) Caveat {
	return Caveat{
		Scope: OneRow, Entries: []int{row.Index}, Unsettled: r.unsettled, held: r.held,
		Text: named(r.one, row.Entry), own: named(r.own, row.Entry), Public: named(r.public, row.publicName()),
	}
}

// aboutAll returns the ruling on some rows, in as few caveats as its wording allows.
func (r ruling) aboutAll(rows []Row) []Caveat {
	var caveats []Caveat
	var names []string
	var entries []int
	for _, row := range rows {
		caveats = append(caveats, r.about(row))
		names = append(names, row.Entry)
		entries = append(entries, row.Index)
	}
	if len(rows) == 1 || r.many == "" {
		return caveats
	}
	return []Caveat{{Scope: OneRow, Entries: entries, Unsettled: r.unsettled, held: r.held, Text: named(r.many, listed(names))}}
}

// publicRulings keeps only what the class may see.
func publicRulings(rulings []ruling) []ruling {
	var public []ruling
	for _, r := range rulings {
		if r.public != "" {
			public = append(public, ruling{one: r.public, public: r.public})
		}
	}
	return public
}

// anyNumber returns a ruling whose wording fits one entry or several.
func anyNumber(text string) ruling { return ruling{one: text, many: text} }

// findRulings lists the rulings on a row. The first row of its table is given.
func (r Row) findRulings(first Row) []ruling {
	var rulings []ruling
	for _, found := range []ruling{r.noGradeRuling(), r.aloneRuling(), r.slowRuling(), r.falseAnswerRuling(first), r.guestRuling()} {
		if found.one != "" {
			rulings = append(rulings, found)
		}
	}
	return rulings
}

// notPlayed is all that the class is told of an entry that waits for the instructor.
const notPlayed = "NAME has not played yet."

func heldRuling(cause string) ruling {
	found := anyNumber(fmt.Sprintf("The work of NAME is held, and has no grade yet: %s.", strings.TrimSuffix(cause, ".")))
	// The cause can name another student.
	found.own = "Your work came, but could not be played as it is. It has no grade until your instructor has looked at it."
	found.public = notPlayed
	found.unsettled = true
	found.held = true
	return found
}

// noGradeRuling says why no student has the row's grade yet.
func (r Row) noGradeRuling() ruling {
	var found ruling
	switch {
	case r.Held != "":
		return heldRuling(r.Held)
	case r.tooFewGames || r.outOfTime:
		found.one = fmt.Sprintf("NAME is not judged yet: %s. Resume the tournament with more time to judge it.", r.Unjudged)
		found.many = fmt.Sprintf("NAME are not judged yet. For each, %s. Resume the tournament with more time to judge them.", r.Unjudged)
		found.own = fmt.Sprintf("Your entry is not judged yet: %s. That is no fault.", r.Unjudged)
		found.public = "NAME has played too few games to be judged yet, so it cannot win."
	case r.Unjudged != "":
		found = anyNumber(fmt.Sprintf("The referee could not run NAME, which is no student's fault: %s.", r.Unjudged))
		found.public = notPlayed
	case r.undecided:
		found = anyNumber("There is no grade for NAME until you say whose work is whose, or set one.")
		found.own = "The referee could not tell which work is yours. You have no grade until your instructor has settled that."
	case r.unmatched:
		found = anyNumber("Nobody on the roster matches NAME, so no student gets that grade. " +
			"Check the no-shows before you import, and give the work to its student with battleship accept.")
		found.own = "The referee could not tell whose work this is, so no student has this grade yet."
	default:
		return found
	}
	found.unsettled = true
	return found
}

// SettleCommand returns the command that settles a held or unmatched row of the results
// in a folder, with capitals for what the instructor fills in. It returns "" for other rows.
func (r Row) SettleCommand(dir string) string {
	var who string
	switch {
	case r.unmatched:
		who = "STUDENT"
	case r.Held != "" || r.undecided:
		who = draw.ShellWord(cmp.Or(r.Students[0].Identifier(), r.Students[0].Name))
	default:
		return ""
	}
	work := "PATH"
	if r.heldIn != "" {
		work = draw.ShellWord(filepath.Join(dir, r.heldIn))
	}
	return fmt.Sprintf("battleship accept %s %s %s --why 'accepted by the instructor'", draw.ShellWord(dir), who, work)
}

// WhyNoGrade tells the row's students why they have no grade yet.
func (r Row) WhyNoGrade() string {
	for _, caveat := range r.Caveats() {
		if caveat.Unsettled {
			return caveat.For(r)
		}
	}
	return "Your entry has not played, which is not your fault. It has no grade yet."
}

func (r Row) aloneRuling() ruling {
	if !r.alone {
		return ruling{}
	}
	return ruling{
		one:    "NAME is the only entry that could play, so it was judged in a trial game against a built-in player.",
		public: "NAME had no opponent to play.",
	}
}

func (r Row) slowRuling() ruling {
	if r.slowGames == 0 || r.tooFewGames {
		return ruling{}
	}
	games := draw.Plural(r.slowGames, "game")
	text := fmt.Sprintf("NAME is slow, so it met each opponent in only %s. That is no fault.", games)
	return ruling{one: text, public: text, many: fmt.Sprintf("NAME are slow, so they met each opponent in only %s. That is no fault.", games)}
}

func (r Row) falseAnswerRuling(first Row) ruling {
	switch {
	case r.movedShips():
		return anyNumber("The wins of NAME go to the opponents, because a test found ships that move during a game.")
	case r.Disqualified:
		return anyNumber("The wins of NAME go to the opponents, for false answers in more than a tenth of the games played.")
	case r.Made(referee.FalseAnswer) && r.Wins > 0 && (!first.Leads || r.WinRate >= first.WinRate):
		found := anyNumber("A false answer bars NAME from winning.")
		found.public = "NAME cannot take the title, because of a ruling. Only its author and the instructor are told why."
		return found
	case r.unaudited && r.judged():
		return anyNumber("Time ran out during the test of NAME for ships that move. It had found no sign of that, but was too short to be sure.")
	}
	return ruling{}
}

func (r Row) guestRuling() ruling {
	const public = "NAME is a guest. Games against it do not count towards your grade."
	switch {
	case r.Guest && r.unmatched:
		found := anyNumber("NAME cannot win, and games against such work do not count towards any student's grade.")
		found.public = public
		return found
	case r.Guest:
		return ruling{
			one:    "NAME is a guest. It cannot win, it is not in the gradebook, and games against it do not count towards any student's grade.",
			many:   "NAME are guests. They cannot win, they are not in the gradebook, and games against them do not count towards any student's grade.",
			public: public,
		}
	case r.noStudent && !r.unmatched:
		return anyNumber("The gradebook has no row for NAME, which no known student handed in.")
	}
	return ruling{}
}
