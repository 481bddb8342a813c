package gradebook

import (
	"strings"

	"battleship/internal/class/roster"
)

// Excuses returns the students whom a roster excuses in an assignment's column, each with the reason. The roster may be nil.
func Excuses(class *roster.Roster, assignment string) map[roster.Student]string {
	if class == nil {
		return nil
	}
	s, _ := Book{Assignment: assignment}.sheetFor(class)
	reasons := map[roster.Student]string{}
	for _, row := range class.Rows {
		if cell := s.column.in(row); s.excuses(cell) {
			reasons[row.Student] = "the roster has " + cell + " for this assignment"
		}
	}
	return reasons
}

// excuses reports whether a cell says that the assignment does not count for its student.
// N/A is Canvas's word for work that is not assigned. In other lists it may mean no grade yet.
func (s sheet) excuses(cell string) bool {
	return strings.EqualFold(cell, "EX") || strings.EqualFold(cell, "Excused") || s.shape.isUnassigned(cell) && !s.isHidden
}

func (s shape) isUnassigned(cell string) bool {
	return s.unassigned != "" && strings.EqualFold(cell, s.unassigned)
}
