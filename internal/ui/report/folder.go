package report

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
)

// feedbackMarker is in every feedback page, and tells it from a file that the instructor put there.
const feedbackMarker = `<meta name="generator" content="battleship feedback">`

// A FeedbackFile is one student's page in FeedbackFolder.
type FeedbackFile struct {
	// Name is a file name such as Ada-Lovelace-1815.html, which every system allows.
	Name    string
	Row     *standings.Row
	Student standings.StudentGrade
}

// FeedbackFiles lists the pages that WritePages writes for a table: one for each
// student, and one for each entry that is no student's.
func FeedbackFiles(table standings.Table) []FeedbackFile {
	var files []FeedbackFile
	for i, row := range table.Rows {
		for _, student := range row.Students {
			files = append(files, FeedbackFile{Row: &table.Rows[i], Student: student})
		}
	}
	// Namesakes are numbered in the order of the log, so that a file's name does not depend on the standings.
	slices.SortStableFunc(files, func(a, b FeedbackFile) int { return cmp.Compare(a.Row.Index, b.Row.Index) })
	taken := fileNameSet{}
	for i, file := range files {
		files[i].Name = taken.claim(fileStem(file.Student.Student))
	}
	return files
}

// writeFeedback writes a page for each student, and removes the pages of students who are gone.
func (r *Report) writeFeedback(dir string, table standings.Table) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	files := FeedbackFiles(table)
	var errs []error
	for _, file := range files {
		errs = append(errs, writePage(filepath.Join(dir, file.Name), "feedback.html", r.newFeedbackPage(table, *file.Row, file.Student)))
	}
	return cmp.Or(cmp.Or(errs...), removeOtherPages(dir, files))
}

// removeOtherPages removes every feedback page of a folder but the given ones.
func removeOtherPages(dir string, keep []FeedbackFile) error {
	kept := fileNameSet{}
	for _, file := range keep {
		kept.add(file.Name)
	}
	files, err := os.ReadDir(dir)
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		if !kept.has(file.Name()) && isFeedbackPage(path) {
			err = cmp.Or(err, os.Remove(path))
		}
	}
	return err
}

func isFeedbackPage(path string) bool {
	if filepath.Ext(path) != ".html" {
		return false
	}
	text, _ := os.ReadFile(path) // a file that cannot be read stays
	return bytes.Contains(text, []byte(feedbackMarker))
}

// fileStem returns the name of a student's page without its extension.
func fileStem(student gamelog.Student) string {
	const maxNameBytes, maxIDBytes = 120, 60
	stem := strings.Trim(hyphenated(student.Name, maxNameBytes)+"-"+hyphenated(student.Identifier(), maxIDBytes), "-")
	if stem == "" || isWindowsDevice(stem) {
		return strings.TrimSuffix("entry-"+stem, "-")
	}
	return stem
}

// hyphenated joins the words in the first bytes of a text with hyphens.
func hyphenated(text string, maxBytes int) string {
	words := strings.FieldsFunc(firstBytes(text, maxBytes), func(c rune) bool {
		return !unicode.In(c, unicode.Letter, unicode.Mark, unicode.Number) && c != '_'
	})
	return strings.Join(words, "-")
}

// firstBytes cuts a text short between two characters.
func firstBytes(text string, count int) string {
	return strings.ToValidUTF8(text[:min(len(text), count)], "")
}

func isWindowsDevice(stem string) bool {
	device := strings.ToLower(strings.TrimRight(stem, "0123456789"))
	return slices.Contains([]string{"con", "prn", "aux", "nul", "com", "lpt"}, device)
}

// A fileNameSet ignores case, as some file systems do.
type fileNameSet map[string]bool

func (s fileNameSet) add(name string)      { s[foldCase(name)] = true }
func (s fileNameSet) has(name string) bool { return s[foldCase(name)] }

// foldCase goes through upper case, since a letter such as Σ has two lower-case forms.
func foldCase(name string) string { return strings.ToLower(strings.ToUpper(name)) }

// claim adds a page's file name to the set and returns it. A name that is taken gets a number.
func (s fileNameSet) claim(stem string) string {
	name := stem + ".html"
	for n := 2; s.has(name); n++ {
		name = fmt.Sprintf("%s-%d.html", stem, n)
	}
	s.add(name)
	return name
}
