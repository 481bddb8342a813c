package standings

import (
	"cmp"
	"slices"
	"time"

	"gonum.org/v1/gonum/stat"

	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
	"battleship/referee"
)

// A Season is a term's tournaments taken together.
type Season struct {
	Version int    `json:"version"`
	Weeks   []Week `json:"weeks"`
	// DropLowest is how many of each student's lowest grades are left out of the mean.
	DropLowest int `json:"drop_lowest"`
	// Rows is by mean grade, best first.
	Rows []SeasonRow `json:"standings"`

	caveats []Caveat
}

// A Week is one tournament of a season.
type Week struct {
	Name     string    `json:"name"`
	Started  time.Time `json:"started"`
	Finished bool      `json:"finished"`
	Winners  []string  `json:"winners"`

	// aliases is set if the class saw the week's students under aliases.
	aliases bool
	results []publicResult
	caveats []Caveat
}

// A SeasonRow is one student's term, or that of an entry that is no student's.
type SeasonRow struct {
	Rank int `json:"rank"`
	// Entry is the student's name.
	Entry string `json:"entry"`
	ID    string `json:"id,omitempty"`
	// Entered counts the weeks in which it has a grade.
	Entered int     `json:"entered"`
	Titles  int     `json:"titles"`
	Games   int     `json:"games"`
	Wins    int     `json:"wins"`
	WinRate float64 `json:"win_rate"`
	// Grade is the mean of the grades that are not dropped, or what an Override makes it. It is nil if there are none.
	Grade *float64 `json:"grade"`
	// Trend is the slope of its win rate, in percentage points a week. It takes two weeks.
	Trend *float64 `json:"trend"`
	// Weeks holds nil for a week in which it was not judged.
	Weeks []*Showing `json:"weeks"`

	// Student is the record that spells the name best.
	Student roster.Student `json:"student,omitzero"`
	// Records holds the student as each week gave them. It is nil for what is no student's.
	Records []roster.Student `json:"records,omitempty"`
	// Guest is set for a guest or unmatched work, which ranks below every student.
	Guest bool `json:"guest,omitempty"`
	// Override is the instructor's decision on the whole term.
	Override *Override `json:"override,omitempty"`

	// enrolled is set if a roster or a course system listed the student in any week.
	enrolled bool
	// onRoster is set if Student comes from a roster.
	onRoster bool
}

// A Showing is how a student did in one week.
type Showing struct {
	Rank    Rank    `json:"rank"`
	WinRate float64 `json:"win_rate"`
	// Grade is nil if the student is excused.
	Grade    *float64      `json:"grade"`
	Winner   bool          `json:"winner"`
	Fault    referee.Fault `json:"fault,omitempty"`
	Override *Override     `json:"override,omitempty"`
	Excused  bool          `json:"excused,omitempty"`
	Dropped  bool          `json:"dropped,omitempty"`
}

// NewSeason adds up tables, earliest first, each with its week's name. It follows
// each student by identity, and gives partners a row each.
func NewSeason(weekNames []string, tables []Table) Season {
	season := Season{Version: Version, Rows: []SeasonRow{}}
	var directory roster.Directory
	for week, table := range tables {
		season.addWeek(weekNames[week], table)
		var students []roster.Student
		for _, row := range table.Rows {
			for _, student := range row.Students {
				students = append(students, student.Student)
			}
		}
		people := directory.Add(students)
		for len(season.Rows) < len(directory.People) {
			season.Rows = append(season.Rows, SeasonRow{Weeks: make([]*Showing, len(tables))})
		}
		for _, row := range table.Rows {
			for _, student := range row.Students {
				season.Rows[people[0]].add(week, row, student)
				people = people[1:]
			}
		}
	}
	season.caveats = slices.Concat(weeklyCaveats(season.Weeks), scaleCaveats(weekNames, tables), season.namesakeCaveats(), season.leftOutCaveats())
	season.labelNamesakes()
	return season.Dropping(0)
}

func (s *Season) addWeek(name string, table Table) {
	week := Week{
		Name: name, Started: table.Started, Finished: table.Finished(), Winners: table.Winners,
		aliases: table.hasAliases(),
	}
	for _, row := range table.Rows {
		if len(row.Students) > 0 {
			week.results = append(week.results, newPublicResult(row))
		}
	}
	// The other rulings are settled, and are on the week's own pages.
	for _, caveat := range table.WithShortNames().Caveats() {
		if caveat.Scope == WholeResult || caveat.Waits != "" {
			week.caveats = append(week.caveats, caveat)
		}
	}
	s.Weeks = append(s.Weeks, week)
}

func (r *SeasonRow) add(week int, row Row, student StudentGrade) {
	// A roster spells a name better than a download does, and that better than a file's name.
	onRoster := row.Alias != ""
	if r.Entry == "" || onRoster || student.Identifier() != "" && !r.onRoster {
		r.Entry = student.Name
		r.Student = student.Student
		r.onRoster = onRoster
	}
	r.ID = cmp.Or(student.Identifier(), r.ID)
	r.enrolled = r.enrolled || row.entry.Enrolled
	r.Guest = (r.Guest || row.noStudent) && !r.enrolled
	if !row.noStudent {
		r.Records = slices.Concat(r.Records, student.Earlier, []roster.Student{student.Student})
	}
	if student.Grade == nil && !student.Excused() {
		return
	}
	r.Weeks[week] = &Showing{
		Rank: row.Rank, WinRate: row.WinRate, Grade: student.Grade, Winner: row.Winner, Fault: row.Fault(),
		Override: student.Override, Excused: student.Excused(),
	}
	if student.Status == Disqualified {
		r.Weeks[week].Rank = 0
		r.Weeks[week].Winner = false
	}
	if !student.Excused() {
		r.Games += row.Games
		r.Wins += row.Wins
	}
}

