package audit

import (
	"slices"

	"battleship/board"
	"battleship/internal/engine/berth"
)

// A shooter is an ordinary strategy, given as the cells that it chooses among.
type shooter int

// All the shooters but the first follow up their hits. They differ in where they search.
const (
	atRandom shooter = iota
	anywhere
	darkSquares
	lightSquares
	likelyCells
	// likeliestCells sinks a fleet about as soon as a strong entry does.
	likeliestCells
	shooters // their number
)

// A purpose is why a shot is fired.
type purpose int

const (
	randomShot purpose = iota // by a shooter that takes no notice of hits
	search                    // for a ship that has not been hit
	followUp                  // next to a hit on a ship that is afloat
)

// choices returns the cells from which the next shot is drawn. There is one as long as a cell is untried.
func (s shooter) choices(view *board.View) (board.Set, purpose) {
	untried := view.Tried().Complement()
	if s == atRandom {
		return untried, randomShot
	}
	wounded := view.Hits().Minus(view.SunkCells())
	if around := wounded.Neighbours().Intersect(untried); !around.Empty() {
		return preferring(lineEnds(wounded), around), followUp
	}
	switch s {
	case darkSquares:
		return preferring(dark, untried), search
	case lightSquares:
		return preferring(dark.Complement(), untried), search
	case likelyCells:
		return preferring(likeliest(view, 2), untried), search
	case likeliestCells:
		return preferring(likeliest(view, 8), untried), search
	default:
		return untried, search
	}
}

// preferring returns the cells that are also preferred, or all of them if none is.
func preferring(preferred, cells board.Set) board.Set {
	if !cells.Overlaps(preferred) {
		return cells
	}
	return cells.Intersect(preferred)
}

// dark holds the squares of a checkerboard that do not include the corners.
var dark = func() (cells board.Set) {
	for cell := board.Cell(1); cell < board.Cells; cell += 2 {
		cells = cells.With(cell)
	}
	return cells
}()

// lineEnds returns the cells that would make three in a row with two of the hits.
func lineEnds(hits board.Set) (ends board.Set) {
	for b, end := berth.Cruiser.Range(); b < end; b++ {
		first, last := b.Ship().Ends()
		missing := b.Cells().Minus(hits)
		if missing == board.SetOf(first) || missing == board.SetOf(last) {
			ends = ends.Union(missing)
		}
	}
	return ends
}

// likeliest returns one in so many of the possible cells: those on which the ships afloat can lie in the most ways.
func likeliest(view *board.View, oneIn int) (likely board.Set) {
	var ways [board.Cells]int
	tried := view.Tried()
	for class := range berth.Class(berth.Classes) {
		afloat := view.Afloat(class.Len())
		for b, end := class.Range(); b < end && afloat > 0; b++ {
			if b.Cells().Overlaps(tried) {
				continue
			}
			for cell := range b.Cells().All() {
				ways[cell] += afloat
			}
		}
	}
	possible := slices.DeleteFunc(slices.Clone(ways[:]), func(n int) bool { return n == 0 })
	if len(possible) == 0 {
		return likely
	}
	slices.Sort(possible)
	for cell := range board.Cell(board.Cells) {
		if ways[cell] >= possible[len(possible)*(oneIn-1)/oneIn] {
			likely = likely.With(cell)
		}
	}
	return likely
}
