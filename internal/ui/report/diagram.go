package report

import (
	"math"
	"slices"

	"battleship/board"
	"battleship/internal/draw/grid"
	"battleship/internal/study/coach"
)

// A diagram is a board that a page draws without a script, row by row.
type diagram [board.Size][board.Size]diagramCell

// A diagramCell has a text as well as a look, for a reader that shows no styles.
type diagramCell struct {
	Text string
	// Mark is "miss", "hit", "sunk" or "".
	Mark string
	// Shot is "taken" for a shot that the coach faults, "better" for its own choice, or "".
	Shot string
}

func (d *diagram) at(cell board.Cell) *diagramCell { return &d[cell/board.Size][cell%board.Size] }

// newDiagram draws what a shooter knows after some shots.
func newDiagram(shots []board.Shot) diagram {
	looks := map[grid.Mark]string{grid.Miss: "miss", grid.Hit: "hit", grid.Sunk: "sunk"}
	var d diagram
	for cell, mark := range grid.Marks(shots, board.Fleet{}) {
		*d.at(board.Cell(cell)) = diagramCell{Text: string(rune(mark)), Mark: looks[mark]}
	}
	return d
}

// exampleDiagram draws a region, or a position with the shot that was taken and a better one.
func exampleDiagram(example coach.Example) diagram {
	d := newDiagram(example.Shots)
	if example.Form == coach.Region {
		for cell := range example.Marked.All() {
			*d.at(cell) = diagramCell{Text: "•", Shot: "better"}
		}
		return d
	}
	taken, better := d.at(example.Taken), d.at(example.Better)
	taken.Text = "?"
	taken.Shot = "taken"
	better.Text = "★"
	better.Shot = "better"
	return d
}

// A heatMap is a percentage for each cell, row by row.
type heatMap struct {
	Rows    [board.Size][board.Size]heatCell
	Hottest board.Cell
}

// A heatCell is a count as a percentage of the games, and of the highest count.
type heatCell struct{ Percent, Shade int }

// newHeatMap returns nil if every count is 0.
func newHeatMap(counts [board.Cells]int, games int) *heatMap {
	highest := slices.Max(counts[:])
	if highest == 0 {
		return nil
	}
	m := &heatMap{Hottest: board.Cell(slices.Index(counts[:], highest))}
	for cell, count := range counts {
		m.Rows[cell/board.Size][cell%board.Size] = heatCell{percentOf(count, games), percentOf(count, highest)}
	}
	return m
}

// exampleHeatMap draws how often each cell held one of an entry's ships.
func exampleHeatMap(example coach.Example) *heatMap {
	var percents [board.Cells]int
	for cell, share := range example.Ships {
		percents[cell] = int(math.Round(100 * share))
	}
	return newHeatMap(percents, 100)
}
