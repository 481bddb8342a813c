package policy

import (
	"battleship/board"
	"battleship/internal/engine/berth"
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
	// Uncertainty about a wounded ship costs less where the search will pass anyway.
	var rest, bestWound, totalVariance, varianceOffSearch, varianceOffColour, located, maybeBoat, sinking float32
	for c, chance := range w.chance {
		if chance > 0 {
			variance := float32(chance * (1 - chance))
			rest, bestWound, totalVariance = rest+chance, max(bestWound, chance), totalVariance+variance
			varianceOffSearch += float32(variance * o.plan.skipped[c])
			if (c%2 == 0) == (imbalance > 0) {
				varianceOffColour += variance
			}
			located, maybeBoat, sinking = located+w.located[c], maybeBoat+w.maybeBoat[c], sinking+w.sinking[c]
		}
	}
	*(*[PositionInputs]float32)(inputs[:]) = [...]float32{
		hiddenBattleships:           h[0].ships,
		hiddenDestroyers:            h[1].ships,
		hiddenCruisers:              h[2].ships,
		firstHiddenBoat:             min(boats.ships, 1),
		secondHiddenBoat:            max(boats.ships-1, 0),
		woundedBattleships:          w.ships[0],
		woundedDestroyers:           w.ships[1],
		woundedCruisers:             w.ships[2],
		woundedBoats:                w.ships[3],
		battleshipSearchShots:       h[0].shots * h[0].ships / 6,
		destroyerSearchShots:        h[1].shots * h[1].ships / 7,
		cruiserSearchShots:          h[2].shots * h[2].ships / 8,
		firstBoatSearchShots:        boats.shots * min(boats.ships, 1) / 10,
		secondBoatSearchShots:       boats.shots * max(boats.ships-1, 0) / 10,
		longestSearchShots:          longest / 10,
		hiddenShips:                 hidden / 3,
		anyShipHidden:               min(hidden, 1),
		noShipHidden:                noneHidden,
		woundedShips:                wounded,
		bestChance:                  3 * o.best,
		bestWoundChance:             2 * bestWound,
		woundVariance:               totalVariance / 2,
		woundVarianceOffSearch:      varianceOffSearch,
		woundVarianceOffColour:      varianceOffColour,
		woundedCellsLeft:            rest / 3,
		woundsLocated:               located,
		woundsMaybeBoats:            maybeBoat,
		woundsSinking:               sinking,
		woundLayouts:                w.spread / 4,
		openHits:                    float32(w.cells.Len()) / 3,
		untriedCells:                float32(o.untried.Len())/30 - 1.5,
		colourImbalance:             10 * max(imbalance, -imbalance),
		boatCoverCells:              o.plan.cover / 25,
		boatLiveCells:               boats.meanCells / 25,
		shotsPerBoat:                boats.shots / 10,
		focusLiveCells:              h[o.focus].meanCells / 25,
		focusBestChance:             4 * h[o.focus].best,
		colourImbalanceIfBoatHidden: 10 * max(imbalance, -imbalance) * min(boats.ships, 1),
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
	var skipped, hit float32
	for _, n := range around.sides {
		beside.hidden, beside.wounded = beside.hidden+focus.chance[n], beside.wounded+w.chance[n]
		skipped, hit = skipped+o.plan.skipped[n], hit+o.Hit[n]
	}
	for _, n := range around.corners {
		diagonal.hidden, diagonal.wounded = diagonal.hidden+focus.chance[n], diagonal.wounded+w.chance[n]
	}
	for _, n := range around.twoAway {
		twoAway.hidden, twoAway.wounded = twoAway.hidden+focus.chance[n], twoAway.wounded+w.chance[n]
	}
	*(*[cellInputs]float32)(inputs[PositionInputs:]) = [...]float32{
		hitChance:               3 * o.Hit[c],
		hitChanceBelowBest:      4 * (o.Hit[c] - o.best),
		hitChanceShareOfBest:    3 * (o.Hit[c]/o.best - 0.8),
		battleshipChance:        8 * h[0].chance[c],
		destroyerChance:         8 * h[1].chance[c],
		cruiserChance:           8 * h[2].chance[c],
		boatChance:              8 * h[3].chance[c],
		focusChanceShareOfBest:  float32(2*scale*focus.chance[c]) - 1.5,
		focusBerths:             2*focus.berths[c]/float32(o.focus.Len()) - 3,
		woundChance:             3 * w.chance[c],
		woundedBoatChance:       6 * w.boat[c],
		woundedCruiserChance:    4 * w.cruiser[c],
		sinkingChance:           3 * w.sinking[c],
		woundHits:               w.struck[c],
		woundCellsLeft:          w.more[c],
		woundOtherCellsChance:   6 * w.others[c],
		woundCellsSkipped:       3 * w.between[c],
		woundMaybeBoat:          10 * w.maybeBoat[c],
		woundLocated:            6 * w.located[c],
		woundChanceVariance:     5 * w.chance[c] * (1 - w.chance[c]),
		hitsBeside:              float32(around.sideSet.Intersect(w.cells).Len()),
		hitsDiagonal:            float32(around.cornerSet.Intersect(w.cells).Len()),
		costContrast0:           5 * o.plan.contrast(0, c),
		costContrast1:           8 * o.plan.contrast(1, c),
		costContrast2:           10 * o.plan.contrast(2, c),
		costContrast3:           10 * o.plan.contrast(3, c),
		costContrast6:           12 * o.plan.contrast(6, c),
		battleshipLatticeExcess: 4 * excess[0],
		destroyerLatticeExcess:  5 * excess[1],
		cruiserLatticeExcess:    7 * excess[2],
		boatLatticeExcess:       15 * excess[3],
		focusLatticeCellsExcess: 10 * excessCells,
		offSearch:               4 * (o.plan.skipped[c] - 0.4),
		offSearchBeside:         skipped - 1.5,
		focusChanceBeside:       float32(scale*beside.hidden) - 2.5,
		focusChanceDiagonal:     float32(scale*diagonal.hidden) - 2.5,
		focusChanceTwoAway:      float32(scale*twoAway.hidden) - 2,
		triedDiagonal:           float32(around.cornerSet.Minus(o.untried).Len()) / 2,
		hitChanceBeside:         hit,
		woundChanceBeside:       beside.wounded,
		woundChanceDiagonal:     diagonal.wounded,
		woundChanceTwoAway:      twoAway.wounded,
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
