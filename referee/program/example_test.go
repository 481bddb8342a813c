//go:build unix

package program_test

import (
	"context"
	"fmt"
	"log"

	"battleship/referee/program"
)

// Two shell scripts play one game. Each prints a prompt as well as its answers.
func Example() {
	ctx := context.Background()
	var players [2]*program.Player
	for side, rowsAboveFleet := range []string{"0", "4"} {
		bot, err := program.Open(ctx, program.Limits{}, "sh", "testdata/sweeper.sh", rowsAboveFleet)
		if err != nil {
			log.Panic(err)
		}
		defer bot.Close()
		if players[side], err = bot.Start(ctx, uint64(side)); err != nil {
			log.Panic(err)
		}
	}

	record, err := program.Play(ctx, players[0], players[1])
	if err != nil {
		log.Panic(err)
	}
	fmt.Println(record.Codes[:4], "...")
	fmt.Println("the", record.Winner, "player won in", len(record.Shots(record.Winner)), "shots; foul:", record.Foul != nil)
	// Output:
	// [011 011 112 012] ...
	// the second player won in 38 shots; foul: false
}
