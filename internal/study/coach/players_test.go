package coach

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// The players here share no code with the coach's styles. They are written as
// beginners' programs are: with a score for each cell, or with a stack of cells to try.
var designs = map[string]design{"scorer": scorer(false), "sweeper": scorer(true), "stacker": stacker, "counter": counter, "bonus": builtin("bonus")}

// colourFirst is no flaw. It marks a player that has taken the advice for Parity, and so puts its colour before all else in a search.
const colourFirst Kind = "colour first"

// flaws is a set of planted weaknesses.
type flaws map[Kind]bool

func flawsOf(kinds ...Kind) flaws {
	f := flaws{}
	for _, kind := range kinds {
		f[kind] = true
	}
	return f
}

func (f flaws) without(kind Kind) flaws {
	rest := flaws{}
	for other := range f {
		if other != kind {
			rest[other] = true
		}
	}
	if kind == Parity {
		rest[colourFirst] = true
	}
	return rest
}

// A player returns its next shot, given all its shots so far.
type player func(shots []board.Shot) board.Cell

// A design makes a player for one game.
type design func(f flaws, rng *rand.Rand) player

var directions = [4][2]int{{-1, 0}, {0, 1}, {1, 0}, {0, -1}}

func stepFrom(cell board.Cell, step [2]int, times int) (board.Cell, bool) {
	return board.At(cell.Row()+times*step[0], cell.Col()+times*step[1])
}

func fits(view board.View, blocked board.Set, cell board.Cell) bool {
	shortest := 2
	for view.Afloat(shortest) == 0 {
		shortest++
	}
	var runs [2]int
	for i, step := range directions {
		for times := 1; ; times++ {
			next, ok := stepFrom(cell, step, times)
			if !ok || blocked.Has(next) {
				break
			}
			runs[i%2]++
		}
	}
	return 1+max(runs[0], runs[1]) >= shortest
}

// isShunned reports whether a player puts off searching a cell.
func isShunned(f flaws, sunk board.Set, cell board.Cell) bool {
	return f[Neglect] && belief.Depth(cell) == 0 || f[Touching] && sunk.Neighbours().Has(cell)
}

// counter adds up the positions of the ships afloat. With Unexplained its loops stop one short.
func counter(f flaws, rng *rand.Rand) player {
	return func(shots []board.Shot) board.Cell {
		view := board.ViewOf(shots...)
		sunk := view.SunkCells()
		wounds := view.Hits().Minus(sunk)
		var scores [board.Cells]float64
		for b := range berth.Berth(berth.Count) {
			_, last := b.Ship().Ends()
			if b.Cells().Overlaps(view.Misses().Union(sunk)) || f[Unexplained] && max(last.Row(), last.Col()) == board.Size {
				continue
			}
			points := float64(view.Afloat(b.Ship().Len())) * math.Pow(20, float64(b.Cells().Intersect(wounds).Len()))
			if f[Touching] && b.Sides().Overlaps(sunk) {
				points /= 1e4
			}
			for _, cell := range b.List() {
				if f[Neglect] && wounds.Empty() && belief.Depth(cell) == 0 {
					scores[cell] += points / 1e4
				} else {
					scores[cell] += points
				}
			}
		}
		untried := slices.Collect(view.Tried().Complement().All())
		rng.Shuffle(len(untried), func(i, j int) { untried[i], untried[j] = untried[j], untried[i] })
		return slices.MaxFunc(untried, func(a, b board.Cell) int { return cmp.Compare(scores[a], scores[b]) })
	}
}

// scorer gives each cell points for what is around it. If sweeps is set, it breaks ties row by row.
func scorer(sweeps bool) design {
	return func(f flaws, rng *rand.Rand) player {
		return func(shots []board.Shot) board.Cell {
			view := board.ViewOf(shots...)
			sunk := view.SunkCells()
			hits := view.Hits()
			if !f[Wreck] {
				hits = hits.Minus(sunk)
			}
			if f[Repeat] && len(shots) > 0 && rng.IntN(8) == 0 {
				return shots[rng.IntN(len(shots))].Cell
			}
			var best board.Cell
			bestScore := -1000.0
			for cell := range view.Tried().Complement().All() {
				score := rng.Float64()
				if sweeps {
					score = -float64(cell) / 100
				}
				if !f[Parity] && cell%2 == 0 {
					score += 1 + 2*float64(count(f[colourFirst]))
				}
				if !f[NoRoom] && !fits(view, view.Misses().Union(sunk), cell) {
					score -= 100
				}
				if isShunned(f, sunk, cell) {
					score -= 2
				}
				beside, line := 0.0, 0.0
				for _, step := range directions {
					if near, ok := stepFrom(cell, step, 1); ok && hits.Has(near) && !f[FollowUp] {
						beside = 7
						if far, ok := stepFrom(cell, step, 2); ok && hits.Has(far) && !f[Line] {
							line = 19
						}
					}
				}
				score += beside + line
				if score > bestScore {
					best, bestScore = cell, score
				}
			}
			return best
		}
	}
}

// search draws a cell as a beginner's loop does. With Repeat it does not look at its earlier shots.
func search(f flaws, view board.View, rng *rand.Rand) board.Cell {
	blocked := view.Misses().Union(view.SunkCells())
	for tries := 0; ; tries++ {
		cell := board.Cell(rng.IntN(board.Cells))
		switch {
		case view.Tried().Has(cell):
			if f[Repeat] && (f[Parity] || cell%2 == 1) && rng.IntN(20) > 0 {
				return cell
			}
		case !f[Parity] && cell%2 == 0 && (tries < 400+1000*count(f[colourFirst]) && !f[Repeat] || f[Repeat] && rng.IntN(30) > 0):
		case !f[NoRoom] && !fits(view, blocked, cell):
		case isShunned(f, view.SunkCells(), cell) && tries < 800:
		default:
			return cell
		}
	}
}

