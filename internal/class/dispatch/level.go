package dispatch

import (
	"cmp"
	"math"
	"slices"
)

// A Contender is an entry that Level is to find a number of rounds for.
type Contender struct {
	Entry int
	// MayLag allows the entry to count fewer rounds than the others.
	MayLag bool
	// Had is the number of rounds that it counted in an earlier final result.
	Had int
}

// A Cut says which rounds count. Two entries count the lesser of their numbers.
type Cut struct {
	// Rounds is 0 if there is no level result.
	Rounds int
	// Fewer has the numbers of the entries that could not keep up.
	Fewer map[int]int
}

// Level returns the rounds that count when not every game has been played.
// No entry gets fewer rounds than it had.
//
// All entries count the same number, if that costs the quick ones no more than
// half of their games. Otherwise a slow entry counts its first rounds, the same
// number against every opponent, so that all the others still have one schedule.
func Level(plan Plan, contenders []Contender, finished func(number int) bool) Cut {
	had := 0
	for _, c := range contenders {
		had = max(had, c.Had)
	}
	played := roundsPlayed(plan, had, finished)
	contenders = quickestFirst(contenders, played)

	cut := Cut{Fewer: map[int]int{}}
	common := math.MaxInt // the rounds that the entries so far have all played against each other
	quickRounds := 0
	for i, c := range contenders {
		for _, other := range contenders[:i] {
			common = min(common, played[c.Entry][other.Entry])
		}
		switch {
		case i == 0:
		case i == 1 || !c.MayLag:
			cut.Rounds = common
			quickRounds = common
		case 2*common >= quickRounds && common >= had:
			cut.Rounds = common
		default:
			cut.Fewer[c.Entry] = common
		}
	}
	return cut
}

// roundsPlayed returns, for each two entries, the rounds up to their first missing
// game. The number is even, so that each has started equally often, unless it
// is the whole plan or an earlier final result.
func roundsPlayed(plan Plan, had int, finished func(number int) bool) [][]int {
	entries := 0
	for _, players := range plan.Pairings {
		entries = max(entries, players[0]+1, players[1]+1)
	}
	played := make([][]int, entries)
	for i := range played {
		played[i] = make([]int, entries)
	}
	for place, players := range plan.Pairings {
		rounds := 0
		for rounds < plan.Rounds && finished(rounds*len(plan.Pairings)+place+1) {
			rounds++
		}
		if rounds != plan.Rounds && rounds != had {
			rounds -= rounds % 2
		}
		played[players[0]][players[1]] = rounds
		played[players[1]][players[0]] = rounds
	}
	return played
}

// quickestFirst orders the contenders so that a slow one is not held back by its games with a slower one.
func quickestFirst(contenders []Contender, played [][]int) []Contender {
	games := func(c Contender) (sum int) {
		for _, rounds := range played[c.Entry] {
			sum += rounds
		}
		return sum
	}
	var level, lagging []Contender
	for _, c := range contenders {
		if c.MayLag {
			lagging = append(lagging, c)
		} else {
			level = append(level, c)
		}
	}
	slices.SortStableFunc(lagging, func(a, b Contender) int {
		return cmp.Or(cmp.Compare(b.Had, a.Had), cmp.Compare(games(b), games(a)))
	})
	return append(level, lagging...)
}
