package intake

import (
	"iter"
	"regexp"
	"time"

	"battleship/internal/class/roster"
)

// A layout is the way in which one course system arranges a download. To add a
// system, write a file with its layout and list it in layouts.
type layout interface {
	// take returns the submissions among the items at the top of a download, and the items that it does not know.
	take(d download, items []item) (taken []submission, rest []item, err error)
}

// layouts lists the course systems, those with the most telling names first.
func layouts() []layout {
	return []layout{gradescope{}, moodle{}, blackboard{}, brightspace{}, canvas{}, classroom{}}
}

// takeAll uses the one course system that knows the most items, since a student's
// own file name can look like another system's. Mail may lie beside any download.
// What is left is a plain folder's.
func (d download) takeAll(items []item) (taken []submission, rest []item, err error) {
	rest = items
	for _, l := range layouts() {
		found, unknown, err := l.take(d, items)
		if err != nil {
			return nil, nil, err
		}
		if len(unknown) < len(rest) {
			taken, rest = found, unknown
		}
	}
	var mail layout = mailbox{}
	messages, rest, err := mail.take(d, rest)
	return append(taken, messages...), rest, err
}

// A download is what a layout may know besides the items.
type download struct {
	name     string         // of the folder that holds the items
	roster   *roster.Roster // never nil, but it may have no rows
	students *matcher       // of the roster's rows
	zone     *time.Location // for times that are written without one
}

// A submission is one attempt: who handed in which files, and when.
type submission struct {
	// label is its name in the download.
	label string
	// diskPath is where it lies, if it is a plain folder's and not in an archive.
	diskPath string
	// from names the layout, and is empty for a plain folder's.
	from string
	// senders are as the download gives them. Partners are several.
	senders []sender
	// forwarder passed on a message of theirs.
	forwarder string
	at        time.Time // zero if the download does not say
	marked    bool      // late, by the course system's own deadline
	// files have their original names.
	files []item
	// text is what was typed into a form or a message.
	text string
	// notes tell what the layout guessed.
	notes []string
	// err is why the files could not be listed.
	err error
}

// A sender is who a download says that work is from.
type sender struct {
	roster.Student
	// number stands for the sender in this download. It may not be the roster's, and may be a group's.
	number string
	// hint is other text that may hold the sender's name.
	hint string
}

// maxTextBytes is as much as is read of a receipt or a form's text.
const maxTextBytes = 1 << 20

// add puts a file, or what a folder holds, into the submission.
func (s *submission) add(i item) {
	files, err := i.contents()
	if s.files = append(s.files, files...); err != nil {
		s.err = err
	}
}

// addText adds the text of a file, or of the files in a folder.
func (s *submission) addText(i item) {
	files, _ := i.contents() // the text only improves the reason for a no-show
	for _, file := range files {
		if !file.isFolder() && len(s.text) < maxTextBytes {
			data, _ := file.read(maxTextBytes)
			s.text += string(data)
		}
	}
}

// A sorter gathers the items of a download into submissions.
type sorter struct {
	taken  []submission
	rest   []item
	places map[string]int
}

// matching yields the items whose names match a pattern, with the parts matched. It adds the others to rest.
func (s *sorter) matching(items []item, pattern string) iter.Seq2[item, []string] {
	compiled := regexp.MustCompile(pattern)
	return func(yield func(item, []string) bool) {
		for _, i := range items {
			if match := compiled.FindStringSubmatch(i.name); match == nil {
				s.rest = append(s.rest, i)
			} else if !yield(i, match) {
				return
			}
		}
	}
}

// at returns the submission with a key, which starts as first. The pointer holds until the next call.
func (s *sorter) at(key string, first submission) *submission {
	place, known := s.places[key]
	if !known {
		if s.places == nil {
			s.places = map[string]int{}
		}
		place = len(s.taken)
		s.places[key], s.taken = place, append(s.taken, first)
	}
	return &s.taken[place]
}
