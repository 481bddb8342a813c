package odds

import (
	"battleship/board"
	"battleship/internal/engine/berth"
)

// Witness returns some fleet that fits the view, if any does. It takes
// microseconds. A caller that follows a game can keep the fleet for as long as
// View.Fits accepts it.
func Witness(view board.View) (board.Fleet, bool) {
	var witness board.Fleet
	none := EachFleet(view, func(berths []berth.Berth) bool {
		var ships [board.FleetShips]board.Ship
		for i, b := range berths {
			ships[i] = b.Ship()
		}
		witness, _ = board.NewFleet(ships[:]...) // EachFleet yields only legal fleets
		return false
	})
	return witness, !none
}

// EachFleet calls visit with the berths of each fleet that fits the view,
// until visit returns false. It reports whether it came to the end.
func EachFleet(view board.View, visit func([]berth.Berth) bool) bool {
	allowed := berth.Allowed(&view)
	free := berth.Clear(&allowed, view.Hits())
	var complete func(e berth.Explanation, from berth.Berth) bool
	complete = func(e berth.Explanation, from berth.Berth) bool {
		for class, left := range e.Left {
			if left == 0 {
				continue
			}
			for _, b := range free[class] {
				if b >= from && !b.Cells().Overlaps(e.Used) && !complete(e.With(b), b+1) {
					return false
				}
			}
			return true
		}
		return visit(e.Berths())
	}
	return berth.Explain(&view, &allowed, func(e berth.Explanation) bool {
		for class, left := range e.Left {
			if int(left) > len(free[class]) {
				return true
			}
		}
		return complete(e, 0)
	})
}
