package intake

import (
	"fmt"

	"battleship/internal/class/record"
	"battleship/internal/class/roster"
	"battleship/internal/entry/source"
)

// ReadGiven returns the program in the files, folders and archives that the instructor gives
// for a student. The roster may be nil. Files in which nothing can be run are an error.
func ReadGiven(paths []string, class *roster.Roster) (Program, error) {
	var items []source.Item
	for _, path := range paths {
		item, err := source.At(path)
		if err != nil {
			return Program{}, err
		}
		items = append(items, item)
	}
	// A saved message gives its attachments, and a course system's files get their own names back.
	sorted, err := newCourse(Options{}, class).sortItems("", items)
	if err != nil {
		return Program{}, err
	}
	if len(sorted.found) > 1 {
		return Program{}, fmt.Errorf("the paths hold %d submissions: give only the files of one", len(sorted.found))
	}
	var s submission
	if len(sorted.found) == 1 {
		s = sorted.found[0]
	}
	for _, item := range sorted.rest {
		s.add(item)
	}
	e, err := load(s)
	if err == nil {
		_, err = e.Recipe()
	}
	p := NewProgram(e, record.Given)
	p.Submitted = s.arrival.at
	return p, err
}
