package standings

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/rating"
	"battleship/internal/draw"
	"battleship/referee"
)

// A Row is one entry's result. What cannot be known without games is nil.
type Row struct {
	Rank    int    `json:"rank"`
	Entry   string `json:"entry"`
	Runs    *bool  `json:"runs"`
	Correct *bool  `json:"correct"`
	Winner  bool   `json:"winner"`
	// Grade is nil if the entry is held or not judged, or if overrides leave none of its students with it.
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
	// Against is the entry's line of the cross table, in the order of the rows. It is
	// filled only in a table's JSON, because it is large. Table.Pairings gives the same results.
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
	// Forfeits counts those of its wins that came from an opponent's fault or absence.
	Forfeits int `json:"forfeit_wins"`
	// Held says why the work cannot be played, and Accepted why the instructor accepted it.
	Held     string `json:"held,omitempty"`
	Accepted string `json:"accepted,omitempty"`
	// Guest is set for a guest or unmatched work whose games count for no student.
	Guest bool `json:"guest,omitempty"`

	// Leads is set for the best honest win rate, whether or not games remain.
	Leads bool `json:"-"`
	// Index is the entry's place in the log's header.
	Index  int    `json:"-"`
	Habits Habits `json:"-"`

	// neverAnswered is set if it made faults and wrote no code in any game.
	neverAnswered bool
	// noStudent is set for a guest or for unmatched work, among entries that have students.
	noStudent, unmatched bool
	// undecided is set for a student who seems absent, but whose work may be among the unmatched.
	undecided bool
	// slowGames is its games a pairing, if it was too slow to play them all.
	slowGames int
	// tooFewGames is set for a slow entry that has played, but not enough to be judged.
	tooFewGames bool
	// outOfTime is set for an entry that a time limit left without any games.
	outOfTime bool
	// alone is set for the only entry that plays.
	alone bool
	// heldIn is the folder, inside the results folder, that has its held or unmatched work.
	heldIn string
	// uncounted is the number of its games against guests.
	uncounted int
	conduct   conduct
	// unaudited is set if time ran out during its test for ships that move.
	unaudited bool
	// enrolled is set if a roster or a course system says whose it is.
	enrolled bool
	rulings  []ruling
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

// movedShips reports whether the test for ships that move convicted the entry.
func (r Row) movedShips() bool { return len(r.Faults) > 0 && r.Faults[0].Audit }

// judged reports whether the entry has a result that can be graded.
func (r Row) judged() bool { return r.Runs != nil && r.Held == "" && !r.undecided && !r.tooFewGames }

func (r Row) mayWin() bool {
	return (r.Games > 0 || r.alone) && !r.tooFewGames && !r.Guest && !r.Made(referee.FalseAnswer)
}

// row returns an entry's result, without its rank, its rating or its grade.
func (t *Tally) row(index int, cross crossTable) Row {
	row := describe(t.header.Entries[index])
	e := &t.entries[index]
	status := cross.statuses[index]
	row.Index = index
	row.Habits = e.habits
	row.Attack = e.attack.value()
	row.Defence = e.defence.value()
	if micros := e.moveTime.value(); micros != nil {
		row.MoveTime = new(math.Round(*micros) / 1000)
	}
	row.Disqualified = status.disqualified
	row.Guest = status.stray
	row.noStudent = t.students > 0 && !row.enrolled
	row.neverAnswered = e.neverAnswered()
	row.conduct = e.conduct()
	slowGames, slow := t.header.Slow[row.Entry]
	row.slowGames = slowGames
	row.outOfTime = slow && slowGames == 0
	// With so few games, its slowness would hide the faults that the others' games show.
	row.tooFewGames = row.slowGames > 0 && row.conduct.played > 0 && row.conduct.played < t.header.Grading.CleanGames
	if row.tooFewGames {
		row.Unjudged = fmt.Sprintf("it is slow, and has played only %s of the %d that a grade needs",
			draw.Plural(row.conduct.played, "game"), t.header.Grading.CleanGames)
	}
	row.Score, row.Forfeits, row.uncounted = cross.total(index)
	row.Games = row.Score.Games()
	row.WinRate = float64(row.Wins) / float64(max(row.Games, 1))
	row.alone = t.isAlone(index)
	if row.alone && !status.silent && !status.disqualified {
		row.WinRate = 1 // even with no games, as when every other student is held
	}
	row.Faults = t.faults(row, status)
	if row.Games > 0 || status.absent || row.alone {
		row.Runs = new(!row.Made(stopsRunning()...) && !status.silent)
		row.Correct = new(len(row.Faults) == 0)
	}
	return row
}

// describe returns a row with what the log's header says of an entry.
func describe(entry gamelog.Entry) Row {
	row := Row{
		Entry: entry.Name, Alias: entry.Alias, Submitted: entry.Submitted, Late: entry.Late,
		SameAs: entry.SameAs, Starter: entry.Starter, Notes: entry.Notes,
		Unjudged: entry.Unjudged, Held: entry.Held, heldIn: entry.HeldIn, Accepted: entry.Accepted,
		undecided: entry.Undecided, unmatched: entry.Unmatched, unaudited: entry.Audit.Unfinished, enrolled: len(entry.Students) > 0,
	}
	for _, student := range entry.Students {
		row.Students = append(row.Students, StudentGrade{Student: student})
	}
	if row.Students == nil {
		row.Students = []StudentGrade{{Student: gamelog.Student{Name: entry.Name}}}
	}
	return row
}

// faults lists a row's faults, the commonest first, after any verdict on moving ships.
func (t *Tally) faults(row Row, status status) []FaultCount {
	entry := t.header.Entries[row.Index]
	if status.absent {
		return []FaultCount{{Count: row.Games, Fault: gamelog.Fault{Kind: referee.NoShow, Reason: entry.Absent}}}
	}
	faults := []FaultCount{}
	for _, kind := range gamelog.FaultKinds() {
		if fault := t.entries[row.Index].faults[kind]; fault != nil {
			faults = append(faults, *fault)
		}
	}
	slices.SortStableFunc(faults, func(a, b FaultCount) int { return cmp.Compare(b.Count, a.Count) })
	if status.moved {
		verdict := FaultCount{Count: 1, Audit: true, Fault: gamelog.Fault{Kind: referee.FalseAnswer, Reason: entry.Audit.Moved}}
		return slices.Insert(faults, 0, verdict)
	}
	return faults
}
