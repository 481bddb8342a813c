package report

import (
	"bytes"
	"fmt"
	"strings"

	"battleship/board"
	"battleship/internal/class/gamelog"
	"battleship/internal/draw"
	"battleship/protocol"
	"battleship/referee"
)

// A replay is a game as a page's script shows it. The script knows no rules:
// what each answer marks is worked out here.
type replay struct {
	Number int    `json:"game"`
	First  string `json:"first"`
	Second string `json:"second"`
	// Codes holds the legal codes, separated by spaces.
	Codes string `json:"codes"`
	// Marks has a letter for each code, which says what it did to the cell that it answers.
	Marks string `json:"marks"`
	// Sunk holds, by the index of a code, the cells that it showed to belong to
	// sunk ships, counted row by row from 0.
	Sunk    map[int][]int `json:"sunk,omitempty"`
	Stops   []stop        `json:"stops,omitempty"`
	Outcome string        `json:"outcome"`
	// Ruling says why the game does not count as it ended.
	Ruling string `json:"ruling,omitempty"`
}

// The letters of replay.Marks.
const (
	markNothing = '-' // the opening shot, or the answer to a repeated one
	markMiss    = 'o'
	markHit     = 'x'
	markSinking = 's' // a hit that sank a ship
)

// A stop is a fault, as the last step of a replay.
type stop struct {
	Side referee.Side `json:"side"`
	// Code is the faulty code, if one was written.
	Code  string `json:"code,omitempty"`
	Words string `json:"words"`
}

func newReplay(game gamelog.Game) replay {
	r := replay{
		Number:  game.Number,
		First:   game.Names[referee.First],
		Second:  game.Names[referee.Second],
		Outcome: game.Outcome(),
	}
	legal := game.Codes
	for side := range referee.Nobody {
		fault := game.Faults[side]
		if fault == nil {
			continue
		}
		s := stop{Side: side, Words: fmt.Sprintf("%s: %s", fault.Kind, fault.Reason)}
		if last := len(game.Codes) - 1; last >= 0 && last%2 == int(side) {
			s.Code = game.Codes[last].String()
			legal = game.Codes[:last]
		}
		r.Stops = append(r.Stops, s)
	}
	r.Codes = gamelog.Game{Codes: legal, Winner: referee.Nobody}.Line().Codes
	r.Marks, r.Sunk = marksOf(legal)
	return r
}

// marksOf returns the Marks and Sunk of a replay.
func marksOf(codes []protocol.Code) (string, map[int][]int) {
	var (
		views [2]board.View // of each side's own fleet
		shown [2]board.Set  // the cells of each fleet that are drawn as sunk
	)
	marks := bytes.Repeat([]byte{markNothing}, len(codes))
	sunk := map[int][]int{}
	for i := 1; i < len(codes); i++ {
		cell, isShot := codes[i-1].Shot()
		if !isShot {
			continue
		}
		side := i % 2
		result := codes[i].Result()
		if !views[side].Tried().Has(cell) {
			marks[i] = markOf(result)
		}
		views[side] = views[side].With(cell, result)
		if result <= board.Hit {
			continue
		}
		for cell := range views[side].SunkCells().Minus(shown[side]).All() {
			sunk[i] = append(sunk[i], int(cell))
			shown[side] = shown[side].With(cell)
		}
	}
	return string(marks), sunk
}

func markOf(result board.Result) byte {
	switch result {
	case board.Miss:
		return markMiss
	case board.Hit:
		return markHit
	default:
		return markSinking
	}
}

// replayBytes estimates the size of a game's replay as JSON.
func replayBytes(game gamelog.Game) int {
	const perCode, perGame = 5, 250
	size := perGame + perCode*len(game.Codes) + 2*(len(game.Names[0])+len(game.Names[1]))
	for _, fault := range game.Faults {
		if fault != nil {
			size += len(fault.Reason)
		}
	}
	return size
}

// phrases returns the narration of a code by its first digit, and of the
// opening shot, with {answered} and {shot} in place of the cells. A sentence
// for every turn would make a page ten times as large.
func phrases() map[string]string {
	const answered, shot = 11, 22 // as the last digits of a code
	blanks := strings.NewReplacer("11", "{answered}", "22", "{shot}")
	all := map[string]string{"open": blanks.Replace(draw.Narrate(protocol.Start, shot))}
	for result := range board.GameOver + 1 {
		if result.Valid() {
			code := 100*protocol.Code(result) + shot
			all[code.String()[:1]] = blanks.Replace(draw.Narrate(answered, code))
		}
	}
	return all
}
