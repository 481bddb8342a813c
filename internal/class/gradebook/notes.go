package gradebook

import (
	"fmt"

	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
	"battleship/internal/draw"
)

// notes returns what the instructor should know before importing the cells.
func (s sheet) notes(cells []cell, leftOut []string) (notes []string) {
	add := func(format string, values ...any) { notes = append(notes, fmt.Sprintf(format, values...)) }
	students := map[cellKind][]string{}
	var locked []string
	replaced := 0
	for _, c := range cells {
		students[c.kind] = append(students[c.kind], c.label())
		if s.replacesGrade(c) {
			replaced++
		}
		if c.mark.Grade != nil && s.class.Cell(c.row, "Grade can be changed") == "No" {
			locked = append(locked, c.row.Student.Name)
		}
	}
	if words := capture(s.shape.droppedTitles, s.column.heading); words != "" {
		add(s.shape.droppedAdvice, words)
	}
	if s.isHidden {
		add("The roster has %s for everyone, as it does while an anonymous assignment's grades are hidden. "+
			"Post the grades in Canvas first, or it will refuse these.", s.shape.unassigned)
	}
	switch {
	case s.shape.onlyColumn != "" && s.class.Column("Scale") >= 0:
		add("The assignment is graded on a scale, so Moodle would skip these grades. Grade it in points, and download its worksheet again.")
	case s.maximum < s.book.FullMarks:
		add("Do not import the gradebook yet: the column %q is out of %g points, but these grades are out of %g. Change one of them to match.",
			s.column.heading, s.maximum, s.book.FullMarks)
	case s.maximum > s.book.FullMarks:
		add("The column %q is out of %g points, but these grades are out of %g. Change one of them to match.", s.column.heading, s.maximum, s.book.FullMarks)
	}
	if who := students[cutToMaximum]; who != nil {
		add("The gradebook has the maximum, %g, for %s, because Moodle does not import a higher grade. Add the extra credit by hand. "+
			"If your site allows higher grades, set unlimited_grades = true in tournament.toml.", s.maximum, draw.List(who))
	}
	if who := students[aboveMaximum]; who != nil && s.shape.excessAdvice != "" {
		add("The gradebook has more than the assignment's %g points for %s. %s", s.maximum, draw.List(who), s.shape.excessAdvice)
	}
	if who := students[excusedOnRoster]; who != nil {
		add("The roster excuses %s, so the gradebook leaves their cells as they are.", draw.List(who))
	}
	if who := students[excused]; who != nil && s.shape.imports && s.shape.excused == "" {
		add("The gradebook has a blank for %s, since its import cannot excuse a student. Do that by hand.", draw.List(who))
	}
	if who := students[ungraded]; who != nil && s.book.term { // a week names its own with the cause
		add("The gradebook has no new grade for %s.", draw.List(who))
	}
	if locked != nil {
		add("Moodle will skip %s, whose grade is locked or overridden in its gradebook.", draw.List(locked))
	}
	if leftOut != nil {
		add("The gradebook leaves out %s, whom the roster does not have.", draw.List(leftOut))
	}
	if replaced > 0 {
		add("The gradebook replaces %s that the roster has under %q.", draw.Plural(replaced, "grade"), s.column.heading)
	}
	return notes
}

// label names a cell's student, with the whole grade if that is above the maximum.
func (c cell) label() string {
	if c.kind == aboveMaximum || c.kind == cutToMaximum {
		return fmt.Sprintf("%s (%s)", c.row.Student.Name, standings.Figure(c.mark.Grade))
	}
	return c.row.Student.Name
}

// SecondImportAdvice says how to import corrected grades into a system that
// would not take them as it did the first. It is empty for the others, and for a nil roster.
func SecondImportAdvice(class *roster.Roster) string {
	if class == nil {
		return ""
	}
	return shapeOf(class.System).secondImportAdvice
}
