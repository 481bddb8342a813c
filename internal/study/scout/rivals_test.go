package scout

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
	"battleship/strategy"
)

var learningRivals = []string{"long-memory", "short-memory", "late", "learn"}

// newLearningRival returns one of learningRivals, which knows nothing yet.
func newLearningRival(t testing.TB, name string) contestant {
	if name == "learn" {
		l := &ownLearner{plain: newContestant(t, "champion/champion").targeter}
		return contestant{name: name, targeter: l, placer: l, remember: l.remember}
	}
	l := map[string]*cellLearner{
		"long-memory":  {memory: 1, caution: 20, touching: 0.25},
		"short-memory": {memory: 0.95, caution: 5, touching: 1},
		"late":         {memory: 0.99, caution: 10, touching: 1, patience: 300},
	}[name]
	require.NotNil(t, l, name)
	return contestant{name: name, targeter: l, placer: l, remember: l.remember}
}

// An ownLearner plays as battleship --learn does.
type ownLearner struct {
	book  Book
	plain strategy.Targeter
	// Place sets these at the start of each game.
	choice PlacerChoice
	strategy.Targeter
}

func (l *ownLearner) Place(rng *rand.Rand) board.Fleet {
	l.choice = l.book.Choose("")
	l.Targeter = l.book.Targeter("", l.plain)
	return l.book.Placer("").Place(rng)
}

func (l *ownLearner) remember(e Evidence) {
	e.Placer = l.choice
	l.book.Meet("", e)
}

// A cellLearner is a rival of the kind that wins public contests. For each cell
// it keeps how often its shots hit there, and how early its opponent fires
// there. It aims by the first and hides by the second.
type cellLearner struct {
	// memory is the weight that a game keeps for each later game. With 1 it forgets nothing.
	memory float64
	// caution is the number of shots at a cell that count as much as the belief that all cells are alike.
	caution float64
	// touching is its weight for a ship beside one that it has hit.
	touching float64
	// patience is the number of games that it plays before it uses what it has learnt.
	patience int

	games                  int
	tries, hits, earliness [board.Cells]float64
}

// remember takes a game in which the evidence is about its opponent.
func (l *cellLearner) remember(e Evidence) {
	l.games++
	for c := range board.Cells {
		l.tries[c] *= l.memory
		l.hits[c] *= l.memory
		l.earliness[c] *= l.memory
	}
	for _, shot := range e.Answers {
		l.tries[shot.Cell]++
		if shot.Result != board.Miss {
			l.hits[shot.Cell]++
		}
	}
	for turn, shot := range e.Shots {
		l.earliness[shot.Cell] += math.Exp(-float64(turn) / 40)
	}
}

func (l *cellLearner) hitRate(c board.Cell) float64 {
	const usual = float64(board.FleetCells) / board.Cells
	if l.games < l.patience {
		return usual
	}
	return (l.hits[c] + l.caution*usual) / (l.tries[c] + l.caution)
}

// Aim finishes a wounded ship, and otherwise fires where the most ships fit, weighted by the cell's hit rate.
func (l *cellLearner) Aim(now strategy.Situation, rng *rand.Rand) board.Cell {
	sunk := now.View.SunkCells()
	wounded := now.View.Hits().Minus(sunk)
	allowed := berth.Allowed(&now.View)
	var weights belief.Weights
	for b := range allowed.All() {
		wounds := b.Cells().Intersect(wounded).Len()
		if b.Cells().Overlaps(sunk) || b.Cells().Minus(wounded).Empty() {
			continue
		}
		weights[b] = float32(int(1) << (3 * wounds))
		if wounds == 0 && !wounded.Empty() {
			weights[b] = 1e-6
		}
		if b.Sides().Overlaps(sunk) {
			weights[b] *= float32(l.touching)
		}
	}
	totals := weights.Totals()
	var chances [board.Cells]float64
	for b := range allowed.All() {
		chance := weights[b]
		if chance > 0 && wounded.Empty() {
			chance *= float32(now.View.Afloat(b.Class().Len())) / totals[b.Class()]
		}
		for _, c := range b.List() {
			chances[c] += float64(chance)
		}
	}
	var best board.Cell
	bestScore := -1.0
	for c := range now.View.Tried().Complement().All() {
		score := chances[c] * (1 + 1e-4*rng.Float64())
		if wounded.Empty() {
			score *= l.hitRate(c)
		}
		if score > bestScore {
			best = c
			bestScore = score
		}
	}
	return best
}

// Place takes, of some random fleets, the one that its opponent would fire at last. It prefers ships that do not touch.
func (l *cellLearner) Place(rng *rand.Rand) board.Fleet {
	const drawn = 100
	earliest := slices.Max(l.earliness[:])
	var best board.Fleet
	leastCost := math.Inf(1)
	for range drawn {
		fleet := evenFleets.Place(rng)
		cost := 0.1 * rng.Float64()
		for _, ship := range fleet.Ships() {
			if berth.Of(ship).Sides().Overlaps(fleet.Cells()) {
				cost += 0.25
			}
		}
		if l.games > l.patience {
			for c := range fleet.Cells().All() {
				cost += l.earliness[c] / earliest
			}
		}
		if cost < leastCost {
			best = fleet
			leastCost = cost
		}
	}
	return best
}

var evenFleets = belief.Even()
