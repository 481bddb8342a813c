package draw

import (
	"strconv"
	"strings"

	"battleship/board"
)

// A Board is one side's waters.
type Board struct {
	Title string       // made safe and clipped when drawn
	Shots []board.Shot // fired at these waters, in order
	Fleet board.Fleet  // zero if it is hidden
}

const titleColumns = 34

// Boards draws boards side by side, each with its last shot in brackets, its
// ships afloat and its cells left. No line ends in a digit unless a title
// does, so a referee will not take one for a code.
func (s Style) Boards(boards ...Board) string {
	panels := make([]panel, len(boards))
	for i, b := range boards {
		marks := Marks(b.Shots, b.Fleet)
		var last board.Set
		if len(b.Shots) > 0 {
			last = last.With(b.Shots[len(b.Shots)-1].Cell)
		}
		view := board.ViewOf(b.Shots...)
		panels[i] = append(s.grid(b.Title, 1, last, func(c board.Cell) string { return s.mark(marks[c]) }),
			"  Afloat: "+afloat(view),
			"  Unhit:  "+Plural(max(board.FleetCells-view.Hits().Len(), 0), "cell"))
	}
	return sideBySide(panels)
}

// Legend explains the marks of Boards in one line.
func (s Style) Legend() string {
	return s.mark(Miss) + " miss  " + s.mark(Hit) + " hit  " + s.mark(Sunk) + " sunk  [ ] last shot  " +
		s.mark('B') + "attleship " + s.mark('D') + "estroyer " + s.mark('C') + "ruiser " + s.mark('P') + "T Boat"
}

// Plural returns a count and a regular noun, as in "1 cell" or "2 cells".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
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
func (s Style) grid(title string, cellWidth int, chosen board.Set, cell func(board.Cell) string) panel {
	top := "+ 1 2 3 4 5 6 7 8 9 +"
	if cellWidth > 1 {
		top = "+" + strings.ReplaceAll(top[1:len(top)-2], " ", strings.Repeat(" ", cellWidth)) + " +"
	}
	lines := append(make(panel, 0, 2*board.Size), "  "+s.Bold(Clip(title, titleColumns)), "  "+top)
	for row := range board.Size {
		var line strings.Builder
		line.Grow(len(top) + 2)
		line.WriteString(strconv.Itoa(row+1) + " |")
		open := false
		for col := range board.Size {
			c := board.Cell(row*board.Size + col)
			line.WriteString(s.between(open, chosen.Has(c)))
			line.WriteString(cell(c))
			open = chosen.Has(c)
		}
		line.WriteString(s.between(open, false) + "|")
		lines = append(lines, line.String())
	}
	return append(lines, "  +"+strings.Repeat("-", len(top)-2)+"+")
}

// between returns what stands between two cells, given which are bracketed.
func (s Style) between(left, right bool) string {
	switch {
	case left && !right:
		return s.Bold("]")
	case right && !left:
		return s.Bold("[")
	default:
		return " "
	}
}