// stacker keeps a stack of the neighbours of its hits. With FollowUp it drops the stack at its first miss.
func stacker(f flaws, rng *rand.Rand) player {
	var stack []board.Cell
	return func(shots []board.Shot) board.Cell {
		view := board.ViewOf(shots...)
		sunk := view.SunkCells()
		wounds := view.Hits().Minus(sunk)
		if len(shots) > 0 {
			last := shots[len(shots)-1]
			if last.Result == board.Miss && f[FollowUp] {
				stack = nil
			}
			if last.Result != board.Miss && !board.ViewOf(shots[:len(shots)-1]...).Tried().Has(last.Cell) {
				for _, step := range directions {
					if next, ok := stepFrom(last.Cell, step, 1); ok {
						stack = append(stack, next)
					}
				}
			}
		}
		var usable []board.Cell
		for _, cell := range stack {
			wanted := f[Wreck] || wounds.Neighbours().Has(cell)
			if wanted && !view.Tried().Has(cell) && (f[NoRoom] || fits(view, view.Misses().Union(sunk), cell)) {
				usable = append(usable, cell)
			}
		}
		stack = usable
		for i := len(stack) - 1; i >= 0 && !f[Line]; i-- {
			for _, step := range directions {
				near, _ := stepFrom(stack[i], step, 1)
				if far, ok := stepFrom(stack[i], step, 2); ok && wounds.Has(near) && wounds.Has(far) {
					return stack[i]
				}
			}
		}
		if len(stack) > 0 {
			return stack[len(stack)-1]
		}
		return search(f, view, rng)
	}
}

// walker walks along a ship from its first hit, turns back at a miss, and
// forgets everything at a sinking. So it leaves a ship that touched the sunk one.
func walker(f flaws, rng *rand.Rand) player {
	var first, latest board.Cell
	var direction int
	var attacking, onLine bool
	turnAtFirstHit := func(quarters int) {
		direction = (direction + quarters) % 4
		latest = first
		onLine = false
	}
	return func(shots []board.Shot) board.Cell {
		view := board.ViewOf(shots...)
		if len(shots) > 0 {
			switch last := shots[len(shots)-1]; {
			case last.Result.Sunk():
				attacking = false
			case last.Result == board.Hit && !attacking:
				attacking = true
				first = last.Cell
				direction = 0
				turnAtFirstHit(0)
			case last.Result == board.Hit:
				latest = last.Cell
				onLine = true
			case attacking:
				turnAtFirstHit(1 + count(onLine))
			}
		}
		for tries := 0; attacking && tries < 5; tries++ {
			if cell, ok := stepFrom(latest, directions[direction], 1); ok && !view.Tried().Has(cell) {
				return cell
			}
			turnAtFirstHit(1 + count(latest != first))
		}
		attacking = false
		return search(f, view, rng)
	}
}

// builtin plays as a built-in targeter. With a flaw, it makes that mistake on purpose now and then.
func builtin(name string) design {
	return func(f flaws, rng *rand.Rand) player {
		targeter, _ := strategy.NewTargeter(name)
		return func(shots []board.Shot) board.Cell {
			view := board.ViewOf(shots...)
			sunk := view.SunkCells()
			untried := view.Tried().Complement()
			searching := view.Hits() == sunk
			if around := sunk.Neighbours().Intersect(untried); f[Wreck] && searching && !around.Empty() {
				return around.First()
			}
			if f[Repeat] && len(shots) > 0 && rng.IntN(10) == 0 {
				return shots[len(shots)-1].Cell
			}
			if f[NoRoom] && searching {
				for cell := range untried.All() {
					if !fits(view, view.Misses().Union(sunk), cell) {
						return cell
					}
				}
			}
			if f[Parity] && searching {
				return search(flaws{Parity: true}, view, rng)
			}
			if f[FollowUp] && !searching && rng.IntN(10) < 8 {
				return search(flaws{}, view, rng)
			}
			if beside := view.Hits().Minus(sunk).Neighbours().Intersect(untried); f[Line] && !beside.Empty() {
				for {
					if cell := board.Cell(rng.IntN(board.Cells)); beside.Has(cell) {
						return cell
					}
				}
			}
			return targeter.Aim(strategy.Situation{View: view}, rng)
		}
	}
}

func sinkWith(p player, fleet board.Fleet) (shots []board.Shot) {
	var tried board.Set
	for len(shots) < drawnShots && !fleet.Cells().Minus(tried).Empty() {
		cell := p(shots)
		shots = append(shots, board.Shot{Cell: cell, Result: fleet.Answer(tried, cell)})
		tried = tried.With(cell)
	}
	return shots
}

// play returns whole games against uniform fleets, and their mean length.
func play(d design, f flaws, count int, seed uint64) (games []Game, mean float64) {
	for number := range count {
		rng := rand.New(rand.NewPCG(seed, uint64(number)))
		fleet := placement.Uniform().Place(rng)
		games = append(games, Game{Number: number, Fired: sinkWith(d(f, rng), fleet)})
		mean += float64(len(games[number].Fired)) / float64(count)
	}
	return games, mean
}
