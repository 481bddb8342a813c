package player

import (
	"crypto/sha256"
	"encoding/binary"
	"strings"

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
// input again. The loser's ends with the code that it lost on, and the other's with 900.
func (s Spacing) Input(game referee.Record, side referee.Side) string {
	// Code i is the answer to the code before it. A foul that left no code was still a turn.
	turns := len(game.Codes)
	if game.Foul != nil && referee.Side(turns%2) == game.Winner.Other() {
		turns++
	}
	var input strings.Builder
	for i := int(side); i < turns; i += 2 {
		sent := protocol.Start
		if i > 0 {
			sent = game.Codes[i-1]
		}
		input.WriteString(s.Line(sent))
	}
	if game.Winner != side.Other() {
		input.WriteString(s.Line(protocol.GameOver))
	}
	return input.String()
}

// EntrySeed returns the BATTLESHIP_SEED that goes with a Game's Seed. It is from
// 1 to 999,999,999, which a plain integer holds in every language. It is a hash,
// so it tells nothing of the seed that it came from, or of any other.
func EntrySeed(seed uint64) int {
	digest := sha256.Sum256(binary.BigEndian.AppendUint64([]byte(SeedVariable), seed))
	return int(binary.BigEndian.Uint64(digest[:])%999_999_999) + 1
}
