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

	identity      string
	publicWinners []string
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
	// Grade is the mean of the grades that are not dropped. It is nil if there are none.
	Grade *float64 `json:"grade"`
	// Trend is the slope of its win rate, in percentage points a week. It takes two weeks.
	Trend *float64 `json:"trend"`
	// Weeks holds nil for a week in which it was not judged.
	Weeks []*Showing `json:"weeks"`

	// Records holds the student as each week gave them. It is nil for what is no student's.
	Records    []roster.Student `json:"-"`
	publicName string
}

// A Showing is how a student did in one week.
type Showing struct {
	Rank    int     `json:"rank"`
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
	season.caveats = slices.Concat(weeklyCaveats(weekNames, tables), scaleCaveats(weekNames, tables), season.namesakeCaveats())
	season.labelNamesakes()
	return season.Dropping(0)
}

func (s *Season) addWeek(name string, table Table) {
	week := Week{Name: name, Started: table.Started, Finished: table.Finished(), Winners: table.Winners, identity: table.identity}
	for _, row := range table.Rows {
		if row.Winner {
			week.publicWinners = append(week.publicWinners, row.publicName())
		}
	}
	slices.Sort(week.publicWinners)
	s.Weeks = append(s.Weeks, week)
}

func (r *SeasonRow) add(week int, row Row, student StudentGrade) {
	// A roster spells a name better than a file does.
	if r.Entry == "" || row.Alias != "" || student.Identifier() != "" {
		r.Entry = student.Name
	}
	if r.publicName == "" || row.Alias != "" {
		r.publicName = row.publicName()
	}
	r.ID = cmp.Or(student.Identifier(), r.ID)
	if !row.noStudent {
		r.Records = append(r.Records, student.Student)
	}
	if student.Grade == nil && !student.Excused() {
		return
	}
	r.Weeks[week] = &Showing{
		Rank: row.Rank, WinRate: row.WinRate, Grade: student.Grade, Winner: row.Winner, Fault: row.Fault(),
		Override: student.Override, Excused: student.Excused(),
	}
	if !student.Excused() {
		r.Games, r.Wins = r.Games+row.Games, r.Wins+row.Wins
	}
}

// Dropping returns the season with each student's lowest grades left out of the
// mean. A student's best grade is never dropped.
func (s Season) Dropping(lowest int) Season {
	s.DropLowest, s.Rows = lowest, slices.Clone(s.Rows)
	for i := range s.Rows {
		s.Rows[i].summarise(lowest)
	}
	rankSeason(s.Rows, func(a, b SeasonRow) int {
		if a.Grade == nil || b.Grade == nil {
			return trueFirst(a.Grade != nil, b.Grade != nil)
		}
		return cmp.Or(cmp.Compare(*b.Grade, *a.Grade), cmp.Compare(b.WinRate, a.WinRate))
	})
	return s
}

func (r *SeasonRow) summarise(dropLowest int) {
	var weeks, rates, kept []float64
	var graded []*Showing
	r.Weeks, r.Titles = slices.Clone(r.Weeks), 0
	for week, showing := range r.Weeks {
		if showing == nil || showing.Excused {
			continue
		}
		r.Weeks[week] = new(*showing)
		graded, weeks, rates = append(graded, r.Weeks[week]), append(weeks, float64(week)), append(rates, 100*showing.WinRate)
		if showing.Winner {
			r.Titles++
		}
	}
	for i, showing := range slices.SortedStableFunc(slices.Values(graded), func(a, b *Showing) int { return cmp.Compare(*a.Grade, *b.Grade) }) {
		showing.Dropped = i < min(dropLowest, len(graded)-1)
	}
	for _, showing := range graded {
		if !showing.Dropped {
			kept = append(kept, *showing.Grade)
		}
	}
	r.Entered, r.WinRate = len(graded), float64(r.Wins)/float64(max(r.Games, 1))
	if len(kept) > 0 {
		r.Grade = new(grade.Round(stat.Mean(kept, nil)))
	}
	if len(weeks) > 1 {
		_, slope := stat.LinearRegression(weeks, rates, nil, false)
		r.Trend = new(grade.Round(slope))
	}
}

func rankSeason(rows []SeasonRow, order func(a, b SeasonRow) int) {
	slices.SortStableFunc(rows, order)
	for i := range rows {
		rows[i].Rank = 1 + slices.IndexFunc(rows, func(r SeasonRow) bool { return order(r, rows[i]) == 0 })
	}
}

// Public returns the season that the class may see. It has a row for each alias,
// ranked by win rate, and nothing that tells of a grade, a fault or a student.
func (s Season) Public() Season {
	public := Season{Version: s.Version, Weeks: slices.Clone(s.Weeks), caveats: publicCaveats(s.caveats)}
	for i := range public.Weeks {
		public.Weeks[i].Winners = public.Weeks[i].publicWinners
	}
	for _, r := range s.Rows {
		row := SeasonRow{
			Entry: r.publicName, Entered: r.Entered, Titles: r.Titles, Games: r.Games, Wins: r.Wins, WinRate: r.WinRate, Trend: r.Trend,
			Weeks: make([]*Showing, len(r.Weeks)),
		}
		for week, showing := range r.Weeks {
			if showing != nil && !showing.Excused {
				row.Weeks[week] = &Showing{Rank: showing.Rank, WinRate: showing.WinRate, Winner: showing.Winner}
			}
		}
		public.Rows = append(public.Rows, row)
	}
	// Of partners, the one who played the most games stands for the team.
	slices.SortStableFunc(public.Rows, func(a, b SeasonRow) int { return cmp.Or(cmp.Compare(a.Entry, b.Entry), cmp.Compare(b.Games, a.Games)) })
	public.Rows = slices.CompactFunc(public.Rows, func(a, b SeasonRow) bool { return a.Entry == b.Entry })
	rankSeason(public.Rows, func(a, b SeasonRow) int { return cmp.Compare(b.WinRate, a.WinRate) })
	return public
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
