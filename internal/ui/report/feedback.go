package report

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/standings"
)

// feedbackMarker is in every feedback page, and tells it from a file that the instructor put there.
const feedbackMarker = `<meta name="generator" content="battleship feedback">`

// A feedbackPage is one student's page. Other entries appear in it only by
// their public names, as opponents.
type feedbackPage struct {
	entryPage
	Title    string
	Started  time.Time
	Finished bool
	// Caveats is in the wording that the class may see.
	Caveats    []string
	Student    standings.StudentGrade
	Sum        []grade.Part
	PublicName string
	Data       pageData
}

// Opponent returns the name of the side that made no fault.
func (g faultyGame) Opponent() string { return g.Names[g.Side.Other()] }

// Seed returns the BATTLESHIP_SEED of the faulty side, or 0 if the log has none.
func (g faultyGame) Seed() int { return g.Runs[g.Side].Seed }

func (r *Report) newFeedbackPage(table standings.Table, row standings.Row, student standings.StudentGrade) feedbackPage {
	p := feedbackPage{
		entryPage: r.newEntryPage(table, row), Title: table.Title, Started: table.Started, Finished: table.Finished(),
		Student: student, Sum: row.PartsFor(student), PublicName: r.header.Entries[row.Index].PublicName(),
		Data: pageData{Started: table.Started.Truncate(time.Second), Games: []replay{}},
	}
	for _, caveat := range table.Caveats() {
		if caveat.Public != "" && !slices.Contains(p.Caveats, caveat.Public) {
			p.Caveats = append(p.Caveats, caveat.Public)
		}
	}
	for i := range p.Faults {
		games := slices.SortedFunc(slices.Values(p.Faults[i].Games), func(a, b faultyGame) int { return byNumber(a.Game, b.Game) })
		for j, game := range games {
			games[j].Game = r.shownGame(game.Game, game.Side.Other())
			p.Data.Games = append(p.Data.Games, newReplay(games[j].Game))
		}
		p.Faults[i].Games = games
	}
	return p
}

// writeFeedback writes a page for each student, and removes the pages of students who are gone.
func (r *Report) writeFeedback(dir string, table standings.Table) error {
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return err
	}
	// In the order of the log, a file's name does not depend on the standings.
	rows := slices.SortedFunc(slices.Values(table.Rows), func(a, b standings.Row) int { return cmp.Compare(a.Index, b.Index) })
	var (
		written []string
		errs    []error
	)
	for _, row := range rows {
		for _, student := range row.Students {
			name := feedbackFileName(student.Student, written)
			written = append(written, name)
			errs = append(errs, writePage(filepath.Join(dir, name), "feedback.html", r.newFeedbackPage(table, row, student)))
		}
	}
	files, err := os.ReadDir(dir)
	for _, file := range files {
		if path := filepath.Join(dir, file.Name()); !containsFold(written, file.Name()) && isFeedbackPage(path) {
			errs = append(errs, os.Remove(path))
		}
	}
	return cmp.Or(err, cmp.Or(errs...))
}

func isFeedbackPage(path string) bool {
	if filepath.Ext(path) != ".html" {
		return false
	}
	text, _ := os.ReadFile(path) // a file that cannot be read stays
	return bytes.Contains(text, []byte(feedbackMarker))
}

// feedbackFileName returns a name such as Ada-Lovelace-1815.html, which every
// system allows and which is not among those taken.
func feedbackFileName(student gamelog.Student, taken []string) string {
	const maxNameBytes, maxIDBytes = 120, 60
	words := func(text string, limit int) string {
		text = strings.ToValidUTF8(text[:min(len(text), limit)], "")
		return strings.Join(strings.FieldsFunc(text, func(c rune) bool {
			return !unicode.In(c, unicode.Letter, unicode.Mark, unicode.Number) && c != '_'
		}), "-")
	}
	stem := strings.Trim(words(student.Name, maxNameBytes)+"-"+words(student.Identifier(), maxIDBytes), "-")
	if stem == "" || isWindowsDevice(stem) {
		stem = strings.TrimSuffix("entry-"+stem, "-")
	}
	name := stem + ".html"
	for n := 2; containsFold(taken, name); n++ {
		name = fmt.Sprintf("%s-%d.html", stem, n)
	}
	return name
}

func isWindowsDevice(stem string) bool {
	return containsFold([]string{"con", "prn", "aux", "nul", "com", "lpt"}, strings.TrimRight(stem, "0123456789"))
}

// containsFold ignores case, as some file systems do.
func containsFold(names []string, name string) bool {
	return slices.ContainsFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
}