// Excused reports whether the student is excused from the term, or from every week that would count.
func (r SeasonRow) Excused() bool {
	if r.Override != nil {
		return r.Override.Excused
	}
	return r.Grade == nil && slices.ContainsFunc(r.Weeks, func(s *Showing) bool { return s != nil && s.Excused })
}

// WithOverrides returns the season with the override that find gives each row, if any.
func (s Season) WithOverrides(find func(place int) *Override) Season {
	s.Rows = slices.Clone(s.Rows)
	for place := range s.Rows {
		s.Rows[place].Override = find(place)
	}
	return s.Dropping(s.DropLowest)
}

// Dropping returns the season with each student's lowest grades left out of the
// mean. A student's best grade is never dropped.
func (s Season) Dropping(lowest int) Season {
	s.DropLowest = lowest
	s.Rows = slices.Clone(s.Rows)
	for i := range s.Rows {
		row := &s.Rows[i]
		row.Weeks = withDropped(row.Weeks, lowest)
		row.sumResults()
		row.Grade = row.mean()
		if row.Override != nil {
			row.Grade = row.Override.Set
		}
	}
	rankSeason(s.Rows, func(a, b SeasonRow) int {
		if a.Grade == nil || b.Grade == nil {
			return trueFirst(a.Grade != nil, b.Grade != nil)
		}
		return cmp.Or(cmp.Compare(*b.Grade, *a.Grade), cmp.Compare(b.WinRate, a.WinRate))
	})
	return s
}

// counts reports whether a week has a result that is not excused.
func (s *Showing) counts() bool { return s != nil && !s.Excused }

// withDropped returns a copy of a student's weeks, with the lowest marked.
func withDropped(weeks []*Showing, lowest int) []*Showing {
	weeks = slices.Clone(weeks)
	var graded []*Showing
	for week, showing := range weeks {
		if showing.counts() {
			weeks[week] = new(*showing)
			graded = append(graded, weeks[week])
		}
	}
	slices.SortStableFunc(graded, func(a, b *Showing) int { return cmp.Compare(*a.Grade, *b.Grade) })
	for _, showing := range graded {
		showing.Dropped = false
	}
	// A disqualification is never dropped. Nor is a better week in its place, if that would lower the mean.
	graded = slices.DeleteFunc(graded, func(s *Showing) bool { return s.Override.Disqualifies() })
	for _, showing := range graded[:min(lowest, max(len(graded)-1, 0))] {
		showing.Dropped = *showing.Grade <= *SeasonRow{Weeks: weeks}.mean()
	}
	return weeks
}

// mean returns the mean of the grades that count, or nil if there are none.
func (r SeasonRow) mean() *float64 {
	var grades []float64
	for _, showing := range r.Weeks {
		if showing.counts() && showing.Grade != nil && !showing.Dropped {
			grades = append(grades, *showing.Grade)
		}
	}
	if grades == nil {
		return nil
	}
	return new(grade.Round(stat.Mean(grades, nil)))
}

// sumResults fills in all that follows from the row's weeks and wins, but for the grade.
func (r *SeasonRow) sumResults() {
	var weeks, rates []float64
	r.Titles = 0
	for week, showing := range r.Weeks {
		if !showing.counts() {
			continue
		}
		weeks = append(weeks, float64(week))
		rates = append(rates, 100*showing.WinRate)
		if showing.Winner {
			r.Titles++
		}
	}
	r.Entered = len(weeks)
	r.WinRate = float64(r.Wins) / float64(max(r.Games, 1))
	if len(weeks) > 1 {
		_, slope := stat.LinearRegression(weeks, rates, nil, false)
		r.Trend = new(grade.Round(slope))
	}
}

// rankSeason sorts the students and then the guests, and gives equal rows one rank.
func rankSeason(rows []SeasonRow, byResult func(a, b SeasonRow) int) {
	order := func(a, b SeasonRow) int { return cmp.Or(trueFirst(!a.Guest, !b.Guest), byResult(a, b)) }
	slices.SortStableFunc(rows, order)
	for i := range rows {
		rows[i].Rank = i + 1
		if i > 0 && order(rows[i-1], rows[i]) == 0 {
			rows[i].Rank = rows[i-1].Rank
		}
	}
}

// WithShortNames returns the season as people see it, with "champion" for "champion/champion".
func (s Season) WithShortNames() Season {
	shown := s
	shown.Rows = slices.Clone(s.Rows)
	for i, row := range s.Rows {
		shown.Rows[i].Entry = shortName(row.Entry, func(other string) bool {
			return slices.ContainsFunc(s.Rows, func(r SeasonRow) bool { return r.Entry == other })
		})
	}
	return shown
}

// labelNamesakes adds the ID to the name of each row whose name another has.
func (s *Season) labelNamesakes() {
	count := map[string]int{}
	for _, row := range s.Rows {
		count[row.Entry]++
	}
	for i, row := range s.Rows {
		if count[row.Entry] > 1 && row.ID != "" {
			s.Rows[i].Entry += " (" + row.ID + ")"
		}
	}
}
