// Package protocol holds the three-digit code that players exchange, and
// plays a game for a Player over a reader and a writer, such as standard input
// and output.
package protocol

import "battleship/board"

// A Code is one message, from 000 to 999: the result of the reader's last
// shot, then the row and the column of the writer's shot. It holds any three
// digits, legal or not.
type Code uint16

const (
	// Start is what the player that goes first reads.
	Start Code = 0
	// GameOver is what the loser writes and the winner is sent.
	GameOver Code = 900
)

// NewCode returns the code that gives a result and fires a shot.
func NewCode(result board.Result, shot board.Cell) Code {
	return Code(int(result)*100 + shot.Row()*10 + shot.Col())
}

// Result returns the first digit, which may not be Valid.
func (c Code) Result() board.Result { return board.Result(c / 100) }

// Shot returns the cell that the last two digits name, if they name one.
func (c Code) Shot() (board.Cell, bool) { return board.At(int(c/10%10), int(c%10)) }

// String returns exactly three digits.
func (c Code) String() string {
	return string([]byte{byte('0' + c/100%10), byte('0' + c/10%10), byte('0' + c%10)})
}

// A Player plays one game, a turn at a time.
type Player interface {
	// Respond returns the answer to the opponent's code. A player that has
	// lost, or has sunk five ships, answers GameOver. It is not called with a
	// code whose result is game over.
	Respond(Code) Code
}
