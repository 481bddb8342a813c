package odds

import (
	"slices"

	"battleship/board"
	"battleship/internal/engine/berth"
)

// A layer holds the allowed berths of one long ship, in slots grouped by the
// hits that they cover. Its slices are indexed by slot.
type layer struct {
	berths []berth.Berth
	cells  []board.Set // empty in a slot that only pads a group
	free   []footprint // the free dominoes and trominoes that the berth takes away
	groups []group

	// These are for one placing of boats on hits.
	alone                    []term
	doubled, weight, triples []int32
}

// A group is the slots whose berths cover exactly the same hits.
type group struct {
	hits       board.Set
	first, end int
}

// fill takes the berths, padding each group to a multiple of width.
func (l *layer) fill(berths []berth.Berth, hits board.Set, free *footprint, width int) {
	l.berths, l.cells, l.free, l.groups = l.berths[:0], l.cells[:0], l.free[:0], l.groups[:0]
	tables := shapes()
	for len(berths) > 0 {
		g := group{hits: berths[0].Cells().Intersect(hits), first: len(l.berths)}
		berths = slices.DeleteFunc(berths, func(b berth.Berth) bool {
			member := b.Cells().Intersect(hits) == g.hits
			if member {
				l.add(b, b.Cells(), tables.ofBerth[b].and(free))
			}
			return member
		})
		for len(l.berths)%width != 0 {
			l.add(0, board.Set{}, footprint{})
		}
		g.end = len(l.berths)
		l.groups = append(l.groups, g)
	}
}

func (l *layer) add(b berth.Berth, cells board.Set, free footprint) {
	l.berths, l.cells, l.free = append(l.berths, b), append(l.cells, cells), append(l.free, free)
}

// covering returns the group that covers exactly the hits.
func (l *layer) covering(hits board.Set) (group, bool) {
	for _, g := range l.groups {
		if g.hits == hits {
			return g, true
		}
	}
	return group{}, false
}

// start clears the sums and sets each slot's term, for boats that lie on used and leave free.
func (l *layer) start(used board.Set, free *footprint) {
	n := len(l.berths)
	l.alone, l.doubled = zeroed(l.alone, n), zeroed(l.doubled, n)
	l.weight, l.triples = zeroed(l.weight, n), zeroed(l.triples, n)
	for i, cells := range l.cells {
		if cells.Empty() || cells.Overlaps(used) {
			l.alone[i] = clash
		} else {
			l.alone[i] = -l.free[i].shared(free)
		}
	}
}

// A pairing holds what two layers' berths have to do with each other, a row
// for each slot of the first.
type pairing struct {
	rows, columns *layer
	terms         []term
	tallies       []tally
	// near lists the pairs that a free tromino or domino joins.
	near [][2]uint16
}

func (p *pairing) fill(rows, columns *layer) {
	width := len(columns.cells)
	p.rows, p.columns, p.near = rows, columns, p.near[:0]
	p.terms, p.tallies = zeroed(p.terms, len(rows.cells)*width), zeroed(p.tallies, len(rows.cells)*width)
	tables := shapes()
	for i, cells := range rows.cells {
		reach, terms := tables.reach[rows.berths[i]], p.terms[i*width:][:width]
		for j, other := range columns.cells {
			switch {
			case !other.Overlaps(reach):
			case other.Overlaps(cells):
				terms[j] = clash
			default:
				terms[j] = rows.free[i].shared(&columns.free[j])
				if terms[j] != 0 {
					p.near = append(p.near, [2]uint16{uint16(i), uint16(j)})
				}
			}
		}
	}
}

func (p *pairing) at(row, column int) int { return row*len(p.columns.cells) + column }

func zeroed[T ~int32](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}
