package standings

import "battleship/board"

// OpeningShots is how many of a game's first shots count towards Habits.Aimed.
const OpeningShots = 20

// Habits holds the counts behind an entry's charts. The two heat maps leave out a game
// that a fault ended within the opening, since it would thin out every cell.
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
}

// addGame counts the shots that the entry fired in a game, and those that it received.
func (h *Habits) addGame(fired, received []board.Shot, clean bool) {
	h.Played++
	if clean || len(fired) >= OpeningShots {
		h.addAimed(fired)
	}
	if clean || len(received) >= OpeningShots {
		h.addFound(received)
	}
}

func (h *Habits) addAimed(fired []board.Shot) {
	var opening board.Set
	for _, shot := range fired[:min(len(fired), OpeningShots)] {
		opening = opening.With(shot.Cell)
	}
	h.AimedGames++
	for cell := range opening.All() {
		h.Aimed[cell]++
	}
}

// addFound counts what an opponent learned of the entry's fleet in one game.
func (h *Habits) addFound(received []board.Shot) {
	var hits, misses board.Set
	for _, shot := range received {
		switch {
		case hits.Has(shot.Cell) || misses.Has(shot.Cell): // the answer to a repeated shot tells nothing
		case shot.Result == board.Miss:
			misses = misses.With(shot.Cell)
		default:
			hits = hits.With(shot.Cell)
		}
	}
	h.FoundGames++
	for cell := range hits.All() {
		h.Found[cell]++
	}
	h.ships = h.ships.Union(hits)
	h.water = h.water.Union(misses)
	h.hitsTaken += hits.Len()
	// Two different fleets would hardly agree on so many hits and on every miss.
	const minHitsAgain = 8
	h.FixedFleet = !h.ships.Overlaps(h.water) && h.ships.Len() <= board.FleetCells && h.hitsTaken-h.ships.Len() >= minHitsAgain
}
