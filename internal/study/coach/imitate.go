package coach

import (
	"math"

	"battleship/board"
)

// imitate returns the style that makes the games' shots likeliest.
//
// A shot does not show which rules led to it: a cell beside a hit may have been
// drawn by chance. So this is expectation-maximisation. Each round shares every
// shot among the paths through the rules that could have led to it, and then
// sets each rule's chance to the share of those paths that followed it.
func imitate(games []Game) style {
	const rounds = 30
	s := style{order: searchOrder(games), neglected: neglectedCells(games), repeats: measureRepeats(games)}
	e := evidence{numbers: map[path]int{}}
	for _, game := range games {
		replay(game.Fired, func(p *position, turn int) {
			if cell := game.Fired[turn].Cell; p.untried.Has(cell) {
				e.addShot(&s, p, cell)
			}
		})
	}
	for r := range rules {
		s = s.with(r, 0.5)
	}
	ahead := s
	for range rounds {
		next := ahead
		e.improve(&next)
		for r := range rules {
			for c := range cases {
				ahead.follows[r][c] = extrapolate(s.follows[r][c], next.follows[r][c])
			}
		}
		s = next
	}
	return s
}

// extrapolate carries a chance further in the direction in which a round moved it.
// Without that, a rule that seldom makes a difference needs hundreds of rounds to settle.
func extrapolate(before, after float64) float64 {
	const momentum = 0.8
	if before == 0 || after == 0 {
		return after
	}
	odds := after / (1 - after)
	odds *= math.Pow(odds*(1-before)/before, momentum)
	return min(odds/(1+odds), mostChance)
}

// A smaller chance than leastChance is taken for 0, which saves time. None exceeds
// mostChance, so that every shot stays possible.
const leastChance, mostChance = 0.02, 0.9999

// A path holds a step for each rule: it did not apply, or it was followed or passed over in one of its cases.
type path [rules]step

type step uint8

const (
	notApplied step = 0
	steps           = 1 + 2*cases
)

func followedIn(ruleCase int) step { return step(1 + ruleCase) }
func passedIn(ruleCase int) step   { return step(1 + cases + ruleCase) }

// A route is a path that can lead to a shot, with the chance that its last draw picks that cell.
type route struct {
	path int
	draw float64
}

// evidence holds the routes to each shot. Shots share few paths, so those are numbered.
type evidence struct {
	paths   []path
	numbers map[path]int
	shots   [][]route
}

func (e *evidence) addShot(s *style, p *position, cell board.Cell) {
	var routes []route
	var walk func(r rule, c choice, taken path)
	walk = func(r rule, c choice, taken path) {
		// A shot beside a hit shows nothing about attacking if no other cell was left.
		forced := r == besideAWreck && c.cells.Minus(p.view.Hits().Neighbours()).Empty()
		if r == rules || forced || c.cells.Len() == 1 {
			routes = append(routes, route{e.number(taken), 1 / float64(c.cells.Len())})
			return
		}
		if next := s.apply(r, p, c); next != c {
			ruleCase := p.caseOf(r, c)
			if next.cells.Has(cell) {
				taken[r] = followedIn(ruleCase)
				walk(r+1, next, taken)
			}
			taken[r] = passedIn(ruleCase)
		}
		walk(r+1, c, taken)
	}
	walk(0, p.firstChoice(), path{})
	e.shots = append(e.shots, routes)
}

func (e *evidence) number(p path) int {
	number, known := e.numbers[p]
	if !known {
		number = len(e.paths)
		e.numbers[p] = number
		e.paths = append(e.paths, p)
	}
	return number
}

// improve does one round of expectation-maximisation.
func (e *evidence) improve(s *style) {
	var stepChances [rules][steps]float64
	for r := range rules {
		stepChances[r][notApplied] = 1
		for c, chance := range s.follows[r] {
			stepChances[r][followedIn(c)] = chance
			stepChances[r][passedIn(c)] = 1 - chance
		}
	}
	pathChances := make([]float64, len(e.paths))
	for i := range e.paths {
		chance := 1.0
		for r, step := range &e.paths[i] {
			chance *= stepChances[r][step]
		}
		pathChances[i] = chance
	}

	pathUses := make([]float64, len(e.paths))
	for _, routes := range e.shots {
		total := 0.0
		for _, route := range routes {
			total += pathChances[route.path] * route.draw
		}
		for _, route := range routes {
			pathUses[route.path] += pathChances[route.path] * route.draw / total
		}
	}
	var stepUses [rules][steps]float64
	for i, uses := range pathUses {
		if uses == 0 {
			continue
		}
		for r, step := range &e.paths[i] {
			stepUses[r][step] += uses
		}
	}
	for r := range rules {
		s.follows[r] = estimate(r, stepUses[r][followedIn(0):followedIn(cases)], stepUses[r][passedIn(0):passedIn(cases)])
	}
}

// estimate returns a rule's chance in each case, from how often it was followed
// and passed over. A case that never came up takes the chance of all the cases.
func estimate(r rule, followed, passed []float64) (chances [cases]float64) {
	// borrowed is the number of shots that a case takes from the others.
	const borrowed = 1
	// Some rules may not show in the shots. An entry that never fires beside a hit is
	// taken to follow a line now and then. The tilt takes a bad habit that does not
	// show to 0 over the rounds, and hardly moves one that does.
	unseen := 0.0
	tilt := 1.0
	switch r {
	case alongALine:
		unseen = 0.3
	case offTheLine, fewWays:
		tilt = 0.85
	}
	var allFollowed, allPassed float64
	for c := range cases {
		allFollowed += followed[c]
		allPassed += passed[c]
	}
	overall := (allFollowed + borrowed*unseen) / (allFollowed + allPassed + borrowed)
	for c := range cases {
		yes := tilt * (followed[c] + borrowed*overall)
		no := passed[c] + borrowed*(1-overall)
		if chance := yes / (yes + no); chance >= leastChance {
			chances[c] = min(chance, mostChance)
		}
	}
	return chances
}
