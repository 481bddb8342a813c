package worst

import (
	"cmp"
	"iter"
	"math/rand/v2"
	"slices"

	"battleship/board"
)

// A Population follows the hardest fleets of a shooter that keeps changing, as in
// training. In each step every fleet plays a few games, and the easiest third
// give way to neighbours of the hardest half and to a few new fleets.
type Population struct {
	size    int
	members []*member // the hardest first
}

// A member's score is a running mean of its games, and weight is how many games that is worth.
type member struct {
	candidate
	score, weight float64
}

// A fleet starts with a guessed score, which counts as guessWeight games.
const (
	knownScore, newScore = 44, 42
	// moveLoss is about how much easier a hard fleet becomes when one ship moves.
	moveLoss    = 1.2
	guessWeight = 14
)

// NewPopulation returns a population of a size that starts from known hard fleets.
func NewPopulation(size int, known []board.Fleet) *Population {
	p := &Population{size: size}
	for _, fleet := range known {
		p.add(fleet, knownScore)
	}
	return p
}

func (p *Population) add(fleet board.Fleet, score float64) {
	if !slices.ContainsFunc(p.members, func(m *member) bool { return m.fleet == fleet }) {
		p.members = append(p.members, &member{candidate{fleet: fleet}, score, guessWeight})
	}
}

// Step plays one generation. Sink returns the shots of a game, and place draws a new fleet.
func (p *Population) Step(sink func(board.Fleet, *rand.Rand) []board.Cell, place func(*rand.Rand) board.Fleet, rng *rand.Rand) {
	const games, fading = 4, 0.93
	for len(p.members) < p.size {
		p.add(place(rng), newScore)
	}
	for _, m := range p.members {
		m.weight *= fading
		for range games {
			shots := sink(m.fleet, rng)
			m.add(shots)
			m.weight++
			m.score += (float64(len(shots)) - m.score) / m.weight
		}
	}
	slices.SortStableFunc(p.members, func(a, b *member) int { return cmp.Compare(b.score, a.score) })
	p.members = p.members[:p.size*2/3]
	for len(p.members) < p.size*19/20 {
		parent := p.members[rng.IntN(p.size/2)]
		p.add(parent.neighbours(1, rng)[0], parent.score-moveLoss)
	}
}

// All yields each fleet that has played, the hardest first, with about the shots that it takes.
func (p *Population) All() iter.Seq2[board.Fleet, float64] {
	return func(yield func(board.Fleet, float64) bool) {
		for _, m := range p.members {
			if m.games > 0 && !yield(m.fleet, m.score) {
				return
			}
		}
	}
}
