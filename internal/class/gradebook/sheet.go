package gradebook

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
)

// A sheet is a book's grades on their way into one column of a roster.
type sheet struct {
	book   Book
	class  *roster.Roster
	shape  shape
	column column
	// maximum is what the column is worth.
	maximum float64
	// isHidden is set if nobody seems to have been given the work, as while Canvas hides the grades of an anonymous assignment.
	isHidden bool
}

// sheetFor returns the sheet, and any notes on its choice of a column.
func (b Book) sheetFor(class *roster.Roster) (sheet, []string) {
	shape := shapeOf(class.System)
	column, notes := shape.gradeColumn(class, b)
	isAssigned := func(row roster.Row) bool { return !shape.isUnassigned(column.in(row)) }
	return sheet{
		book: b, class: class, shape: shape, column: column,
		maximum:  cmp.Or(shape.pointsPossible(class, column), b.FullMarks),
		isHidden: len(class.Rows) > 0 && !slices.ContainsFunc(class.Rows, isAssigned),
	}, notes
}

// A cell is what the gradebook has for one student, and why.
type cell struct {
	row  roster.Row
	mark Mark
	text string
	kind cellKind
}

type cellKind int

const (
	graded cellKind = iota
	// aboveMaximum is a grade that is written in full, and cutToMaximum one that is not.
	aboveMaximum
	cutToMaximum
	// excusedOnRoster and ungraded keep the roster's cell, since importing a blank could erase a grade.
	excusedOnRoster
	ungraded
	excused
)

func (s sheet) cell(row roster.Row, mark Mark) cell {
	old := s.column.in(row)
	var noGrade string
	if s.column.isNew() {
		noGrade = s.shape.newColumn.noGrade
	}
	switch {
	case s.excuses(old) && !mark.SetByHand:
		return cell{row, mark, old, excusedOnRoster}
	case mark.Excused:
		return cell{row, mark, s.shape.excused + noGrade, excused}
	case mark.Grade == nil:
		return cell{row, mark, old + noGrade, ungraded}
	case *mark.Grade <= s.maximum:
		return cell{row, mark, standings.Figure(mark.Grade), graded}
	case s.shape.refusesExcess && !s.book.UnlimitedGrades:
		return cell{row, mark, exactFigure(s.maximum), cutToMaximum}
	}
	return cell{row, mark, standings.Figure(mark.Grade), aboveMaximum}
}

// exactFigure writes points as a grade is written, but never rounds them.
func exactFigure(points float64) string {
	text := strconv.FormatFloat(points, 'f', -1, 64)
	if !strings.Contains(text, ".") {
		text += ".0"
	}
	return text
}

// replacesGrade reports whether importing the cell would change a grade or an excuse that the roster has.
func (s sheet) replacesGrade(c cell) bool {
	old := s.column.in(c.row)
	if s.excuses(old) {
		return c.kind != excusedOnRoster
	}
	oldPoints, hadGrade := roster.Points(old)
	points, hasGrade := roster.Points(c.text)
	return hadGrade && (!hasGrade || points != oldPoints)
}

func (s sheet) encode(cells []cell) []byte {
	columns := s.shape.columns(s.class, s.column)
	var heading []string
	for _, column := range columns {
		heading = append(heading, textCell(column.heading))
	}
	if s.shape.lastColumn != "" {
		heading = append(heading, s.shape.lastColumn)
	}
	records := [][]string{heading}
	for _, c := range cells {
		var record []string
		for _, column := range columns {
			text := column.in(c.row)
			if column == s.column {
				text = c.text
			}
			record = append(record, textCell(text))
		}
		if s.shape.lastColumn != "" {
			record = append(record, "#")
		}
		records = append(records, record)
	}
	if s.shape.quotesAll {
		return standings.WithByteOrderMark(quoted(records))
	}
	csv := standings.EncodeCSV(records)
	if s.shape.noByteOrderMark {
		return bytes.TrimPrefix(csv, []byte("\ufeff"))
	}
	return csv
}

// quoted returns CSV with every cell in quotes, which package csv cannot write.
func quoted(records [][]string) (text []byte) {
	for _, record := range records {
		cells := make([]string, len(record))
		for i, cell := range record {
			cells[i] = `"` + strings.ReplaceAll(cell, `"`, `""`) + `"`
		}
		text = fmt.Appendln(text, strings.Join(cells, ","))
	}
	return text
}

// textCell keeps a formula from running, and changes no more than that takes, since a
// system reads these cells back. Moodle writes a dash for a missing date or grade.
func textCell(text string) string {
	if _, isNumber := roster.Points(strings.TrimPrefix(text, "+")); isNumber || text == "-" {
		return text
	}
	lines := strings.Split(text, "\n")
	for i, line := range lines {
		lines[i] = standings.TextCell(line)
	}
	return strings.Join(lines, "\n")
}
