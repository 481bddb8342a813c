package board_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
)

const sampleFleet = "11-15 31-61 57-77 38-39 83-84"

func TestCellsRoundTrip(t *testing.T) {
	for c := range board.Cell(board.Cells) {
		parsed, err := board.ParseCell(c.String())
		require.NoError(t, err)
		assert.Equal(t, c, parsed)
	}
	for _, text := range []string{"", "5", "00", "10", "09", "555", "a1", "é"} {
		_, err := board.ParseCell(text)
		assert.Error(t, err, text)
	}
}

func TestNeighboursDoNotWrapAround(t *testing.T) {
	for c := range board.Cell(board.Cells) {
		var want board.Set
		for _, step := range [][2]int{{0, 1}, {0, -1}, {1, 0}, {-1, 0}} {
			if n, ok := board.At(c.Row()+step[0], c.Col()+step[1]); ok {
				want = want.With(n)
			}
		}
		assert.Equal(t, want, board.SetOf(c).Neighbours(), c.String())
		assert.Equal(t, board.Cells-1, board.SetOf(c).Complement().Len())
	}
}

func TestShipsCoverTheCellsBetweenTheirEnds(t *testing.T) {
	for length, count := range map[int]int{1: 0, 2: 144, 3: 126, 4: 108, 5: 90, 6: 0} {
		ships := slices.Collect(board.Ships(length))
		assert.Len(t, ships, count)
		for _, ship := range ships {
			first, last := ship.Ends()
			var want board.Set
			for c := range board.Cell(board.Cells) {
				if c >= first && c <= last && c.Col() >= first.Col() && c.Col() <= last.Col() {
					want = want.With(c)
				}
			}
			assert.Equal(t, want, ship.Cells(), ship.String())
			assert.Equal(t, length, want.Len())
		}
	}
}

func TestParseFleet(t *testing.T) {
	fleet, err := board.ParseFleet(" 84-83, 39-38;77-57\t61-31 15-11\r\n")
	require.NoError(t, err)
	assert.Equal(t, sampleFleet, fleet.String())

	for text, want := range map[string]string{
		"":                              "a fleet has 5 ships",
		"11-15 31-61 57-77 83-84 38":    "is not a ship",
		"11-15 31-61 57-77 83-84 38-49": "not straight",
		"11-16 31-61 57-77 83-84 38-39": "has length 6",
		"11-15 31-61 57-77 83-84 37-39": "lengths [5 4 3 3 2]",
		"11-15 11-41 57-77 83-84 38-39": "overlap at 11",
	} {
		_, err := board.ParseFleet(text)
		assert.ErrorContains(t, err, want, text)
	}
}

func TestParseShotsRefusesNonsense(t *testing.T) {
	for _, text := range []string{"55", "55:", "55:6", "55:10", "05:1", "55:x", "55:/"} {
		_, err := board.ParseShots(text)
		assert.Error(t, err, text)
	}
}

func TestWhichAnswersFitAFleet(t *testing.T) {
	fleet, err := board.ParseFleet(sampleFleet)
	require.NoError(t, err)
	const allButOne = "11:1 12:1 13:1 14:1 15:5 31:1 41:1 51:1 61:4 57:1 67:1 77:3 83:1 84:2 38:1 "
	for text, fits := range map[string]bool{
		"55:0 38:1 39:2":      true,
		"55:1":                false,
		"38:0":                false,
		"38:1 39:1":           false, // the sinking was not announced
		"38:2 39:1":           false, // or too early
		"38:1 39:3":           false,
		"38:1 39:9":           false,
		"55:0 55:0":           true,
		"55:0 55:1":           false,
		"38:1 38:0 38:1":      true,
		"38:1 38:2":           false, // the sunk code of a ship afloat
		"38:1 39:2 38:2 39:2": true,
		"38:1 39:2 38:3":      false,
		allButOne + "39:9":    true,
		allButOne + "39:2":    true,
		allButOne + "38:9":    false,
	} {
		shots, err := board.ParseShots(text)
		require.NoError(t, err)
		assert.Equal(t, fits, board.ViewOf(shots...).Fits(fleet), text)
	}
}

func TestAnUnknownResultMayHaveBeenAHit(t *testing.T) {
	fleet, err := board.ParseFleet(sampleFleet)
	require.NoError(t, err)
	first, last := fleet.Ships()[4].Ends()
	view := board.View{}.With(first, 7).With(last, board.SunkBoat)
	assert.True(t, view.Fits(fleet))
	assert.Equal(t, board.SetOf(first, last), view.Tried())
	assert.Equal(t, board.SetOf(last), view.Hits())
	assert.Equal(t, 1, view.Afloat(2))
}

func ExampleFleet_Answer() {
	fleet, _ := board.ParseFleet("11-15 31-61 57-77 83-84 38-39")
	var view board.View
	for _, text := range []string{"55", "38", "39"} {
		cell, _ := board.ParseCell(text)
		result := fleet.Answer(view.Tried(), cell)
		view = view.With(cell, result)
		fmt.Println(cell, result)
	}
	// Output:
	// 55 miss
	// 38 hit
	// 39 sunk PT Boat
}
