package intake

import (
	"cmp"
	"slices"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/names"
)

// version1Roster returns a roster as it was read for a log of version 1: every
// row with a name is a student, namesakes are one, and only names and usernames match.
func version1Roster(r *roster.Roster) *roster.Roster {
	old := &roster.Roster{}
	hasUsernames := r.Column("username") >= 0 || r.Column("login") >= 0
	places := map[string]int{}
	for _, row := range slices.Concat(r.Rows, r.Skipped) {
		if r.System == roster.GitHubClassroom { // only its profile names were read
			row.Student.Name = r.Cell(row, "name")
			row.Spellings = nil
		} else if !hasUsernames {
			row.Spellings = slices.DeleteFunc(slices.Clone(row.Spellings), func(name string) bool { return name == row.Student.Login })
		}
		name := cmp.Or(row.Entry, row.Student.Name)
		if name == "" || slices.Equal(row.Cells, r.Heading) || strings.HasPrefix(row.Cells[0], "# ") {
			continue
		}
		place, seen := places[names.Key(name)]
		if !seen {
			place, places[names.Key(name)] = len(old.Rows), len(old.Rows)
			old.Rows = append(old.Rows, roster.Row{Student: row.Student, Entry: row.Entry})
		}
		old.Rows[place].Spellings = append(old.Rows[place].Spellings, row.Spellings...)
	}
	return old
}
