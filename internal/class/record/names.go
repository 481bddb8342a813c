package record

import (
	"cmp"
	"fmt"
	"strings"

	"battleship/internal/class/gamelog"
	"battleship/internal/names"
)

// correctedName returns the name of an entry after the corrections to its students' rows.
func correctedName(name string, members []gamelog.Member) string {
	for _, member := range members {
		if len(member.Earlier) == 0 {
			continue
		}
		first := member.Earlier[0]
		if names.Match(name, first.Name) && first.Name != member.Name {
			return names.Clean(member.Name)
		}
		name = strings.Replace(name, first.Name, names.Clean(member.Name), 1)
		name = strings.Replace(name, "("+first.Identifier()+")", "("+member.Identifier()+")", 1)
	}
	return name
}

// distinguish adds an identifier to each name that an earlier seat has.
func distinguish(seats []*seat) {
	holders := map[string]*seat{}
	for _, s := range seats {
		if holder := holders[names.Key(s.Name)]; holder != nil && holder != s {
			s.Name += fmt.Sprintf(" (%s)", cmp.Or(s.members[0].Identifier(), fmt.Sprint(s.number)))
		}
		holders[names.Key(s.Name)] = s
	}
}

// A NameSet gives out names that differ in more than case.
type NameSet map[string]bool

// Take returns a name that is now taken, with a number after it if it was taken before.
func (s NameSet) Take(stem string) string {
	name := stem
	for n := 2; s[names.Key(name)]; n++ {
		name = fmt.Sprintf("%s-%d", stem, n)
	}
	s[names.Key(name)] = true
	return name
}

// ProgramNames returns the names that the week's programs have.
func (w *Week) ProgramNames() NameSet {
	taken := NameSet{}
	for _, p := range w.Programs {
		taken.Take(p.Name)
	}
	return taken
}
