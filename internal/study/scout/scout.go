// Package scout learns rivals' habits from the public codes of their games,
// and turns what it has learnt into a targeter and a placer.
package scout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"battleship/board"
	"battleship/internal/engine/belief"
)

// MaxRivals bounds a Book. When it is full, the rival least likely to be met makes room.
const MaxRivals = 128

// A Book holds all that is known of the rivals. The zero Book knows none.
type Book struct {
	Rivals []*Rival
	// Studied keeps a game from being counted twice.
	Studied []*Progress
	// Trials holds how the placers have done in games in which the rival had no name.
	// A fleet is placed before the first shot, so such a rival is recognised too late to choose by.
	Trials Trials
}

// A Rival holds running sums over one player's games, in which recent games count for more.
type Rival struct {
	Name string
	// Games counts all its games, undiminished.
	Games float32
	// Frequency is about how many of the bot's last few dozen games were against it.
	Frequency float32
	Hiding    Hiding
	Search    Search
	// Trials holds how the placers have done in games in which the bot was told this name.
	Trials Trials

	// These are computed from Hiding when they are first needed.
	learnt *belief.Habit
	prior  *belief.Prior
}

const (
	// memory is the weight that a game keeps for each later game of the same
	// rival: half is gone after 86.
	memory = 0.992
	// frequencyMemory is the same for Frequency, over all the bot's own games.
	frequencyMemory = 0.97
	// strangerFrequency is the frequency of all players who are not in the book.
	strangerFrequency = 0.5
	// minFrequency keeps a rival that has not been met for long recognisable.
	minFrequency = 0.05
)

// Evidence is one side of a game, finished or not, as its codes show it.
type Evidence struct {
	// Shots holds the rival's shots, with their answers.
	Shots []board.Shot
	// Answers holds the shots at the rival, with its answers.
	Answers []board.Shot
	// Placer hid the fleet that the rival fired at, if a book chose it.
	Placer PlacerChoice
}

// Name returns a rival's name as a book keeps it: of at most 200 bytes.
func Name(text string) string { return strings.ToValidUTF8(text[:min(len(text), 200)], "") }

// Find returns the rival of a name, or nil.
func (b *Book) Find(name string) *Rival {
	i := slices.IndexFunc(b.Rivals, func(r *Rival) bool { return r.Name == name })
	if i < 0 {
		return nil
	}
	return b.Rivals[i]
}

// Add puts in a rival whose name is new to the book.
func (b *Book) Add(r *Rival) {
	if len(b.Rivals) >= MaxRivals {
		least := slices.MinFunc(b.Rivals, func(x, y *Rival) int {
			return cmp.Or(cmp.Compare(x.worth(), y.worth()), cmp.Compare(x.Games, y.Games))
		})
		b.Rivals = slices.DeleteFunc(b.Rivals, func(r *Rival) bool { return r == least })
	}
	b.Rivals = append(b.Rivals, r)
}

// worth ranks rivals for keeping: a name or many games outweigh one recent meeting.
func (r *Rival) worth() float32 {
	worth := r.Frequency + min(r.Games/10, 5)
	if !strings.HasPrefix(r.Name, unnamed) {
		worth += 2
	}
	return worth
}

func (b *Book) named(name string) *Rival {
	r := b.Find(name)
	if r == nil {
		r = &Rival{Name: name}
		b.Add(r)
	}
	return r
}

// Watch adds a game that a rival played against anyone.
func (b *Book) Watch(name string, e Evidence) {
	r := b.named(name)
	r.observe(e)
	r.Frequency = min(r.Frequency+1, 10)
}

// unnamed starts the names of rivals that are known only by their play.
const unnamed = "unnamed-"

// Meet adds one of the bot's own games. If the name is empty, the game goes to
// the rival that it fits best, or to a new one.
func (b *Book) Meet(name string, e Evidence) {
	if len(e.Shots)+len(e.Answers) == 0 {
		return
	}
	if name == "" {
		b.Trials.observe(e)
		name = b.identify(e)
	} else {
		b.named(name).Trials.observe(e)
	}
	for _, other := range b.Rivals {
		other.Frequency *= frequencyMemory
	}
	r := b.named(name)
	r.observe(e)
	r.Frequency++
}

func (b *Book) identify(e Evidence) string {
	candidates := newIdentifier(b, "")
	candidates.follow(e.Shots)
	var position belief.Position
	view := board.ViewOf(e.Answers...)
	position.Read(&view)
	if r := candidates.likeliest(&position); r != nil {
		return r.Name
	}
	for n := 1; ; n++ {
		if name := fmt.Sprint(unnamed, n); b.Find(name) == nil {
			return name
		}
	}
}

func (r *Rival) observe(e Evidence) {
	r.Games++
	r.Search.observe(e.Shots)
	r.Hiding.observe(e.Answers, r)
	r.learnt = nil
	r.prior = nil
}

func (r *Rival) habit() *belief.Habit {
	if r.learnt == nil {
		r.learnt = r.Hiding.habit()
	}
	return r.learnt
}

// Estimate sets the chances if the rival keeps to what it has shown, and
// returns how likely that makes the answers.
func (r *Rival) Estimate(position *belief.Position, chances *belief.Chances) float64 {
	if r.prior == nil {
		r.prior = r.Hiding.Styles.prior(r.habit())
	}
	return r.Hiding.KnownFleets.join(&position.View, chances, r.prior.Estimate(position, chances))
}

// changeThreshold is the evidence, in nats, at which a rival's past is dropped. A model
// that is right gets there less than once in e^changeThreshold games.
const changeThreshold = 8

// detectChange adds one game's evidence that a rival no longer plays as it did,
// and reports whether there is now enough. This is Page's CUSUM test.
func detectChange(evidence *float32, nats float64) bool {
	*evidence = max(*evidence+float32(nats), 0)
	if *evidence < changeThreshold {
		return false
	}
	*evidence = 0
	return true
}

// pastWeight returns the weight that a rival's past games keep when one is added.
func pastWeight(changed bool) float32 {
	if changed {
		return 0
	}
	return memory
}

func fade(keep float32, sums ...[]float32) {
	for _, list := range sums {
		for i := range list {
			list[i] *= keep
			if list[i] < 1e-9 {
				list[i] = 0 // denormal numbers are very slow
			}
		}
	}
}
