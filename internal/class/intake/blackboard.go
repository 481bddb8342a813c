package intake

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"battleship/internal/class/roster"
	"battleship/internal/entry/source"
	"battleship/internal/textfile"
)

// blackboard is a flat folder of ASSIGNMENT_USERNAME_attempt_TIME_ORIGINAL, with
// a receipt ASSIGNMENT_USERNAME_attempt_TIME.txt. USERNAME may be a group's name.
// The word attempt, and the receipt, are in the instructor's language.
func blackboard(c course, _ string, items []source.Item) (sorted sorting, _ error) {
	const pattern = `^(.+?_.+?)_\pL[^_\d]*_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$`
	for i, match := range sorted.matching(items, pattern) {
		at, _ := time.ParseInLocation("2006-01-02-15-04-05", match[2], c.zone) // an impossible time is an unknown one
		first := submission{label: i.Name, system: roster.Blackboard, arrival: arrivalAt(at), senders: []sender{{title: match[1]}}}
		s := sorted.at(match[1]+match[2], first)
		if original := match[3]; original == "" {
			s.addText(i)
		} else {
			s.add(i.Named(original))
		}
	}
	receipt := regexp.MustCompile(`(?m)\A[^:：\n]+[:：] ?(.+) \((\S+)\)$`)
	logins := map[string]bool{}
	for _, row := range c.roster.Rows {
		logins[roster.Key(row.Student.Login)] = true
	}
	assignment := commonPrefix(sorted.found, func(s submission) string { return s.senders[0].title }, "_")
	for _, s := range sorted.found {
		who := &s.senders[0]
		// Both the assignment's title and a username can hold the "_" that is between them.
		who.Login = cmp.Or(longestEnding(who.title, "_", func(ending string) bool { return logins[roster.Key(ending)] }),
			strings.TrimPrefix(who.title, cmp.Or(assignment, who.title[:strings.LastIndex(who.title, "_")+1])))
		if match := receipt.FindStringSubmatch(textfile.Decode([]byte(s.text))); match != nil && strings.HasSuffix(who.title, "_"+match[2]) {
			who.Name = match[1]
			who.Login = match[2]
		}
		*who = sender{Student: roster.Student{Name: cmp.Or(who.Name, who.Login), Login: who.Login, System: roster.Blackboard}}
	}
	return sorted, nil
}

// commonPrefix returns the longest start, ending with one of the separators, that all the texts share.
func commonPrefix[T any](all []T, text func(T) string, separators string) string {
	if len(all) == 0 {
		return ""
	}
	prefix := text(all[0])
	for _, one := range all {
		for !strings.HasPrefix(text(one), prefix) {
			prefix = prefix[:len(prefix)-1]
		}
	}
	return prefix[:strings.LastIndexAny(prefix, separators)+1]
}

// longestEnding returns the longest wanted part of a text that follows a separator, or "".
func longestEnding(text, separator string, wanted func(string) bool) string {
	_, ending, found := strings.Cut(text, separator)
	if !found || ending != "" && wanted(ending) {
		return ending
	}
	return longestEnding(ending, separator, wanted)
}
