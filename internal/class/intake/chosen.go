package intake

import (
	"fmt"
	"slices"
	"strings"

	"battleship/internal/names"
)

// useChosenNames shows each entry under the name in its entry.toml, unless the
// class could take that for someone else: a student, a team, an alias or a guest.
func (r *reader) useChosenNames(people [][]*aliasHolder) {
	c := r.class
	var whole, persons, words names.Index
	for i, record := range c.Records {
		if i >= len(people) {
			whole.Add(lookalike(record.Name), i)
			continue
		}
		for _, person := range people[i] {
			for _, name := range append([]string{person.Alias}, person.Chosen...) {
				whole.Add(lookalike(name), i)
			}
		}
		for _, place := range c.works[i].rows {
			row := r.roster.Rows[place]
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
	// A new name that two entries choose in one week goes to neither.
	var fresh names.Index
	for i := range people {
		fresh.Add(lookalike(c.Entries[i].ChosenName()), i)
	}
	for i, own := range people {
		chosen := c.Entries[i].ChosenName()
		if chosen == "" {
			continue
		}
		name := lookalike(chosen)
		holders := slices.Concat(firstFound(whole.Find(name), fresh.Find(name)), persons.Within(name), words.Find(name))
		if slices.ContainsFunc(holders, func(holder int) bool { return holder != i }) || name == "" {
			note := fmt.Sprintf("the name %q in its %s is too like another's, so the class sees its alias", chosen, entrySettingsFile)
			c.Records[i].Notes = append(c.Records[i].Notes, note)
			r.note("%s: %s", c.Records[i].Name, note)
			continue
		}
		if c.Records[i].Alias = chosen; !slices.Contains(own[0].Chosen, chosen) {
			own[0].Chosen = append(own[0].Chosen, chosen)
		}
	}
}

// lookalike spells a name so that letters and digits that look alike are the same.
func lookalike(name string) string {
	from, to := []rune("01i3авсеһнікморѕтхујαβεηικμνορτυχ"), []rune("olleabcehhlkmopstxyjabehlkmnoptyx")
	return strings.ReplaceAll(strings.Map(func(r rune) rune {
		if at := slices.Index(from, r); at >= 0 {
			return to[at]
		}
		return r
	}, strings.Join(names.Words(name), " ")), "rn", "m")
}
