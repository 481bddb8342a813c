// Package roster reads a class list as spreadsheets save it, and matches its
// names with those of files.
package roster

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"battleship/internal/textfile"
)

const (
	maxBytes  = 1 << 20
	maxNames  = 5000
	mostWords = 5 // of a name that is looked for within a file's
)

// Read returns the names in a roster: those in the column with the best heading,
// or the only column.
func Read(path string) ([]string, error) {
	text, err := textfile.Read(path, maxBytes)
	if err != nil {
		return nil, err
	}
	names, err := parse(text)
	if err != nil {
		return nil, fmt.Errorf("roster %s: %w", path, err)
	}
	return names, nil
}

// Matches reports whether a name is one of the others, apart from case, accents,
// punctuation and word order: a roster's "Équipe, Rouge" is the file rouge_equipe.
func Matches(name string, others ...string) bool {
	own := words(name)
	return len(own) > 0 && slices.ContainsFunc(others, func(other string) bool {
		theirs := words(other)
		// RougeEquipe has no words to tell apart.
		joined := strings.Join(theirs, "")
		for i := range own {
			if joined == strings.Join(slices.Concat(own[i:], own[:i]), "") {
				return true
			}
		}
		return key(name) == key(other)
	})
}

// Within returns the one name that some words in a row of a file's name match,
// as in rouge_equipe_week3 or a course site's equiperouge_1041_77_bot.
func Within(file string, names []string) (name string, ok bool) {
	parts := words(file)
	var runs []string
	for from := range parts {
		for to := from + 1; to <= min(from+mostWords, len(parts)); to++ {
			runs = append(runs, strings.Join(parts[from:to], " "))
		}
	}
	held := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !Matches(name, runs...) })
	if len(held) != 1 {
		return "", false
	}
	return held[0], true
}

func words(name string) []string {
	plain := strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKD.String(name))
	return strings.FieldsFunc(plain, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func key(name string) string { return strings.Join(slices.Sorted(slices.Values(words(name))), " ") }

func parse(text string) ([]string, error) {
	if strings.HasPrefix(text, "PK\x03\x04") || strings.Contains(text, "\x00") {
		return nil, errors.New("it is not text: save it from the spreadsheet as CSV")
	}
	rows, err := split(text)
	if err != nil {
		return nil, err
	}
	columns, rows, err := nameColumns(rows)
	if err != nil {
		return nil, err
	}
	var names []string
	seen := map[string]bool{}
	for _, row := range rows {
		var parts []string
		for _, column := range columns {
			if column < len(row) {
				parts = append(parts, strings.Fields(row[column])...)
			}
		}
		if name := strings.Join(parts, " "); key(name) != "" && !seen[strings.ToLower(name)] {
			seen[strings.ToLower(name)] = true
			names = append(names, name)
		}
	}
	if len(names) == 0 || len(names) > maxNames {
		return nil, fmt.Errorf("it has %d names: give 1 to %d, one a row, under the heading \"name\"", len(names), maxNames)
	}
	return names, nil
}

// split returns the rows that are not empty, using the separator that finds a
// heading or, if none does, the one that makes the most cells.
func split(text string) ([][]string, error) {
	separators := ",;\t|"
	if rest, ok := strings.CutPrefix(text, "sep="); ok && len(rest) > 1 { // Excel's own hint
		separators, text = rest[:1], rest[1:]
	}
	var best [][]string
	var failure error
	bestScore := -1
	for _, separator := range separators {
		rows, err := readRows(text, separator)
		if err != nil {
			failure = err
			continue
		}
		score := len(slices.Concat(rows...))
		if at, _ := findHeading(rows); at >= 0 {
			score += maxBytes * len(rows[at])
		}
		if score > bestScore {
			best, bestScore = rows, score
		}
	}
	if bestScore < 0 {
		return nil, failure
	}
	return best, nil
}

func readRows(text string, separator rune) (rows [][]string, err error) {
	reader := csv.NewReader(strings.NewReader(text))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = separator, -1, true
	reader.TrimLeadingSpace = separator != '\t'
	for {
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return nil, err
		}
		if key(strings.Join(row, " ")) != "" && !strings.HasPrefix(row[0], "# ") {
			rows = append(rows, row)
		}
	}
}

// findHeading returns the heading row and the columns that make up a name, or -1.
func findHeading(rows [][]string) (at int, columns []int) {
	choices := [][]string{
		{"entry"}, {"entry name"}, {"name"}, {"student"}, {"student name"}, {"full name"}, {"names"}, {"students"},
		{"first name", "last name"}, {"first name", "surname"}, {"given name", "family name"}, {"first", "last"}, {"firstname", "lastname"},
		{"username"}, {"user name"}, {"login"}, {"team"},
	}
	const mostTitleRows = 10
	for at, row := range rows[:min(len(rows), mostTitleRows)] {
		for _, headings := range choices {
			columns = nil
			for _, heading := range headings {
				columns = append(columns, slices.IndexFunc(row, func(cell string) bool { return key(cell) == key(heading) }))
			}
			if !slices.Contains(columns, -1) {
				return at, columns
			}
		}
	}
	return -1, nil
}

func nameColumns(rows [][]string) (columns []int, body [][]string, err error) {
	if at, columns := findHeading(rows); at >= 0 {
		body = slices.DeleteFunc(slices.Clone(rows[at+1:]), func(row []string) bool { return slices.Equal(row, rows[at]) })
		if len(rows[at]) == 1 {
			// In a list of one column, a comma is part of a name.
			for i, row := range body {
				body[i] = []string{strings.Trim(strings.Join(row, ", "), ", ")}
			}
		}
		return columns, body, nil
	}
	for _, row := range rows {
		for column, cell := range row {
			if key(cell) != "" && !slices.Contains(columns, column) {
				columns = append(columns, column)
			}
		}
		if len(columns) > 1 {
			return nil, nil, fmt.Errorf("it has several columns and none is headed \"name\" or \"entry\": add that heading (the first row is %.80q)", strings.Join(rows[0], ", "))
		}
	}
	return columns, rows, nil
}
