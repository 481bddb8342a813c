package roster

import (
	"slices"

	"battleship/internal/names"
)

// A Directory follows people from week to week, whichever system lists them.
// The zero value is empty.
type Directory struct {
	// People holds each person as every list has given them.
	People [][]Student
	// Prefer, if it is set, orders people who fit a student equally well. Otherwise neither is taken.
	Prefer func(a, b int) int
}

const nobody = -1

// Add returns the place in People of each student of one week, and adds those
// who are new. No two students of a week get the same place.
func (d *Directory) Add(week []Student) []int {
	places := slices.Repeat([]int{nobody}, len(week))
	taken := map[int]bool{}
	for _, candidatesFor := range d.rules() {
		// A rule decides only where it pairs one student with one person.
		claims := map[int][]int{}
		for i, student := range week {
			if places[i] != nobody {
				continue
			}
			candidates := slices.DeleteFunc(candidatesFor(student), func(person int) bool { return taken[person] })
			if len(candidates) > 1 && d.Prefer != nil {
				best := slices.MaxFunc(candidates, d.Prefer)
				candidates = slices.DeleteFunc(candidates, func(person int) bool { return d.Prefer(person, best) < 0 })
			}
			slices.Sort(candidates)
			if len(slices.Compact(candidates)) == 1 {
				claims[candidates[0]] = append(claims[candidates[0]], i)
			}
		}
		for person, students := range claims {
			if len(students) == 1 {
				places[students[0]] = person
				taken[person] = true
			}
		}
	}
	for i, student := range week {
		if places[i] == nobody {
			places[i] = len(d.People)
			d.People = append(d.People, nil)
		}
		if person := &d.People[places[i]]; !slices.Contains(*person, student) {
			*person = append(*person, student)
		}
	}
	return places
}

// RowsOf returns the row of each student, who may be as another list gave them.
// It is nil for a student whom the roster does not have, and for all if the roster is nil.
func (r *Roster) RowsOf(students []Student) []*Row {
	rows := make([]*Row, len(students))
	if r == nil {
		return rows
	}
	var directory Directory
	for _, row := range r.Rows {
		directory.People = append(directory.People, []Student{row.Student})
	}
	for i, person := range directory.Add(students) {
		if person < len(r.Rows) {
			rows[i] = &r.Rows[person]
		}
	}
	return rows
}

// rules returns the ways to find who a student may be, the surest first.
func (d *Directory) rules() []func(Student) []int {
	var byName, byShortName names.Index
	byRecord := map[Student][]int{}
	byKey := map[string][]int{}
	for person, records := range d.People {
		for _, record := range records {
			byRecord[record] = append(byRecord[record], person)
			byName.Add(record.Name, person)
			byShortName.Add(names.WithoutMiddle(record.Name), person)
			for _, key := range record.Keys() {
				byKey[key] = append(byKey[key], person)
			}
		}
	}
	sharingKey := func(s Student, wanted func(Student) bool) (people []int) {
		for _, key := range s.Keys() {
			for _, person := range byKey[key] {
				if slices.ContainsFunc(d.People[person], wanted) {
					people = append(people, person)
				}
			}
		}
		return people
	}
	notApart := func(s Student, people []int) []int {
		return slices.DeleteFunc(people, func(person int) bool { return slices.ContainsFunc(d.People[person], s.IsApartFrom) })
	}
	return []func(Student) []int{
		func(s Student) []int { return slices.Clone(byRecord[s]) },
		func(s Student) []int {
			return sharingKey(s, func(known Student) bool { return names.Match(known.Name, s.Name) })
		},
		func(s Student) []int {
			return sharingKey(s, func(known Student) bool {
				equal, _ := s.compare(known)
				return equal > 0 && (s.System == known.System || s.Email != "" && Key(s.Email) == Key(known.Email))
			})
		},
		// Two systems can give one number to different people, so there an equal name comes first.
		func(s Student) []int { return notApart(s, byName.Find(s.Name)) },
		func(s Student) []int { return notApart(s, sharingKey(s, func(Student) bool { return true })) },
		// A week with no roster may have named a file by an ID or a login.
		func(s Student) []int {
			people := slices.Clone(byKey[Key(s.Name)])
			for _, key := range s.Keys() {
				people = append(people, byName.Find(key)...)
			}
			return notApart(s, people)
		},
		func(s Student) []int {
			return notApart(s, slices.Concat(byShortName.Find(s.Name), byName.Find(names.WithoutMiddle(s.Name))))
		},
	}
}
