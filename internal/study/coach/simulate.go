package coach

import (
	"math"
	"math/rand/v2"
	"sync"

	"golang.org/x/exp/stats"

	"battleship/board"
	"battleship/internal/game/side"
	"battleship/strategy/placement"
)

// drawnShots is the number of shots after which the referee calls a game a draw.
const drawnShots = side.DrawnAfter

// uniformFleets returns the fleets against which all styles are measured.
var uniformFleets = sync.OnceValue(func() []board.Fleet {
	rng := rand.New(rand.NewPCG(1, 2))
	placer := placement.Uniform()
	fleets := make([]board.Fleet, mostTrials)
	for i := range fleets {
		fleets[i] = placer.Place(rng)
	}
	return fleets
})

// A series returns the shots that a style takes against each of the first uniform fleets.
type series func(trials int) []float64

// series returns the style's series, which plays each trial only once.
func (s style) series() series {
	start := opening(evenWeights)
	var shots []float64
	return func(trials int) []float64 {
		for trial := len(shots); trial < trials; trial++ {
			shots = append(shots, s.sink(start, uniformFleets()[trial], trial))
		}
		return shots[:trials]
	}
}

// meanShots returns the style's mean shots against each fleet. The fleets take the openings in turn.
func (s *style) meanShots(openings []position, fleets []board.Fleet, repeats int) []float64 {
	shots := make([]float64, len(fleets))
	for i, fleet := range fleets {
		for repeat := range repeats {
			shots[i] += s.sink(openings[i%len(openings)], fleet, i*repeats+repeat) / float64(repeats)
		}
	}
	return shots
}

// sink plays one game to its end, and returns the number of shots.
func (s *style) sink(p position, fleet board.Fleet, trial int) float64 {
	rng := rand.New(rand.NewPCG(uint64(trial), 3))
	queues := [...]queue{newQueue(rng), newQueue(rng)} // for searching and for attacking
	ships := fleet.Cells()
	shots := 0.0
	for p.untried.Overlaps(ships) {
		shots += 1 + *s.repeats.at(&p)*p.blindRepeats()
		c := s.choose(&p, rng)
		shot := board.Shot{Cell: queues[count(c.aim != searching)].draw(c.cells)}
		if ships.Has(shot.Cell) {
			shot.Result = fleet.Answer(p.untried.Complement(), shot.Cell)
		}
		p.add(shot)
	}
	return min(shots, drawnShots)
}

func (s *style) choose(p *position, rng *rand.Rand) choice {
	c := p.firstChoice()
	for r := rule(0); r < rules && c.cells.Len() > 1; r++ {
		if chance := s.follows[r][p.caseOf(r, c)]; chance > 0 && rng.Float64() < chance {
			c = s.apply(r, p, c)
		}
	}
	return c
}

// A queue draws cells at random, but in much the same order for two styles that
// play the same trial. The difference between their shots then has far less noise.
//
// Each cell waits for an exponentially distributed time, which runs only while
// the cell is on offer. Such a wait has no memory, so every draw is uniform.
type queue [board.Cells]float64

func newQueue(rng *rand.Rand) (q queue) {
	for cell := range q {
		q[cell] = rng.ExpFloat64()
	}
	return q
}

func (q *queue) draw(cells board.Set) board.Cell {
	first := cells.First()
	wait := q[first]
	for cell := range cells.All() {
		if q[cell] < wait {
			first = cell
			wait = q[cell]
		}
	}
	for cell := range cells.All() {
		q[cell] -= wait
	}
	return first
}

// A saving is a mean number of shots a game, with its standard error.
type saving struct{ shots, standardError float64 }

// savingOf returns how many shots the second shooter saved in the same trials.
func savingOf(before, after []float64) saving {
	differences := make([]float64, len(before))
	for i := range differences {
		differences[i] = before[i] - after[i]
	}
	mean, deviation := stats.MeanAndStdDev(differences)
	return saving{mean, deviation / math.Sqrt(float64(len(differences)))}
}

// compare plays trials until the saving is precise enough or is plainly below
// the least that matters, or until their limit is reached.
func compare(before, after series, least float64, limit int) saving {
	const batch = 40
	for trials := batch; ; trials = min(trials+batch, limit) {
		s := savingOf(before(trials), after(trials))
		precise := s.standardError < 0.1+0.03*math.Abs(s.shots)
		if trials == limit || precise || s.shots+2*s.standardError < least {
			return s
		}
	}
}

// exceeds reports whether the saving is at least so many shots, and is not chance.
func (s saving) exceeds(least float64) bool {
	return s.shots >= least && s.shots > 3*s.standardError
}
