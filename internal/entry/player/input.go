package player

import (
	"crypto/sha256"
	"encoding/binary"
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
	digits, separator := code.String(), ""
	switch s {
	case Spaces:
		separator = " "
	case Commas:
		separator = ","
	case Lines:
		separator = "\n"
	case Joined:
	}
	return digits[:1] + separator + digits[1:2] + separator + digits[2:] + "\n"
}

func (s Spacing) note() string {
	return "it reads a code as three numbers, so it is sent them " +
		map[Spacing]string{Spaces: "with spaces, as 0 4 5", Commas: "with commas, as 0,4,5", Lines: "on three lines"}[s]
}

// Input returns all that one side of a game read, ready to be its standard
// input again. It ends with 900, unless that side said 9 or failed to answer.
func (s Spacing) Input(game referee.Record, side referee.Side) string {
	var input strings.Builder
	sent := protocol.Start
	for i, code := range game.Codes {
		if referee.Side(i%2) == side {
			if input.WriteString(s.Line(sent)); code.Result() == board.GameOver {
				return input.String()
			}
		}
		sent = code
	}
	if failedToAnswer := game.Winner == side.Other() && referee.Side(len(game.Codes)%2) == side; !failedToAnswer {
		sent = protocol.GameOver
	}
	return input.String() + s.Line(sent)
}

// EntrySeed returns the BATTLESHIP_SEED that goes with a Game's Seed. It is from
// 1 to 999,999,999, which a plain integer holds in every language. It is a hash,
// so it tells nothing of the seed that it came from, or of any other.
func EntrySeed(seed uint64) int {
	digest := sha256.Sum256(binary.BigEndian.AppendUint64([]byte(SeedVariable), seed))
	return int(binary.BigEndian.Uint64(digest[:])%999_999_999) + 1
}
