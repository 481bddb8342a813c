package standings

import (
	"fmt"
	"strings"

	"battleship/internal/draw"
)

// A SeasonStatement is one student's grade for the term, with the weeks behind it.
type SeasonStatement struct {
	Version int `json:"version"`
	StudentGrade
	// Mean is the grade that the weeks earned.
	Mean  *float64        `json:"mean"`
	Weeks []WeekStatement `json:"weeks"`
}

// A WeekStatement is one week of a student's term.
type WeekStatement struct {
	Name string `json:"name"`
	// Result is nil if the student has no grade for the week.
	Result *Showing `json:"result"`
}

// StudentGrade returns the row's student with their grade for the term.
func (r SeasonRow) StudentGrade() StudentGrade {
	result := StudentGrade{Student: r.Student, Grade: r.Grade, Override: r.Override}
	if r.Override == nil && r.Excused() {
		result.Override = &Override{Excused: true, Why: "no week counts"}
	}
	return result
}

// Find returns the row of the one student whom a name or an identifier fits.
func (s Season) Find(who string) (SeasonRow, error) {
	candidates := make([]candidate, len(s.Rows))
	for i, row := range s.Rows {
		candidates[i] = candidate{student: row.Student, records: row.Records, entryNames: []string{row.Entry}}
	}
	found, err := findCandidate(candidates, who)
	if err != nil {
		return SeasonRow{}, err
	}
	return s.Rows[found], nil
}

// Statement returns the term of the one student whom a name or an identifier fits.
func (s Season) Statement(who string) (SeasonStatement, error) {
	row, err := s.Find(who)
	if err != nil {
		return SeasonStatement{}, err
	}
	statement := SeasonStatement{Version: Version, StudentGrade: row.StudentGrade(), Mean: row.mean()}
	for i, showing := range row.Weeks {
		statement.Weeks = append(statement.Weeks, WeekStatement{s.Weeks[i].Name, showing})
	}
	return statement, nil
}

// Text draws the statement for a terminal or a pipe.
func (s SeasonStatement) Text(style draw.Style) string {
	var rows [][]string
	for _, week := range s.Weeks {
		if week.Result == nil {
			rows = append(rows, []string{week.Name, "", "", "no grade, so it does not count"})
			continue
		}
		rows = append(rows, []string{week.Name, Figure(week.Result.Grade), Percent(week.Result.WinRate), week.Result.note()})
	}
	var out strings.Builder
	out.WriteString(style.Table([]string{"week", "grade", "win rate", "note"}, rows))
	if s.Mean != nil {
		fmt.Fprintf(&out, "The mean of the weeks that count is %s.\n", Figure(s.Mean))
	}
	if s.Override != nil && !s.Excused() {
		fmt.Fprintf(&out, "The student was %s.\n", draw.Safe(s.Override.String()))
	}
	fmt.Fprintln(&out, style.Bold(s.Verdict()))
	return out.String()
}

// note says what was special about a week.
func (s Showing) note() string {
	var notes []string
	if s.Winner {
		notes = append(notes, "winner")
	}
	if s.Fault != "" {
		notes = append(notes, string(s.Fault))
	}
	if s.Override != nil {
		notes = append(notes, s.Override.String())
	}
	if s.Dropped {
		notes = append(notes, "dropped as one of the lowest")
	}
	return strings.Join(notes, listSeparator)
}
