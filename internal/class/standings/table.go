package standings

import (
	"cmp"
	"encoding/json"
	"slices"
	"time"

	"battleship/internal/class/copies"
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
	// Within is the time limit of the last run. If that cut the games short, Wanted is the
	// games a pairing that were asked for, and Rounds the fewest that a pairing has played.
	Within    gamelog.Limit `json:"within,omitzero"`
	Wanted    int           `json:"games_wanted,omitempty"`
	Grading   grade.Weights `json:"grading"`
	Rules     grade.Rules   `json:"rules,omitempty"`
	Played    int           `json:"games"`
	Scheduled int           `json:"scheduled"`
	// Winners holds several names after a tie. It has none if no honest entry won a
	// game, or until the result is final and the leader has passed its test.
	Winners []string `json:"winners"`
	Lead    *Lead    `json:"lead"`
	// Rows is best first.
	Rows []Row `json:"standings"`
	// Copies holds the pairs of programs that share most. The games do not show them, so whoever publishes the table sets them.
	Copies []copies.Pair `json:"copies,omitempty"`
	// Assignment names the gradebook's column.
	Assignment string `json:"assignment,omitempty"`
	// UnlimitedGrades lets the gradebook hold a grade above the assignment's maximum.
	UnlimitedGrades bool `json:"-"`

	// Untested holds the leading programs that must pass a longer test before they win, by their places in the lineup.
	Untested []int `json:"-"`
	// Unopposed holds the programs for which the field has no opponent.
	Unopposed []int `json:"-"`

	cross crossTable
	// places holds each entry's place in Rows, by its place in the lineup. Some entries have no row.
	places map[int]int
	public bool
	final  bool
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

// WithoutPairings returns the table in memory that grows only with its rows. It has no results by opponent.
func (t Table) WithoutPairings() Table {
	t.cross.records = records{}
	return t
}

// Table returns the standings for the instructor. It shares nothing with the tally.
func (t *Tally) Table() Table {
	table := t.ranked(func(r Row) string { return r.Entry }, func(a, b Row) int {
		return trueFirst(!a.Made(referee.NoShow), !b.Made(referee.NoShow))
	})
	t.rate(table)
	table.cross.records = t.records.clone()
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
	if t.records.programs <= maxRated {
		t.rate(table)
	}
	table.Rows = table.Rows[:min(count, len(table.Rows))]
	return table.withoutSecrets().WithoutPairings()
}

func (t Table) withoutSecrets() Table {
	t.public = true
	t.Seed = 0
	rows := make([]Row, len(t.Rows))
	for i, r := range t.Rows {
		if r.onlyForfeited() {
			r.Games, r.Score, r.Rating = 0, Score{}, nil
		}
		rows[i] = Row{
			Rank: r.Rank, Entry: r.Entry, Index: r.Index, Guest: r.Guest, Outside: r.Outside, Earlier: r.Earlier, Winner: r.Winner, Leads: r.Leads,
			Games: r.Games, Score: r.Score, WinRate: r.WinRate, Rating: r.Rating,
			Attack: r.Attack, Defence: r.Defence, MoveTime: r.MoveTime, Habits: r.Habits,
			rulings: publicRulings(r.rulings),
		}
	}
	t.Rows = rows
	return t
}

// ranked returns the table without ratings. Rows of one rank are ordered by tieBreak, then by name.
func (t *Tally) ranked(name func(Row) string, tieBreak func(a, b Row) int) Table {
	table := t.emptyTable()
	hasStudents := slices.ContainsFunc(t.lineup.Entries, func(e gamelog.Entry) bool { return e.Enrolled })
	rows := make([]Row, len(t.entries))
	for i := range rows {
		rows[i] = t.row(i, table.cross)
		rows[i].noStudent = hasStudents && !rows[i].entry.Enrolled
		if table.cross.isUnopposed(i) {
			table.Unopposed = append(table.Unopposed, i)
		}
	}
	table.Untested = t.markLeaders(rows)
	for i, row := range rows {
		if row.Runs != nil {
			rows[i].Parts = row.gradeParts(table.Grading)
			rows[i].Grade = new(grade.Sum(rows[i].Parts))
		}
	}
	table.Rows = oneForEachSeat(rows)
	for i, row := range table.Rows {
		table.Rows[i].Entry = name(row)
	}
	rank(table.Rows, tieBreak)
	for place := range table.Rows {
		row := &table.Rows[place]
		table.places[row.Index] = place
		row.rulings = table.rulingsOn(*row)
		if row.Winner {
			table.Winners = append(table.Winners, row.Entry)
		}
	}
	table.Lead = table.cross.lead(table.Rows)
	return table
}

func (t *Tally) emptyTable() Table {
	l := t.lineup
	table := Table{
		Version: Version, Title: l.Title, Assignment: l.Assignment, Started: l.Started.Truncate(time.Second),
		Settings: l.Settings, Within: l.TimeLimit, Grading: l.Grading, Rules: l.Rules, UnlimitedGrades: l.UnlimitedGrades,
		Played: t.games, Scheduled: t.games, Winners: []string{}, cross: t.crossTable(), places: map[int]int{}, final: l.Final,
	}
	missing, fewest := table.cross.progress()
	switch {
	case !l.Final:
		table.Scheduled += max(missing-len(t.unpaired), 0)
	case fewest < l.Rounds:
		table.Wanted = l.Rounds
		table.Rounds = fewest
	}
	return table
}

// HasRow reports whether an entry of the lineup is in the table.
func (t Table) HasRow(entry int) bool {
	_, found := t.places[entry]
	return found
}

// rate gives the rows of a table their ratings.
func (t *Tally) rate(table Table) {
	if t.ratings == nil {
		t.ratings = table.cross.fit()
	}
	for i, row := range table.Rows {
		if row.Index < len(t.ratings) && !row.neverAnswered {
			table.Rows[i].Rating = t.ratings[row.Index]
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

// rank sorts by win rate, with the leaders first: late work, or an entry that was caught in
// a false answer, may have won more games. The rows that have no rank come last.
func rank(rows []Row, tieBreak func(a, b Row) int) {
	isRanked := func(r Row) bool { return !r.Earlier && !r.isDisqualified() }
	order := func(a, b Row) int {
		return cmp.Or(trueFirst(isRanked(a), isRanked(b)), trueFirst(a.Leads, b.Leads),
			cmp.Compare(b.WinRate, a.WinRate), trueFirst(a.Games > 0, b.Games > 0))
	}
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(order(a, b), tieBreak(a, b), cmp.Compare(a.Entry, b.Entry))
	})
	for i, row := range rows {
		switch {
		case !isRanked(row):
		case i > 0 && order(rows[i-1], row) == 0:
			rows[i].Rank = rows[i-1].Rank
		default:
			rows[i].Rank = Rank(i + 1)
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
