package intake

import (
	"cmp"
	"strings"

	"battleship/internal/class/roster"
)

// moodle is a folder NAME_NUMBER_assignsubmission_PLUGIN for each student or
// group and plugin, or flat files that add _ORIGINAL to that name.
type moodle struct{}

const fromMoodle = "Moodle"

func (moodle) take(_ download, items []item) ([]submission, []item, error) {
	const pattern = `^(.*?)_(\d+)_assignsubmission_([a-z]+)(?:_(.*))?$`
	var found sorter
	for i, match := range found.matching(items, pattern) {
		name, number, plugin, original := match[1], match[2], match[3], match[4]
		if strings.EqualFold(name, "Participant") { // marking is anonymous
			name += " " + number
		}
		s := found.at(name+"_"+number, submission{
			label: i.name, from: fromMoodle,
			senders: []sender{{Student: roster.Student{Name: name, System: roster.MoodleWorksheet}, number: number, hint: name}},
		})
		if plugin == "file" {
			s.add(i.named(cmp.Or(original, i.name)))
		} else {
			s.addText(i)
		}
	}
	return found.taken, found.rest, nil
}

// dateFromWorksheet gives a Moodle submission its time and its late mark, which only the grading worksheet has.
func (d download) dateFromWorksheet(s *submission, row roster.Row) {
	if s.from != fromMoodle || d.roster.System != roster.MoodleWorksheet {
		return
	}
	status := strings.ToLower(d.roster.Cell(row, "Status"))
	s.at, s.marked = parseWrittenTime(d.roster.Cell(row, "Last modified (submission)"), d.zone), strings.Contains(status, " late")
}
