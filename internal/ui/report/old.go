package report

import (
	"io"

	"battleship/internal/class/standings"
)

// WriteHTML writes report.html.
func (r *Report) WriteHTML(w io.Writer) error { return r.WriteSeasonHTML(w, nil) }

// WriteSeasonHTML writes report.html for a season of which r is the last week.
func (r *Report) WriteSeasonHTML(w io.Writer, season *standings.Season) error {
	p := r.instructorPage(r.Table())
	p.Season = season
	return templates().ExecuteTemplate(w, "report.html", p)
}
