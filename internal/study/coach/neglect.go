package coach

import (
	"cmp"
	"slices"

	"battleship/board"
)

// A searchShot is a shot that was beside no hit, with the cells that would have served as well.
type searchShot struct {
	cell board.Cell
	// open holds the untried cells of the shot's colour in which a ship fits. The other
	// colour is left out, and so are the cells around wrecks: shunning those is no matter of region.
	open board.Set
	// asGood holds those of them that have at least as many ways.
	asGood board.Set
}

func searchesIn(games []Game) (searches []searchShot) {
	for _, game := range games {
		replay(game.Fired, func(p *position, turn int) {
			cell := game.Fired[turn].Cell
			colour := evenCells
			if !colour.Has(cell) {
				colour = colour.Complement()
			}
			s := searchShot{cell: cell, open: p.untried.Minus(p.noRoom).Minus(p.aroundWrecks).Intersect(colour)}
			if !s.open.Has(cell) || !p.wounds.Empty() {
				return
			}
			for other := range s.open.All() {
				if p.ways[other] >= p.ways[cell] {
					s.asGood = s.asGood.With(other)
				}
			}
			searches = append(searches, s)
		})
	}
	return searches
}

// neglectedCells returns the cells that the entry searches only when it has no others,
// although they are often as good. It may be any region, so the cells are ranked by how
// readily they are chosen, and the ranking is cut where the evidence is strongest.
func neglectedCells(games []Game) board.Set {
	// A shot in the region, with others to choose, outweighs this many that were due there and not fired.
	const outweighs = 4
	const leastEvidence = 10
	searches := searchesIn(games)
	var region, neglected board.Set
	strongest := max(leastEvidence, float64(len(games))/2)
	for _, cell := range leastChosenFirst(searches) {
		region = region.With(cell)
		evidence := 0.0
		for _, s := range searches {
			if !region.Has(s.cell) {
				evidence += float64(s.asGood.Intersect(region).Len()) / float64(s.asGood.Len())
			} else if !s.open.Minus(region).Empty() {
				evidence -= outweighs
			}
		}
		if evidence > strongest {
			strongest = evidence
			neglected = region
		}
	}
	return neglected
}

// leastChosenFirst ranks the cells that were ever open. It fits each a weight, to which
// its chance of being chosen is proportional, by Hunter's iteration for Luce's model.
func leastChosenFirst(searches []searchShot) []board.Cell {
	const rounds = 12
	// Every cell counts as chosen a little, so that those that never were are ranked too.
	const leastChosen = 0.1
	var chosen, weights [board.Cells]float64
	var seen board.Set
	for _, s := range searches {
		chosen[s.cell]++
		seen = seen.Union(s.open)
	}
	for cell := range weights {
		weights[cell] = 1
	}
	for range rounds {
		var offered [board.Cells]float64
		for _, s := range searches {
			total := 0.0
			for cell := range s.open.All() {
				total += weights[cell]
			}
			for cell := range s.open.All() {
				offered[cell] += 1 / total
			}
		}
		for cell := range seen.All() {
			weights[cell] = (chosen[cell] + leastChosen) / offered[cell]
		}
	}
	return slices.SortedStableFunc(seen.All(), func(a, b board.Cell) int { return cmp.Compare(weights[a], weights[b]) })
}

// surroundings returns the cells that touch some others, if only at a corner.
func surroundings(cells board.Set) board.Set {
	around := cells.Neighbours()
	for cell := range cells.All() {
		for _, step := range [...][2]int{{-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
			if corner, onBoard := board.At(cell.Row()+step[0], cell.Col()+step[1]); onBoard {
				around = around.With(corner)
			}
		}
	}
	return around
}
