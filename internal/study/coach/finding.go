package coach

import "battleship/board"

// A Kind names a weakness.
type Kind string

// The weaknesses in choosing shots, and then those in hiding the fleet.
const (
	Repeat    Kind = "repeat"
	FollowUp  Kind = "follow-up"
	Line      Kind = "line"
	Wreck     Kind = "wreck"
	Parity    Kind = "parity"
	NoRoom    Kind = "no-room"
	Likeliest Kind = "likeliest"

	FixedFleet Kind = "fixed-fleet"
	Habit      Kind = "habit"
)

// A Finding is one weakness of an entry.
type Finding struct {
	Kind Kind `json:"kind"`
	// Shots is how many shots a game the weakness costs, to one decimal place.
	Shots float64 `json:"shots"`
	// Title names the weakness in one sentence, and Advice says how to fix it.
	Title  string `json:"title"`
	Advice string `json:"advice"`
	// Example is a position from one of the entry's games.
	Example Example `json:"-"`
}

// An Example is a real position that shows a weakness.
type Example struct {
	// Game is the number of the game.
	Game int
	// Shots is the board to draw. It holds the entry's shots before the mistake
	// or, if OwnFleet is set, the opponent's shots at the entry's fleet.
	Shots []board.Shot
	// Taken is the cell that the entry fired at next, and Better is a better one.
	// Neither has a meaning if OwnFleet is set.
	Taken, Better board.Cell
	// OwnFleet is set for a weakness in hiding.
	OwnFleet bool
	// Ships holds the chance of a ship on each untried cell or, if OwnFleet is
	// set, the share of the games in which the entry had a ship on each cell.
	Ships [board.Cells]float64
	// Caption says in whole sentences what the drawing shows.
	Caption string
}
