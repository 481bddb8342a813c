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
	// Advice holds the text of the review's findings.
	Advice []string `json:"advice"`
	coach.Review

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

// defenceShooters returns the two ways of shooting that most of a class's entries come to, as pairings with no fleets.
func defenceShooters() []pairing {
	hunt, _ := builtinShooter("hunt", nil, false) // only an informed one can fail
	return []pairing{{target: "hunt", shoot: hunt}, {target: "greedy", shoot: shooterOf(QuickGreedy)}}
}

func defencePlacers() []string { return []string{"centre", "uniform", "apart", "champion"} }

// addLadder measures the entries' defence. The report holds the attack results, the entries' first.
func (p Plan) addLadder(ctx context.Context, report *Report) error {
	pairings, err := p.defencePairings(ctx)
	if err != nil {
		return err
	}
	defence, err := p.measureAll(ctx, pairings)
	if err != nil {
		return err
	}
	attacks := slices.Collect(slices.Chunk(report.Results, len(p.Placers)))
	defences := slices.Collect(slices.Chunk(defence, len(defenceShooters())))
	report.Results = slices.Concat(report.Results, defence)
	for i := range p.Entries {
		report.Baseline = report.Ladder
		report.Ladder = p.newLadder(i, attacks, defences)
	}
	if report.Baseline != nil {
		report.Comparison = &Comparison{Attack: gainOf(attacks[0], attacks[1]), Defence: gainOf(defences[1], defences[0])}
	}
	return nil
}

// defencePairings sets each shooter against the fleets of each entry, and then of each placer.
func (p Plan) defencePairings(ctx context.Context) (all []pairing, err error) {
	add := func(place string, fleet func(game int) board.Fleet) {
		for _, next := range defenceShooters() {
			next.place = place
			next.fleet = fleet
			all = append(all, next)
		}
	}
	for _, entry := range p.Entries {
		fleets := make([]board.Fleet, p.Games)
		err := p.each(ctx, p.Games, func(ctx context.Context, i int) (err error) {
			fleets[i], err = entry.fleet(ctx, stream(p.Seed, i, fleetStream))
			return err
		})
		if err != nil {
			return nil, err
		}
		add(entry.Name, func(game int) board.Fleet { return fleets[game] })
	}
	for _, place := range defencePlacers() {
		placer, _ := strategy.NewPlacer(place) // they are in the table
		add(place, p.fleetsOf(placer))
	}
	return all, nil
}

// newLadder takes the results of each shooter and of each hider, the entries' first.
func (p Plan) newLadder(entry int, attacks, defences [][]Result) *Ladder {
	l := &Ladder{Name: p.Entries[entry].Name, Advice: []string{}}
	l.attack = steps(attacks, len(p.Entries), func(r Result) string { return r.Target })
	l.defence = steps(defences, len(p.Entries), func(r Result) string { return r.Place })
	l.Attack = l.attack[entry].mean
	l.Defence = l.defence[entry].mean
	l.NextTargeter = rank(l.attack, entry, -1)
	l.NextPlacer = rank(l.defence, entry, 1)
	sample := coach.NewSample(1)
	for i, fired := range attacks[entry][0].firstGames {
		sample.Add(coach.Game{Number: i, Fired: fired, Received: defences[entry][0].firstGames[i]})
	}
	l.Review = sample.Review(coach.Textbook())
	for _, finding := range l.Findings {
		l.Advice = append(l.Advice, finding.Title+" "+finding.Advice)
	}
	return l
}

// steps makes a step of each group of results. The first groups are the entries'.
func steps(groups [][]Result, entries int, name func(Result) string) (all []step) {
	for i, group := range groups {
		s := step{name: name(group[0]), isEntry: i < entries}
		size := float64(len(group))
		for _, r := range group {
			s.mean += r.Mean / size
			s.err2 += r.StandardError * r.StandardError / (size * size)
		}
		all = append(all, s)
	}
	return all
}

// rank sorts the steps from the weakest, and names the first built-in one that leads an
// entry by two standard errors. The sign of better says which way is up.
func rank(steps []step, place int, better float64) (next string) {
	entry := steps[place]
	slices.SortStableFunc(steps, func(a, b step) int { return cmp.Compare(better*a.mean, better*b.mean) })
	for _, s := range steps {
		if !s.isEntry && better*(s.mean-entry.mean) > 2*math.Sqrt(s.err2+entry.err2) {
			return s.name
		}
	}
	return ""
}
