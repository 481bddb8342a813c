package intake

import (
	"crypto/rand"
	"fmt"
	"slices"

	"battleship/internal/class/alias"
	"battleship/internal/class/roster"
	"battleship/internal/entry/player"
)

// giveAliases sets the public name of each of the class's entries.
func (c course) giveAliases(class *Class, said *remarks) error {
	// The files of a plain folder may be anybody's bots, unless a roster says otherwise.
	if c.DryRun || c.RealNames || !slices.ContainsFunc(class.rulings, func(r ruling) bool { return len(r.students) > 0 }) {
		return nil
	}
	// Every shard has the roster and all the work, and no student has.
	week := alias.Class{Secret: []byte(c.roster.Text)}
	for _, r := range class.rulings {
		if r.guest {
			week.Guests = append(week.Guests, r.entry.Name)
			continue
		}
		e := alias.Entry{Name: r.entry.Name, Students: r.students, Chosen: r.entry.ChosenName()}
		for _, place := range r.rows {
			e.Rows = append(e.Rows, c.roster.Rows[place])
		}
		for _, student := range r.students[len(r.rows):] {
			e.Rows = append(e.Rows, roster.Row{Student: student, IDs: student.Keys()})
		}
		week.Entries = append(week.Entries, e)
		week.Secret = fmt.Append(week.Secret, r.attempt.label, r.attempt.arrival.at.Unix(), r.entry.Fingerprint())
	}
	if len(only(class.rulings, ruling.handedIn)) < 2 {
		week.Secret = []byte(rand.Text())
	}
	given, err := alias.Give(week, c.AliasFile, c.Out)
	for i, name := range given {
		s := &class.Records[i]
		s.Alias = name.Public
		if name.Refused {
			note := fmt.Sprintf("the name %q in its %s is too like another's, so the class sees its alias",
				week.Entries[i].Chosen, player.SettingsFile)
			s.Notes = append(slices.Clip(s.Notes), note)
			said.note("%s: %s", s.Name, note)
		}
		if name.OwnID != "" {
			said.note("%s chose the name %q, which holds their own ID %s, and the whole class will see it", s.Name, name.Public, name.OwnID)
		}
	}
	return err
}
