package entry

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"battleship/internal/class/results"
	"battleship/internal/entry/source"
)

// Find returns the entries in a class folder, by name, leaving out the paths in
// except. The notes tell the user what was passed over or renamed.
func Find(dir string, except ...string) (entries []Entry, notes []string, err error) {
	items, err := os.ReadDir(dir)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot read the folder of entries (%w): give the folder that holds them", err)
	}
	for _, item := range items {
		path := filepath.Join(dir, item.Name())
		if source.IsClutter(item.Name()) || item.Name() == "tournament.toml" || holdsAny(path, except) {
			continue
		}
		if reason := whyNoEntry(path); reason != "" {
			notes = append(notes, fmt.Sprintf("%s is left out: %s", fileName(path), reason))
			continue
		}
		entries = append(entries, submitted(path))
	}
	notes = append(notes, Distinct(entries)...)
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return entries, notes, nil
}

// holdsAny reports whether path is one of the others, or a folder above one.
func holdsAny(path string, others []string) bool {
	path, _ = filepath.Abs(path) // without a working folder nothing matches
	return slices.ContainsFunc(others, func(other string) bool {
		absolute, _ := filepath.Abs(other)
		relative, err := filepath.Rel(path, absolute)
		return other != "" && err == nil && filepath.IsLocal(relative)
	})
}

// whyNoEntry tells the instructor's own files from submissions that cannot run,
// which are entries and get a fault.
func whyNoEntry(path string) string {
	name := strings.ToLower(filepath.Base(path))
	if info, err := os.Stat(path); err == nil && info.IsDir() {
		if holdsResults(path, 1) {
			return "it holds a tournament's results"
		}
		return ""
	}
	_, isSource := source.LanguageOf(name)
	_, wasSource := source.LanguageOf(source.Stem(name))
	switch {
	case isSource || wasSource:
		return ""
	case name == settingsFile:
		return "it belongs in a folder with the entry that it is for"
	case slices.Contains([]string{"readme", "license", "licence", "makefile"}, source.Stem(name)),
		slices.Contains([]string{".md", ".txt", ".csv", ".tsv", ".xlsx", ".ods", ".toml", ".json", ".jsonl", ".log", ".html"}, filepath.Ext(name)):
		return "it is not a program"
	}
	return ""
}

// holdsResults reports whether a folder is a referee's and not a student's who
// has run one, or holds only such folders.
func holdsResults(dir string, depth int) bool {
	items, _ := os.ReadDir(dir) // what cannot be read is reported as an entry
	marked, onlyResults := false, depth > 0 && len(items) > 0
	for _, item := range items {
		if _, isSource := source.LanguageOf(item.Name()); isSource || item.Name() == settingsFile {
			return false
		}
		marked = marked || results.Marks(item.Name())
		onlyResults = onlyResults && holdsResults(filepath.Join(dir, item.Name()), depth-1)
	}
	return marked || onlyResults
}
