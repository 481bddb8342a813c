package policy

import (
	"math"
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
)

// An Estimator sets the chances in a position, and returns how likely it
// makes the answers. A *belief.Prior is one.
type Estimator interface {
	Estimate(*belief.Position, *belief.Chances) float64
}

// A Shooter joins a belief to a rule. It plays one game at a time.
type Shooter struct {
	Rule Rule
	// Noise makes the search unpredictable. Each game, every berth's weight in the guard gets a
	// secret factor, whose logarithm has this deviation for a boat. A draw that lasts the whole
	// game hides more, for the shots that it costs, than a random choice of cell.
	Noise float64

	position belief.Position
	chances  belief.Chances
	outlook  Outlook
}

// Solver returns the shooter that takes the best cell, and breaks only near ties at random.
func Solver() *Shooter { return &Shooter{Rule: byNetwork(0.0005, 0)} }

// Champion returns the shooter that gives up a little to search differently in every game.
func Champion() *Shooter { return &Shooter{Rule: byNetwork(0.004, 0.085), Noise: 0.5} }

// Shoot returns an untried cell, or false if no fleet that the estimator believes in fits the view.
func (s *Shooter) Shoot(view *board.View, estimator Estimator, rng *rand.Rand) (board.Cell, bool) {
	if s.Noise > 0 && (s.position.Noise == nil || view.Tried().Empty()) {
		s.position.Noise = new(belief.Weights)
		for b := range s.position.Noise {
			deviation := s.Noise
			if berth.Berth(b).Class() != berth.Boat {
				deviation /= 2 // the boats are found last, so hiding the search for them matters most
			}
			s.position.Noise[b] = float32(math.Exp(deviation * rng.NormFloat64()))
		}
	}
	s.position.Read(view)
	if estimator.Estimate(&s.position, &s.chances) == 0 {
		return 0, false
	}
	s.outlook.Set(&s.position, &s.chances)
	if s.outlook.best == 0 {
		return 0, false
	}
	return s.Rule(&s.outlook, rng), true
}
