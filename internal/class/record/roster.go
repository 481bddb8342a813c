package record

import (
	"fmt"
	"slices"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/roster"
	"battleship/internal/names"
)

// NewRoster returns the event that gives the week a corrected roster. Its Submissions are the students who join.
func (w *Week) NewRoster(class *roster.Roster) (Event, error) {
	keys, listed := w.listable()
	places, err := class.Corrects(listed)
	if err != nil {
		return Event{}, err
	}
	return w.rosterEvent(class, keys, places), nil
}

// listable returns the students whom a roster may list, with their keys. Guests and unmatched work are none.
func (w *Week) listable() (keys []gamelog.Key, students []roster.Student) {
	for _, student := range w.students {
		if s := w.Submissions[student.submission]; !s.Visitor && !s.Unmatched {
			keys = append(keys, student.Key)
			students = append(students, student.Student)
		}
	}
	return keys, students
}

// rosterEvent takes, for each row of the roster, its student's place among the keys, or -1 for one who is new.
func (w *Week) rosterEvent(class *roster.Roster, keys []gamelog.Key, places []int) Event {
	e := Event{Roster: class.Text}
	for i, row := range class.Rows {
		if places[i] < 0 {
			key := gamelog.Key(len(w.students) + len(e.Submissions) + 1)
			joined := Submission{Name: names.Clean(row.Student.Name), Students: []Student{{key, row.Student}}, Enrolled: true, Joined: true}
			e.Submissions = append(e.Submissions, joined)
			continue
		}
		student := w.student(keys[places[i]])
		if student.Student != row.Student || !w.Submissions[student.submission].Enrolled {
			e.Corrected = append(e.Corrected, Student{student.Key, row.Student})
		}
	}
	return e
}

// Renamings says, for each student whom an event corrects, what their name or identifier was and will be.
func (w *Week) Renamings(e Event) (lines []string) {
	for _, corrected := range e.Corrected {
		if before, after := w.student(corrected.Key).Label(), corrected.Label(); before != after {
			lines = append(lines, fmt.Sprintf("%s is now %s.", before, after))
		}
	}
	return lines
}

// Partners returns the students whom the roster puts in a team with one, and from whom nothing came.
func (w *Week) Partners(key gamelog.Key) (partners []gamelog.Key) {
	if w.Roster == nil {
		return nil
	}
	teams := map[roster.Student]string{}
	for _, row := range w.Roster.Rows {
		teams[row.Student] = row.TeamKey()
	}
	team := teams[w.student(key).Student]
	for _, other := range w.students {
		s := w.Submissions[other.submission]
		sentNothing := s.Joined || s.Absent != "" && !s.Late
		if team != "" && teams[other.Student] == team && s.Enrolled && sentNothing && other.accepted == nil {
			partners = append(partners, other.Key)
		}
	}
	return slices.DeleteFunc(partners, func(partner gamelog.Key) bool { return partner == key })
}

// NewVisitor returns the submission of a player that is no student's, and that joins the week.
func (w *Week) NewVisitor(name string) Submission {
	return Submission{Name: name, Students: []Student{{gamelog.Key(len(w.students) + 1), roster.Student{Name: name}}}, Visitor: true}
}
