package draw

import (
	"bytes"
	"testing"

	"github.com/charmbracelet/x/ansi"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/draw/grid"
)

func shots(t testing.TB, text string) []board.Shot {
	t.Helper()
	shots, err := board.ParseShots(text)
	require.NoError(t, err)
	return shots
}

func twoBoards(t testing.TB) []Board {
	t.Helper()
	fleet, err := board.ParseFleet("11-15 31-61 57-77 83-84 38-39")
	require.NoError(t, err)
	return []Board{
		{Title: "Mine", Shots: shots(t, "83:1 84:2 55:0 11:1"), Fleet: fleet},
		{Title: "The\x1b[31mirs", Shots: shots(t, "55:1 56:1 57:2 99:0")},
	}
}

func TestBoards(t *testing.T) {
	want := `  Mine                       Theirs
  + 1 2 3 4 5 6 7 8 9 +      + 1 2 3 4 5 6 7 8 9 +
1 |[X]B B B B . . . . |    1 | . . . . . . . . . |
2 | . . . . . . . . . |    2 | . . . . . . . . . |
3 | D . . . . . . P P |    3 | . . . . . . . . . |
4 | D . . . . . . . . |    4 | . . . . . . . . . |
5 | D . . . o . C . . |    5 | . . . . X # # . . |
6 | D . . . . . C . . |    6 | . . . . . . . . . |
7 | . . . . . . C . . |    7 | . . . . . . . . . |
8 | . . # # . . . . . |    8 | . . . . . . . . . |
9 | . . . . . . . . . |    9 | . . . . . . . .[o]|
  +-------------------+      +-------------------+
  Afloat: B D C P            Afloat: B D C P
  Unhit:  13 cells           Unhit:  13 cells
`
	assert.Equal(t, want, For(&bytes.Buffer{}).Boards(twoBoards(t)...))
	coloured := Style{colour: true}.Boards(twoBoards(t)...)
	assert.NotEqual(t, want, coloured)
	assert.Equal(t, want, ansi.Strip(coloured))
}

func TestOnlyHitsOfSunkShipsAreMarkedSunk(t *testing.T) {
	for position, want := range map[string]string{
		"11:1 13:1 12:2":           "X#X.",
		"11:1 13:1 12:2 14:2":      "####",
		"11:1 12:1 14:1 13:3":      "X##X",
		"12:1 14:1 13:2 15:2":      ".###",
		"11:5":                     "#...",
		"11:1 12:1 13:1 14:4 11:0": "####",
	} {
		marks := grid.Marks(shots(t, position), board.Fleet{})
		assert.Equal(t, []grid.Mark(want), marks[:4], position)
	}
}

func TestHeatMap(t *testing.T) {
	heat := Heat{Title: "Odds", Shots: shots(t, "11:0"), Best: board.SetOf(2, 3)}
	copy(heat.Shares[:], []float64{0, 0.052, 1, 0.999, 0.5})
	plain := Style{}.HeatMaps(heat)
	assert.Contains(t, plain, "  +  1  2  3  4  5  6  7  8  9 +\n1 |  o  5[!! 99]50  -  -  -  - |\n")
	assert.Equal(t, plain, ansi.Strip(Style{colour: true}.HeatMaps(heat)))
}

func TestTable(t *testing.T) {
	header := []string{"entry", "wins", "fault"}
	assert.Equal(t, "entry  wins  fault\n日本      7\na b     120  crash\n",
		Style{}.Table(header, [][]string{{"日本", "7", ""}, {"a\nb", "120", "crash"}}))
	assert.Equal(t, "entry  wins  fault\n", Style{}.Table(header, nil))
}

func TestSafe(t *testing.T) {
	assert.Equal(t, "Zoë a b\ufffd\ufffd\ufffd", Safe("\x1b]0;title\aZoë\x1b[2J a\rb\b\xff\u202e"))
	assert.Equal(t, "one\ntwo", SafeLines("\x1b[1mone\r\ntwo\n"))
	assert.Equal(t, "abc…", Clip("abcdefgh", 4))
}

func TestNarrate(t *testing.T) {
	assert.Equal(t, "I open fire at 45", Narrate(0, 45))
	assert.Equal(t, "45 is a miss; I fire at 12", Narrate(145, 12))
	assert.Equal(t, "45 sank my Cruiser; I fire at 12", Narrate(45, 312))
	assert.Equal(t, "45 sank my last ship; game over", Narrate(45, 900))
}

func TestNumbersAndWidths(t *testing.T) {
	assert.Equal(t, []string{"999", "-1,000", "4,416,787,616"}, []string{Grouped(999), Grouped(-1000), Grouped(int64(4416787616))})
	assert.Equal(t, 5, Width(Style{colour: true}.Bad("日本")+"e\u0301"))
}

func BenchmarkBoards(b *testing.B) {
	boards := twoBoards(b)
	for b.Loop() {
		Style{}.Boards(boards...)
	}
}
