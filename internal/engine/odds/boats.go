package odds

import (
	"battleship/board"
	"battleship/internal/engine/berth"
)

// This file finds where the free boats lie. Beside one triple of long ships, a
// free domino is in one fleet if one boat is free. If both are, it is in
// E - 1 fleets, less one for each free tromino that contains it. Sums over the
// triples that leave a shape free come by inclusion and exclusion: all triples,
// less those where one ship meets the shape, plus those where two do, less
// those where three do.

// collect adds the sums for one placing of boats on hits, with the terms for
// all triples and for single ships.
func (k *counter) collect(boats []berth.Berth, free *footprint) {
	var doubled, weight, triples int64
	for slot := range k.a.berths {
		doubled += int64(k.a.doubled[slot])
		weight += int64(k.a.weight[slot])
		triples += int64(k.a.triples[slot])
	}
	k.fleets += doubled / 2
	for _, boat := range boats {
		k.fleetsAt[boat] += doubled / 2
	}
	k.credit(free, free, weight, triples)
	for _, l := range k.layers() {
		for slot, b := range l.berths {
			k.fleetsAt[b] += int64(l.doubled[slot] / 2)
			if len(boats) == 0 {
				k.credit(&l.free[slot], free, -int64(l.weight[slot]), -int64(l.triples[slot]))
			} else {
				k.credit(&l.free[slot], free, -int64(l.weight[slot]), 0)
			}
		}
	}
}

// credit adds sums over triples to the shapes that are in both footprints.
func (k *counter) credit(f, g *footprint, weight, triples int64) {
	if weight != triples {
		dominoes := k.fleetsAt[boatOf(0):]
		for d := range common(f.dominoes[:], g.dominoes[:]) {
			dominoes[d] += weight - triples
		}
	}
	if triples != 0 {
		for t := range common(f.trominoes[:], g.trominoes[:]) {
			k.trominoFree[t] += triples
		}
	}
}

// settleBoats adds the terms for pairs of ships, which are the same wherever
// boats lie on hits, and then takes the trominoes from the dominoes.
func (k *counter) settleBoats() {
	for _, p := range [...]*pairing{&k.ab, &k.ac, &k.bc} {
		for _, pair := range p.near {
			row, column := int(pair[0]), int(pair[1])
			t := p.tallies[p.at(row, column)]
			k.credit(&p.rows.free[row], &p.columns.free[column], int64(t&weightMask), int64(t>>triplesShift))
		}
	}
	trominoes := &shapes().trominoes
	for t, triples := range k.trominoFree {
		for _, d := range trominoes[t].dominoes {
			k.fleetsAt[boatOf(int(d))] -= triples
		}
	}
}

// addThreeWayTrominoes mends the sums for each tromino that has a different
// long ship on each of its cells: the sweep took it for free.
func (k *counter) addThreeWayTrominoes() {
	var on [3][board.Cells]slotList
	for i, l := range k.layers() {
		reached := false
		for slot, cells := range l.cells {
			for c := range cells.Minus(k.hits).All() {
				on[i][c].add(slot)
				reached = true
			}
		}
		if !reached {
			return
		}
	}
	trominoes := &shapes().trominoes
	for t := range common(k.free.trominoes[:], k.free.trominoes[:]) {
		cells := trominoes[t].cells
		whole := board.SetOf(cells[:]...)
		// only[i][j] lists the berths of layer i that meet the tromino in its cell j alone.
		var only [3][3]slotList
		for i, l := range k.layers() {
			for j, c := range cells {
				others := whole.Minus(board.SetOf(c))
				for _, slot := range on[i][c].all() {
					if !l.cells[slot].Overlaps(others) {
						only[i][j].add(int(slot))
					}
				}
			}
		}
		for _, order := range [...][3]int{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}} {
			k.trominoFree[t] -= k.addTriples(only[0][order[0]].all(), only[1][order[1]].all(), only[2][order[2]].all())
		}
	}
}

// addTriples adds one fleet for each legal triple from the lists, and returns their number.
func (k *counter) addTriples(as, bs, cs []uint16) (triples int64) {
	for _, a := range as {
		for _, b := range bs {
			if k.a.cells[a].Overlaps(k.b.cells[b]) {
				continue
			}
			used := k.a.cells[a].Union(k.b.cells[b])
			open := k.hits.Minus(used)
			var doubled int32
			for _, c := range cs {
				if cells := k.c.cells[c]; cells.Intersect(used).Union(open.Minus(cells)).Empty() {
					k.c.doubled[c] += 2
					doubled += 2
				}
			}
			k.a.doubled[a] += doubled
			k.b.doubled[b] += doubled
			triples += int64(doubled / 2)
		}
	}
	return triples
}

// A slotList holds berths of one layer that lie on one cell: at most five each way.
type slotList struct {
	slots [10]uint16
	n     uint8
}

func (l *slotList) add(slot int) {
	l.slots[l.n] = uint16(slot)
	l.n++
}

func (l *slotList) all() []uint16 { return l.slots[:l.n] }
