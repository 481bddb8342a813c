package main

import (
	"fmt"
	"io"
	"math"
	"math/rand/v2"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
	"battleship/internal/engine/policy"
)

// A trainer teaches a network to shoot, by actor-critic self-play.
//
// One game's length is mostly luck, and a choice is worth hundredths of a shot.
// But the chance of each answer is known, so a third network learns what each
// answer is worth and that luck is taken out of every result, without bias.
type trainer struct {
	actor, critic, luck *learner
	rng                 *rand.Rand
	// temperature is the loss, in shots, that makes a cell e times less likely to be tried.
	temperature float32
	// exploring is the share of moves made at exploringTemperature, to try what looks bad.
	exploring float32
	// trace is the share of each later move's surprise that is credited to the one before.
	trace float32
	// warmUp is the number of batches that only the critic learns from.
	warmUp int

	position belief.Position
	chances  belief.Chances
	outlook  policy.Outlook
	scorer   policy.Scorer
	moves    [board.Cells]move
}

// A move holds what is needed to learn from one shot once the game is over.
type move struct {
	critic, luck policy.Activations
	options      []option
	chosen       int
	// regret is how far the chosen cell scored below a usual choice. It is
	// taken off the result, so that exploring moves do not count against earlier ones.
	regret float32
	miss   float32
	// surprises holds, for a hit and for each sinking, whether it came less its chance.
	surprises [board.SunkBattleship]float32
}

type option struct {
	cell          board.Cell
	score, chance float32
	actor         policy.Activations
}

// The shots that a unit of each network's output stands for.
const criticScale, luckScale = 8, 3

// play plays one game and returns its number of moves.
func (s *trainer) play(fleet board.Fleet) int {
	var view board.View
	n := 0
	for ; view.Sunk() < board.FleetShips; n++ {
		s.position.Read(&view)
		belief.Uniform().Estimate(&s.position, &s.chances)
		s.outlook.Set(&s.position, &s.chances)
		m := &s.moves[n]
		s.scorer.Set(s.actor.Network, &s.outlook)
		copy(m.critic[0][:policy.PositionInputs], s.scorer.Activations[0][:])
		s.critic.Forward(&m.critic)
		cell := s.choose(m)
		m.luck[0] = m.options[m.chosen].actor[0]
		s.luck.Forward(&m.luck)

		m.miss, m.surprises = 1-s.outlook.Hit[cell], [len(m.surprises)]float32{-s.outlook.Hit[cell]}
		tried := view.Tried()
		for b := range berth.Covering(cell).All() {
			if b.Cells().Minus(tried).Len() == 1 {
				m.surprises[b.Class().Len()-1] -= s.chances[b]
			}
		}
		result := fleet.Answer(tried, cell)
		if ship, hit := fleet.ShipAt(cell); hit {
			m.surprises[0]++
			if result != board.Hit {
				m.surprises[ship.Len()-1]++
			}
		}
		view = view.With(cell, result)
	}
	return n
}

// choose draws a cell, each as likely as its score and the temperature make it.
func (s *trainer) choose(m *move) board.Cell {
	temperature := s.temperature
	if s.rng.Float32() < s.exploring {
		temperature = exploringTemperature
	}
	m.options = m.options[:0]
	best := float32(math.Inf(-1))
	for c := range s.outlook.Candidates().All() {
		if score := s.scorer.Score(c); score > best-negligible*temperature {
			m.options = append(m.options, option{cell: c, score: score, actor: s.scorer.Activations})
			best = max(best, score)
		}
	}
	var total, usualTotal, usualScore float32
	for i := range m.options {
		o := &m.options[i]
		o.chance = float32(math.Exp(float64((o.score - best) / temperature)))
		total += o.chance
		if s.rng.Float32()*total <= o.chance {
			m.chosen = i
		}
		usual := float32(math.Exp(float64((o.score - best) / s.temperature)))
		usualTotal, usualScore = usualTotal+usual, usualScore+usual*o.score
	}
	for i := range m.options {
		m.options[i].chance /= total
	}
	m.regret = usualScore/usualTotal - m.options[m.chosen].score
	return m.options[m.chosen].cell
}

