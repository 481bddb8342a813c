package answer

import (
	"strings"

	"battleship/board"
	"battleship/protocol"
	"battleship/referee"
)

// A Spacing is what separates the three digits of the codes that a program is
// sent. The values are stored in game logs.
type Spacing string

// The spacings.
const (
	Joined Spacing = ""       // 045
	Spaces Spacing = "spaces" // 0 4 5
	Commas Spacing = "commas" // 0,4,5
	Lines  Spacing = "lines"  // one digit a line
)

// Line returns what a program reads for a code, with the last newline.
func (s Spacing) Line(code protocol.Code) string {
	separator := ""
	switch s {
	case Spaces:
		separator = " "
	case Commas:
		separator = ","
	case Lines:
		separator = "\n"
	case Joined:
	}
	digits := code.String()
	return digits[:1] + separator + digits[1:2] + separator + digits[2:] + "\n"
}

// Input returns all that one side of a game read, ready to be its standard
// input again. It ends with 900, unless that side said 9 or failed to answer.
func (s Spacing) Input(game referee.Record, side referee.Side) string {
	var input strings.Builder
	sent := protocol.Start
	for i, code := range game.Codes {
		if referee.Side(i%2) == side {
			input.WriteString(s.Line(sent))
			if code.Result() == board.GameOver {
				return input.String()
			}
		}
		sent = code
	}
	failedToAnswer := game.Winner == side.Other() && referee.Side(len(game.Codes)%2) == side
	if !failedToAnswer {
		sent = protocol.GameOver
	}
	return input.String() + s.Line(sent)
}
