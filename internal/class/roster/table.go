package roster

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// A table is a CSV file that has been split into cells.
type table struct {
	separator rune
	rows      [][]string // those that are not empty
	headingAt int        // or -1
	// english is the heading in English, if the file has it in another language.
	english []string
}

// split uses the separator that finds a heading or, if none does, the one that makes the most cells.
func split(text string) (best table, err error) {
	separators := ",;\t|"
	if rest, ok := strings.CutPrefix(text, "sep="); ok && len(rest) > 1 { // Excel's own hint
		separators = rest[:1]
		text = rest[1:]
	}
	bestScore := -1
	for _, separator := range separators {
		rows, problem := readRows(text, separator)
		t, known := findHeading(rows)
		t.separator = separator
		score := known * maxBytes
		for _, row := range rows {
			score += len(row)
		}
		if score > bestScore {
			best = t
			bestScore = score
			err = problem
		}
	}
	return best, err
}

// readRows returns the rows before any error too.
func readRows(text string, separator rune) (rows [][]string, err error) {
	newReader := func(text string) *csv.Reader {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma = separator
		reader.FieldsPerRecord = -1
		reader.TrimLeadingSpace = separator != '\t'
		return reader
	}
	reader := newReader(text)
	reader.LazyQuotes = true
	reader.ReuseRecord = true
	for {
		start := reader.InputOffset()
		row, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return rows, nil
		}
		if err != nil {
			return rows, err
		}
		// A stray quote is forgiven within a line, but not where it swallows the rows after it.
		if written := text[start:reader.InputOffset()]; strings.Contains(strings.TrimSpace(written), "\n") {
			if _, err := newReader(written).Read(); err != nil {
				line, _ := reader.FieldPos(0)
				return rows, fmt.Errorf(`line %d opens a quote (") that is not closed: close it or remove it`, line)
			}
		}
		// A spreadsheet may save all of its 16,384 columns.
		if len(row) > maxColumns {
			row = withoutEmptyEnd(row)
		}
		if slices.ContainsFunc(row, hasWords) {
			rows = append(rows, slices.Clone(row))
		}
		if len(row) > maxColumns || len(rows) > maxRows {
			return rows, errTooLarge
		}
	}
}

var errTooLarge = fmt.Errorf("it has more than %d columns or %d rows: is it the right file?", maxColumns, maxRows)

func withoutEmptyEnd(row []string) []string {
	for len(row) > 0 && strings.TrimSpace(row[len(row)-1]) == "" {
		row = row[:len(row)-1]
	}
	return row
}

// findHeading takes for the heading the early row that names the most known columns, and returns their number.
func findHeading(rows [][]string) (t table, known int) {
	const maxTitleRows = 10
	t = table{rows: rows, headingAt: -1}
	for i, row := range rows[:min(len(rows), maxTitleRows)] {
		h := newHeading(row)
		var english []string
		if h.system() == Plain {
			english = translateWorksheet(trimmed(row), rows[i+1:])
		}
		if english != nil {
			h = newHeading(english)
		}
		if count := h.columns().count(); count > known && !isComment(row) {
			t.headingAt = i
			t.english = english
			known = count
		}
	}
	return t, known
}

func trimmed(row []string) []string {
	cells := make([]string, len(row))
	for i, cell := range row {
		cells[i] = strings.TrimSpace(cell)
	}
	return cells
}

// Points reads a grade or a maximum as course systems write it in any locale: 91.5,
// 91,50 or 1.000,00. As in Canvas's import, the last point or comma is the decimal mark.
func Points(cell string) (points float64, ok bool) {
	cell = strings.TrimSpace(cell)
	withoutMarks := strings.NewReplacer(".", "", ",", "")
	digits := withoutMarks.Replace(strings.TrimPrefix(cell, "-"))
	if digits == "" || !isDigits(digits) {
		return 0, false
	}
	if mark := strings.LastIndexAny(cell, ".,"); mark >= 0 {
		cell = withoutMarks.Replace(cell[:mark]) + "." + cell[mark+1:]
	}
	points, err := strconv.ParseFloat(cell, 64)
	return points, err == nil
}

func hasWords(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func isComment(row []string) bool { return strings.HasPrefix(row[0], "# ") }
