package report

import (
	"embed"
	"fmt"
	"html/template"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"battleship/internal/class/grade"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
	"battleship/internal/names"
	"battleship/internal/ui/site"
)

// renamingHelp starts a feedback page, since Canvas hands it back under the name
// of the student's own file. A template would drop the comment.
const renamingHelp = "<!-- This is your feedback as a web page. If it has opened as text, rename the file to feedback.html and open it in a browser. -->"

//go:embed web
var web embed.FS

var templates = sync.OnceValue(func() *template.Template {
	return template.Must(template.New("").Funcs(template.FuncMap{
		"styles":         func(names ...string) template.CSS { return template.CSS(assets(names)) },
		"baseStyles":     func() template.CSS { return template.CSS(site.CSS) },
		"scripts":        func(names ...string) template.JS { return template.JS(site.JS + assets(names)) },
		"plainSpellings": names.PlainSpellings,
		"phrases":        phrases,
		"yesNo":          standings.YesNo,
		"figure":         standings.Figure,
		"percent":        standings.Percent,
		"points":         func(points float64) string { return strings.Replace(standings.Figure(&points), "-", "−", 1) },
		"sum":            grade.Sum,
		"grouped":        draw.Grouped[int],
		"plural":         draw.Plural,
		"separator":      draw.Separator,
		"sentence":       sentence,
		"inc":            func(i int) int { return i + 1 },
		"openingShots":   func() int { return standings.OpeningShots },
		"heatMap":        newHeatMap,
		"exampleHeatMap": exampleHeatMap,
		"exampleDiagram": exampleDiagram,
		"renamingHelp":   func() template.HTML { return renamingHelp },
		"readableRows":   func() int { return readableRows },
		"histogram":      newHistogram,
		"sparkline":      sparkline,
	}).ParseFS(web, "web/*.html"))
})

// assets returns embedded files, one after another.
func assets(names []string) string {
	var all strings.Builder
	for _, name := range names {
		text, err := web.ReadFile("web/" + name)
		if err != nil {
			panic(err) // the templates name only embedded files
		}
		fmt.Fprintf(&all, "\n%s", text)
	}
	return all.String()
}

// sentence gives a clause a capital and a full stop.
func sentence(clause string) string { return draw.Stopped(capitalised(clause)) }

// capitalised leaves alone a first word such as a file's name.
func capitalised(clause string) string {
	word, _, _ := strings.Cut(clause, " ")
	if word == "" || strings.ContainsAny(word, "._/") {
		return clause
	}
	first, size := utf8.DecodeRuneInString(clause)
	return string(unicode.ToUpper(first)) + clause[size:]
}
