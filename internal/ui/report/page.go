package report

import (
	"embed"
	"encoding/json"
	"fmt"
	"html/template"
	"io"
	"math"
	"strings"
	"sync"

	"battleship/internal/class/rating"
	"battleship/internal/class/standings"
	"battleship/internal/ui/site"
)

// evidenceBytes is the room that a report has for what faulty entries printed.
const evidenceBytes = 400 << 10

//go:embed web
var web embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"styles":  func() template.CSS { return template.CSS(site.CSS + asset("report.css")) },
		"scripts": func(own string) template.JS { return template.JS(site.JS + asset("replay.js") + asset(own)) },
		"yesNo":   standings.YesNo,
		"figure":  standings.Figure,
		"percent": standings.Percent,
		"grouped": grouped,
		"spark":   spark,
	}).ParseFS(web, "web/*.html"))
})

func asset(name string) string {
	text, err := web.ReadFile("web/" + name)
	if err != nil {
		panic(err) // the templates name only embedded files
	}
	return string(text)
}

// A page is what the templates show.
type page struct {
	standings.Table
	// Live leaves out grades, which are not for the whole class to see.
	Live   bool
	Season *standings.Season
	Data   pageData
}

// pageData is what the report's script draws. Its entries are in the table's order.
type pageData struct {
	Entries      []pageEntry       `json:"entries"`
	Games        []json.RawMessage `json:"games"`
	OpeningShots int               `json:"openingShots"`
}

type pageEntry struct {
	standings.Row
	Habits standings.Habits `json:"habits"`
}

// WriteHTML writes report.html.
func (r *Report) WriteHTML(w io.Writer) error { return r.WriteSeasonHTML(w, nil) }

// WriteSeasonHTML writes report.html for a season of which r is the last week.
func (r *Report) WriteSeasonHTML(w io.Writer, season *standings.Season) error {
	r.mu.Lock()
	p := page{Table: r.tally.Table(), Season: season, Data: pageData{Games: r.selection.games(), OpeningShots: standings.OpeningShots}}
	r.mu.Unlock()
	for _, row := range p.Rows {
		for i, fault := range row.Faults {
			row.Faults[i].Evidence = fault.Evidence[:min(len(fault.Evidence), evidenceBytes/len(p.Rows)/len(row.Faults))]
			row.Faults[i].Evidence = strings.ToValidUTF8(row.Faults[i].Evidence, "")
		}
		row.Faults = nil // the script copies them from the page
		p.Data.Entries = append(p.Data.Entries, pageEntry{row, row.Habits})
	}
	return templates().ExecuteTemplate(w, "report.html", p)
}

// A whisker places a rating and its interval on the scale of a table, in percent.
type whisker struct{ Low, Elo, High float64 }

// Whisker returns where to draw a rating.
func (p page) Whisker(r rating.Rating) whisker {
	low, high := r.Low, r.High
	for _, row := range p.Rows {
		if row.Rating != nil {
			low, high = min(low, row.Rating.Low), max(high, row.Rating.High)
		}
	}
	place := func(elo float64) float64 { return math.Round(1000*(elo-low)/max(high-low, 1)) / 10 }
	return whisker{place(r.Low), place(r.Elo), place(r.High)}
}

// Faulty reports whether any entry made a fault.
func (p page) Faulty() bool {
	for _, row := range p.Rows {
		if len(row.Faults) > 0 {
			return true
		}
	}
	return false
}

// A point is a week of a sparkline, in a box 100 wide and 24 high.
type point struct{ X, Y float64 }

func spark(weeks []*standings.Showing) []point {
	var points []point
	for i, showing := range weeks {
		if showing != nil {
			points = append(points, point{math.Round(100 * (float64(i) + 0.5) / float64(len(weeks))), math.Round(24 * (1 - showing.WinRate))})
		}
	}
	return points
}

// grouped writes a count as in 43,500.
func grouped(n int) string {
	if n < 1000 {
		return fmt.Sprint(n)
	}
	return fmt.Sprintf("%s,%03d", grouped(n/1000), n%1000)
}
