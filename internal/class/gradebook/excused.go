package gradebook

import (
	"strings"

	"battleship/internal/class/roster"
	"battleship/internal/class/standings"
)

// Excused returns the table's students whom the roster excuses in the assignment's
// column, each with the reason. The roster may be nil.
func Excused(table standings.Table, class *roster.Roster) map[roster.Student]string {
	if class == nil {
		return nil
	}
	shape := shapeOf(class.System)
	column, _ := shape.gradeColumn(class, OfWeek(table))
	if column.isNew() {
		return nil
	}
	var students []roster.Student
	for _, student := range table.Students() {
		students = append(students, student.Student)
	}
	reasons := map[roster.Student]string{}
	for i, row := range class.RowsOf(students) {
		if row != nil && shape.excuses(column.in(*row)) {
			reasons[students[i]] = "the roster has " + column.in(*row) + " for this assignment"
		}
	}
	return reasons
}

// excuses reports whether a cell says that the assignment does not count for its student.
// N/A is Canvas's word for work that is not assigned. In other lists it may mean no grade yet.
func (s shape) excuses(cell string) bool {
	return strings.EqualFold(cell, "EX") || strings.EqualFold(cell, "Excused") || s.unassigned != "" && strings.EqualFold(cell, s.unassigned)
}
