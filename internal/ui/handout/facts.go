package handout

import (
	"fmt"
	"html/template"
	"strings"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/entry/sandbox"
	"battleship/internal/game/side"
	"battleship/protocol"
)

// facts gives the page what is the same for every class.
func facts() template.FuncMap {
	return template.FuncMap{
		"size":      func() int { return board.Size },
		"lengths":   board.Lengths,
		"results":   results,
		"exchange":  exchange,
		"sample":    sampleBoard,
		"drawShots": func() string { return draw.Grouped(side.DrawnAfter) },
		"memoryGiB": func() int { return sandbox.MaxMemory >> 30 },
		"grouped":   draw.Grouped[int],
		"lower":     strings.ToLower,
		"inc":       func(i int) int { return i + 1 },
	}
}

// results returns the meaning of each first digit.
func results() map[int]string {
	meanings := map[int]string{}
	for result := range board.GameOver + 1 {
		switch {
		case result == board.GameOver:
			meanings[int(result)] = "game over: the last ship is sunk"
		case result.Valid() && result.Sunk():
			meanings[int(result)] = fmt.Sprintf("%v, of %d cells", result, result)
		case result.Valid():
			meanings[int(result)] = result.String()
		}
	}
	return meanings
}

// A turn is one line of the sample exchange.
type turn struct {
	Writer  string
	Code    protocol.Code
	Meaning string
}

// The sample's fleets and shots. The answers are worked out as in any game.
const (
	firstFleet  = "11-15 39-69 97-99 62-72 33-34"
	secondFleet = "21-61 13-16 87-89 45-46 64-74"
	sampleShots = "45 72 46 28 53 62"
)

func fleetOf(ships string) board.Fleet {
	fleet, err := board.ParseFleet(ships)
	if err != nil {
		panic(err) // the ships are written in this file
	}
	return fleet
}

func exchange() (turns []turn) {
	sides := [...]side.State{{Fleet: fleetOf(firstFleet)}, {Fleet: fleetOf(secondFleet)}}
	read := protocol.Start
	for i, shot := range strings.Fields(sampleShots) {
		cell, _ := board.ParseCell(shot) // the shots are written in this file
		written := sides[i%2].Respond(read, func() board.Cell { return cell })
		turns = append(turns, turn{[...]string{"A", "B"}[i%2], written, draw.Narrate(read, written)})
		read = written
	}
	return turns
}

// A sampleCell is a cell of the second player's board.
type sampleCell struct {
	board.Cell
	HasShip bool
}

func sampleBoard() (rows [board.Size][board.Size]sampleCell) {
	ships := fleetOf(secondFleet).Cells()
	for cell := range board.Cell(board.Cells) {
		rows[cell.Row()-1][cell.Col()-1] = sampleCell{cell, ships.Has(cell)}
	}
	return rows
}
