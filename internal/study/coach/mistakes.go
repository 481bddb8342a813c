package coach

import (
	"cmp"
	"fmt"
	"slices"

	"battleship/board"
	"battleship/internal/engine/belief"
)

// A mistake is a real shot that went against the advice for one weakness.
type mistake struct {
	game Game
	turn int
	// advised holds the cells that the advice would have chosen among.
	advised board.Set
	// clutter is low for a position that is easy to read: one from the middle
	// of a game, with few hits on ships afloat.
	clutter int
}

// findMistakes returns, for each weakness, the clearest mistake of each game that has one.
func findMistakes(games []Game, imitation *style) map[Kind][]mistake {
	all := map[Kind][]mistake{}
	for _, game := range games {
		clearest := map[Kind]mistake{}
		replay(game.Fired, func(p *position, turn int) {
			const middleTurn, clutterOfWound = 20, 30
			clutter := max(turn-middleTurn, middleTurn-turn) + clutterOfWound*p.wounds.Len()
			note := func(kind Kind, advised board.Set) {
				if earlier, found := clearest[kind]; !advised.Empty() && (!found || clutter < earlier.clutter) {
					clearest[kind] = mistake{game, turn, advised, clutter}
				}
			}
			cell := game.Fired[turn].Cell
			note(p.judge(cell))
			if imitation.shunsWrecks() && p.wounds.Empty() && !p.aroundWrecks.Has(cell) {
				note(Touching, p.wrecks.Neighbours().Intersect(p.untried).Minus(p.noRoom))
			}
		})
		for kind, m := range clearest {
			all[kind] = append(all[kind], m)
		}
	}
	return all
}

// judge puts a shot down to one weakness, and returns the cells that would have
// avoided it. There are none if the shot is no mistake.
func (p *position) judge(cell board.Cell) (Kind, board.Set) {
	roomy := p.untried.Minus(p.noRoom)
	beside := p.wounds.Neighbours().Intersect(roomy)
	ends := inLine(beside, p.wounds)
	colour := p.searchedColour().Intersect(roomy)
	attacks := p.wounds.Neighbours().Has(cell)
	switch {
	case !p.untried.Has(cell):
		return Repeat, p.untried
	case !attacks && !beside.Empty():
		return FollowUp, beside
	case !ends.Empty() && !ends.Has(cell) && roomy.Has(cell):
		return Line, ends
	case !attacks && p.wrecks.Neighbours().Has(cell) && p.previous != missedInSearch:
		return Wreck, roomy.Minus(p.wrecks.Neighbours())
	case !roomy.Has(cell):
		return NoRoom, roomy
	case !attacks && !colour.Has(cell):
		return Parity, colour
	}
	return Likeliest, roomy
}

// worstOf returns the mistake that lost the most chance of a hit, among the
// clearest few. It reports false if none of them lost any.
func worstOf(kind Kind, mistakes []mistake) (Example, bool) {
	const weighed = 6
	slices.SortStableFunc(mistakes, func(a, b mistake) int { return cmp.Compare(a.clutter, b.clutter) })
	var example Example
	var greatestLoss float64
	for _, m := range mistakes[:min(len(mistakes), weighed)] {
		shots := m.game.Fired[:m.turn]
		chances := chancesOfAHit(board.ViewOf(shots...))
		taken := m.game.Fired[m.turn].Cell
		better := slices.MaxFunc(slices.Collect(m.advised.All()), func(a, b board.Cell) int { return cmp.Compare(chances[a], chances[b]) })
		if loss := chances[better] - chances[taken]; loss > greatestLoss {
			greatestLoss = loss
			example = Example{Form: Mistake, Game: m.game.Number, Shots: shots, Taken: taken, Better: better, Ships: chances}
			example.Caption = fmt.Sprintf("Your shot number %d was at %v, %s. Its chance of a new hit was %.0f%%. At %v it would have been %.0f%%.",
				m.turn+1, taken, faultOfShot(kind), 100*chances[taken], better, 100*chances[better])
		}
	}
	return example, greatestLoss > 0.01
}

// chancesOfAHit estimates the chance of a ship on each untried cell, if all fleets are equally likely.
func chancesOfAHit(view board.View) [board.Cells]float64 {
	var position belief.Position
	var chances belief.Chances
	position.Read(&view)
	belief.Uniform().Estimate(&position, &chances)
	onCells := belief.OnCells(&chances)
	var cells [board.Cells]float64
	for cell := range view.Tried().Complement().All() {
		cells[cell] = min(float64(onCells[cell]), 1)
	}
	return cells
}
