package standings

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/draw"
	"battleship/referee"
)

// Version is the version of the JSON that is printed for tables, seasons and matches.
const Version = 1

// A Table is the result of a tournament, so far.
type Table struct {
	Version int       `json:"version"`
	Title   string    `json:"title,omitempty"`
	Started time.Time `json:"started"`
	gamelog.Settings
	gamelog.Budget
	Grading   grade.Weights `json:"grading"`
	Rules     grade.Rules   `json:"rules,omitempty"`
	Played    int           `json:"games"`
	Scheduled int           `json:"scheduled"`
	// Winners holds several names after a tie. It has none if no honest entry won a
	// game, or if games remain to be played.
	Winners []string `json:"winners"`
	Lead    *Lead    `json:"lead"`
	// Rows is best first.
	Rows []Row `json:"standings"`
	// Assignment names the gradebook's column.
	Assignment string `json:"assignment,omitempty"`
	// UnlimitedGrades lets the gradebook hold a grade above the assignment's maximum.
	UnlimitedGrades bool `json:"-"`

	identity string
	cross    crossTable
	// places holds each entry's place in Rows, in the order of the header.
	places []int
	public bool
}

// MarshalJSON implements json.Marshaler. It fills in each row's Against.
func (t Table) MarshalJSON() ([]byte, error) {
	type fields Table // without this method
	full := fields(t)
	full.Rows = slices.Clone(t.Rows)
	for i, row := range t.Rows {
		full.Rows[i].Against = t.against(row)
	}
	return json.Marshal(full)
}

// WithoutPairings returns the table in memory that grows only with its rows. Its Pairings are empty.
func (t Table) WithoutPairings() Table {
	t.cross = crossTable{statuses: make([]status, len(t.cross.statuses))}
	return t
}

// Table returns the standings for the instructor. It shares nothing with the tally.
func (t *Tally) Table() Table {
	table := t.ranked(func(r Row) string { return r.Entry }, func(a, b Row) int {
		return trueFirst(!a.Made(referee.NoShow), !b.Made(referee.NoShow))
	})
	t.rate(table)
	table.cross.records = t.records.clone()
	for i := range table.Rows {
		row := &table.Rows[i]
		if row.judged() {
			row.Parts = row.gradeParts(table.Grading, row.Late && !t.header.Deadline.IsZero())
			row.Grade = new(grade.Sum(row.Parts))
		}
		for i := range row.Students {
			row.Students[i].Grade = row.Grade
		}
	}
	return table
}

// PublicTable returns the standings that the class may see: aliases, results
// and habits, with nothing that tells of a grade, a fault or a student.
func (t *Tally) PublicTable() Table {
	table := t.ranked(Row.publicName, func(_, _ Row) int { return 0 })
	t.rate(table)
	table.cross.records = t.records.clone()
	return table.withoutSecrets()
}

// Leaders returns the first rows of the public table, without their pairings. It is
// quick enough to call while games are played, since it rates only a field of moderate size.
func (t *Tally) Leaders(count int) Table {
	const maxRated = 200
	table := t.ranked(Row.publicName, func(_, _ Row) int { return 0 })
	if t.records.players <= maxRated {
		t.rate(table)
	}
	table.Rows = table.Rows[:min(count, len(table.Rows))]
	return table.withoutSecrets().WithoutPairings()
}

func (t Table) withoutSecrets() Table {
	t.public = true
	t.Seed = 0
	t.Slow = nil
	rows := make([]Row, len(t.Rows))
	for i, r := range t.Rows {
		rows[i] = Row{
			Rank: r.Rank, Entry: r.Entry, Index: r.Index, Guest: r.Guest, Winner: r.Winner, Leads: r.Leads,
			Games: r.Games, Score: r.Score, WinRate: r.WinRate, Rating: r.Rating,
			Attack: r.Attack, Defence: r.Defence, MoveTime: r.MoveTime, Habits: r.Habits,
			rulings: publicRulings(r.rulings),
		}
	}
	t.Rows = rows
	return t
}

// ranked returns the table without grades or ratings. Rows of one rank are ordered by tieBreak, then by name.
func (t *Tally) ranked(name func(Row) string, tieBreak func(a, b Row) int) Table {
	h := t.header
	table := Table{
		Version: Version, Title: h.Title, Assignment: h.Assignment, Started: h.Started,
		Settings: h.Settings, Budget: h.Budget, Grading: h.Grading, Rules: h.Rules, UnlimitedGrades: h.UnlimitedGrades,
		Played: t.games, Scheduled: h.Scheduled(), Winners: []string{},
		identity: h.Identity(), cross: t.crossTable(), places: make([]int, len(h.Entries)),
	}
	for i := range h.Entries {
		row := t.row(i, table.cross)
		row.Entry = name(row)
		table.Rows = append(table.Rows, row)
	}
	rank(table.Rows, tieBreak)
	for place := range table.Rows {
		row := &table.Rows[place]
		table.places[row.Index] = place
		row.rulings = row.findRulings(table.Rows[0])
		row.Winner = row.Leads && (table.Finished() || !t.policy.BonusWaits)
		if row.Winner {
			table.Winners = append(table.Winners, row.Entry)
		}
	}
	table.Lead = table.cross.lead(table.Rows)
	return table
}

// rate gives the rows of a table their ratings.
func (t *Tally) rate(table Table) {
	if t.ratings == nil {
		t.ratings = table.cross.fit()
	}
	for entry, rated := range t.ratings {
		if row := &table.Rows[table.places[entry]]; !row.neverAnswered {
			row.Rating = rated
		}
	}
}

// WithShortNames returns the table as people see it, with "champion" for "champion/champion".
func (t Table) WithShortNames() Table {
	short := func(name string) string {
		return shortName(name, func(other string) bool {
			return slices.ContainsFunc(t.Rows, func(r Row) bool { return r.Entry == other || r.Alias == other })
		})
	}
	shown := t
	shown.Rows = slices.Clone(t.Rows)
	for i := range shown.Rows {
		shown.Rows[i].Entry = short(t.Rows[i].Entry)
	}
	if t.Lead != nil {
		shown.Lead = &Lead{short(t.Lead.Over), t.Lead.WithinChance}
	}
	return shown
}

// shortName shortens a built-in player's name, unless somebody else has the short one.
func shortName(name string, taken func(string) bool) string {
	if short := draw.PlayerName(name); short != name && !taken(short) {
		return short
	}
	return name
}

// rank sorts by win rate, marks the leaders, and puts them first: an entry
// caught in a false answer may have won more games.
func rank(rows []Row, tieBreak func(a, b Row) int) {
	var best float64
	for _, row := range rows {
		if row.mayWin() {
			best = max(best, row.WinRate)
		}
	}
	for i, row := range rows {
		rows[i].Leads = row.mayWin() && row.WinRate == best && best > 0
	}
	order := func(a, b Row) int {
		return cmp.Or(trueFirst(a.Leads, b.Leads), cmp.Compare(b.WinRate, a.WinRate), trueFirst(a.Games > 0, b.Games > 0))
	}
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(order(a, b), tieBreak(a, b), cmp.Compare(a.Entry, b.Entry))
	})
	for i := range rows {
		rows[i].Rank = i + 1
		if i > 0 && order(rows[i-1], rows[i]) == 0 {
			rows[i].Rank = rows[i-1].Rank
		}
	}
}

func trueFirst(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
