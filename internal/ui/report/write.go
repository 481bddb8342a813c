package report

import (
	"errors"
	"io"
	"path/filepath"

	"battleship/internal/atomicfile"
	"battleship/internal/class/record"
	"battleship/internal/class/returns"
	"battleship/internal/class/standings"
)

// The pages in a results folder.
const (
	InstructorFile = record.ReportFile
	PublicFile     = "public.html"
	FeedbackFolder = "feedback"
)

// WritePages writes the instructor's page, the public page and the feedback
// pages into a folder that the caller has locked. The table is the report's
// own. It returns the students' pages. A page that fails does not stop the others.
func (r *Report) WritePages(dir string, table standings.Table) ([]returns.Page, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	var pages []returns.Page
	for _, file := range FeedbackFiles(table) {
		pages = append(pages, returns.Page{Entry: file.Row.Index, Student: file.Student, Path: filepath.Join(dir, FeedbackFolder, file.Name)})
	}
	public := r.tally.PublicTable()
	return pages, errors.Join(
		r.instructorPage(dir, table, nil).write(filepath.Join(dir, InstructorFile)),
		r.publicPage(public, nil).write(filepath.Join(dir, PublicFile)),
		r.writeFeedback(filepath.Join(dir, FeedbackFolder), table, public))
}

// WriteSeasonPage writes the instructor's page of a season. The report and the
// table are those of its last week.
func (r *Report) WriteSeasonPage(dir, weeksFolder string, table standings.Table, season standings.Season) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.instructorPage(weeksFolder, table, new(season.WithShortNames())).write(filepath.Join(dir, InstructorFile))
}

// WritePublicSeasonPage writes the public page of a season. The report is that
// of the last week which the public season has.
func (r *Report) WritePublicSeasonPage(dir string, season standings.Season) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.publicPage(r.tally.PublicTable(), new(season.Public().WithShortNames())).write(filepath.Join(dir, PublicFile))
}

// write gives the replays the room that the rest of the page leaves.
func (p page) write(path string) error {
	if err := p.renderLists(); err != nil {
		return err
	}
	var withoutReplays byteCounter
	if err := templates().ExecuteTemplate(&withoutReplays, "report.html", p); err != nil {
		return err
	}
	p.Data.Games = p.chooseReplays(min(maxReplayBytes, maxPageBytes-int(withoutReplays)))
	atomicfile.RemoveDrafts(path)
	return atomicfile.Write(path, func(w io.Writer) error { return templates().ExecuteTemplate(w, "report.html", p) })
}

// A byteCounter counts what is written to it.
type byteCounter int

func (c *byteCounter) Write(text []byte) (int, error) {
	*c += byteCounter(len(text))
	return len(text), nil
}
