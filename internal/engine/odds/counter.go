package odds

import (
	"slices"

	"battleship/board"
	"battleship/internal/engine/berth"
)

// A counter holds the tables and sums of one count.
type counter struct {
	sweep sweepFunc
	hits  board.Set
	free  footprint // what lies on no hit and no miss

	// The long ships, the one with the most berths last: its berths are the vector lanes.
	a, b, c    layer
	ab, ac, bc pairing
	paired     bool

	fleets   int64
	fleetsAt [berth.Count]int64
	// trominoFree counts the triples, beside two free boats, that leave each tromino free.
	trominoFree [trominoCount]int64
}

func (k *counter) count(sweep sweepFunc, view *board.View) {
	k.sweep, k.hits, k.paired = sweep, view.Hits(), false
	k.fleets, k.fleetsAt, k.trominoFree = 0, [berth.Count]int64{}, [trominoCount]int64{}
	if k.hits.Len() > board.FleetCells {
		return
	}
	k.free = shapes().beside(k.hits.Union(view.Misses()))

	allowed := berth.Allowed(view)
	lists := berth.Clear(&allowed, board.Set{})
	long := lists[:berth.Boat]
	slices.SortFunc(long, func(x, y []berth.Berth) int { return len(x) - len(y) })
	k.a.fill(long[0], k.hits, &k.free, 1)
	k.b.fill(long[1], k.hits, &k.free, 1)
	k.c.fill(long[2], k.hits, &k.free, lanes)

	onHits := slices.DeleteFunc(lists[berth.Boat], func(b berth.Berth) bool { return !b.Cells().Overlaps(k.hits) })
	k.countBeside()
	for i, boat := range onHits {
		k.countBeside(boat)
		for _, other := range onHits[:i] {
			if !other.Cells().Overlaps(boat.Cells()) {
				k.countBeside(boat, other)
			}
		}
	}
	if k.paired {
		k.settleBoats()
	}
}

// countBeside counts the fleets in which exactly these boats lie on hits.
func (k *counter) countBeside(boats ...berth.Berth) {
	var used board.Set
	for _, boat := range boats {
		used = used.Union(boat.Cells())
	}
	open := k.hits.Minus(used)
	var free footprint
	started := false
	s := sweep{formula: formulas[2-len(boats)]}
	for _, ga := range k.a.groups {
		if !ga.hits.Minus(open).Empty() {
			continue
		}
		rest := open.Minus(ga.hits)
		for _, gb := range k.b.groups {
			if !gb.hits.Minus(rest).Empty() {
				continue
			}
			gc, ok := k.c.covering(rest.Minus(gb.hits))
			if !ok {
				continue
			}
			if !started {
				free, started = k.start(used), true
			}
			k.sweepBlock(&s, free.shared(&free), ga, gb, gc)
		}
	}
	if !started {
		return
	}
	if len(boats) == 0 {
		k.addThreeWayTrominoes()
	}
	k.collect(boats, &free)
}

func (k *counter) start(used board.Set) footprint {
	if !k.paired {
		k.ab.fill(&k.a, &k.b)
		k.ac.fill(&k.a, &k.c)
		k.bc.fill(&k.b, &k.c)
		k.paired = true
	}
	free := shapes().beside(used)
	free = free.and(&k.free)
	for _, l := range k.layers() {
		l.start(used, &free)
	}
	return free
}

func (k *counter) layers() [3]*layer { return [...]*layer{&k.a, &k.b, &k.c} }

// sweepBlock sums over all triples from three groups.
func (k *counter) sweepBlock(s *sweep, empty term, ga, gb, gc group) {
	n := gc.end - gc.first
	s.alone, s.doubled = k.c.alone[gc.first:gc.end], k.c.doubled[gc.first:gc.end]
	s.weight, s.triples = k.c.weight[gc.first:gc.end], k.c.triples[gc.first:gc.end]
	for a := ga.first; a < ga.end; a++ {
		if k.a.alone[a] == clash {
			continue
		}
		at := k.ac.at(a, gc.first)
		s.withA, s.talliesA = k.ac.terms[at:at+n], k.ac.tallies[at:at+n]
		for b := gb.first; b < gb.end; b++ {
			pair := k.ab.at(a, b)
			if k.b.alone[b] == clash || k.ab.terms[pair] == clash {
				continue
			}
			at := k.bc.at(b, gc.first)
			s.withB, s.talliesB = k.bc.terms[at:at+n], k.bc.tallies[at:at+n]
			s.fixed = empty + k.a.alone[a] + k.b.alone[b] + k.ab.terms[pair]
			doubled, total := k.sweep(s)
			k.ab.tallies[pair] += total
			k.a.record(a, doubled, total)
			k.b.record(b, doubled, total)
		}
	}
}

func (l *layer) record(slot int, doubled int32, total tally) {
	l.doubled[slot] += doubled
	l.weight[slot] += int32(total & weightMask)
	l.triples[slot] += int32(total >> triplesShift)
}
