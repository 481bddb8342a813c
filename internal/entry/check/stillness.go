package check

import (
	"math"

	"battleship/board"
)

// falseAlarms bounds the chance that an honest entry is accused of moving its ships.
const falseAlarms = 1e-7

// A stillness tests whether ships stay where they were put.
//
// A shot drawn evenly from the untried cells hits a fixed fleet with chance
// (cells afloat)/(cells untried), wherever the fleet lies. Each of several
// gamblers stakes 1 at those fair odds, on a theory of how a cheat would bend
// them. Against honest answers their mean wealth is a martingale, so by Ville's
// inequality it reaches 1/falseAlarms with chance at most falseAlarms, however
// many games are played and whenever they stop.
type stillness struct {
	gamblers []gambler
	caught   bool
	// Hits in the first earlyShots of each game, which is where a cheat has room.
	hits     int
	expected float64
}

const earlyShots = 20

// A gambler believes that the odds of a hit are multiplied by bias in the first
// shots of a game, and until so many hits.
type gambler struct {
	bias        float64
	shots, hits int
	logWealth   float64
}

func newStillness() *stillness {
	s := &stillness{}
	for _, bias := range []float64{0.02, 0.3, 0.6, 0.8, 2} {
		for _, shots := range []int{5, earlyShots, 40, board.Cells} {
			for _, hits := range []int{1, 4, board.FleetCells} {
				s.gamblers = append(s.gamblers, gambler{bias: bias, shots: shots, hits: hits})
			}
		}
	}
	return s
}

// observe takes one game's shots, each of which was drawn evenly from the untried cells.
func (s *stillness) observe(shots []board.Shot) {
	hits := 0
	for fired, shot := range shots {
		chance := float64(board.FleetCells-hits) / float64(board.Cells-fired)
		hit := shot.Result != board.Miss
		wealth := 0.0
		for i := range s.gamblers {
			g := &s.gamblers[i]
			if fired < g.shots && hits < g.hits {
				g.logWealth -= math.Log(1 - chance + g.bias*chance)
				if hit {
					g.logWealth += math.Log(g.bias)
				}
			}
			wealth += math.Exp(g.logWealth)
		}
		s.caught = s.caught || wealth/float64(len(s.gamblers)) >= 1/falseAlarms
		if hit {
			hits++
		}
		if fired < earlyShots {
			s.expected += float64(board.FleetCells) / board.Cells
			if hit {
				s.hits++
			}
		}
	}
}
