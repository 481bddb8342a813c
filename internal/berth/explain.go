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

// Explain calls visit with each way to cover the hits with allowed berths,
// until visit returns false. It reports whether it came to the end.
func Explain(allowed *Set, hits board.Set, visit func(Explanation) bool) bool {
	return explain(allowed, hits, Explanation{Left: FullStock()}, visit)
}

func explain(allowed *Set, open board.Set, e Explanation, visit func(Explanation) bool) bool {
	if open.Empty() {
		return visit(e)
	}
	if open.Len() > board.FleetCells-e.Used.Len() {
		return true
	}
	options := allowed.And(Covering(open.First()))
	for b := range options.All() {
		if e.Left[b.Class()] > 0 && !b.Cells().Overlaps(e.Used) &&
			!explain(allowed, open.Minus(b.Cells()), e.With(b), visit) {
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
