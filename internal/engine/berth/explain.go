package berth

import "battleship/board"

// Stock counts ships by class.
type Stock [Classes]uint8

// FullStock returns the ships of a whole fleet.
func FullStock() Stock { return Stock{1, 1, 1, 2} }

// An Explanation puts ships on all the hits of a view. Every fleet that fits
// the view extends exactly one explanation, by ships that lie on no hit.
type Explanation struct {
	berths [board.FleetShips]Berth
	placed uint8
	// Left counts the ships that are still to be placed.
	Left Stock
	// Used holds the cells of the ships placed.
	Used board.Set
}

// Berths returns the ships placed.
func (e *Explanation) Berths() []Berth { return e.berths[:e.placed] }

// With returns the explanation with one more ship placed.
func (e Explanation) With(b Berth) Explanation {
	e.berths[e.placed] = b
	e.placed++
	e.Left[b.Class()]--
	e.Used = e.Used.Union(b.Cells())
	return e
}

// Explain calls visit with each way to cover the view's hits with allowed
// berths, until visit returns false. It reports whether it came to the end.
func Explain(view *board.View, allowed *Set, visit func(Explanation) bool) bool {
	x := explainer{allowed: allowed, visit: visit}
	for _, sinking := range view.Sinkings() {
		x.sinkings = x.sinkings.With(sinking.Cell)
	}
	return x.cover(view.Hits(), Explanation{Left: FullStock()})
}

type explainer struct {
	allowed  *Set
	sinkings board.Set
	visit    func(Explanation) bool
}

func (x *explainer) cover(open board.Set, e Explanation) bool {
	if open.Empty() {
		return x.visit(e)
	}
	if open.Len() > board.FleetCells-e.Used.Len() {
		return true
	}
	// A sunk ship has few places to lie, so placing it first saves dead ends.
	next := open.Intersect(x.sinkings)
	if next.Empty() {
		next = open
	}
	options := x.allowed.And(Covering(next.First()))
	for b := range options.All() {
		if e.Left[b.Class()] > 0 && !b.Cells().Overlaps(e.Used) && !x.cover(open.Minus(b.Cells()), e.With(b)) {
			return false
		}
	}
	return true
}

// Clear returns, by class, the allowed berths that lie on none of the cells.
func Clear(allowed *Set, of board.Set) [Classes][]Berth {
	var lists [Classes][]Berth
	store := make([]Berth, 0, Count)
	for b := range allowed.All() {
		if !b.Cells().Overlaps(of) {
			store = append(store, b)
			lists[b.Class()] = store[len(store)-len(lists[b.Class()])-1:]
		}
	}
	return lists
}
