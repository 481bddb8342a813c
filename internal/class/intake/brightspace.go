package intake

import (
	"cmp"

	"battleship/internal/class/roster"
	"battleship/internal/entry/source"
)

// brightspace is a folder "USER-ASSIGNMENT - NAME - TIME" for each attempt, or flat files that
// add " - ORIGINAL" to that name. USER is not the export's OrgDefinedId. A school may put an ID into NAME.
func brightspace(c course, _ string, items []source.Item) (sorted sorting, _ error) {
	const inTime = `(?:[^-]|\b-\d)` // a hyphen belongs to a time only as in 2026-03-02
	for item, match := range sorted.matching(items, `^(\d+)-\d+ - (.+?) ?- (`+inTime+`*\b\d{4}\b`+inTime+`*?)(?: ?- (.+))?$`) {
		user, name, written, original := match[1], match[2], match[3], match[4]
		who := sender{Student: roster.Student{Name: name, System: roster.Brightspace}, number: user, lastingID: user, title: identifiersIn(name)}
		first := submission{label: item.Name, system: who.System, senders: []sender{who}, arrival: arrivalAt(parseWrittenTime(written, c.zone))}
		sorted.at(user+" "+written, first).add(item.Named(cmp.Or(original, item.Name)))
	}
	return sorted, nil
}
