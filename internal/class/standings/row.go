package standings

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"time"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/rating"
	"battleship/referee"
)

// A Row is one entry's result. What cannot be known without games is nil.
type Row struct {
	Rank    Rank   `json:"rank"`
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
	// Students get the grade. Where no roster or course system names any, the entry's name stands for one.
	Students  []StudentGrade `json:"students"`
	Alias     string         `json:"alias,omitempty"`
	Submitted time.Time      `json:"submitted,omitzero"`
	Late      bool           `json:"late"`
	SameAs    []string       `json:"same_as,omitempty"`
	Starter   bool           `json:"starter,omitempty"`
	Notes     []string       `json:"notes,omitempty"`
	// Disqualified is set if false answers cost the entry all its wins.
	Disqualified bool `json:"disqualified,omitempty"`
	// Forfeits counts those of its wins that came from an opponent's fault or, under rules that have forfeits, absence.
	Forfeits int `json:"forfeit_wins"`
	// Held says why the work cannot be played, and Accepted why the instructor accepted it.
	Held     string `json:"held,omitempty"`
	Accepted string `json:"accepted,omitempty"`
	// Guest is set for a guest or unmatched work whose games count for no student.
	Guest bool `json:"guest,omitempty"`

	// Outside is set for an entry that is not in the field, so that games against it count for nobody else.
	Outside bool `json:"outside,omitempty"`
	// Earlier is set for a program that stays in the field after another has taken its place. It has no students.
	Earlier bool `json:"earlier,omitempty"`

	// Leads is set for the best honest win rate, whether or not games or its test remain.
	Leads bool `json:"-"`
	// Index is the entry's place in the lineup.
	Index  int    `json:"-"`
	Habits Habits `json:"-"`

	entry *gamelog.Entry
	finding
	conduct conduct
	// reason says why it has no games, or has not been judged.
	reason string
	// rateText says how its win rate came about.
	rateText string
	// noStudent is set for a guest or for unmatched work, among entries that have students.
	noStudent bool
	rulings   []ruling
}

// A Rank is a place in a table. It is 0, and is shown as nothing, for a row that has none.
type Rank int

func (r Rank) String() string {
	if r == 0 {
		return ""
	}
	return strconv.Itoa(int(r))
}

// MarshalJSON implements json.Marshaler.
func (r Rank) MarshalJSON() ([]byte, error) { return []byte(cmp.Or(r.String(), "null")), nil }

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

// onlyForfeited marks a row whose games the class does not see. Their number would tell an absence from a failed build.
func (r Row) onlyForfeited() bool { return r.Habits.Played == 0 && r.Wins == 0 }

func (r Row) publicName() string { return cmp.Or(r.Alias, r.Entry) }

// row returns an entry's result, without its students, its rank, its rating or its grade.
func (t *Tally) row(index int, cross crossTable) Row {
	entry, e := &t.lineup.Entries[index], &t.entries[index]
	total := cross.total(index)
	row := Row{
		Entry: entry.Name, Alias: entry.Alias, Submitted: entry.Submitted, Late: entry.Late,
		SameAs: entry.SameAs, Starter: entry.Starter, Notes: entry.Notes, Accepted: entry.Accepted, Guest: entry.Guest,
		Score: total.Score, Games: total.Games(), WinRate: total.rate, Forfeits: total.byFault,
		Attack: e.attack.value(), Defence: e.defence.value(), Habits: e.habits, Students: []StudentGrade{},
		Index: index, entry: entry, finding: cross.findings[index], conduct: e.conduct(),
		reason: cmp.Or(entry.Reason, "it has yet to play all its opponents"),
	}
	row.Disqualified = row.keepsNoWins
	row.Outside = row.Habits.Played > 0 && (entry.Role == gamelog.Outside || !t.policy.Forfeits && row.neverAnswered)
	if micros := e.moveTime.value(); micros != nil {
		row.MoveTime = new(math.Round(*micros) / 1000)
	}
	row.Faults = t.faults(row)
	row.rateText = t.rateText(total)
	if t.isAlone(index) && !cross.isSilent(index) && !row.Made(referee.FalseAnswer) {
		row.WinRate = 1
		row.rateText = "no other entry could play, so it wins by forfeit"
	}
	if t.isJudged(index, total) {
		row.Runs = new(!row.Made(stopsRunning()...) && !cross.isSilent(index))
		row.Correct = new(len(row.Faults) == 0)
	}
	return row
}

func (t *Tally) isJudged(index int, total total) bool {
	entry := &t.lineup.Entries[index]
	switch {
	case entry.State != gamelog.Plays:
		return entry.State == gamelog.Absent
	case t.isAlone(index), entry.Fault != nil && !t.policy.Forfeits:
		return true
	case t.lineup.Final && entry.Role == gamelog.Outside && !t.policy.Forfeits:
		// A final grade must not rest on only some of the field.
		return total.met > 0 && total.met == total.opponents
	}
	return total.met > 0
}

// faults lists a row's faults, the commonest first, after any verdict on moving ships.
func (t *Tally) faults(row Row) []FaultCount {
	found := t.entries[row.Index].faults
	switch {
	case row.entry.State == gamelog.Absent:
		return []FaultCount{{Count: max(row.Games, 1), Fault: gamelog.Fault{Kind: referee.NoShow, Reason: row.entry.Reason}}}
	case row.entry.Fault != nil && len(found) == 0:
		return []FaultCount{{Count: 1, Fault: *row.entry.Fault}}
	}
	faults := []FaultCount{}
	for _, kind := range gamelog.FaultKinds() {
		if fault := found[kind]; fault != nil {
			faults = append(faults, *fault)
		}
	}
	slices.SortStableFunc(faults, func(a, b FaultCount) int { return cmp.Compare(b.Count, a.Count) })
	if row.moved {
		verdict := FaultCount{Count: 1, Audit: true, Fault: gamelog.Fault{Kind: referee.FalseAnswer, Reason: row.entry.Audit.Moved}}
		return slices.Insert(faults, 0, verdict)
	}
	return faults
}
