package board

import (
	"fmt"
	"strconv"
	"strings"
)

// A Result is the answer to a shot: the first digit of a code.
type Result uint8

// The results of the class rules. A sinking's digit is the ship's length.
const (
	Miss           Result = 0
	Hit            Result = 1
	SunkBoat       Result = 2
	SunkCruiser    Result = 3
	SunkDestroyer  Result = 4
	SunkBattleship Result = 5
	GameOver       Result = 9 // the last ship was sunk
)

// Valid reports whether the rules give r a meaning.
func (r Result) Valid() bool { return r <= SunkBattleship || r == GameOver }

// Sunk reports whether r names a sunk ship, whose length is then int(r).
// GameOver names none.
func (r Result) Sunk() bool { return r >= SunkBoat && r <= SunkBattleship }

// String returns the result in words, as in "miss" or "sunk Cruiser".
func (r Result) String() string {
	switch {
	case r == Miss:
		return "miss"
	case r == Hit:
		return "hit"
	case r.Sunk():
		return "sunk " + shipName(int(r))
	case r == GameOver:
		return "game over"
	default:
		return "unknown result " + strconv.Itoa(int(r))
	}
}

// A Shot is a cell that was fired at and the answer that it got.
type Shot struct {
	Cell   Cell
	Result Result
}

// String returns the cell and the result's digit, as in "55:1".
func (s Shot) String() string { return s.Cell.String() + ":" + strconv.Itoa(int(s.Result)) }

// ParseShots reads shots separated by spaces or commas, as in "55:0 54:1".
func ParseShots(text string) ([]Shot, error) {
	var shots []Shot
	for field := range strings.FieldsFuncSeq(text, isSeparator) {
		where, digit, _ := strings.Cut(field, ":")
		cell, err := ParseCell(where)
		if err != nil || len(digit) != 1 {
			return nil, fmt.Errorf("%.20q is not a shot: write row, column, a colon and the result, as in 55:1", field)
		}
		result := Result(digit[0] - '0')
		if !result.Valid() {
			return nil, fmt.Errorf("%q has no such result: use 0 (miss), 1 (hit), 2 to 5 (sunk) or 9 (game over)", field)
		}
		shots = append(shots, Shot{cell, result})
	}
	return shots, nil
}
