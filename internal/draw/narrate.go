package draw

import (
	"fmt"
	"strings"

	"battleship/board"
	"battleship/protocol"
)

// Narrate puts a legal code into its writer's words, given the code that the
// writer read: "45 sank my Cruiser; I fire at 12".
func Narrate(read, written protocol.Code) string {
	answered, wasShot := read.Shot()
	shot, _ := written.Shot()
	switch {
	case written.Result() == board.GameOver:
		return fmt.Sprintf("%v %s; game over", answered, Outcome("my", board.GameOver))
	case !wasShot:
		return fmt.Sprintf("I open fire at %v", shot)
	default:
		return fmt.Sprintf("%v %s; I fire at %v", answered, Outcome("my", written.Result()), shot)
	}
}

// Outcome says what a shot did to a fleet, whose owner is a word such as "my"
// or "your": "is a miss", "is a hit", "sank my Cruiser", "sank my last ship".
func Outcome(whose string, result board.Result) string {
	switch {
	case result == board.GameOver:
		return "sank " + whose + " last ship"
	case result.Sunk():
		return "sank " + whose + strings.TrimPrefix(result.String(), "sunk")
	default:
		return "is a " + result.String()
	}
}

// PlayerName returns a stored name as people are shown it: the default bot,
// champion/champion, is just champion.
func PlayerName(stored string) string {
	if stored == "champion/champion" {
		return "champion"
	}
	return stored
}
