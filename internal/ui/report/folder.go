package report

import (
	"bytes"
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/sync/errgroup"

	"battleship/internal/atomicfile"
	"battleship/internal/class/roster"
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
	// Namesakes are numbered in the order of their keys, so that a file's name does not depend on the standings.
	slices.SortStableFunc(files, func(a, b FeedbackFile) int { return cmp.Compare(a.Student.Key, b.Student.Key) })
	taken := fileNameSet{}
	for i, file := range files {
		files[i].Name = taken.claim(fileStem(file.Student.Student))
	}
	return files
}

// writeFeedback writes a page for each student, and removes the pages of students who are gone.
func (r *Report) writeFeedback(dir string, table, public standings.Table) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	class := newClassView(table, public)
	files := FeedbackFiles(table)
	review := r.reviews.reviewer()
	var group errgroup.Group
	group.SetLimit(4 * runtime.GOMAXPROCS(0)) // a writer also waits for the disk
	for _, file := range files {
		group.Go(func() error {
			return r.newFeedbackPage(class, file, review(file.Row.Index)).write(filepath.Join(dir, file.Name))
		})
	}
	return cmp.Or(group.Wait(), removeOtherPages(dir, files))
}

// write leaves a page alone if it has not changed, so that its date tells when it last did.
func (p feedbackPage) write(path string) error {
	var html bytes.Buffer
	if err := templates().ExecuteTemplate(&html, "feedback.html", p); err != nil {
		return err
	}
	if old, err := os.ReadFile(path); err == nil && bytes.Equal(old, html.Bytes()) {
		return nil
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := html.WriteTo(w)
		return err
	})
}

// removeOtherPages removes every feedback page of a folder but the given ones,
// and what an interrupted write has left of any page.
func removeOtherPages(dir string, keep []FeedbackFile) error {
	kept := fileNameSet{}
	for _, file := range keep {
		kept.add(file.Name)
	}
	files, err := os.ReadDir(dir)
	for _, file := range files {
		path := filepath.Join(dir, file.Name())
		if atomicfile.IsDraft(path) || !kept.has(file.Name()) && isFeedbackPage(path) {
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
func fileStem(student roster.Student) string {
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