// negligible is the number of temperatures below the best at which a cell is never drawn.
const negligible = 7

const exploringTemperature = 0.1

// learn goes back over a game, and returns its shots with the luck taken out.
func (s *trainer) learn(moves []move) float64 {
	shots := float32(board.FleetCells)
	var ahead float32 // the misses to come, as well as they are known afterwards
	for i := len(moves) - 1; i >= 0; i-- {
		m := &moves[i]
		var luck float32
		for k, surprise := range m.surprises {
			luck += luckScale * m.luck.Outputs()[k] * surprise
		}
		shots += m.miss - m.regret - luck
		expected := criticScale * m.critic.Outputs()[0]
		excess := m.miss - m.regret + ahead - luck - expected
		ahead = expected + s.trace*excess

		s.critic.backpropagate(&m.critic, excess)
		rises := m.surprises
		for k := range rises {
			rises[k] *= excess
		}
		s.luck.backpropagate(&m.luck, rises[:]...)
		s.trainActor(m, -excess)
	}
	return float64(shots)
}

// trainActor moves the chosen cell's lead over the others towards the shots that it saved.
func (s *trainer) trainActor(m *move, unexplained float32) {
	// Unlikely cells are passed over, and the rest make up for them, so that the shares add to 0.
	var counted float32
	counts := func(i int) bool { return i == m.chosen || m.options[i].chance > 0.01 }
	for i := range m.options {
		if counts(i) {
			counted += m.options[i].chance
		}
	}
	for i := range m.options {
		share := -m.options[i].chance / counted
		if i == m.chosen {
			share++
		}
		if counts(i) && share != 0 {
			s.actor.backpropagate(&m.options[i].actor, unexplained*share)
		}
	}
}

// A schedule lowers the temperature and the learning rate over a number of training games.
type schedule struct {
	games           int
	hot, cold       float64
	rate, exploring float64
}

func newTrainer(rng *rand.Rand, trace float32) *trainer {
	return &trainer{actor: newLearner(rng), critic: newLearner(rng), luck: newLearner(rng), rng: rng, trace: trace, warmUp: 100}
}

// startFrom starts from a trained actor, which has more to lose to a new critic.
func (s *trainer) startFrom(actor policy.Network) {
	s.actor.Network, s.warmUp = actor, 700
	s.actor.transpose()
}

func (s *trainer) train(c schedule, progress io.Writer) {
	const batch, report = 16, 10_000
	uniform := belief.Even()
	var sum, squares, raw float64
	for game := 1; game <= c.games; game++ {
		left := 1 - float64(game)/float64(c.games)
		s.temperature = float32(c.cold * math.Pow(c.hot/c.cold, left))
		s.exploring = float32(c.exploring * (0.25 + 0.75*left))
		n := s.play(uniform.Place(s.rng))
		shots := s.learn(s.moves[:n])
		sum, squares, raw = sum+shots, squares+shots*shots, raw+float64(n)
		if game%batch == 0 {
			s.critic.update(1e-3 * (left + 0.05))
			s.luck.update(1e-3 * (left + 0.05))
			if s.critic.adam.steps < s.warmUp {
				clear(s.actor.adam.gradient) // an untrained critic would mislead it
			} else {
				s.actor.update(c.rate * left)
			}
		}
		if game%report == 0 {
			mean := sum / report
			fmt.Fprintf(progress, "%7d games  temperature %.3f  shots %.2f  without luck %.3f ± %.3f\n",
				game, s.temperature, raw/report, mean, math.Sqrt((squares/report-mean*mean)/report))
			sum, squares, raw = 0, 0, 0
		}
	}
}
