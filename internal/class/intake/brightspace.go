package intake

import (
	"cmp"

	"battleship/internal/class/roster"
)

// brightspace is a folder "USER-ASSIGNMENT - NAME - TIME" for each attempt, or
// flat files that add " - ORIGINAL" to that name. USER is not the export's OrgDefinedId.
type brightspace struct{}

func (brightspace) take(d download, items []item) ([]submission, []item, error) {
	const pattern = `^(\d+)-\d+ - (.+?) - ([^-]*\b\d{4}\b[^-]*?)(?: - (.+))?$`
	var found sorter
	for i, match := range found.matching(items, pattern) {
		user, name, written, original := match[1], match[2], match[3], match[4]
		found.at(user+" "+written, submission{
			label: i.name, from: "Brightspace", at: parseWrittenTime(written, d.zone),
			senders: []sender{{Student: roster.Student{Name: name, System: roster.Brightspace}, number: user, hint: name}},
		}).add(i.named(cmp.Or(original, i.name)))
	}
	return found.taken, found.rest, nil
}
