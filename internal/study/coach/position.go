package coach

import (
	"battleship/board"
	"battleship/internal/engine/berth"
)

// An outcome says how the previous shot went. Many programs remember little else.
type outcome int

const (
	missedInSearch outcome = iota
	missedBesideHit
	hitAShip
	sankAShip
	outcomes
)

// A position is a view, with the facts about it that the rules ask for kept up
// to date shot by shot.
type position struct {
	view    board.View
	untried board.Set
	// wrecks holds the hits that surely belong to sunk ships, and wounds the other hits.
	wrecks, wounds board.Set
	aroundWrecks   board.Set
	// lastHit holds the cell of the latest hit, if there has been one.
	// lastSearch does the same for the latest search shot.
	lastHit, lastSearch board.Set
	// tangled is set while the wounds are more than one plain attack: they began at
	// a wreck, or the shooter has sunk a ship or searched elsewhere since it made them.
	tangled  bool
	previous outcome
	// searched counts the search shots on each colour of the checkerboard.
	searched [2]int

	// open holds the berths on no miss and no wreck. Each counts its weight once
	// for each ship of its class that is afloat, and ways sums that for each cell.
	open    berth.Set
	weights *berthWeights
	afloat  [berth.Classes]int
	ways    [board.Cells]int
	// noRoom holds the cells that have no way left.
	noRoom board.Set
	// shipsKeepApart closes the berths beside a wreck too.
	shipsKeepApart bool
}

// berthWeights says how likely a shooter takes each berth to be. They are whole
// numbers, so that a cell with no way left has exactly 0.
type berthWeights [berth.Count]int

var evenWeights = func() *berthWeights {
	weights := new(berthWeights)
	for b := range weights {
		weights[b] = 1
	}
	return weights
}()

// opening returns the position before the first shot.
func opening(weights *berthWeights) position {
	p := position{untried: board.Set{}.Complement(), weights: weights}
	for b := range berth.Berth(berth.Count) {
		p.open.Add(b)
	}
	for class := range berth.Class(berth.Classes) {
		p.setAfloat(class)
	}
	return p
}

// add plays a shot at an untried cell.
func (p *position) add(shot board.Shot) {
	cell := board.SetOf(shot.Cell)
	isSearch := p.isSearch(shot.Cell)
	if isSearch {
		p.searched[shot.Cell%2]++ // the board's width is odd, so this is the colour
		p.lastSearch = cell
	}
	p.view = p.view.With(shot.Cell, shot.Result)
	p.untried = p.untried.Minus(cell)
	switch {
	// A search can stray beside an old hit. That does not start an attack.
	case shot.Result == board.Miss && (isSearch || p.previous == missedInSearch):
		p.previous = missedInSearch
		p.tangled = !p.wounds.Empty()
		p.close(cell)
	case shot.Result == board.Miss:
		p.previous = missedBesideHit
		p.close(cell)
	case shot.Result == board.Hit:
		p.previous = hitAShip
		if p.wounds.Empty() {
			p.tangled = !isSearch
		} else if isSearch {
			p.tangled = true
		}
		p.lastHit = cell
		p.wounds = p.wounds.Union(cell)
	default:
		p.previous = sankAShip
		p.lastHit = cell
		p.wrecks = p.view.SunkCells()
		p.aroundWrecks = surroundings(p.wrecks)
		p.wounds = p.view.Hits().Minus(p.wrecks)
		p.tangled = !p.wounds.Empty()
		p.close(p.wrecks)
		if p.shipsKeepApart {
			p.close(p.wrecks.Neighbours())
		}
		for class := range berth.Class(berth.Classes) {
			p.setAfloat(class)
		}
	}
}

// isSearch reports whether a shot at the cell would be beside no hit.
func (p *position) isSearch(cell board.Cell) bool {
	return !board.SetOf(cell).Neighbours().Overlaps(p.wounds.Union(p.wrecks))
}

// close rules out the berths on the cells.
func (p *position) close(cells board.Set) {
	for cell := range cells.All() {
		closing := p.open.And(berth.Covering(cell))
		for b := range closing.All() {
			p.addWays(b, -p.afloat[b.Class()])
		}
		for i, word := range closing {
			p.open[i] &^= word
		}
	}
}

// setAfloat brings the ways up to date with the number of a class's ships that are afloat.
func (p *position) setAfloat(class berth.Class) {
	change := p.view.Afloat(class.Len()) - p.afloat[class]
	if change == 0 {
		return
	}
	p.afloat[class] += change
	for b, end := class.Range(); b < end; b++ {
		if p.open.Has(b) {
			p.addWays(b, change)
		}
	}
}

func (p *position) addWays(b berth.Berth, ships int) {
	if ships == 0 {
		return
	}
	for _, cell := range b.List() {
		p.ways[cell] += ships * p.weights[b]
		if p.ways[cell] == 0 {
			p.noRoom = p.noRoom.With(cell)
		}
	}
}

// hitFactors holds what a berth counts for, by the number of hits that it would explain.
var hitFactors = [...]int{1, 20, 400, 8000, 160_000, 0}

// waysThrough counts the ways in which a ship afloat can lie on a cell, with far
// more weight for those that would explain some of the hits.
func (p *position) waysThrough(cell board.Cell, hits board.Set) int {
	if hits.Empty() {
		return p.ways[cell]
	}
	ways := 0
	berths := p.open.And(berth.Covering(cell))
	for b := range berths.All() {
		ways += p.weights[b] * p.afloat[b.Class()] * hitFactors[b.Cells().Intersect(hits).Len()]
	}
	return ways
}

var evenCells = func() (cells board.Set) {
	for cell := board.Cell(0); cell < board.Cells; cell += 2 {
		cells = cells.With(cell)
	}
	return cells
}()

// searchedColour returns the colour of the checkerboard that has had more search
// shots, or the whole board if neither has.
func (p *position) searchedColour() board.Set {
	switch {
	case p.searched[0] > p.searched[1]:
		return evenCells
	case p.searched[0] < p.searched[1]:
		return evenCells.Complement()
	}
	return board.Set{}.Complement()
}

// inLine returns those of the cells that continue a row or a column of two hits.
func inLine(cells, hits board.Set) board.Set {
	var ends board.Set
	if hits.Len() < 2 {
		return ends
	}
	for cell := range cells.All() {
		for _, step := range [...][2]int{{0, 1}, {0, -1}, {1, 0}, {-1, 0}} {
			near, _ := board.At(cell.Row()+step[0], cell.Col()+step[1])
			far, onBoard := board.At(cell.Row()+2*step[0], cell.Col()+2*step[1])
			if onBoard && hits.Has(near) && hits.Has(far) {
				ends = ends.With(cell)
			}
		}
	}
	return ends
}

// connected returns the hits that can be reached from the start through other hits.
func connected(start, hits board.Set) board.Set {
	reached := start.Intersect(hits)
	for {
		more := reached.Neighbours().Intersect(hits)
		if more.Empty() {
			return reached
		}
		reached = reached.Union(more)
	}
}

// replay calls visit before each of a game's shots, with the position and the shot's index.
func replay(shots []board.Shot, visit func(p *position, turn int)) {
	p := opening(evenWeights)
	for turn, shot := range shots {
		visit(&p, turn)
		if p.untried.Has(shot.Cell) {
			p.add(shot)
		}
	}
}
