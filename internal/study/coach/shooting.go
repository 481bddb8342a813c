package coach

import (
	"math"

	"battleship/board"
)

// basicKinds lists the weaknesses in shooting that a simple rule fixes.
var basicKinds = [...]Kind{Repeat, FollowUp, Line, Wreck, Parity, NoRoom, Neglect, Touching}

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
		s = s.with(oneColourFirst, 1)
	case NoRoom:
		s = s.with(onlyWithRoom, 1)
	case Neglect:
		s = s.with(notNeglected, 0).with(usualOrder, 0)
	case Touching:
		s = s.with(awayFromWrecks, 0).with(wellAwayFromWrecks, 0)
	default:
		s = counting()
	}
	return s
}

// fewestMistakes is the number of games in which a weakness must show.
const fewestMistakes = 3

// reviewShots returns the weaknesses in how the entry chooses its shots, and how many more it takes than greedy.
func (s *Sample) reviewShots() (findings []Finding, behind float64) {
	games := s.aimed()
	if len(games) < FewestGames {
		return nil, 0
	}
	imitation := s.imitation()
	mistakes := findMistakes(games, &imitation)
	played := recordOf(games, &imitation)
	if len(mistakes[FollowUp]) >= fewestMistakes {
		imitation = played.calibrate(imitation)
	}
	before := imitation.series()
	// The fewer the games, the further chance alone can take the imitation from the entry.
	least := max(0.4, 4/math.Sqrt(float64(len(games))))

	counts := countsTheWays(games)
	gap := played.excessOver(counting())
	// The imitation's figure is steadier than the games', so it stands unless they show it to be wrong.
	if imitated := compare(before, counting().series(), least, s.trials()); !counts && math.Abs(gap.shots-imitated.shots) < 2*gap.standardError {
		gap = imitated
	}
	most := math.Inf(1)
	if gap.exceeds(max(least, 1)) {
		behind = gap.shots
		most = behind
	}

	explained := 0.0
	for _, kind := range kindsToTry(counts, behind > 0) {
		example, shown := imitation.exampleOf(kind, mistakes[kind])
		if !shown {
			continue
		}
		gain := compare(before, imitation.fixed(kind).series(), least, s.trials())
		if counts && kind == Touching && imitation.neglected.Empty() {
			// That belief runs all through a count, which the rules cannot imitate. Without it, the count is greedy's.
			gain.shots = behind - explained
		}
		// The imitation of a count is rough, so only its main fault is believed.
		if gain.exceeds(least) && (!counts || kind == Repeat || gain.shots >= behind/2) {
			findings = append(findings, newFinding(kind, min(gain.shots, most), example))
			explained += gain.shots
		}
	}
	// The simple fixes come first for as long as they make up a fair part of the gap.
	if explained < behind/3 {
		kind := Likeliest
		if counts {
			kind = Unexplained
		}
		example, _ := worstOf(Likeliest, mistakes[Likeliest])
		findings = append(findings, newFinding(kind, behind, example))
	}
	return findings, behind
}

// kindsToTry leaves out the rules that an entry may break for a good reason, which its imitation does not have.
func kindsToTry(counts, isBehind bool) []Kind {
	switch {
	case !isBehind:
		return []Kind{Repeat}
	case counts:
		return []Kind{Repeat, Wreck, NoRoom, Neglect, Touching}
	}
	return basicKinds[:]
}

// exampleOf returns a drawing of a weakness, or false if the games do not show it.
func (s *style) exampleOf(kind Kind, mistakes []mistake) (Example, bool) {
	if kind == Neglect {
		caption := "You search the marked cells only when you have run out of others."
		return Example{Form: Region, Marked: s.neglected, Caption: caption}, !s.neglected.Empty()
	}
	// An entry that leaves its colour only because it shuns the rest of it has a checkerboard already.
	shuns := !s.neglected.Empty() || s.shunsWrecks()
	hasColour := s.follows[oneColour][searching] > mostly
	if len(mistakes) < fewestMistakes || kind == Parity && shuns && hasColour {
		return Example{}, false
	}
	return worstOf(kind, mistakes)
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
