package intake

import (
	"cmp"
	"slices"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/entry"
	"battleship/internal/entry/source"
	"battleship/internal/names"
)

// forLog returns the course, and the way to rule on its download, that suit the
// log being written. No other file knows of logs of version 1.
func (c course) forLog() (course, func(course, *remarks) ([]ruling, error)) {
	if !c.Version1 {
		c.students = newMatcher(c.roster.Rows)
		return c, course.ruleOnDownload
	}
	c.Version2 = true
	c.RealNames = true
	c.roster = version1Roster(c.roster)
	c.students = newMatcher(c.roster.Rows)
	c.students.rules = only(c.students.rules, func(r rule) bool { return r.by == byName || r.by == byNameInTitle || r.by == byChosenName })
	return c, course.ruleOnVersion1
}

// ruleOnVersion1 makes an entry of each item of the folder. A student has all the entries that match them best.
func (c course) ruleOnVersion1(said *remarks) (rulings []ruling, err error) {
	if c.Download == "" {
		return nil, nil
	}
	top, _ := source.At(c.Download) // reading the item gives the error again
	items, err := c.itemsIn(top, true)
	best := map[int]int{}
	for _, item := range items {
		if reason := whyNoWork(item); reason != "" {
			said.leaveOut(item.Name, reason)
			continue
		}
		s := plainSubmission(item)
		files, _, err := source.Load(s.files, func(source.Bundle) bool { return item.IsDir() })
		e := entry.FromFiles(s.senderName(), files)
		if err != nil {
			e = entry.Unreadable(s.senderName(), err)
		}
		e.Source = s.diskPath
		found := c.students.match(s)
		found.mayBe = nil
		for _, place := range found.rows {
			best[place] = max(best[place], len(c.students.rules)-found.rank)
		}
		rulings = append(rulings, ruling{work: work{attempts: []submission{s}, match: found}, verdict: verdict{attempt: s, status: plays, entry: e}})
	}
	for i, r := range rulings {
		rulings[i].rows = only(r.rows, func(place int) bool { return best[place] == len(c.students.rules)-r.rank })
		rulings[i].unmatched = c.Roster != "" && len(rulings[i].rows) == 0
	}
	return rulings, err
}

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
		if _, seen := places[names.Key(name)]; !seen {
			places[names.Key(name)] = len(old.Rows)
			old.Rows = append(old.Rows, roster.Row{Student: roster.Student{Name: row.Student.Name}, Entry: row.Entry})
		}
		place := places[names.Key(name)]
		old.Rows[place].Spellings = append(old.Rows[place].Spellings, row.Spellings...)
	}
	return old
}
