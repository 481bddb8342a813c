package roster

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"battleship/internal/names"
)

// A table is a CSV file that has been split into cells.
type table struct {
	separator rune
	rows      [][]string // those that are not empty
	headingAt int        // or -1
}

// split uses the separator that finds a heading or, if none does, the one that makes the most cells.
func split(text string) (best table, err error) {
	separators := ",;\t|"
	if rest, ok := strings.CutPrefix(text, "sep="); ok && len(rest) > 1 { // Excel's own hint
		separators, text = rest[:1], rest[1:]
	}
	bestScore := -1
	for _, separator := range separators {
		t := table{separator: separator}
		var problem error
		t.rows, problem = readRows(text, separator)
		var known int
		t.headingAt, known = findHeading(t.rows)
		if score := known*maxBytes + len(slices.Concat(t.rows...)); score > bestScore {
			best, bestScore, err = t, score, problem
		}
	}
	return best, err
}

// readRows returns the rows before any error too.
func readRows(text string, separator rune) (rows [][]string, err error) {
	newReader := func(text string) *csv.Reader {
		reader := csv.NewReader(strings.NewReader(text))
		reader.Comma, reader.FieldsPerRecord, reader.TrimLeadingSpace = separator, -1, separator != '\t'
		return reader
	}
	reader := newReader(text)
	reader.LazyQuotes = true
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
		if slices.ContainsFunc(row, hasWords) {
			rows = append(rows, row)
		}
	}
}

// findHeading returns the early row that names the most known columns, and their number.
func findHeading(rows [][]string) (at, known int) {
	const maxTitleRows = 10
	at = -1
	for i, row := range rows[:min(len(rows), maxTitleRows)] {
		if count := newHeading(row).columns().count(); count > known && !isComment(row) {
			at, known = i, count
		}
	}
	return at, known
}

func hasWords(text string) bool { return len(names.Words(text)) > 0 }

func isComment(row []string) bool { return strings.HasPrefix(row[0], "# ") }
