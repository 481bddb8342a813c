package protocol_test

import (
	"fmt"
	"os"
	"strings"

	"battleship/board"
	"battleship/protocol"
)

// A sweeper fires at the cells in order.
type sweeper struct {
	fleet    board.Fleet
	received board.Set
	fired    int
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
	s.fired++
	return protocol.NewCode(result, board.Cell((s.fired-1)%board.Cells))
}

// A whole entry is a Player served on standard input and output.
func ExampleConn_Serve() {
	fleet, _ := board.ParseFleet("11-15 31-61 57-77 83-84 38-39")
	conn := protocol.Conn{In: strings.NewReader("000\n083\n1 8 4\n900\n"), Out: os.Stdout}
	if err := conn.Serve(&sweeper{fleet: fleet}); err != nil {
		fmt.Println(err)
	}
	// Output:
	// 011
	// 112
	// 213
}

func ExampleParseCode() {
	code, _ := protocol.ParseCode("3, 4, 5")
	cell, _ := code.Shot()
	fmt.Printf("%v: %v; fire at %v\n", code, code.Result(), cell)
	// Output: 345: sunk Cruiser; fire at 45
}
