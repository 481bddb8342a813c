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
	s := submission{label: item.Name, diskPath: item.DiskPath(), senders: []sender{{Student: roster.Student{Name: name}, title: name}}}
	s.add(item)
	return s
}

// joinLooseFiles makes one attempt of a student's files of code in a plain folder, if just one of them has a main program.
func joinLooseFiles(attempts []submission) []submission {
	isLoose := func(s submission) bool {
		return s.isPlain() && len(s.files) == 1 && s.files[0].Name == s.label && source.IsCode(s.label)
	}
	loose := only(attempts, isLoose)
	if len(loose) < 2 {
		return attempts
	}
	mains := only(loose, func(s submission) bool { return s.files[0].HasMain() })
	if len(mains) != 1 {
		return attempts
	}
	joined := mains[0]
	joined.files = nil
	for _, s := range loose {
		joined.files = append(joined.files, s.files...)
	}
	joined.files = withoutOwnersName(joined.files)
	// A header that nothing includes may have lost its name, and the program would fail for that alone.
	code := source.CodeIn(joined.files...)
	if slices.ContainsFunc(joined.files, func(i source.Item) bool { return source.IsHeader(i.Name) && !code.Mentions(i.Name) }) {
		return attempts
	}
	return append(slices.DeleteFunc(attempts, isLoose), joined)
}

// withoutOwnersName gives files the names that they know each other by, if a student's name was put before those.
func withoutOwnersName(files []source.Item) (renamed []source.Item) {
	text := source.CodeIn(files...)
	if slices.ContainsFunc(files, func(i source.Item) bool { return text.Mentions(i.Name) }) {
		return files
	}
	prefix := commonPrefix(files, func(i source.Item) string { return i.Name }, "_- ")
	for _, file := range files {
		renamed = append(renamed, file.Named(strings.TrimPrefix(file.Name, prefix)))
	}
	return renamed
}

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
	case slices.Contains(strings.Fields("readme license licence makefile notes index table_of_contents"), source.Stem(name)),
		slices.Contains(strings.Fields(".csv .tsv .xls .xlsx .ods .toml .json .jsonl .log"), path.Ext(name)):
		return "it is not a program"
	}
	return ""
}

// mayBeProgram reports, by its name alone, whether an item could hold a program.
func mayBeProgram(i source.Item) bool {
	return (i.IsDir() || !source.IsWriteUp(i.Name)) && extension(i) != ".dat" && !isText(i) && whyNoWork(i) == ""
}

func isText(i source.Item) bool { return extension(i) == ".txt" || extension(i) == ".md" }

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
