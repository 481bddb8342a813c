package policy

import (
	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
)

// A search sums up the hunt for the hidden ships of one class.
//
// Every nth diagonal meets each ship of length n exactly once, so a search can
// keep to one such lattice; for boats they are the checkerboard's colours. The
// square of the sum of the roots of a lattice's chances is about twice the
// shots that it takes (Arikan's bound on guessing).
type search struct {
	ships  float32
	chance grid
	best   float32
	berths grid
	// roots and cells hold each lattice's sum of roots and its live cells, for both slopes.
	roots, cells         [2][5]float32
	meanRoots, meanCells float32
	// shots is about how long it takes to find one ship on the best lattice.
	shots float32
}

// lattices holds, by class and cell, the cell's lattice for each slope.
var lattices = func() (of [berth.Classes][board.Cells][2]uint8) {
	for class := range berth.Class(berth.Classes) {
		for c := range board.Cell(board.Cells) {
			of[class][c] = [2]uint8{uint8((c.Row() + c.Col()) % class.Len()), uint8((c.Row() + board.Size - c.Col() + 1) % class.Len())}
		}
	}
	return of
}()

func (s *search) set(class berth.Class, free []berth.Berth, chances *belief.Chances) {
	for _, b := range free {
		if chance := chances[b]; chance > 0 {
			s.ships += chance
			for _, c := range b.List() {
				s.chance[c] += chance
				s.berths[c]++
			}
		}
	}
	if s.ships == 0 {
		return
	}
	for _, chance := range s.chance {
		if chance > s.best {
			s.best = chance
		}
	}
	scale := 1 / s.best
	for c, chance := range s.chance {
		if chance > 0 {
			// A cell that is merely possible counts for little as a live one.
			root, live := sqrt(chance), min(float32(8*scale*chance), 1)
			for slope, lattice := range lattices[class][c] {
				s.roots[slope][lattice] += root
				s.cells[slope][lattice] += live
			}
			s.meanRoots += root
			s.meanCells += live
		}
	}
	least := s.meanRoots
	for _, roots := range s.roots {
		for _, sum := range roots[:class.Len()] {
			least = min(least, sum)
		}
	}
	s.shots = least * least / (2 * s.ships)
	s.meanRoots /= float32(class.Len())
	s.meanCells /= float32(class.Len())
}

// excess returns how much longer than average the better lattice through a cell is, as a share.
func (s *search) excess(class berth.Class, c board.Cell) (byRoots, byCells float32) {
	if s.ships == 0 {
		return 0, 0
	}
	on := lattices[class][c]
	return min(s.roots[0][on[0]], s.roots[1][on[1]])/s.meanRoots - 1,
		min(s.cells[0][on[0]], s.cells[1][on[1]])/s.meanCells - 1
}

// A plan tells which cells the shortest search would fire at, region by region:
// once misses cut the board up, the better colour differs from place to place.
type plan struct {
	// cost[k] is the mean cost of a find k steps away, stepping from a cell to
	// another of the same ship. For boats, odd steps land on the other colour.
	cost [8]grid
	// skipped holds how likely a smallest cover of the boats' berths is to leave a cell out.
	skipped grid
	cover   float32
}

func (p *plan) set(class berth.Class, free []berth.Berth, chances *belief.Chances, s *search) {
	var inverse grid
	for c, chance := range s.chance {
		if chance > 0 {
			root := sqrt(chance/s.best + 0.02)
			p.cost[0][c] = 1 / (root * sqrt(root))
			inverse[c] = 1 / (chance * float32(class.Len()-1))
		}
	}
	if class == berth.Boat {
		p.setForBoats(free, chances, s, &inverse)
		return
	}
	for step := range 2 {
		from, to := &p.cost[step], &p.cost[step+1]
		for _, b := range free {
			var sum float32
			for _, c := range b.List() {
				sum += from[c]
			}
			for _, c := range b.List() {
				to[c] += float32(chances[b] * (sum - from[c]) * inverse[c])
			}
		}
	}
}

func (p *plan) setForBoats(free []berth.Berth, chances *belief.Chances, s *search, inverse *grid) {
	type link struct {
		a, b             board.Cell
		chance, strength float32
	}
	var store [144]link
	links := store[:0]
	for _, b := range free {
		if chance := chances[b]; chance > 0 {
			ends := b.List()
			links = append(links, link{ends[0], ends[1], chance, min(8*chance/s.best, 1)})
		}
	}
	for step := range len(p.cost) - 1 {
		from, to := &p.cost[step], &p.cost[step+1]
		for _, l := range links {
			to[l.a] += float32(l.chance * from[l.b])
			to[l.b] += float32(l.chance * from[l.a])
		}
		for c := range to {
			to[c] *= inverse[c]
		}
	}

	// Mean field for the hard-core model: a cell is skipped if its neighbours are not.
	const rounds, skipOdds = 8, 4
	for c := range p.skipped {
		p.skipped[c] = 0.35
	}
	for range rounds {
		var odds grid
		for c := range odds {
			odds[c] = skipOdds
		}
		for _, l := range links {
			odds[l.a] *= 1 - float32(l.strength*p.skipped[l.b])
			odds[l.b] *= 1 - float32(l.strength*p.skipped[l.a])
		}
		for c, o := range odds {
			p.skipped[c] = float32(0.4*p.skipped[c]) + 0.6*o/(1+o)
		}
	}
	for c, chance := range s.chance {
		if chance > 0 {
			p.cover += 1 - p.skipped[c]
		}
	}
}

// contrast compares the cost of a find at two neighbouring distances, from -1 to 1.
func (p *plan) contrast(step int, c board.Cell) float32 {
	near, far := p.cost[step][c], p.cost[step+1][c]
	if far == 0 {
		return 0
	}
	return (near - far) / (near + far)
}
