package intake

import (
	"strings"
	"time"

	"battleship/internal/class/roster"
)

// This file has what a Moodle grading worksheet adds to a download.

// usualDue returns the earliest due date on a worksheet. A later one is an override.
func usualDue(class *roster.Roster, zone *time.Location) (earliest time.Time) {
	for place, row := range class.Rows {
		if due := parseWrittenTime(row.Due, zone); place == 0 || due.Before(earliest) {
			earliest = due
		}
	}
	return earliest
}

// arrivalOf returns what the worksheet says of a sender's work. Partners have the latest of their deadlines.
func (c course) arrivalOf(who sender) (a arrival) {
	for _, place := range who.rows {
		row := c.roster.Rows[place]
		// A group has a number of its own. For a student, another number shows that the worksheet is another assignment's.
		isItsRow := row.Participant == who.number || row.Team != ""
		if own := c.arrivalIn(row); isItsRow && (a.extension == nil || own.due(c.Deadline).After(a.due(c.Deadline))) {
			a = own
		}
	}
	return a
}

// arrivalIn returns what a row says of when its work came and was due.
func (c course) arrivalIn(row roster.Row) (a arrival) {
	if row.Submitted != "" {
		a = arrivalAt(parseWrittenTime(row.Submitted, c.zone))
	}
	a.hasMark = c.isSubmitted(row)
	a.markedLate = row.Late
	override := parseWrittenTime(row.Due, c.zone)
	switch {
	case row.Extension != "":
		a.extension = new(arrivalAt(parseWrittenTime(row.Extension, c.zone)))
	case override.After(c.usualDue), override.IsZero() && row.Due != "":
		a.extension = new(arrivalAt(override))
	}
	return a
}

func (c course) isSubmitted(row roster.Row) bool {
	return strings.HasPrefix(c.roster.Cell(row, "Status"), "Submitted")
}

// worksheetDoubt returns what a row says against a 0 for a student from whom nothing came, or "".
func (c course) worksheetDoubt(row roster.Row) string {
	switch extension := c.arrivalIn(row).extension; {
	case extension != nil && extension.unreadable:
		return "no program has come yet, and the date of the student's extension cannot be read"
	case extension != nil && extension.at.After(time.Now()):
		return "no program has come yet, and the student has an extension until " + timeInWords(extension.at)
	case c.isSubmitted(row):
		return "the worksheet says that work was submitted, but the download has none"
	}
	return ""
}
