package standings

import (
	"fmt"
	"slices"
	"strings"

	"battleship/internal/names"
)

// Caveats lists every week's caveats, and those of the season itself.
func (s Season) Caveats() []Caveat { return s.caveats }

// namesakeCaveats names each student who may have two rows: they have one name, and no week in common.
func (s Season) namesakeCaveats() []Caveat {
	var caveats []Caveat
	var earlier names.Index
	for i, row := range s.Rows {
		if slices.ContainsFunc(earlier.Find(row.Entry), func(other int) bool { return !row.sharesWeek(s.Rows[other]) }) {
			text := fmt.Sprintf("%s has more than one row, since no ID, login or email shows that they are one student.", row.Entry)
			caveats = append(caveats, Caveat{Text: text})
		}
		earlier.Add(row.Entry, i)
	}
	return caveats
}

func (r SeasonRow) sharesWeek(other SeasonRow) bool {
	for week, showing := range r.Weeks {
		if showing != nil && other.Weeks[week] != nil {
			return true
		}
	}
	return false
}

// weeklyCaveats gives each of the weeks' caveats once, after the names of the weeks that have it.
func weeklyCaveats(weeks []Week) []Caveat {
	var caveats []Caveat
	weekNames := map[string][]string{}
	for _, week := range weeks {
		for _, caveat := range week.caveats {
			if weekNames[caveat.Text] == nil {
				caveats = append(caveats, Caveat{Text: caveat.Text, Waits: caveat.Waits})
			}
			weekNames[caveat.Text] = append(weekNames[caveat.Text], week.Name)
		}
	}
	for i, caveat := range caveats {
		caveats[i].Text = strings.Join(weekNames[caveat.Text], ", ") + ": " + caveat.Text
	}
	return caveats
}

// scaleCaveats names each week whose grades are out of other points than the last week's.
func scaleCaveats(weekNames []string, tables []Table) (caveats []Caveat) {
	last := len(tables) - 1
	for week, table := range tables {
		points, lastPoints := table.Grading.FullMarks(), tables[last].Grading.FullMarks()
		if points != lastPoints {
			text := fmt.Sprintf("%s is out of %g points and %s out of %g, but their grades are averaged and compared as they are. "+
				"Regrade one of them to make them match.", weekNames[week], points, weekNames[last], lastPoints)
			caveats = append(caveats, Caveat{Text: text})
		}
	}
	return caveats
}
