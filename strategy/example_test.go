package strategy_test

import (
	"fmt"
	"math/rand/v2"

	"battleship/board"
	"battleship/protocol"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// scan fires beside a hit if it can, and otherwise reads the board like a page.
type scan struct{}

func (scan) Aim(now strategy.Situation, _ *rand.Rand) board.Cell {
	untried := now.View.Tried().Complement()
	if beside := now.View.Hits().Neighbours().Intersect(untried); !beside.Empty() {
		return beside.First()
	}
	return untried.First()
}

// A new targeter is a type with an Aim method. To give it a name on the command
// line, put it in a file in this package and add one line to Targeters:
//
//	{"scan", "row by row, and around hits", func() Targeter { return scan{} }},
func Example() {
	fleet, _ := board.ParseFleet("11-15 31-61 57-77 83-84 38-39")
	bot := strategy.NewBot(scan{}, placement.Fixed(fleet), 1)
	for _, code := range []protocol.Code{protocol.Start, 38, 139} {
		fmt.Println(code, "->", bot.Respond(code))
	}
	// Output:
	// 000 -> 011
	// 038 -> 112
	// 139 -> 213
}
