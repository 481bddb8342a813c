package standings

import (
	"fmt"

	"battleship/board"
)

// OpeningShots is how many of a game's first shots count towards Habits.Aimed.
const OpeningShots = 20

// Habits shows how an entry plays. The two heat maps leave out a game that a
// fault ended within the opening, since it would thin out every cell.
type Habits struct {
	// Played counts its games that were not forfeits.
	Played int `json:"played"`
	// Found counts, by cell, in how many of FoundGames a ship of its was hit there.
	Found      [board.Cells]int `json:"found"`
	FoundGames int              `json:"foundGames"`
	// Aimed counts, by cell, in how many of AimedGames it fired one of its OpeningShots there.
	Aimed      [board.Cells]int `json:"aimed"`
	AimedGames int              `json:"aimedGames"`
	// WinsIn counts the fleets that it sank by the shots that they took. The
	// last place holds all that took more shots than there are cells.
	WinsIn [board.Cells + 2]int `json:"winsIn"`
	// FixedFleet is set if its ships were in the same places in every game.
	FixedFleet bool `json:"fixedFleet"`

	// ships and water hold every cell that it has called a hit and a miss.
	ships, water board.Set
	hitsTaken    int
	// The shares are of all its shots, of those fired while a ship was hit but
	// afloat, and of the other shots of its openings.
	repeated, noRoom, notFollowedUp, besideMiss share
}

// A share counts how often something happened, and how often it could have.
type share struct{ times, chances int }

func (s *share) add(happened bool) {
	s.chances++
	if happened {
		s.times++
	}
}

func (s share) value() float64 { return float64(s.times) / float64(max(s.chances, 1)) }

// AddGame counts the entry's shots in a game without a fault, and what they found of the target's fleet.
func (h *Habits) AddGame(shots []board.Shot, target *Habits) { h.add(shots, true, target) }

func (h *Habits) add(shots []board.Shot, clean bool, target *Habits) {
	h.Played++
	var view board.View
	var opening board.Set
	sunkCells, shortest := 0, shortestAfloat(view)
	for i, shot := range shots {
		repeat := view.Tried().Has(shot.Cell)
		h.repeated.add(repeat)
		h.noRoom.add(!repeat && room(shot.Cell, view.Misses()) < shortest)
		if beside := board.SetOf(shot.Cell).Neighbours(); view.Hits().Len() > sunkCells {
			h.notFollowedUp.add(repeat || !beside.Overlaps(view.Hits()))
		} else if i < OpeningShots {
			h.besideMiss.add(beside.Overlaps(view.Misses()))
		}
		if i < OpeningShots {
			opening = opening.With(shot.Cell)
		}
		if view = view.With(shot.Cell, shot.Result); shot.Result.Sunk() && !repeat {
			sunkCells, shortest = sunkCells+int(shot.Result), shortestAfloat(view)
		}
	}
	if clean || len(shots) >= OpeningShots {
		h.AimedGames++
		for cell := range opening.All() {
			h.Aimed[cell]++
		}
		target.addFound(view)
	}
}

// addFound counts what an opponent learned of the entry's fleet in one game.
func (h *Habits) addFound(view board.View) {
	h.FoundGames++
	for cell := range view.Hits().All() {
		h.Found[cell]++
	}
	h.ships, h.water, h.hitsTaken = h.ships.Union(view.Hits()), h.water.Union(view.Misses()), h.hitsTaken+view.Hits().Len()
	// Two different fleets would hardly agree on so many hits and on every miss.
	const minHitsAgain = 8
	h.FixedFleet = !h.ships.Overlaps(h.water) && h.ships.Len() <= board.FleetCells && h.hitsTaken-h.ships.Len() >= minHitsAgain
}

func shortestAfloat(view board.View) int {
	shortest := board.Size
	for _, length := range board.Lengths() {
		if view.Afloat(length) > 0 {
			shortest = min(shortest, length)
		}
	}
	return shortest
}

// room returns the longest straight run through a cell that has no miss in it.
func room(cell board.Cell, misses board.Set) int {
	run := func(step, limit int) (cells int) {
		for cells < limit && !misses.Has(board.Cell(int(cell)+(cells+1)*step)) {
			cells++
		}
		return cells
	}
	above, left := int(cell)/board.Size, int(cell)%board.Size
	return 1 + max(run(-1, left)+run(1, board.Size-1-left), run(-board.Size, above)+run(board.Size, board.Size-1-above))
}

// Advice tells the entry's author what would win more games, the largest gain first.
func (h Habits) Advice() []string {
	var advice []string
	for _, habit := range []struct {
		share
		// usual is a share that good players stay under.
		usual float64
		text  string
	}{
		{h.repeated, 0.005, "%s of your shots were at a cell that you had already fired at. Remember your shots, and never repeat one."},
		{h.notFollowedUp, 0.25, "While a ship was hit but still afloat, %s of your shots did not try a new cell next to a hit. " +
			"After a hit, fire at its four neighbours until the ship sinks."},
		{h.besideMiss, 0.2, "In your opening search, %s of your shots were next to an earlier miss. " +
			"Every ship covers two cells or more, so one colour of a checkerboard is enough to find them all."},
		{h.noRoom, 0.02, "%s of your shots went into a gap between misses that was too small for any ship still afloat. Skip such cells."},
	} {
		const minChances = 15
		if habit.chances >= minChances && habit.value() > habit.usual {
			advice = append(advice, fmt.Sprintf(habit.text, Percent(habit.value())))
		}
	}
	if h.FixedFleet {
		advice = append(advice, "Your fleet was in the same place in every game, so anyone who watches one game can sink it in 16 shots. "+
			"Place it at random, with a new seed for each run.")
	}
	return advice
}
