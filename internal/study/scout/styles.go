package scout

import (
	"sync"

	"battleship/internal/engine/belief"
)

// Styles counts how many of a rival's fleets each of a few habits explains: first
// the habit that was learnt from all its games, and then the commonHabits.
//
// The learnt habit is an average, and fits none of the fleets of a rival that
// hides in several ways. Most unnamed rivals are like that, since programs that
// shoot alike are taken for one. With these counts, the bot can tell during a
// game which way it is facing. They also pick up a common habit within a few games.
type Styles [1 + commonStyles]float32

const commonStyles = 4

var commonHabits = sync.OnceValue(func() [commonStyles]*belief.Habit {
	const borderWeight = 20
	apart := belief.Even()
	apart.Spacing.Side = 0
	return [...]*belief.Habit{belief.Even(), apart, belief.Border(borderWeight), belief.Border(1.0 / borderWeight)}
})

// guesses returns each habit with its share of the fleets.
func (s *Styles) guesses(learnt *belief.Habit) []belief.Guess {
	// Each count starts as if it had explained so many fleets.
	const learntPrior, commonPrior = 2, 0.1
	guesses := []belief.Guess{{Mass: float64(s[0]) + learntPrior, Habit: learnt}}
	total := guesses[0].Mass
	for i, habit := range commonHabits() {
		mass := float64(s[1+i]) + commonPrior
		guesses = append(guesses, belief.Guess{Mass: mass, Habit: habit})
		total += mass
	}
	for i := range guesses {
		guesses[i].Mass /= total
	}
	return guesses
}

// prior returns the belief that the next fleet is in one of the styles.
func (s *Styles) prior(learnt *belief.Habit) *belief.Prior {
	// Each guess adds to the time of a move, and a rarer one changes few shots.
	const leastShare = 0.05
	all := s.guesses(learnt)
	kept := all[:1]
	for _, guess := range all[1:] {
		if guess.Mass >= leastShare {
			kept = append(kept, guess)
		} else {
			kept[0].Mass += guess.Mass
		}
	}
	return belief.NewPrior(kept)
}

// observe shares a game's weight among the habits, by how well each explains its
// answers. This is one step of online expectation-maximisation.
func (s *Styles) observe(position *belief.Position, learnt *belief.Habit, weight float32) {
	var chances belief.Chances
	var likelihoods [len(s)]float64
	var total float64
	for i, guess := range s.guesses(learnt) {
		likelihoods[i] = guess.Mass * belief.Knowing(guess.Habit).Estimate(position, &chances)
		total += likelihoods[i]
	}
	if total == 0 {
		return
	}
	for i, likelihood := range likelihoods {
		s[i] += float32(weight * float32(likelihood/total))
	}
}
