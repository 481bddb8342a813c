package standings

import (
	"fmt"
	"slices"

	"battleship/internal/class/gamelog"
)

// seatOf returns a number that only the entries of one student or team share.
func (r Row) seatOf() int {
	if r.entry.Seat == 0 {
		return -1 - r.Index
	}
	return r.entry.Seat
}

// oneForEachSeat gives each student the row of their best program. Any other keeps a row
// only if it is in the field, where it is still the others' opponent.
func oneForEachSeat(rows []Row) []Row {
	best := map[int]*Row{}
	for i := range rows {
		row := &rows[i]
		if !row.entry.Spare && (best[row.seatOf()] == nil || row.isBetterThan(best[row.seatOf()])) {
			best[row.seatOf()] = row
		}
	}
	for _, row := range rows {
		if chosen := best[row.seatOf()]; !row.entry.Spare && chosen.Index != row.Index && chosen.Grade != nil {
			chosen.Notes = append(slices.Clip(chosen.Notes), row.passedOver())
		}
	}
	var kept []Row
	earlier := map[int]int{}
	for _, row := range rows {
		switch chosen := best[row.seatOf()]; {
		case chosen != nil && chosen.Index == row.Index:
			kept = append(kept, row.withStudents())
		case row.entry.Role == gamelog.InField:
			earlier[row.seatOf()]++
			kept = append(kept, row.asEarlier(earlier[row.seatOf()]))
		}
	}
	return kept
}

// isBetterThan puts first a program that is not judged yet, since its student cannot be given the better grade until it is.
func (r Row) isBetterThan(other *Row) bool {
	return other.Grade != nil && (r.Grade == nil || *r.Grade > *other.Grade)
}

func (r Row) passedOver() string {
	work := "the work that came in time"
	if r.Late || r.Accepted != "" {
		work = "the late work"
	}
	return fmt.Sprintf("%s would get %s, so the better grade counts", work, Figure(r.Grade))
}

// withStudents returns the row with each student's grade and status. Its own grade follows the overrides
// if all its students have the same, and is removed if they differ and none of them has it.
func (r Row) withStudents() Row {
	for _, member := range r.entry.Students {
		student := StudentGrade{Student: member.Student, Grade: r.Grade, Override: member.Override, Key: member.Key, Earlier: member.Earlier}
		student.Status = statusOf(member, r.entry, r.Grade != nil)
		if member.Override != nil {
			student.Grade = member.Override.Set
		}
		r.Students = append(r.Students, student)
	}
	switch r.Waiting() {
	case Held:
		r.Held = r.reason
	case NotJudged:
		r.Unjudged = r.reason
	}
	differs := func(grade *float64) func(StudentGrade) bool {
		return func(s StudentGrade) bool { return Figure(s.Grade) != Figure(grade) }
	}
	if len(r.Students) > 0 && !slices.ContainsFunc(r.Students, differs(r.Students[0].Grade)) {
		r.Grade = r.Students[0].Grade
	} else if len(slices.DeleteFunc(slices.Clone(r.Students), differs(r.Grade))) == 0 {
		r.Grade = nil
	}
	return r
}

// asEarlier returns the row of a program that no longer gives its students their grade.
func (r Row) asEarlier(number int) Row {
	suffix := " (earlier)"
	if number > 1 {
		suffix = fmt.Sprintf(" (earlier %d)", number)
	}
	r.Entry += suffix
	if r.Alias != "" {
		r.Alias += suffix
	}
	r.Earlier = true
	r.Leads = false
	r.Winner = false
	r.Grade = nil
	r.Parts = nil
	return r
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
