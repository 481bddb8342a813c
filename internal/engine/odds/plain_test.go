package odds

import (
	"battleship/board"
	"battleship/internal/engine/berth"
)

// plain is the benchmarks' baseline: explain the hits, enumerate the long
// ships one by one, and count the boats in closed form on bit sets.
func plain(view board.View) Odds {
	k := new(counter)
	tables := shapes()
	allowed := berth.Allowed(&view)
	lists := berth.Clear(&allowed, view.Hits())
	var place func(left berth.Stock, used board.Set, free *footprint) (fleets, weight, triples int64)
	place = func(left berth.Stock, used board.Set, free *footprint) (fleets, weight, triples int64) {
		for class := range berth.Boat {
			if left[class] == 0 {
				continue
			}
			left[class]--
			var rest footprint
			for _, b := range lists[class] {
				if b.Cells().Overlaps(used) {
					continue
				}
				rest.setMinus(free, &tables.ofBerth[b])
				f, w, t := place(left, used.Union(b.Cells()), &rest)
				k.fleetsAt[b] += f
				k.credit(free, &tables.ofBerth[b], -w, -t)
				fleets, weight, triples = fleets+f, weight+w, triples+t
			}
			return fleets, weight, triples
		}
		both := free.shared(free)
		e, w := int64(both>>dominoShift), int64(uint16(both)/2)
		return [...]int64{1, e, e*(e-1)/2 - w}[left[berth.Boat]], [...]int64{0, 1, e}[left[berth.Boat]], int64(left[berth.Boat] / 2)
	}
	berth.Explain(&view, &allowed, func(e berth.Explanation) bool {
		free := tables.beside(e.Used.Union(view.Misses()))
		fleets, weight, triples := place(e.Left, e.Used, &free)
		k.credit(&free, &free, weight, triples)
		k.fleets += fleets
		for _, b := range e.Berths() {
			k.fleetsAt[b] += fleets
		}
		return true
	})
	k.settleBoats()
	return oddsOf(k.fleets, &k.fleetsAt)
}

func (f *footprint) setMinus(g, h *footprint) {
	for i := range f.dominoes {
		f.dominoes[i] = g.dominoes[i] &^ h.dominoes[i]
	}
	for i := range f.trominoes {
		f.trominoes[i] = g.trominoes[i] &^ h.trominoes[i]
	}
}
