package intake

import (
	"path"
	"slices"
	"strings"

	"battleship/internal/class/results"
	"battleship/internal/class/roster"
	"battleship/internal/entry/source"
)

const entrySettingsFile = "entry.toml"

// plainSubmission returns a file, a folder or an archive that is named by hand.
func plainSubmission(i item) submission {
	name := i.name
	if !i.isFolder() {
		name = source.Stem(name)
	}
	s := submission{label: i.name, diskPath: i.diskPath, senders: []sender{{Student: roster.Student{Name: name}, hint: name}}}
	s.add(i)
	return s
}

// whyNoWork tells the instructor's own files from work that cannot run, which
// is an entry and gets a fault. It returns "" for work.
func whyNoWork(i item) string {
	name := strings.ToLower(i.name)
	switch {
	case i.isFolder() && holdsResults(i, 1):
		return "it holds a tournament's results"
	case i.isFolder() || isSource(name) || isSource(source.Stem(name)):
		return ""
	case name == entrySettingsFile:
		return "it belongs in a folder with the entry that it is for"
	case slices.Contains([]string{"readme", "license", "licence", "makefile"}, source.Stem(name)),
		slices.Contains([]string{".md", ".txt", ".csv", ".tsv", ".xls", ".xlsx", ".ods", ".toml", ".json", ".jsonl", ".log", ".html"}, path.Ext(name)):
		return "it is not a program"
	}
	return ""
}

// holdsResults reports whether a folder is a referee's and not a student's who
// has run one, or holds only such folders.
func holdsResults(folder item, depth int) bool {
	if !folder.isFolder() {
		return false
	}
	items, _ := folder.list() // what cannot be read is reported as an entry
	marked, onlyResults := false, depth > 0 && len(items) > 0
	for _, i := range items {
		if isSource(i.name) || i.name == entrySettingsFile {
			return false
		}
		marked = marked || results.Marks(i.name)
		onlyResults = onlyResults && holdsResults(i, depth-1)
	}
	return marked || onlyResults
}
