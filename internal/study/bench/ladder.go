package bench

import (
	"cmp"
	"context"
	"math"
	"slices"

	"battleship/board"
	"battleship/internal/entry/builtin"
	"battleship/internal/study/coach"
	"battleship/strategy"
)

// A Ladder sets an entry among the built-in strategies.
type Ladder struct {
	Name string `json:"name"`
	// Attack is its mean shots to sink the placers' fleets, and Defence the mean
	// shots that its own fleets survive.
	Attack  float64 `json:"attack"`
	Defence float64 `json:"defence"`
	// NextTargeter and NextPlacer name the nearest strategies that are clearly
	// better. They are empty at the top.
	NextTargeter string `json:"next_targeter"`
	NextPlacer   string `json:"next_placer"`
	// Findings lists the entry's weaknesses, the costliest first, and Advice holds their text alone.
	Advice   []string        `json:"advice"`
	Findings []coach.Finding `json:"findings"`

	// The steps, from the weakest.
	attack, defence []step
}

// A step is one strategy's mean over several results.
type step struct {
	name       string
	isEntry    bool
	mean, err2 float64 // err2 is the square of the standard error
}

// LadderTargeters returns the built-in targeters but for the champion, whose strength is not in its mean.
func LadderTargeters() (names []string) {
	for _, listed := range strategy.Targeters() {
		if listed.Name != builtin.Default().Target {
			names = append(names, listed.Name)
		}
	}
	return names
}

// Defence is measured against the shooter that most students write, and against one that is hard to beat.
func defenceTargeters() []string { return []string{"hunt", "solver"} }

func defencePlacers() []string { return []string{"centre", "uniform", "apart", "champion"} }

// addLadder measures the entry's defence. The report holds the attack results, the entry's first.
func (p Plan) addLadder(ctx context.Context, report *Report) error {
	fleets := make([]board.Fleet, p.Games)
	err := p.each(ctx, p.Games, func(ctx context.Context, i int) (err error) {
		fleets[i], err = p.Entry.fleet(ctx, stream(p.Seed, i, fleetStream))
		return err
	})
	if err != nil {
		return err
	}
	var pairings []pairing
	for i, place := range append([]string{"uniform"}, defencePlacers()...) {
		against, err := p.pairings(defenceTargeters(), []string{place}, nil)
		if err != nil {
			return err
		}
		for _, pairing := range against {
			if i == 0 {
				pairing.place = p.Entry.Name
				pairing.fleet = func(game int) board.Fleet { return fleets[game] }
			}
			pairings = append(pairings, pairing)
		}
	}
	defence, err := p.measureAll(ctx, pairings)
	if err != nil {
		return err
	}

	attack := report.Results
	l := &Ladder{Name: p.Entry.Name, Advice: []string{}}
	l.attack = steps(attack, len(p.Placers), func(r Result) string { return r.Target })
	l.defence = steps(defence, len(defenceTargeters()), func(r Result) string { return r.Place })
	l.Attack = l.attack[0].mean
	l.Defence = l.defence[0].mean
	l.NextTargeter = rank(l.attack, -1)
	l.NextPlacer = rank(l.defence, 1)
	l.Findings = review(attack[0], defence[0])
	for _, finding := range l.Findings {
		l.Advice = append(l.Advice, finding.Title+" "+finding.Advice)
	}
	report.Ladder = l
	report.Results = slices.Concat(attack, defence)
	return nil
}

// review asks the coach about the entry's shots in one result, and about its fleets in another.
func review(attack, defence Result) []coach.Finding {
	sample := coach.NewSample(1)
	for i, fired := range attack.firstGames {
		sample.Add(coach.Game{Number: i, Fired: fired, Received: defence.firstGames[i]})
	}
	return sample.Review()
}

// steps takes results in groups of a size. The first group is the entry's.
func steps(results []Result, size int, name func(Result) string) (all []step) {
	for group := range slices.Chunk(results, size) {
		s := step{name: name(group[0]), isEntry: all == nil}
		for _, r := range group {
			s.mean += r.Mean / float64(size)
			s.err2 += r.StandardError * r.StandardError / float64(size*size)
		}
		all = append(all, s)
	}
	return all
}

// rank sorts the steps from the weakest, and names the first that leads the
// entry by two standard errors. The sign of better says which way is up.
func rank(steps []step, better float64) (next string) {
	entry := steps[0]
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(better*a.mean, better*b.mean) })
	for _, s := range steps {
		if better*(s.mean-entry.mean) > 2*math.Sqrt(s.err2+entry.err2) {
			return s.name
		}
	}
	return ""
}
