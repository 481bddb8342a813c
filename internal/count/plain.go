package count

import (
	"battleship/board"
	"battleship/internal/berth"
)

// Plain gives the same counts as Fleets by the plain method: explain the hits,
// enumerate the long ships, and count the boats in closed form.
func Plain(view board.View) Odds {
	var odds Odds
	allowed := berth.Allowed(&view)
	free := berth.Clear(&allowed, view.Hits())
	var fleetsAt [berth.Count]int64
	var place func(left berth.Stock, used board.Set) int64
	place = func(left berth.Stock, used board.Set) (fleets int64) {
		for class := range berth.Boat {
			if left[class] == 0 {
				continue
			}
			left[class]--
			for _, b := range free[class] {
				if !b.Cells().Overlaps(used) {
					n := place(left, used.Union(b.Cells()))
					fleetsAt[b] += n
					fleets += n
				}
			}
			return fleets
		}
		return plainBoats(free[berth.Boat], left[berth.Boat], used, &fleetsAt)
	}
	berth.Explain(&allowed, view.Hits(), func(e berth.Explanation) bool {
		n := place(e.Left, e.Used)
		odds.Fleets += n
		for _, b := range e.Berths() {
			fleetsAt[b] += n
		}
		return true
	})
	for b, n := range fleetsAt {
		for c := range berth.Berth(b).Cells().All() {
			odds.Cells[c] += n
		}
	}
	return odds
}

func plainBoats(berths []berth.Berth, boats uint8, used board.Set, fleetsAt *[berth.Count]int64) (ways int64) {
	if boats == 0 {
		return 1
	}
	var degree [board.Cells]int64
	var open int64
	for _, b := range berths {
		if !b.Cells().Overlaps(used) {
			first, last := b.Ship().Ends()
			degree[first]++
			degree[last]++
			open++
		}
	}
	for _, b := range berths {
		if !b.Cells().Overlaps(used) {
			partners := int64(1)
			if boats == 2 {
				first, last := b.Ship().Ends()
				partners = open - degree[first] - degree[last] + 1
			}
			fleetsAt[b] += partners
			ways += partners
		}
	}
	return ways / int64(boats)
}
