package roster

import (
	"fmt"
	"slices"

	"battleship/internal/names"
)

// Corrects takes the roster as a corrected list of some students. For each row it returns the place of its
// student among them, or -1 for one who is new. A row is a student's if any identifier or the name is
// unchanged. Those who agree in most are paired first, and a tie is an error.
func (r *Roster) Corrects(students []Student) ([]int, error) {
	type fit struct{ row, student, agreements int }
	var fits []fit
	candidatesFor := indexOf(students)
	for i, row := range r.Rows {
		for _, place := range candidatesFor(row.Student) {
			fits = append(fits, fit{i, place, agreements(row.Student, students[place])})
		}
	}
	slices.SortStableFunc(fits, func(a, b fit) int { return b.agreements - a.agreements })
	ofRow, ofStudent := map[int]fit{}, map[int]fit{}
	for _, f := range fits {
		rowsFit, rowIsTaken := ofRow[f.row]
		studentsFit, studentIsTaken := ofStudent[f.student]
		switch {
		case !rowIsTaken && !studentIsTaken:
			ofRow[f.row] = f
			ofStudent[f.student] = f
		case rowIsTaken && rowsFit.agreements > f.agreements, studentIsTaken && studentsFit.agreements > f.agreements:
		case rowIsTaken:
			return nil, ambiguous(r.Rows[f.row].Student, students[rowsFit.student], students[f.student])
		default:
			return nil, ambiguous(students[f.student], r.Rows[studentsFit.row].Student, r.Rows[f.row].Student)
		}
	}
	places := slices.Repeat([]int{nobody}, len(r.Rows))
	for row, f := range ofRow {
		places[row] = f.student
	}
	return places, nil
}

func ambiguous(one, either, or Student) error {
	return fmt.Errorf("cannot tell whether %s is %s or %s: correct the roster in two steps, "+
		"each of which leaves the student a name or an identifier that is theirs alone", one.Label(), either.Label(), or.Label())
}

// indexOf returns a function that finds the students who share a name or an identifier with one.
func indexOf(students []Student) func(Student) []int {
	var byName names.Index
	byKey := map[string][]int{}
	for place, student := range students {
		byName.Add(student.Name, place)
		for _, key := range student.keysOrName() {
			byKey[key] = append(byKey[key], place)
		}
	}
	return func(student Student) []int {
		found := byName.Find(student.Name)
		for _, key := range student.Keys() {
			found = append(found, byKey[key]...)
		}
		slices.Sort(found)
		return slices.Compact(found)
	}
}

// keysOrName allows for a week that had no roster, in which a file may be named by an ID or a login.
func (s Student) keysOrName() []string {
	if keys := s.Keys(); keys != nil {
		return keys
	}
	return []string{Key(s.Name)}
}

// agreements counts what a row has in common with a student. The very same spelling counts for more than a name that only matches.
func agreements(row, student Student) (count int) {
	for _, key := range student.keysOrName() {
		if slices.Contains(row.Keys(), key) {
			count += 2
		}
	}
	if names.Match(row.Name, student.Name) {
		count += 2
	}
	if row == student {
		count++
	}
	return count
}
