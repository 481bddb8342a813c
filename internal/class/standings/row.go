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

// A Row is one entry's result. What cannot be known without games is nil.
type Row struct {
	Rank    int    `json:"rank"`
	Entry   string `json:"entry"`
	Runs    *bool  `json:"runs"`
	Correct *bool  `json:"correct"`
	Winner  bool   `json:"winner"`
	// Grade is nil if the entry was not judged or cannot be told from another, or if its students are excused.
	Grade *float64 `json:"grade"`
	Games int      `json:"games"`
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

	// MoveTime is the mean of the milliseconds that it took to answer.
	MoveTime *float64 `json:"move_ms"`
	// Parts add up to the grade that the games earned.
	Parts []grade.Part `json:"grade_parts"`
	// Students get the grade. Where the log names none, the entry's name stands for one.
	Students  []StudentGrade `json:"students"`
	Alias     string         `json:"alias,omitempty"`
	Submitted time.Time      `json:"submitted,omitzero"`
	Late      bool           `json:"late"`
	SameAs    []string       `json:"same_as,omitempty"`
	Starter   bool           `json:"starter,omitempty"`
	Notes     []string       `json:"notes,omitempty"`
	// Disqualified is set if false answers cost the entry all its wins.
	Disqualified bool `json:"disqualified,omitempty"`

	// Leads is set for the best honest win rate, whether or not games remain.
	Leads bool `json:"-"`
	// Index is the entry's place in the log's header.
	Index  int    `json:"-"`
	Habits Habits `json:"-"`

	// neverAnswered is set if it made faults and wrote no code in any game.
	neverAnswered bool
	// noStudent is set for a guest or for unmatched work, among entries that have students.
	noStudent, unmatched bool
	// stray is set for a guest or unmatched work whose games count for nobody else.
	stray bool
	// undecided is set for a student who seems absent, but whose work may be among the unmatched.
	undecided bool
	// slowGames is its games a pairing, if it was too slow to play them all.
	slowGames int
}

// Made reports whether the entry made any of the faults.
func (r Row) Made(kinds ...referee.Fault) bool {
	return slices.ContainsFunc(r.Faults, func(f FaultCount) bool { return slices.Contains(kinds, f.Kind) })
}

// Fault returns the entry's commonest fault, if it made any.
func (r Row) Fault() referee.Fault { return r.commonestFault().Kind }

func (r Row) commonestFault() gamelog.Fault {
	if len(r.Faults) == 0 {
		return gamelog.Fault{}
	}
	return r.Faults[0].Fault
}

func (r Row) publicName() string { return cmp.Or(r.Alias, r.Entry) }

func (r Row) mayWin() bool { return r.Games > 0 && !r.Made(referee.FalseAnswer) && !r.stray }

func (t *Tally) row(index int) Row {
	e, entry := &t.entries[index], t.header.Entries[index]
	row := Row{
		Unjudged: entry.Unjudged, Index: index, Habits: e.habits, Attack: e.attack.value(), Defence: e.defence.value(),
		Faults: []FaultCount{}, Alias: entry.Alias, Submitted: entry.Submitted, Late: entry.Late, SameAs: entry.SameAs,
		Starter: entry.Starter, Notes: entry.Notes, Disqualified: t.disqualified(index), slowGames: t.header.Slow[entry.Name],
		neverAnswered: e.neverAnswered(), stray: t.isStray(index), undecided: entry.Undecided, noStudent: t.matched > 0 && len(entry.Students) == 0, unmatched: entry.Unmatched,
	}
	if micros := e.moveTime.value(); micros != nil {
		row.MoveTime = new(math.Round(*micros) / 1000)
	}
	for _, student := range entry.Students {
		row.Students = append(row.Students, StudentGrade{Student: student})
	}
	if row.Students == nil {
		row.Students = []StudentGrade{{Student: gamelog.Student{Name: entry.Name}}}
	}
	for opponent := range t.entries {
		score, _ := t.scores(index, opponent)
		row.Score = Score{row.Wins + score.Wins, row.Losses + score.Losses, row.Draws + score.Draws}
	}
	for _, fault := range e.faults {
		row.Faults = append(row.Faults, *fault)
	}
	kinds := gamelog.FaultKinds()
	slices.SortFunc(row.Faults, func(a, b FaultCount) int {
		return cmp.Or(cmp.Compare(b.Count, a.Count), cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind)))
	})
	if row.Games = row.Score.Games(); row.Games > 0 {
		row.WinRate = float64(row.Wins) / float64(row.Games)
		row.Runs = new(!row.Made(stopsRunning()...) && (!row.neverAnswered || t.header.Rules == grade.FirstRules))
		row.Correct = new(len(row.Faults) == 0)
	}
	return row
}
