package policy

import (
	"battleship/board"
	"battleship/internal/engine/berth"
)

// A network reads features of the whole position and then features of one
// cell, each scaled to about 1. Changing them means training again.
const (
	// PositionInputs is the number of inputs that are the same for all cells.
	PositionInputs = 38
	cellInputs     = 42
	// Inputs is the width of a network's first layer.
	Inputs = PositionInputs + cellInputs
)

func (o *Outlook) describePosition(inputs *[Inputs]float32) {
	h, w, boats := &o.hidden, &o.wounds, &o.hidden[berth.Boat]
	var hidden, wounded, longest float32
	noneHidden := float32(1)
	for class := range h {
		hidden += h[class].ships
		wounded += w.ships[class]
		longest = max(longest, h[class].shots*min(h[class].ships, 1))
		noneHidden *= max(1-h[class].ships, 0)
	}
	imbalance, _ := boats.excess(berth.Boat, 0)
	// Doubt about a wounded ship costs less where the search will pass anyway.
	var rest, bestWound, doubt, doubtSpared, doubtOffColour, settled, maybeBoat, sinking float32
	for c, chance := range w.chance {
		if chance > 0 {
			variance := float32(chance * (1 - chance))
			rest, bestWound, doubt = rest+chance, max(bestWound, chance), doubt+variance
			doubtSpared += float32(variance * o.plan.spared[c])
			if (c%2 == 0) == (imbalance > 0) {
				doubtOffColour += variance
			}
			settled, maybeBoat, sinking = settled+w.settled[c], maybeBoat+w.maybeBoat[c], sinking+w.sinking[c]
		}
	}
	*(*[PositionInputs]float32)(inputs[:]) = [...]float32{
		h[0].ships, h[1].ships, h[2].ships, min(boats.ships, 1), max(boats.ships-1, 0),
		w.ships[0], w.ships[1], w.ships[2], w.ships[3],
		h[0].shots * h[0].ships / 6, h[1].shots * h[1].ships / 7, h[2].shots * h[2].ships / 8,
		boats.shots * min(boats.ships, 1) / 10, boats.shots * max(boats.ships-1, 0) / 10,
		longest / 10, hidden / 3, min(hidden, 1), noneHidden, wounded,
		3 * o.best, 2 * bestWound, doubt / 2, doubtSpared, doubtOffColour, rest / 3, settled, maybeBoat, sinking,
		w.spread / 4, float32(w.cells.Len()) / 3, float32(o.untried.Len())/30 - 1.5,
		10 * max(imbalance, -imbalance), o.plan.cover / 25, boats.meanCells / 25, boats.shots / 10,
		h[o.focus].meanCells / 25, 4 * h[o.focus].best, 10 * max(imbalance, -imbalance) * min(boats.ships, 1),
	}
}

func (o *Outlook) describeCell(c board.Cell, inputs *[Inputs]float32) {
	h, w, focus := &o.hidden, &o.wounds, &o.hidden[o.focus]
	var excess [berth.Classes]float32
	for class := range berth.Class(berth.Classes) {
		excess[class], _ = h[class].excess(class, c)
	}
	_, excessCells := focus.excess(o.focus, c)
	scale := 1 / max(focus.best, 1e-9)
	around := &surroundings[c]
	var beside, diagonal, twoAway struct{ hidden, wounded float32 }
	var spared, hit float32
	for _, n := range around.sides {
		beside.hidden, beside.wounded = beside.hidden+focus.chance[n], beside.wounded+w.chance[n]
		spared, hit = spared+o.plan.spared[n], hit+o.Hit[n]
	}
	for _, n := range around.corners {
		diagonal.hidden, diagonal.wounded = diagonal.hidden+focus.chance[n], diagonal.wounded+w.chance[n]
	}
	for _, n := range around.twoAway {
		twoAway.hidden, twoAway.wounded = twoAway.hidden+focus.chance[n], twoAway.wounded+w.chance[n]
	}
	*(*[cellInputs]float32)(inputs[PositionInputs:]) = [...]float32{
		3 * o.Hit[c], 4 * (o.Hit[c] - o.best), 3 * (o.Hit[c]/o.best - 0.8),
		8 * h[0].chance[c], 8 * h[1].chance[c], 8 * h[2].chance[c], 8 * h[3].chance[c],
		float32(2*scale*focus.chance[c]) - 1.5, 2*focus.berths[c]/float32(o.focus.Len()) - 3,
		3 * w.chance[c], 6 * w.boat[c], 4 * w.cruiser[c], 3 * w.sinking[c], w.struck[c], w.more[c], 6 * w.rivals[c],
		3 * w.bridged[c], 10 * w.maybeBoat[c], 6 * w.settled[c], 5 * w.chance[c] * (1 - w.chance[c]),
		float32(around.sideSet.Intersect(w.cells).Len()), float32(around.cornerSet.Intersect(w.cells).Len()),
		5 * o.plan.contrast(0, c), 8 * o.plan.contrast(1, c), 10 * o.plan.contrast(2, c),
		10 * o.plan.contrast(3, c), 12 * o.plan.contrast(6, c),
		4 * excess[0], 5 * excess[1], 7 * excess[2], 15 * excess[3], 10 * excessCells,
		4 * (o.plan.spared[c] - 0.4), spared - 1.5,
		float32(scale*beside.hidden) - 2.5, float32(scale*diagonal.hidden) - 2.5, float32(scale*twoAway.hidden) - 2,
		float32(around.cornerSet.Minus(o.untried).Len()) / 2,
		hit, beside.wounded, diagonal.wounded, twoAway.wounded,
	}
}

type surrounding struct {
	sides, corners, twoAway []board.Cell
	sideSet, cornerSet      board.Set
}

var surroundings = func() (of [board.Cells]surrounding) {
	for c := range board.Cell(board.Cells) {
		turned := func(rows, cols int) (cells []board.Cell) {
			for range 4 {
				if other, ok := board.At(c.Row()+rows, c.Col()+cols); ok {
					cells = append(cells, other)
				}
				rows, cols = cols, -rows
			}
			return cells
		}
		sides, corners := turned(0, 1), turned(1, 1)
		of[c] = surrounding{sides, corners, turned(0, 2), board.SetOf(sides...), board.SetOf(corners...)}
	}
	return of
}()
