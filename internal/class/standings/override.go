package standings

import (
	"fmt"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
)

// A StudentGrade is what one student gets. Partners get the same, unless one has an override.
type StudentGrade struct {
	gamelog.Student
	// Grade is nil if the student is excused, or if the entry was not judged.
	Grade    *float64  `json:"grade"`
	Override *Override `json:"override,omitempty"`
}

// Excused reports whether the week does not count for the student.
func (s StudentGrade) Excused() bool { return s.Override != nil && s.Override.Excused }

// An Override is the instructor's decision on a grade: it is set, or the student is excused.
type Override struct {
	Set     *float64 `json:"set,omitempty"`
	Excused bool     `json:"excused,omitempty"`
	Why     string   `json:"why,omitempty"`
}

// String gives the decision and its reason, as in "excused (ill)".
func (o Override) String() string {
	text := "excused"
	if !o.Excused {
		text = "given " + Figure(o.Set) + " by the instructor"
	}
	if o.Why == "" {
		return text
	}
	return fmt.Sprintf("%s (%s)", text, o.Why)
}

// Students returns everyone who gets a grade, in the order of the rows.
func (t Table) Students() (students []StudentGrade) {
	for _, row := range t.Rows {
		if !row.noStudent {
			students = append(students, row.Students...)
		}
	}
	return students
}

// WithOverrides returns the table with the override that find gives each student, if any.
// A row's own grade follows when all its students have the same, and is removed when
// they differ and none of them has it. Ranks do not change.
func (t Table) WithOverrides(find func(gamelog.Student) *Override) Table {
	t.Rows = slices.Clone(t.Rows)
	for i := range t.Rows {
		row := &t.Rows[i]
		row.Students = slices.Clone(row.Students)
		for j := range row.Students {
			student := &row.Students[j]
			student.Override = find(student.Student)
			if student.Override != nil {
				student.Grade = student.Override.Set
			}
		}
		first := row.Students[0].Grade
		if !slices.ContainsFunc(row.Students, func(s StudentGrade) bool { return Figure(s.Grade) != Figure(first) }) {
			row.Grade = first
		} else if !slices.ContainsFunc(row.Students, func(s StudentGrade) bool { return Figure(s.Grade) == Figure(row.Grade) }) {
			row.Grade = nil
		}
	}
	return t
}

// PartsFor returns a student's grade as a sum, with an override as its last part.
// It returns nil for a student who has no grade.
func (r Row) PartsFor(student StudentGrade) []grade.Part {
	switch {
	case student.Grade == nil:
		return nil
	case student.Override == nil:
		return r.Parts
	}
	change := grade.Part{Name: "Set by the instructor", Points: grade.Round(*student.Grade - grade.Sum(r.Parts)), Why: student.Override.Why}
	return append(slices.Clone(r.Parts), change)
}
