package regiment

import (
	"cmp"
	"errors"
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"

	"battleship/internal/class/rating"
	"battleship/internal/draw"
)

// The limits keep a battle's output readable, and many battles within a few minutes.
const (
	DefaultPoints = 1000
	MostPoints    = 1_000_000
	MostBattles   = 10_000_000
	mostWork      = 2 * DefaultPoints * MostBattles // the points of both sides, in all battles
)

// ParseCounts reads the numbers of soldiers, archers and chariots, as in 10,5,8.
func ParseCounts(text string) (counts Counts, err error) {
	fields := strings.Split(text, ",")
	if len(fields) != len(counts) {
		return counts, errors.New("give the numbers of soldiers, archers and chariots, as in 10,5,8")
	}
	for kind, field := range fields {
		counts[kind], err = strconv.Atoi(strings.TrimSpace(field))
		if err != nil || counts[kind] < 0 || counts[kind] > MostPoints {
			return counts, fmt.Errorf("%.20q is not a number of units: give whole numbers from 0, worth at most %s points in all", field, draw.Grouped(MostPoints))
		}
	}
	switch cost := counts.Cost(); {
	case cost == 0:
		return counts, errors.New("a regiment needs at least one unit")
	case cost > MostPoints:
		return counts, fmt.Errorf("those units cost %s points, and the most is %s", draw.Grouped(cost), draw.Grouped(MostPoints))
	}
	return counts, nil
}

// A Plan says who fights. A side that has no units is mustered from Points, afresh for each battle.
type Plan struct {
	Attackers, Defenders Counts
	Points               int
	Seed                 uint64
}

func (p Plan) fight(rng *rand.Rand, show func(attackers, defenders regiment)) (attackersWin bool) {
	sides := [...]Counts{p.Attackers, p.Defenders}
	for i := range sides {
		if sides[i] == (Counts{}) {
			sides[i] = Muster(p.Points, rng)
		}
	}
	return fight(sides[0], sides[1], rng, show)
}

// A Battle is the story of one fight.
type Battle struct {
	Seed uint64 `json:"seed,string"`
	// Rounds has the start, and then what each round left.
	Rounds []Round `json:"rounds"`
	// Winner is "attackers" or "defenders".
	Winner string `json:"winner"`
}

// A Round holds both sides' strengths.
type Round struct {
	Attackers Strength `json:"attackers"`
	Defenders Strength `json:"defenders"`
}

// Battle fights once.
func (p Plan) Battle() Battle {
	b := Battle{Seed: p.Seed, Winner: "defenders"}
	record := func(attackers, defenders regiment) {
		b.Rounds = append(b.Rounds, Round{attackers.strength(), defenders.strength()})
	}
	if p.fight(rand.New(rand.NewPCG(p.Seed, 0)), record) {
		b.Winner = "attackers"
	}
	return b
}

// A Series sums up many battles.
type Series struct {
	Seed    uint64  `json:"seed,string"`
	Battles int     `json:"battles"`
	Wins    int     `json:"attackers_wins"`
	WinRate float64 `json:"attackers_win_rate"`
	// Interval is the 95% interval of WinRate.
	Interval [2]float64 `json:"interval"`
}

// Series fights some battles, of which the first is Battle's.
func (p Plan) Series(battles int) (Series, error) {
	points := cmp.Or(p.Attackers.Cost(), p.Points) + cmp.Or(p.Defenders.Cost(), p.Points)
	if most := mostWork / int64(points); int64(battles) > most {
		return Series{}, fmt.Errorf("so many battles of this size would take too long: fight at most %s", draw.Grouped(most))
	}
	s := Series{Seed: p.Seed, Battles: battles}
	rng := rand.New(rand.NewPCG(p.Seed, 0))
	for range battles {
		if p.fight(rng, func(_, _ regiment) {}) {
			s.Wins++
		}
	}
	s.WinRate = float64(s.Wins) / float64(battles)
	s.Interval = rating.Interval(s.Wins, battles)
	return s, nil
}
