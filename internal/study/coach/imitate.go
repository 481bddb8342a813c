package coach

import (
	"cmp"
	"math/bits"
	"slices"

	"battleship/board"
)

// imitate returns the style that makes the games' shots likeliest.
//
// A shot does not show which rules led to it: a cell beside a hit may have been
// drawn by chance. So this is expectation-maximisation. Each round shares every
// shot among the paths through the rules that could have led to it, and then
// sets each rule's chance to the share of those paths that followed it.
func imitate(games []Game) style {
	const rounds = 40
	s := style{order: searchOrder(games), repeats: measureRepeats(games)}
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
	for range rounds {
		e.improve(&s)
	}
	return s
}

// A path says which rules were followed and which were passed over. Each rule
// has a byte, with a bit for each of its cases.
type path struct{ followed, passed [rules]uint8 }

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
	var walk func(r rule, c choice, so path)
	walk = func(r rule, c choice, so path) {
		// A shot beside a hit shows nothing about attacking if no other cell was left.
		forced := r == treatWrecksAsHits && c.cells.Minus(p.view.Hits().Neighbours()).Empty()
		if r == rules || forced || c.cells.Len() == 1 {
			routes = append(routes, route{e.number(so), 1 / float64(c.cells.Len())})
			return
		}
		if next := s.apply(r, p, c); next != c {
			bit := uint8(1) << p.caseOf(r, c)
			if next.cells.Has(cell) {
				following := so
				following.followed[r] = bit
				walk(r+1, next, following)
			}
			so.passed[r] = bit
		}
		walk(r+1, c, so)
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
	chances := make([]float64, len(e.paths))
	for i := range e.paths {
		chances[i] = s.chanceOf(&e.paths[i])
	}
	uses := make([]float64, len(e.paths))
	for _, routes := range e.shots {
		total := 0.0
		for _, route := range routes {
			total += chances[route.path] * route.draw
		}
		for _, route := range routes {
			uses[route.path] += chances[route.path] * route.draw / total
		}
	}
	var followed, passed [rules][cases + 1]float64 // the last place takes the rules that did not apply
	for i := range e.paths {
		for r := range rules {
			followed[r][bits.TrailingZeros8(e.paths[i].followed[r])] += uses[i]
			passed[r][bits.TrailingZeros8(e.paths[i].passed[r])] += uses[i]
		}
	}
	for r := range rules {
		s.follows[r] = estimate(r, followed[r][:cases], passed[r][:cases])
	}
}

// estimate returns a rule's chance in each case, from how often it was followed
// and passed over. A case that never came up takes the chance of all the cases.
func estimate(r rule, followed, passed []float64) (chances [cases]float64) {
	const (
		// borrowed is the number of shots that a case takes from the others.
		borrowed = 1
		// Smaller chances are taken for 0, which saves time. None reaches 1, so that every shot stays possible.
		least, most = 0.02, 0.9999
	)
	// An entry that never fires beside a hit does not show how it would attack. It is
	// taken to follow a line more often than not, and to have no bad habit. The tilt
	// takes such a habit to 0 over the rounds, and hardly moves one that the shots show.
	unseen, tilt := 0.0, 1.0
	switch r {
	case alongALine:
		unseen = 0.6
	case treatWrecksAsHits, offTheLine:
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
		if chance := yes / (yes + no); chance >= least {
			chances[c] = min(chance, most)
		}
	}
	return chances
}

func (s *style) chanceOf(p *path) float64 {
	chance := 1.0
	for r := range rules {
		if p.followed[r] != 0 {
			chance *= s.follows[r][bits.TrailingZeros8(p.followed[r])]
		} else if p.passed[r] != 0 {
			chance *= 1 - s.follows[r][bits.TrailingZeros8(p.passed[r])]
		}
	}
	return chance
}

// searchOrder returns the order in which the entry searches the cells, or nil if
// that varies from game to game. A fixed order matters: searching row by row is
// much slower than searching at random.
func searchOrder(games []Game) []board.Cell {
	// before counts the games in which one cell was searched before another.
	var before [board.Cells][board.Cells]int
	for _, game := range games {
		var searched []board.Cell
		var tried, hits board.Set
		for _, shot := range game.Fired {
			if !tried.Has(shot.Cell) && !hits.Neighbours().Has(shot.Cell) {
				for _, earlier := range searched {
					before[earlier][shot.Cell]++
				}
				searched = append(searched, shot.Cell)
			}
			tried = tried.With(shot.Cell)
			if shot.Result != board.Miss {
				hits = hits.With(shot.Cell)
			}
		}
	}

	// Two games agree on a pair of cells half the time by chance alone.
	agreeing, compared := 0, 0
	var precededBy [board.Cells]int
	var order []board.Cell
	for a := range board.Cell(board.Cells) {
		seen := false
		for b := range board.Cell(board.Cells) {
			agreeing += before[a][b] * (before[a][b] - 1)
			compared += before[a][b] * (before[a][b] + before[b][a] - 1)
			precededBy[a] += count(before[b][a] > before[a][b])
			seen = seen || before[a][b]+before[b][a] > 0
		}
		if seen {
			order = append(order, a)
		}
	}
	if 10*agreeing <= 9*compared {
		return nil
	}
	slices.SortStableFunc(order, func(a, b board.Cell) int { return cmp.Compare(precededBy[a], precededBy[b]) })
	return order
}
