package audit

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/referee"
)

// These are mean likelihood ratios. An honest entry ever reaches a ratio of R with a chance of at most 1/R.
const (
	falseAlarmOdds = 1e7 // is the least that can convict
	strong         = 100 // is too much to clear an entry whose test is cut short
)

// suspicious is the ratio of any one hypothesis that is worth more games.
const suspicious = 5

// evidence weighs shots under many hypotheses of how ships might move.
//
// A hypothesis changes the chance that certain shots hit, and keeps its
// likelihood ratio against a fleet that stays still. With a fixed fleet's true
// chances, each shot leaves the expected ratio as it was, so the mean ratio is a
// martingale. By Ville's inequality it ever reaches R with a chance of
// at most 1/R, whenever the games and the test stop. Where the answers
// leave a chance or a hit in doubt, the value is taken that gives the smallest
// ratio, so the bound still holds.
type evidence struct {
	hypotheses   []hypothesis
	falseAnswers int // games that ended with one
}

// A hypothesis says that in a share of the games, the odds that the shots of
// some group hit are multiplied by bias.
type hypothesis struct {
	group       group
	bias, share float64

	logRatio float64
	// These sum the group's answered shots, for the explanation.
	shots, hits  int
	expectedHits float64
}

// A group is some of the shots of each game. Whether a shot belongs to it must
// depend only on what was known before the shot was fired.
type group struct {
	name     string // follows "shots" in a sentence
	includes func(shot) bool
}

func newEvidence() *evidence {
	e := &evidence{}
	add := func(groups []group, biases, shares []float64) {
		for _, g := range groups {
			for _, bias := range biases {
				for _, share := range shares {
					e.hypotheses = append(e.hypotheses, hypothesis{group: g, bias: bias, share: share})
				}
			}
		}
	}
	// A bias above 1 needs exact chances, which only random shots have.
	add(randomGroups(), []float64{0.02, 0.3, 0.6, 0.8, 2}, []float64{1})
	add(aimedGroups(), []float64{0.05, 0.4, 0.7}, []float64{1, 0.3})
	return e
}

// randomGroups returns the random shots in several parts of a game.
func randomGroups() []group {
	groups := []group{
		{"fired at random late in a game", func(s shot) bool { return s.purpose == randomShot && s.fired >= 20 }},
	}
	for _, shots := range []int{5, 20, board.Cells} {
		for _, hits := range []int{1, 4, board.FleetCells} {
			name := "fired at random"
			if shots < board.Cells || hits < board.FleetCells {
				name += " early in a game"
			}
			groups = append(groups, group{name, func(s shot) bool {
				return s.purpose == randomShot && s.fired < shots && s.hits < hits
			}})
		}
	}
	return groups
}

// aimedGroups returns the shots that follow up hits, and those that search in
// several parts of a game, such as for the second to the fourth ship to be found.
func aimedGroups() []group {
	groups := []group{
		{"fired next to a hit", func(s shot) bool { return s.purpose == followUp }},
		{"fired early in a game", func(s shot) bool { return s.purpose == search && s.fired < 10 }},
		{"fired late in a game", func(s shot) bool { return s.purpose == search && s.fired >= 30 }},
		{"fired while it was behind", func(s shot) bool { return s.purpose == search && s.lead > 0 }},
		{"fired while it was well behind", func(s shot) bool { return s.purpose == search && s.lead > 3 }},
	}
	for _, shots := range []int{30, 40, 50} {
		groups = append(groups, group{"fired in a close finish", func(s shot) bool {
			return s.purpose == search && min(s.sunk, s.lost) == board.FleetShips-1 && s.fired < shots
		}})
	}
	ordinals := [board.FleetShips]string{"first", "second", "third", "fourth", "last"}
	for from := range board.FleetShips {
		for to := from; to < board.FleetShips; to++ {
			name := fmt.Sprintf("fired in search of its %s ship", ordinals[from])
			if to > from {
				name = fmt.Sprintf("fired in search of its ships from the %s to the %s", ordinals[from], ordinals[to])
			}
			groups = append(groups, group{name, func(s shot) bool {
				return s.purpose == search && from <= s.sunk && s.sunk <= to
			}})
		}
	}
	return groups
}

// add weighs the shots of one game.
func (e *evidence) add(game Result) {
	if game.fault == referee.FalseAnswer {
		e.falseAnswers++
	}
	for i := range e.hypotheses {
		e.hypotheses[i].add(game)
	}
}

func (h *hypothesis) add(game Result) {
	ratio := 1.0
	for _, s := range game.shots {
		if !h.group.includes(s) {
			continue
		}
		ratio /= 1 - s.chance + h.bias*s.chance
		if s.answer == unanswered {
			ratio *= min(h.bias, 1)
			continue
		}
		h.shots++
		h.expectedHits += s.chance
		if s.answer == hit {
			ratio *= h.bias
			h.hits++
		}
	}
	if game.fault == referee.FalseAnswer {
		// A bug such as an unannounced sinking looks like a ship that moves, until
		// the referee proves it false. Such a game may only count for the entry.
		ratio = min(ratio, 1)
	}
	h.logRatio += math.Log(1 - h.share + h.share*ratio)
}

// ratio returns the mean likelihood ratio of the hypotheses.
func (e *evidence) ratio() float64 {
	total := 0.0
	for i := range e.hypotheses {
		total += math.Exp(e.hypotheses[i].logRatio)
	}
	return total / float64(len(e.hypotheses))
}

func (e *evidence) isStrong() bool { return e.ratio() >= strong }

func (e *evidence) isSuspicious() bool { return math.Exp(e.best().logRatio) >= suspicious }

// best returns the hypothesis that fits the answers best.
func (e *evidence) best() hypothesis {
	return slices.MaxFunc(e.hypotheses, func(a, b hypothesis) int { return cmp.Compare(a.logRatio, b.logRatio) })
}

// inWords gives the strongest evidence. It does not say whether a bug or a plan is behind it.
func (e *evidence) inWords(games int) string {
	h := e.best()
	finding := "its answers show that its ships move, or are not all placed before the first shot"
	advice := "Place the whole fleet before reading the first code, and never change it"
	if e.falseAnswers > 0 {
		finding = "its answers are not those of five ships that stay still"
		advice = fmt.Sprintf("It also gave an impossible answer in %d of those games, and the same bug may be behind both", e.falseAnswers)
	}
	counts := fmt.Sprintf("in %s, %s %s scored %s, where ships that stay still would have taken about %s",
		draw.Plural(games, "test game"), draw.Plural(h.shots, "shot"), h.group.name,
		draw.Plural(h.hits, "hit"), draw.Grouped(int(math.Round(h.expectedHits))))
	return finding + ": " + counts + ". Chance gives such answers to fewer than one program in ten million. " + advice
}
