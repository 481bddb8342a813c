package coach

import (
	"fmt"

	"battleship/board"
)

// A Kind names a weakness.
type Kind string

// The weaknesses in choosing shots, and then those in hiding the fleet.
const (
	Repeat      Kind = "repeat"
	FollowUp    Kind = "follow-up"
	Line        Kind = "line"
	Wreck       Kind = "wreck"
	Parity      Kind = "parity"
	NoRoom      Kind = "no-room"
	Neglect     Kind = "neglect"
	Touching    Kind = "touching"
	Likeliest   Kind = "likeliest"
	Unexplained Kind = "unexplained"

	FixedFleet Kind = "fixed-fleet"
	Habit      Kind = "habit"
	Hiding     Kind = "hiding"
)

// A Finding is one weakness of an entry.
type Finding struct {
	Kind Kind `json:"kind"`
	// Shots is how many shots a game the weakness costs, to one decimal place.
	Shots float64 `json:"shots"`
	// Title names the weakness in one sentence, and Advice says how to fix it.
	Title   string  `json:"title"`
	Advice  string  `json:"advice"`
	Example Example `json:"-"`
}

// A Form is a kind of drawing.
type Form string

// The forms of an Example.
const (
	NoDrawing Form = ""
	// Mistake is a position from a real game, with the shot that was taken and a better one.
	Mistake Form = "mistake"
	// OwnShips is a heat map of the entry's fleets.
	OwnShips Form = "own ships"
	// Region is a map with some cells marked.
	Region Form = "region"
)

// An Example is a drawing that shows a weakness.
type Example struct {
	Form Form
	// Game is the number of a Mistake's game, and Shots holds the entry's shots before it.
	Game  int
	Shots []board.Shot
	// Taken is the cell that the entry fired at next, and Better is a better one.
	Taken, Better board.Cell
	// Ships holds the chance of a ship on each untried cell or, for OwnShips,
	// the share of the games in which the entry had a ship on each cell.
	Ships [board.Cells]float64
	// Marked holds a Region's cells.
	Marked board.Set
	// Caption says in whole sentences what the drawing shows.
	Caption string
}

// A Review is what the coach says of one entry.
type Review struct {
	// Findings lists its weaknesses, the costliest first.
	Findings []Finding `json:"findings"`
	// Behind is how many more shots it takes than greedy, and Risk how many a rival who
	// has studied its fleets could save. Each is 0 unless it is clear.
	Behind float64 `json:"behind_greedy"`
	Risk   float64 `json:"watcher_gain"`
}

// Remarks returns Behind and Risk in sentences.
func (r Review) Remarks() (remarks []string) {
	if r.Behind > 0 {
		remarks = append(remarks, fmt.Sprintf("You take about %.0f more shots than greedy, which fires at the likeliest cell.", r.Behind))
	}
	if r.Risk > 0 {
		remarks = append(remarks, fmt.Sprintf("A rival who studies your games could sink your fleets about %.0f shots sooner than random ones. That is only a risk: in a class few do.", r.Risk))
	}
	return remarks
}
