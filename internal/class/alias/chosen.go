package alias

import (
	"slices"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/names"
)

// publicNames shows each entry under its alias, or under the name that it chose unless the class could take
// that for someone else: a student, a team, an alias or a guest. It records a chosen name with its first user.
func publicNames(class Class, people [][]*holder) []Name {
	var whole, persons, words, fresh names.Index
	for _, guest := range class.Guests {
		whole.Add(lookalike(guest), -1)
	}
	for i, e := range class.Entries {
		// A new name that two entries choose in one week goes to neither.
		fresh.Add(lookalike(e.Chosen), i)
		for _, person := range people[i] {
			for _, name := range append([]string{person.Alias}, person.Chosen...) {
				whole.Add(lookalike(name), i)
			}
		}
		for _, row := range e.Rows {
			for _, name := range slices.Concat([]string{row.Student.Name, names.WithoutMiddle(row.Student.Name), row.Student.Email}, row.Spellings) {
				persons.Add(lookalike(name), i)
			}
			for _, name := range append([]string{row.Team, row.Entry}, row.IDs...) {
				whole.Add(lookalike(name), i)
			}
			for _, word := range names.Words(row.Student.Name) {
				words.Add(lookalike(word), i)
			}
		}
	}
	given := make([]Name, len(class.Entries))
	for i, e := range class.Entries {
		person := people[i][0]
		name := lookalike(e.Chosen)
		users := whole.Find(name)
		if users == nil {
			users = fresh.Find(name)
		}
		users = slices.Concat(users, persons.Within(name), words.Find(name))
		if name == "" || slices.ContainsFunc(users, func(user int) bool { return user != i }) {
			given[i] = Name{Public: person.Alias, Refused: e.Chosen != ""}
			continue
		}
		given[i] = Name{Public: e.Chosen, OwnID: ownIDIn(e)}
		if !slices.Contains(person.Chosen, e.Chosen) {
			person.Chosen = append(person.Chosen, e.Chosen)
		}
	}
	return given
}

// ownIDIn returns an ID of the entry's students that is a part of its chosen name, or "". A very short number may be there by chance.
func ownIDIn(e Entry) string {
	name := names.Letters(e.Chosen)
	for _, row := range e.Rows {
		for _, id := range row.IDs {
			if key := names.Letters(roster.Key(id)); key == name || len(key) > 2 && strings.Contains(name, key) {
				return id
			}
		}
	}
	return ""
}

// lookalike spells a name so that letters and digits that look alike are the same.
func lookalike(name string) string {
	from := []rune("01i3авсеһнікморѕтхујαβεηικμνορτυχ")
	to := []rune("olleabcehhlkmopstxyjabehlkmnoptyx")
	return strings.ReplaceAll(strings.Map(func(r rune) rune {
		if at := slices.Index(from, r); at >= 0 {
			return to[at]
		}
		return r
	}, strings.Join(names.Words(name), " ")), "rn", "m")
}
