package intake

import (
	"path"
	"slices"
	"strings"

	"battleship/internal/class/record"
	"battleship/internal/class/roster"
	"battleship/internal/entry/source"
)

// plainSubmission returns a file, a folder or an archive that is named by hand.
func plainSubmission(item source.Item) submission {
	name := item.Name
	if !item.IsDir() {
		name = source.Stem(name)
	}
	s := submission{label: item.Name, diskPath: item.DiskPath(), senders: []sender{{Student: roster.Student{Name: name}, hint: name}}}
	s.add(item)
	return s
}

const notAProgram = "it is not a program"

// whyNoWork tells the instructor's own files from work, whether that can run or not. It returns "" for work.
func whyNoWork(item source.Item) string {
	name := strings.ToLower(path.Base(item.Name))
	switch {
	case holdsResults(item, 1):
		return "it holds a tournament's results"
	case source.IsBackup(name):
		return "it is an editor's backup"
	case item.IsDir() || item.IsSource() || item.Named(source.Stem(name)).IsSource():
		return ""
	case isSettings(item):
		return "it belongs in a folder with the entry that it is for"
	case slices.Contains(strings.Fields("readme license licence makefile"), source.Stem(name)),
		slices.Contains(strings.Fields(".md .txt .csv .tsv .xls .xlsx .ods .toml .json .jsonl .log .html"), path.Ext(name)):
		return notAProgram
	}
	return ""
}

// mayBeProgram reports, by its name alone, whether an item could hold a program.
func mayBeProgram(i source.Item) bool {
	return (i.IsDir() || !source.IsWriteUp(i.Name)) && extension(i) != ".dat" && whyNoWork(i) == ""
}

func extension(i source.Item) string { return strings.ToLower(path.Ext(i.Name)) }

// holdsResults reports whether a folder is a referee's and not a student's who
// has run one, or holds only such folders.
func holdsResults(folder source.Item, depth int) bool {
	if !folder.IsDir() {
		return false
	}
	items, _ := folder.Contents() // what cannot be read is reported as an entry
	if slices.ContainsFunc(items, func(i source.Item) bool { return i.IsSource() || isSettings(i) }) {
		return false
	}
	return slices.ContainsFunc(items, func(i source.Item) bool { return record.Marks(i.Name) }) ||
		depth > 0 && len(items) > 0 && !slices.ContainsFunc(items, func(i source.Item) bool { return !holdsResults(i, depth-1) })
}
