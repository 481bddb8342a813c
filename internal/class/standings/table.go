package standings

import (
	"cmp"
	"math"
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
	gamelog.Terms
	Grading   grade.Weights `json:"grading"`
	Played    int           `json:"games"`
	Scheduled int           `json:"scheduled"`
	// Winners holds several names after a tie, and none if no honest entry won a game.
	Winners []string `json:"winners"`
	Lead    *Lead    `json:"lead"`
	// Rows is best first.
	Rows []Row `json:"standings"`
}

// A Lead compares a sole winner with the next entry that could have won.
type Lead struct {
	Over         string `json:"over"`
	WithinChance bool   `json:"within_chance"`
}

// A Row is one entry's result. What cannot be known without games is nil.
type Row struct {
	Rank    int      `json:"rank"`
	Entry   string   `json:"entry"`
	Runs    *bool    `json:"runs"`
	Correct *bool    `json:"correct"`
	Winner  bool     `json:"winner"`
	Grade   *float64 `json:"grade"`
	Games   int      `json:"games"`
	Score
	WinRate float64        `json:"win_rate"`
	Rating  *rating.Rating `json:"rating"`
	// Attack is the mean of the shots that it took to sink a fleet, and Defence
	// of those that it took to sink its own.
	Attack  *float64 `json:"attack_shots"`
	Defence *float64 `json:"defence_shots"`
	// Faults is commonest first.
	Faults   []FaultCount `json:"faults"`
	Unjudged string       `json:"unjudged,omitempty"`
	// Against is the entry's line of the cross table, in the order of the rows.
	Against []Score `json:"against"`

	// Index is the entry's place in the log's header.
	Index  int    `json:"-"`
	Habits Habits `json:"-"`
}

// Made reports whether the entry made any of the faults.
func (r Row) Made(kinds ...referee.Fault) bool {
	return slices.ContainsFunc(r.Faults, func(f FaultCount) bool { return slices.Contains(kinds, f.Kind) })
}

// Fault returns the entry's commonest fault, if it made any.
func (r Row) Fault() referee.Fault {
	if len(r.Faults) == 0 {
		return ""
	}
	return r.Faults[0].Kind
}

func (r Row) mayWin() bool { return r.Games > 0 && !r.Made(referee.FalseAnswer) }

// Table returns the standings. It shares nothing with the tally.
func (t *Tally) Table() Table {
	h := t.header
	table := Table{
		Version: Version, Title: h.Title, Started: h.Started, Terms: h.Terms, Grading: h.Grading,
		Played: t.games, Scheduled: h.Schedule().Len(), Winners: []string{},
	}
	scores := make([][]rating.Score, len(t.entries))
	for i, e := range t.entries {
		scores[i] = e.rated
	}
	for i, r := range rating.Fit(scores) {
		row := t.row(i)
		row.Rating = r
		table.Rows = append(table.Rows, row)
	}
	rank(table.Rows)
	for i := range table.Rows {
		row := &table.Rows[i]
		for _, opponent := range table.Rows {
			row.Against = append(row.Against, t.entries[row.Index].against[opponent.Index])
		}
		if row.Winner {
			table.Winners = append(table.Winners, row.Entry)
		}
		if row.Games > 0 {
			row.Grade = new(math.Round(10*h.Grading.Grade(grade.Merits{
				NoShow: row.Made(referee.NoShow), Runs: *row.Runs, Correct: *row.Correct, Winner: row.Winner, WinRate: row.WinRate,
			})) / 10)
		}
	}
	if next := slices.IndexFunc(table.Rows[1:], Row.mayWin); len(table.Winners) == 1 && next >= 0 {
		runnerUp := table.Rows[1+next]
		table.Lead = &Lead{runnerUp.Entry, t.withinChance(table.Rows[0], runnerUp)}
	}
	return table
}

func (t *Tally) row(index int) Row {
	e, entry := t.entries[index], t.header.Entries[index]
	row := Row{
		Entry: entry.Name, Unjudged: entry.Unjudged, Index: index, Habits: e.habits,
		Attack: e.attack.value(), Defence: e.defence.value(), Faults: []FaultCount{},
	}
	for _, score := range e.against {
		row.Score = Score{row.Wins + score.Wins, row.Losses + score.Losses, row.Draws + score.Draws}
	}
	for _, kind := range gamelog.FaultKinds() {
		if fault := e.faults[kind]; fault != nil {
			row.Faults = append(row.Faults, *fault)
		}
	}
	slices.SortStableFunc(row.Faults, func(a, b FaultCount) int { return cmp.Compare(b.Count, a.Count) })
	if row.Games = row.Score.Games(); row.Games > 0 {
		row.WinRate = float64(row.Wins) / float64(row.Games)
		row.Runs = new(!row.Made(referee.NoShow, referee.Build, referee.Crash))
		row.Correct = new(len(row.Faults) == 0)
	}
	return row
}

// rank sorts by win rate, marks the winners, and puts them first: an entry
// caught in a false answer may have won more games.
func rank(rows []Row) {
	var best float64
	for _, row := range rows {
		if row.mayWin() {
			best = max(best, row.WinRate)
		}
	}
	for i, row := range rows {
		rows[i].Winner = row.mayWin() && row.WinRate == best && row.Wins > 0
	}
	order := func(a, b Row) int {
		return cmp.Or(trueFirst(a.Winner, b.Winner), cmp.Compare(b.WinRate, a.WinRate), trueFirst(a.Games > 0, b.Games > 0))
	}
	slices.SortFunc(rows, func(a, b Row) int {
		return cmp.Or(order(a, b), trueFirst(!a.Made(referee.NoShow), !b.Made(referee.NoShow)), cmp.Compare(a.Entry, b.Entry))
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

// withinChance reports whether luck could explain the gap between two win
// rates, at the 5% level. Each pairing is taken as so many tosses of its own coin.
func (t *Tally) withinChance(a, b Row) bool {
	var variance float64
	weightA, weightB := 1/float64(a.Games), 1/float64(b.Games)
	for opponent := range t.entries {
		switch opponent {
		case a.Index:
		case b.Index: // a win for one is a loss for the other
			variance += t.winVariance(a.Index, b.Index) * (weightA + weightB) * (weightA + weightB)
		default:
			variance += t.winVariance(a.Index, opponent)*weightA*weightA + t.winVariance(b.Index, opponent)*weightB*weightB
		}
	}
	return a.WinRate-b.WinRate <= rating.Z95*math.Sqrt(variance)
}

// winVariance leaves out forfeits, which owe nothing to luck. One win and one
// loss are added to the coin, so that a short sweep is not taken for certainty.
func (t *Tally) winVariance(entry, opponent int) float64 {
	own, other := t.entries[entry].rated[opponent], t.entries[opponent].rated[entry]
	wins := own.Won + other.Fouled
	games := wins + own.Lost + own.Fouled
	chance := (wins + 1) / (games + 2)
	return games * chance * (1 - chance)
}
