package check

import (
	"math"

	"battleship/board"
)

// falseAlarms bounds the chance that an honest entry is accused of moving its ships.
const falseAlarms = 1e-7

// A movingTest is a sequential test of whether ships stay where they were put.
//
// A shot drawn evenly from the untried cells hits a fixed fleet with chance
// (cells afloat)/(cells untried), wherever the fleet lies. Each hypothesis says
// how a cheat would change that chance, and has a likelihood ratio against it.
// With honest answers the mean ratio is a martingale, so by Ville's inequality
// it reaches 1/falseAlarms with chance at most falseAlarms, however many games
// are played and whenever they stop.
type movingTest struct {
	hypotheses []hypothesis
	caught     bool
	// Hits in the first earlyShots of each game, where a cheat has most freedom.
	hits     int
	expected float64
}

const earlyShots = 20

// A hypothesis is that the odds of a hit are multiplied by bias in the first
// shots of a game, and until so many hits.
type hypothesis struct {
	bias        float64
	shots, hits int
	logRatio    float64
}

func newMovingTest() *movingTest {
	s := &movingTest{}
	for _, bias := range []float64{0.02, 0.3, 0.6, 0.8, 2} {
		for _, shots := range []int{5, earlyShots, 40, board.Cells} {
			for _, hits := range []int{1, 4, board.FleetCells} {
				s.hypotheses = append(s.hypotheses, hypothesis{bias: bias, shots: shots, hits: hits})
			}
		}
	}
	return s
}

// observe takes one game's shots, each of which was drawn evenly from the untried cells.
func (s *movingTest) observe(shots []board.Shot) {
	hits := 0
	for fired, shot := range shots {
		chance := float64(board.FleetCells-hits) / float64(board.Cells-fired)
		hit := shot.Result != board.Miss
		ratios := 0.0
		for i := range s.hypotheses {
			h := &s.hypotheses[i]
			if fired < h.shots && hits < h.hits {
				h.logRatio -= math.Log(1 - chance + h.bias*chance)
				if hit {
					h.logRatio += math.Log(h.bias)
				}
			}
			ratios += math.Exp(h.logRatio)
		}
		s.caught = s.caught || ratios/float64(len(s.hypotheses)) >= 1/falseAlarms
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
