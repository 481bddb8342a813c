package standings

import (
	"slices"

	"battleship/internal/class/gamelog"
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
	public string
	// waits is the status of the row's students, if a grade is missing until the instructor acts.
	waits Status
}

// about returns the ruling as a caveat on one row.
func (r ruling) about(row Row) Caveat {
	return Caveat{
		Scope: OneRow, Entries: []int{row.Index}, Waits: r.waits,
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
	return []Caveat{{Scope: OneRow, Entries: entries, Waits: r.waits, Text: named(r.many, listed(names))}}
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

// rulingsOn lists the rulings on one of the table's rows.
func (t Table) rulingsOn(r Row) []ruling {
	rulings := []ruling{r.Waiting().ruling(r.reason), t.honestyRuling(r), r.roleRuling()}
	return slices.DeleteFunc(rulings, func(found ruling) bool { return found.one == "" })
}

func (t Table) honestyRuling(r Row) ruling {
	const barred = "NAME cannot take the title, because of a ruling. Only its author and the instructor are told why."
	first := t.Rows[0]
	switch {
	case r.Earlier:
	case r.isDisqualified():
		return ruling{one: "NAME is disqualified, and has no rank or title.", public: barred}
	case r.moved:
		return anyNumber("The wins of NAME do not count, because a test found ships that move during a game.")
	case r.keepsNoWins:
		return anyNumber("The wins of NAME do not count, for false answers in more than a tenth of the games played.")
	case r.Made(referee.FalseAnswer) && r.Wins > 0 && (!first.Leads || r.WinRate >= first.WinRate):
		found := anyNumber("A false answer bars NAME from winning.")
		found.public = barred
		return found
	case r.Leads && !r.Winner && t.Finished():
		const text = "NAME wins only once it has passed a longer test for ships that move. Until then, the bonus waits."
		return ruling{one: text, public: "NAME wins only once it has passed the leader's longer test."}
	case r.entry.Audit.Unfinished && r.Runs != nil:
		return anyNumber("The test of NAME for ships that move was cut short, so it proves nothing yet.")
	}
	return ruling{}
}

func (r Row) roleRuling() ruling {
	const guest = "NAME is a guest. Games against it do not count towards your grade."
	switch {
	case r.Earlier:
		const text = "NAME has been replaced, and stays in the field as the others' opponent."
		return ruling{one: text, public: text}
	case r.entry.Role == gamelog.Sparring:
		const text = "NAME is a built-in player. It is the opponent of each entry that has no other."
		return ruling{one: text, public: text}
	case r.Guest && r.entry.Unmatched:
		found := anyNumber("NAME cannot win, and games against such work do not count towards any student's grade.")
		found.public = guest
		return found
	case r.Guest:
		return ruling{
			one:    "NAME is a guest. It cannot win, it is not in the gradebook, and games against it do not count towards any student's grade.",
			many:   "NAME are guests. They cannot win, they are not in the gradebook, and games against them do not count towards any student's grade.",
			public: guest,
		}
	case r.noStudent && !r.entry.Unmatched:
		return anyNumber("The gradebook has no row for NAME, which no known student handed in.")
	}
	return ruling{}
}
