package grid

import (
	"strconv"
	"strings"

	"battleship/board"
)

// A Board is one side's grid.
type Board struct {
	Title string       // drawn as it is
	Shots []board.Shot // fired at this grid, in order
	Fleet board.Fleet  // zero if it is hidden
}

// Boards draws boards side by side, each with its last shot in brackets, its
// ships afloat and its cells left. No line ends in a digit unless a title
// does, so a referee will not take one for a code.
func (p Pen) Boards(boards ...Board) string {
	panels := make([]panel, len(boards))
	for i, b := range boards {
		marks := Marks(b.Shots, b.Fleet)
		var last board.Set
		if len(b.Shots) > 0 {
			last = last.With(b.Shots[len(b.Shots)-1].Cell)
		}
		view := board.ViewOf(b.Shots...)
		panels[i] = append(p.grid(b.Title, 1, last, func(c board.Cell) string { return p.mark(marks[c]) }),
			"  Afloat: "+afloat(view),
			"  Unhit:  "+unhit(view))
	}
	return p.sideBySide(panels)
}

// Legend explains the marks of Boards in one line.
func (p Pen) Legend() string {
	return p.mark(Miss) + " miss  " + p.mark(Hit) + " hit  " + p.mark(Sunk) + " sunk  [ ] last shot  " +
		p.mark('B') + "attleship " + p.mark('D') + "estroyer " + p.mark('C') + "ruiser " + p.mark('P') + "T Boat"
}

func unhit(view board.View) string {
	cells := max(board.FleetCells-view.Hits().Len(), 0)
	if cells == 1 {
		return "1 cell"
	}
	return strconv.Itoa(cells) + " cells"
}

func afloat(view board.View) string {
	var names []string
	for length := 5; length >= 2; length-- {
		for range view.Afloat(length) {
			names = append(names, string("PCDB"[length-2]))
		}
	}
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, " ")
}

// grid frames the cells, each of the given width, and brackets the chosen ones.
func (p Pen) grid(title string, cellWidth int, chosen board.Set, cell func(board.Cell) string) panel {
	top := "+ 1 2 3 4 5 6 7 8 9 +"
	if cellWidth > 1 {
		top = "+" + strings.ReplaceAll(top[1:len(top)-2], " ", strings.Repeat(" ", cellWidth)) + " +"
	}
	lines := append(make(panel, 0, 2*board.Size), "  "+p.Paint(Bold, title), "  "+top)
	for row := range board.Size {
		var line strings.Builder
		line.Grow(len(top) + 2)
		line.WriteString(strconv.Itoa(row+1) + " |")
		open := false
		for col := range board.Size {
			c := board.Cell(row*board.Size + col)
			line.WriteString(p.between(open, chosen.Has(c)))
			line.WriteString(cell(c))
			open = chosen.Has(c)
		}
		line.WriteString(p.between(open, false) + "|")
		lines = append(lines, line.String())
	}
	return append(lines, "  +"+strings.Repeat("-", len(top)-2)+"+")
}

// between returns what stands between two cells, given which are bracketed.
func (p Pen) between(left, right bool) string {
	switch {
	case left && !right:
		return p.Paint(Bold, "]")
	case right && !left:
		return p.Paint(Bold, "[")
	default:
		return " "
	}
}
