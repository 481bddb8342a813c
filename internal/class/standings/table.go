package standings

import (
	"cmp"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/rating"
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

	identity string
	caveats  []Caveat
}

// Table returns the standings for the instructor. It shares nothing with the tally.
func (t *Tally) Table() Table {
	h := t.header
	table := t.ranked(func(e gamelog.Entry) string { return e.Name }, func(a, b Row) int {
		return trueFirst(!a.Made(referee.NoShow), !b.Made(referee.NoShow))
	})
	for i := range table.Rows {
		row := &table.Rows[i]
		if row.Games > 0 && !row.undecided {
			row.Parts = row.gradeParts(h.Grading, row.Late && !h.Deadline.IsZero())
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
	table := t.ranked(gamelog.Entry.PublicName, func(_, _ Row) int { return 0 })
	table.caveats, table.Seed, table.Slow = publicCaveats(table.caveats), 0, nil
	for i, r := range table.Rows {
		table.Rows[i] = Row{
			Rank: r.Rank, Entry: r.Entry, Winner: r.Winner, Leads: r.Leads, Games: r.Games, Score: r.Score, WinRate: r.WinRate, Rating: r.Rating,
			Attack: r.Attack, Defence: r.Defence, Against: r.Against, MoveTime: r.MoveTime, Index: r.Index, Habits: r.Habits,
		}
	}
	return table
}

// ranked returns the table without grades. Rows of one rank are ordered by tieBreak, then by name.
func (t *Tally) ranked(name func(gamelog.Entry) string, tieBreak func(a, b Row) int) Table {
	h := t.header
	table := Table{
		Version: Version, Title: h.Title, Started: h.Started, Settings: h.Settings, Budget: h.Budget, Grading: h.Grading, Rules: h.Rules,
		Assignment: h.Assignment, Played: t.games, Scheduled: h.Scheduled(), Winners: []string{}, identity: h.Identity(),
	}
	scores := make([][]rating.Score, len(t.entries))
	for i, entry := range h.Entries {
		row := t.row(i)
		row.Entry = name(entry)
		for opponent := range t.entries {
			_, rated := t.scores(i, opponent)
			scores[i] = append(scores[i], rated)
		}
		table.Rows = append(table.Rows, row)
	}
	for i, r := range rating.Fit(scores) {
		if !table.Rows[i].neverAnswered {
			table.Rows[i].Rating = r
		}
	}
	rank(table.Rows, tieBreak)
	for i := range table.Rows {
		row := &table.Rows[i]
		for _, opponent := range table.Rows {
			score, _ := t.scores(row.Index, opponent.Index)
			row.Against = append(row.Against, score)
		}
		// The first rules gave the bonus to the leader of an unfinished tournament too.
		if row.Winner = row.Leads && (table.Finished() || h.Rules == grade.FirstRules); row.Winner {
			table.Winners = append(table.Winners, row.Entry)
		}
	}
	table.Lead, table.caveats = t.lead(table.Rows), table.findCaveats()
	return table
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
		rows[i].Leads = row.mayWin() && row.WinRate == best && row.Wins > 0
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
