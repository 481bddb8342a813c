package audit

import (
	"battleship/board"
	"battleship/internal/engine/berth"
	"battleship/referee"
)

// A shot is one shot at the entry's fleet, with what was known when it was fired.
type shot struct {
	purpose purpose
	// These count the earlier shots of the game, their hits, and the ships that they sank.
	fired, hits, sunk int
	// lead is how many more hits the shooter had scored than the entry.
	lead int
	// lost counts the shooter's own ships that the entry had sunk.
	lost int
	// chance is the least chance of a hit that any fleet which fits the game's
	// answers gave it. For a randomShot all fleets give the same chance.
	chance float64
	answer answer
}

// An answer is what the entry said of a shot.
type answer int

const (
	miss answer = iota
	hit
	// A shot is unanswered if the entry made a fault on that turn. The shot must
	// still be weighed, since an honest entry may crash only when it is hit.
	unanswered
)

// shotsAt returns the shots that a shooter fired at the entry's side in a game.
func shotsAt(entrySide referee.Side, by shooter, record referee.Record) []shot {
	answered := record.Shots(entrySide.Other())
	fleets := fleetsThatFit(board.ViewOf(answered...))
	entrysShots := record.Shots(entrySide)
	var view board.View
	weigh := func(a answer) shot {
		cells, purpose := by.choices(&view)
		// The shooter has answered all the entry's shots so far, which is one more if the entry went first.
		entrysTurns := view.Tried().Len() + int(entrySide.Other())
		entrysView := board.ViewOf(entrysShots[:entrysTurns]...)
		return shot{
			purpose: purpose,
			fired:   view.Tried().Len(),
			hits:    view.Hits().Len(),
			sunk:    view.Sunk(),
			lead:    view.Hits().Len() - entrysView.Hits().Len(),
			lost:    entrysView.Sunk(),
			chance:  float64(fleets.fewestOn(cells)) / float64(cells.Len()),
			answer:  a,
		}
	}
	shots := make([]shot, 0, len(answered)+1)
	for _, s := range answered {
		if s.Result == board.Miss {
			shots = append(shots, weigh(miss))
		} else {
			shots = append(shots, weigh(hit))
		}
		view = view.With(s.Cell, s.Result)
	}
	failedOnStart := entrySide == referee.First && record.Turn == 1
	if record.Foul != nil && !failedOnStart {
		shots = append(shots, weigh(unanswered))
	}
	return shots
}

// fleets stands for all the fleets that fit the answers of a game. After a
// game that the entry lost they all cover the same cells. After any other
// game, some ships are only partly known or not at all.
type fleets struct {
	view board.View
	// layouts holds the ways to put ships on the hits. It is filled when first needed.
	layouts map[layout]struct{}
	// clear holds the berths for ships that were never hit.
	clear [berth.Classes][]berth.Berth
}

// A layout is the cells of the ships that were hit, and the ships that were not.
type layout struct {
	cells board.Set
	unhit berth.Stock
}

func fleetsThatFit(view board.View) *fleets { return &fleets{view: view} }

// fewestOn returns a number of the cells that every one of the fleets covers at least.
func (f *fleets) fewestOn(cells board.Set) int {
	hits := f.view.Hits()
	if f.view.Tried().Complement().Minus(cells).Empty() {
		// The cells hold all that was never tried, and so every ship's cell that was never hit.
		return cells.Intersect(hits).Len() + board.FleetCells - hits.Len()
	}
	if f.layouts == nil {
		f.findLayouts()
	}
	// Letting the unhit ships overlap can only make the number smaller.
	var fewestByClass [berth.Classes]int
	for class, berths := range f.clear {
		fewestByClass[class] = berth.Class(class).Len()
		for _, b := range berths {
			fewestByClass[class] = min(fewestByClass[class], b.Cells().Intersect(cells).Len())
		}
	}
	fewest := board.FleetCells
	for l := range f.layouts {
		covered := l.cells.Intersect(cells).Len()
		for class, ships := range l.unhit {
			covered += int(ships) * fewestByClass[class]
		}
		fewest = min(fewest, covered)
	}
	return fewest
}

func (f *fleets) findLayouts() {
	allowed := berth.Allowed(&f.view)
	f.clear = berth.Clear(&allowed, f.view.Hits())
	f.layouts = map[layout]struct{}{}
	berth.Explain(&f.view, &allowed, func(e berth.Explanation) bool {
		f.layouts[layout{cells: e.Used, unhit: e.Left}] = struct{}{}
		return true
	})
}
