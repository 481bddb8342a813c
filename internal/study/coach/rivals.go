package coach

import (
	"math/rand/v2"
	"slices"
	"sync"

	"battleship/board"
)

// Rivals are the shooters that an entry's fleet will meet. They are safe for concurrent use.
type Rivals struct {
	// name completes "against ...".
	name string
	all  func() []rival
}

// A rival is a shooter, with the mean shots that it takes for the fleets of each recipe.
type rival struct {
	style
	sample *Sample // the entry that it imitates, if any
	shots  [recipes]float64
}

// Textbook returns hunt and greedy.
func Textbook() Rivals { return Rivals{"hunt and greedy", textbook} }

var textbook = sync.OnceValue(func() []rival {
	hunt := style{}.with(besideAHit, 1).with(alongALine, 1).with(oneColour, 1)
	return []rival{newRival(hunt, nil, 0, mostTrials), newRival(counting(), nil, 0, mostTrials)}
})

// RivalsIn returns the entries of a class, whose samples must be complete before the first review.
func RivalsIn(class []*Sample) Rivals {
	const most, leastTrials = 24, 100
	return Rivals{"the entries of this class", sync.OnceValue(func() (rivals []rival) {
		known := slices.DeleteFunc(slices.Clone(class), func(s *Sample) bool { return len(s.aimed()) < FewestGames })
		count := min(len(known), most)
		for i := range count {
			sample := known[i*len(known)/count]
			trials := max(min(mostTrials/count, sample.trials()), leastTrials)
			rivals = append(rivals, newRival(sample.imitation(), sample, i*trials, trials))
		}
		return rivals
	})}
}

func newRival(s style, sample *Sample, firstTrial, trials int) rival {
	r := rival{style: s, sample: sample}
	start := opening(evenWeights)
	for recipe, fleets := range recipeFleets() {
		for trial := firstTrial; trial < firstTrial+trials; trial++ {
			r.shots[recipe] += s.sink(start, fleets[trial%len(fleets)], trial) / float64(trials)
		}
	}
	return r
}

// recipeFleets returns the fleets by which each recipe is measured.
var recipeFleets = sync.OnceValue(func() (fleets [recipes][]board.Fleet) {
	rng := rand.New(rand.NewPCG(8, 9))
	for r := range recipes {
		for len(fleets[r]) < mostTrials {
			fleets[r] = append(fleets[r], r.place(rng))
		}
	}
	return fleets
})

// gains returns how many more shots each recipe's fleets survive than some others, against the rivals in turn.
func gains(rivals []rival, fleets []board.Fleet, trials int) (gains [recipes]saving) {
	repeats := max(trials/len(fleets), 2)
	start := opening(evenWeights)
	survived := make([]float64, len(fleets))
	var promised [recipes][]float64
	for r := range promised {
		promised[r] = make([]float64, len(fleets))
	}
	for trial := range repeats * len(fleets) {
		i, rival := trial/repeats, &rivals[trial%len(rivals)]
		survived[i] += rival.sink(start, fleets[i], trial) / float64(repeats)
		for r, shots := range rival.shots {
			promised[r][i] += shots / float64(repeats)
		}
	}
	for r := range gains {
		gains[r] = savingOf(promised[r], survived)
	}
	return gains
}
