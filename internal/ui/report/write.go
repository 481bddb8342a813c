package report

import (
	"errors"
	"io"
	"path/filepath"

	"battleship/internal/atomicfile"
	"battleship/internal/class/results"
	"battleship/internal/class/standings"
)

// The pages in a results folder.
const (
	InstructorFile = results.ReportFile
	PublicFile     = "public.html"
	FeedbackFolder = "feedback"
)

// WritePages writes the instructor's page, the public page and the feedback
// pages into a folder that the caller has locked. The table is the report's
// own, with any overrides applied. A page that fails does not stop the others.
func (r *Report) WritePages(dir string, table standings.Table) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return errors.Join(
		writePage(filepath.Join(dir, InstructorFile), "report.html", r.instructorPage(table)),
		writePage(filepath.Join(dir, PublicFile), "report.html", r.publicPage()),
		r.writeFeedback(filepath.Join(dir, FeedbackFolder), table))
}

// WriteSeasonPages writes the instructor's page and the public page of a
// season. The report and the table are those of its last week.
func (r *Report) WriteSeasonPages(dir string, table standings.Table, season standings.Season) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	private, public := r.instructorPage(table), r.publicPage()
	private.Season, public.Season = r.shownSeason(season), r.shownSeason(season.Public())
	return errors.Join(
		writePage(filepath.Join(dir, InstructorFile), "report.html", private),
		writePage(filepath.Join(dir, PublicFile), "report.html", public))
}

func writePage[P page | feedbackPage](path, template string, content P) error {
	atomicfile.RemoveDrafts(path)
	return atomicfile.Write(path, func(w io.Writer) error { return templates().ExecuteTemplate(w, template, content) })
}
