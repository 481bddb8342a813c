package intake

import (
	"cmp"

	"battleship/internal/class/roster"
	"battleship/internal/entry/source"
)

// moodle is a folder NAME_NUMBER_assignsubmission_PLUGIN for each student or
// group and plugin, or flat files that add _ORIGINAL to that name. The default group has no number.
func moodle(_ course, _ string, items []source.Item) (sorted sorting, _ error) {
	for item, match := range sorted.matching(items, `^(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?$`) {
		name, number, plugin, original := match[1], match[2], match[3], match[4]
		who := sender{Student: roster.Student{Name: name, System: roster.MoodleWorksheet}, number: number, title: identifiersIn(name)}
		s := sorted.at(name+"_"+number, submission{label: item.Name, system: who.System, senders: []sender{who}})
		if plugin == "file" {
			s.add(item.Named(cmp.Or(original, item.Name)))
		} else {
			s.addText(item)
		}
	}
	return sorted, nil
}
