package coach

import (
	"math"
	"slices"

	"battleship/board"
)

// basicKinds lists the weaknesses in shooting that a simple rule fixes.
var basicKinds = [...]Kind{Repeat, FollowUp, Line, Wreck, Parity, NoRoom}

// fixed returns the style of an entry that has taken the advice for one weakness.
func (s style) fixed(kind Kind) style {
	switch kind {
	case Repeat:
		s.repeats = repeatRates{}
	case FollowUp:
		s = s.with(besideAHit, 1)
	case Line:
		s = s.with(alongALine, 1)
	case Wreck:
		s = s.with(besideAWreck, 0)
	case Parity:
		s = s.with(oneColour, 1)
	case NoRoom:
		s = s.with(onlyWithRoom, 1)
	default:
		s = counting()
	}
	return s
}

const (
	// fewestMistakes is the number of games in which a weakness must show.
	fewestMistakes = 3
	// basicCost is the cost from which a basic weakness is to be fixed before counting is suggested.
	basicCost = 1
)

// reviewShots returns the weaknesses in how the entry chooses its shots.
func reviewShots(games []Game, trials int) []Finding {
	games = slices.DeleteFunc(slices.Clone(games), func(game Game) bool { return len(game.Fired) == 0 })
	if len(games) < FewestGames {
		return nil
	}
	mistakes := findMistakes(games)
	counts := countsTheWays(games)
	imitation := imitate(games)
	if len(mistakes[FollowUp]) >= fewestMistakes {
		imitation = calibrate(imitation, games)
	}
	before := imitation.series()

	// The fewer the games, the further chance alone can take the imitation from the entry.
	least := max(0.4, 4/math.Sqrt(float64(len(games))))
	var findings []Finding
	try := func(kind Kind, least float64) {
		if len(mistakes[kind]) < fewestMistakes {
			return
		}
		gain := compare(before, imitation.fixed(kind).series(), least, trials)
		if !gain.exceeds(least) {
			return
		}
		if example, shown := exampleOf(kind, mistakes[kind]); shown {
			findings = append(findings, newFinding(kind, gain.shots, example))
		}
	}
	for _, kind := range basicKinds {
		if counts && kind != Repeat && kind != NoRoom {
			// An entry that counts may break a rule for a good reason, which its imitation does not have.
			try(kind, 2*least+1.5)
		} else {
			try(kind, least)
		}
	}
	if !counts && !slices.ContainsFunc(findings, func(f Finding) bool { return f.Shots >= basicCost }) {
		try(Likeliest, max(least, 1))
	}
	return findings
}

// countsTheWays reports whether the entry prefers cells with more ways, both when
// it searches and when it attacks a single hit.
func countsTheWays(games []Game) bool {
	var inSearch, inAttack preference
	for _, game := range games {
		replay(game.Fired, func(p *position, turn int) {
			cell := game.Fired[turn].Cell
			switch p.wounds.Len() {
			case 0:
				inSearch.add(p, cell, p.searchedColour())
			case 1:
				inAttack.add(p, cell, p.wounds.Neighbours())
			}
		})
	}
	return inSearch.taken > 0.12*inSearch.offered && inAttack.taken > 0.4*inAttack.offered
}

// A preference sums how many more ways than the average cell the entry's shots
// had, and how many more the best cells had.
type preference struct{ taken, offered float64 }

// add counts a shot if it is one of the cells that a beginner would choose among.
func (f *preference) add(p *position, cell board.Cell, among board.Set) {
	among = among.Intersect(p.untried).Minus(p.noRoom)
	if !among.Has(cell) {
		return
	}
	total, most := 0, 0
	for other := range among.All() {
		ways := p.waysThrough(other, p.wounds)
		total += ways
		most = max(most, ways)
	}
	average := float64(total) / float64(among.Len())
	f.taken += (float64(p.waysThrough(cell, p.wounds)) - average) / float64(most)
	f.offered += 1 - average/float64(most)
}
