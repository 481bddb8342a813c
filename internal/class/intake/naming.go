package intake

import (
	"cmp"
	"slices"
	"strings"

	"battleship/internal/class/record"
	"battleship/internal/class/roster"
	"battleship/internal/entry"
	"battleship/internal/names"
)

// named adds the guests, and gives each ruling its students and each entry a name of its own.
func (c course) named(rulings []ruling, said *remarks) []ruling {
	works := only(rulings, ruling.handedIn)
	slices.SortStableFunc(works, func(a, b ruling) int { return strings.Compare(a.attempt.label, b.attempt.label) })
	rulings = append(works, rulings[len(works):]...)
	sendersAreStudents := c.Roster == "" && slices.ContainsFunc(rulings, func(r ruling) bool { return !r.attempt.isPlain() })
	makeDistinct(rulings, said, func(r ruling) bool { return r.handedIn() && r.attempt.isPlain() })
	holders := map[string]int{}
	for i, r := range rulings {
		rulings[i].students = c.students.at(r.rows)
		for _, who := range r.senders() {
			if sendersAreStudents {
				who.OtherID = who.lastingID
				rulings[i].students = append(rulings[i].students, who.Student)
			}
		}
		rulings[i].entry.Name = c.entryName(r)
		holders[names.Key(rulings[i].entry.Name)]++
	}
	for i, r := range rulings {
		identifier := ""
		if len(r.rows) > 0 {
			identifier = r.students[0].Identifier()
		} else if !r.attempt.isPlain() {
			identifier = cmp.Or(r.attempt.senders[0].Identifier(), r.attempt.senders[0].number, "unmatched")
		}
		if holders[names.Key(r.entry.Name)] > 1 && identifier != "" {
			rulings[i].entry.Name += " (" + names.Clean(identifier) + ")"
		}
	}
	for _, guest := range c.Guests {
		rulings = append(rulings, ruling{guest: true, opened: opened{entry: guest, content: playable}})
	}
	makeDistinct(rulings, said, func(ruling) bool { return true })
	taken := record.NameSet{}
	for i, r := range rulings {
		rulings[i].folder = taken.Take(record.FolderName(r.entry.Name))
	}
	return rulings
}

// makeDistinct renames those of the wanted entries that share a name.
func makeDistinct(rulings []ruling, said *remarks, wanted func(ruling) bool) {
	var (
		places  []int
		entries []entry.Entry
	)
	for i, r := range rulings {
		if wanted(r) {
			places = append(places, i)
			entries = append(entries, r.entry)
		}
	}
	said.notes = append(said.notes, entry.Distinct(entries)...)
	for n, i := range places {
		rulings[i].entry = entries[n]
	}
}

// entryName returns the students' name. An entry from a plain folder keeps its own spelling of that.
func (c course) entryName(r ruling) string {
	s := r.attempt
	e := r.entry
	switch {
	case !r.handedIn(), len(r.rows) == 0 && s.isPlain():
		return e.Name
	case len(r.rows) == 0:
		return names.Clean(submission{senders: r.senders()}.senderName())
	}
	name := c.names(r.rows)
	row := c.roster.Rows[r.rows[0]]
	switch {
	case s.isPlain() && row.Entry != "" && c.roster.System == roster.Plain:
		name = row.Entry
	case len(r.rows) > 1 && (!s.isPlain() || names.Match(cmp.Or(row.Team, row.Group), s.senderName())):
		name = cmp.Or(row.Team, name)
	}
	if s.isPlain() && (names.Match(name, e.Name) || names.Match(name, s.senderName()) && e.Name != e.ChosenName()) {
		return e.Name
	}
	return names.Clean(name)
}
