package coach

import "battleship/board"

// A rule is one step in choosing a shot. A choice starts from all the untried
// cells, each rule that is followed narrows it, and one of the rest is drawn.
type rule int

// The rules, in the order in which they are applied.
const (
	onlyWithRoom rule = iota
	onlyWithoutRoom
	besideAWreck
	besideAHit
	nearAHit
	sameShip
	alongALine
	offTheLine
	besideLastHit
	oneColourFirst
	wellAwayFromWrecks
	awayFromWrecks
	notNeglected
	oneColour
	awayFromShots
	usualOrder
	besideLastSearch
	mostWays
	manyWays
	fewWays
	rules
)

// cases is the greatest number of cases that a rule tells apart.
const cases = 4 * int(outcomes)

// A style is a way of choosing shots: an imitation of an entry, with or without a fix.
type style struct {
	// follows holds the chance that each rule is followed, in each of its cases.
	follows [rules][cases]float64
	// order lists the cells as the entry searches them, if it has a fixed order.
	order []board.Cell
	// neglected holds the cells that it searches last.
	neglected board.Set
	repeats   repeatRates
}

// with returns the style with one chance for all the cases of a rule.
func (s style) with(r rule, chance float64) style {
	for c := range s.follows[r] {
		s.follows[r][c] = chance
	}
	return s
}

// mostly is the chance from which a rule is taken to be in the entry's program.
const mostly = 0.8

// shunsWrecks reports whether the style mostly takes it that no ship touches a sunk one.
func (s *style) shunsWrecks() bool {
	return s.follows[wellAwayFromWrecks][searching]+s.follows[awayFromWrecks][searching] > mostly
}

// A choice is a shot that is partly chosen.
type choice struct {
	cells board.Set
	// targets holds the hits that the shooter takes for ships afloat.
	targets board.Set
	aim     aim
}

// An aim says what a shot is for.
type aim int

const (
	searching aim = iota
	// attacking is firing beside a target, and probing is firing two steps from one.
	attacking
	probing
	// circling is firing beside a wreck.
	circling
)

func (p *position) firstChoice() choice { return choice{cells: p.untried, targets: p.wounds} }

// caseOf returns which of a rule's chances applies. The cases let a style imitate
// a program that, for example, follows up a hit only until its next miss.
func (p *position) caseOf(r rule, c choice) int {
	switch r {
	case besideAWreck:
		return 4*int(p.previous) + 2*count(p.isOpen(p.wounds)) + count(p.isOpen(p.lastHit))
	case besideAHit:
		return 4*int(p.previous) + 2*count(p.tangled) + count(p.isOpen(p.lastHit.Intersect(p.wounds)))
	case alongALine, offTheLine, besideLastHit:
		return 4*count(c.aim == circling) + 2*count(p.tangled) + count(p.previous == hitAShip)
	case onlyWithRoom, onlyWithoutRoom:
		return count(p.wounds.Empty())
	}
	return int(c.aim)
}

// isOpen reports whether any of the hits has an untried neighbour.
func (p *position) isOpen(hits board.Set) bool { return hits.Neighbours().Overlaps(p.untried) }

func count(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// apply returns the choice after following a rule. It returns the same choice if
// the rule does not apply, or would leave no cell.
func (s *style) apply(r rule, p *position, c choice) choice {
	kept := s.favoured(r, p, c).Intersect(c.cells)
	if kept.Empty() {
		return c
	}
	c.cells = kept
	switch r {
	case besideAWreck:
		c.targets = p.wrecks
		c.aim = circling
	case besideAHit:
		c.aim = attacking
	case nearAHit:
		c.aim = probing
	}
	return c
}

// favoured returns the cells that a rule would keep.
func (s *style) favoured(r rule, p *position, c choice) board.Set {
	adjacent := c.aim == attacking || c.aim == circling
	switch {
	case r == onlyWithRoom:
		return p.noRoom.Complement()
	case r == onlyWithoutRoom:
		return p.noRoom
	case r == besideAWreck:
		return p.wrecks.Neighbours().Minus(p.wounds.Neighbours())
	case r == besideAHit && c.aim == searching:
		return c.targets.Neighbours()
	case r == nearAHit && c.aim == searching:
		return c.targets.Neighbours().Neighbours()
	case r == sameShip && c.aim == attacking:
		return connected(p.lastHit, c.targets).Neighbours()
	case r == alongALine && adjacent:
		return inLine(c.cells, c.targets)
	case r == offTheLine && c.aim == attacking:
		return inLine(c.cells, c.targets).Complement()
	case r == besideLastHit && adjacent:
		return p.lastHit.Neighbours()
	case r == wellAwayFromWrecks && c.aim == searching:
		return p.aroundWrecks.Complement()
	case r == awayFromWrecks && c.aim == searching:
		return p.wrecks.Neighbours().Complement()
	case r == notNeglected && c.aim == searching:
		return s.neglected.Complement()
	case (r == oneColourFirst || r == oneColour) && c.aim == searching:
		return p.searchedColour()
	case r == awayFromShots && c.aim == searching:
		return p.untried.Complement().Neighbours().Complement()
	case r == usualOrder && c.aim == searching:
		return firstIn(s.order, c.cells)
	case r == besideLastSearch && c.aim == searching:
		return p.lastSearch.Neighbours()
	case r == mostWays:
		return p.likely(c, 100)
	case r == manyWays:
		return p.likely(c, 75)
	case r == fewWays && c.aim == searching:
		return p.likely(c, 75).Complement()
	}
	return board.Set{}
}

func firstIn(order []board.Cell, cells board.Set) board.Set {
	for _, cell := range order {
		if cells.Has(cell) {
			return board.SetOf(cell)
		}
	}
	return board.Set{}
}

// likely returns the cells of a choice that have at least a percentage of the most ways.
func (p *position) likely(c choice, percent int) board.Set {
	ways := &p.ways
	if c.aim == attacking || c.aim == probing {
		ways = new([board.Cells]int)
		for cell := range c.cells.All() {
			ways[cell] = p.waysThrough(cell, c.targets)
		}
	}
	most := 0
	for cell := range c.cells.All() {
		most = max(most, ways[cell])
	}
	var kept board.Set
	for cell := range c.cells.All() {
		if 100*ways[cell] >= percent*most {
			kept = kept.With(cell)
		}
	}
	return kept
}

// counting returns the style that the advice for Likeliest describes.
func counting() style { return style{}.with(besideAHit, 1).with(mostWays, 1) }
