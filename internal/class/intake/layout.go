package intake

import (
	"iter"
	"regexp"
	"slices"

	"battleship/internal/entry/source"
)

// A layout is the way in which one course system arranges a download. It sorts the items of
// a folder. To add a system, write a file with its layout and list it in sortItems.
type layout func(c course, folder string, items []source.Item) (sorting, error)

// A sorting is the submissions that were found among a folder's items, and the rest of the items.
type sorting struct {
	found  []submission
	rest   []source.Item
	places map[string]int // in found
}

// sortItems uses the one course system that knows the most items, since a student's
// own file name can look like another system's. Mail may lie beside any download.
func (c course) sortItems(folder string, items []source.Item) (sorting, error) {
	best := sorting{rest: items}
	// Those with the most telling names come first.
	for _, sort := range []layout{gradescope, moodle, blackboard, brightspace, canvas, classroom} {
		sorted, err := sort(c, folder, items)
		if err != nil {
			return sorting{}, err
		}
		if len(sorted.rest) < len(best.rest) {
			best = sorted
		}
	}
	mail, err := mailbox(best.rest)
	return sorting{found: slices.Concat(best.found, mail.found), rest: mail.rest}, err
}

// matching yields the items whose names match one of the patterns, with the parts matched. It adds the others to rest.
func (s *sorting) matching(items []source.Item, patterns ...string) iter.Seq2[source.Item, []string] {
	var compiled []*regexp.Regexp
	for _, pattern := range patterns {
		compiled = append(compiled, regexp.MustCompile(pattern))
	}
	return func(yield func(source.Item, []string) bool) {
		for _, item := range items {
			at := slices.IndexFunc(compiled, func(r *regexp.Regexp) bool { return r.MatchString(item.Name) })
			if at < 0 {
				s.rest = append(s.rest, item)
			} else if !yield(item, compiled[at].FindStringSubmatch(item.Name)) {
				return
			}
		}
	}
}

// at returns the submission with a key, which starts as first. The pointer holds until the next call.
func (s *sorting) at(key string, first submission) *submission {
	if s.places == nil {
		s.places = map[string]int{}
	}
	if _, known := s.places[key]; !known {
		s.places[key] = len(s.found)
		s.found = append(s.found, first)
	}
	return &s.found[s.places[key]]
}
