package referee_test

import (
	"context"
	"fmt"
	"log"

	"battleship/board"
	"battleship/protocol"
	"battleship/referee"
)

// A sweeper answers truly and fires at every cell in turn.
type sweeper struct {
	fleet    board.Fleet
	received board.Set
	next     board.Cell
}

func newSweeper(ships string) *sweeper {
	fleet, err := board.ParseFleet(ships)
	if err != nil {
		log.Fatal(err)
	}
	return &sweeper{fleet: fleet}
}

func (s *sweeper) Respond(code protocol.Code) protocol.Code {
	result := board.Miss
	if cell, ok := code.Shot(); ok {
		result = s.fleet.Answer(s.received, cell)
		s.received = s.received.With(cell)
	}
	if result == board.GameOver {
		return protocol.GameOver
	}
	s.next++
	return protocol.NewCode(result, s.next-1)
}

func ExamplePlay() {
	top := newSweeper("11-15 16-19 21-23 24-25 26-27")
	spread := newSweeper("11-15 31-61 57-77 83-84 38-39")

	record, err := referee.Play(context.Background(), referee.InProcess(top), referee.InProcess(spread))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(record.Codes[:4], "...")
	fmt.Println("the", record.Winner, "player won in", len(record.Shots(record.Winner)), "shots")
	// Output:
	// [011 111 112 112] ...
	// the second player won in 16 shots
}
