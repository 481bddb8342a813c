package main

import (
	"math"

	"golang.org/x/exp/stats"
	"gonum.org/v1/gonum/floats"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
)

// A survival is a fleet and the shots that it took to sink.
type survival struct {
	fleet board.Fleet
	shots float64
}

// A survivalModel fits survivals by ridge regression. Each ship, enclosure and
// pair of near ships has a term of its own, and a term that it shares with similar
// ones, so that what is seldom seen takes after the rest of its kind.
type survivalModel struct {
	// factors lists a habit's factors: one for each berth, then for each of the enclosures and the pairs.
	factors    []factor
	enclosures []belief.Enclosure
	pairs      [][2]berth.Berth
	// These hold places in factors.
	enclosureFactors map[belief.Enclosure]int
	pairFactors      map[belief.Arrangement]int
	// products and targets hold the normal equations, and solution their last solution.
	products          [][]float64
	targets, solution []float64
}

// A factor is a weight in a habit. Its effect is the sum of its terms.
type factor struct {
	terms []int
	// boat is set if it is about a boat, and near if it is about more than one ship.
	boat, near bool
}

// A kind names a term. Fields that a term does not depend on are 0.
type kind struct {
	level, id                int
	boats, contacts          int
	parallel, inLine, corner bool
}

const (
	shipGroup = iota
	oneShip
	pairGroup
	onePair
	enclosureGroup
	oneEnclosure
)

// ridges holds, by level, the number of games' worth of belief that a term is 0.
var ridges = [...]float64{shipGroup: 40, oneShip: 150, pairGroup: 60, onePair: 400, enclosureGroup: 60, oneEnclosure: 120}

func newSurvivalModel() *survivalModel {
	m := &survivalModel{
		enclosures: belief.Enclosures(), enclosureFactors: map[belief.Enclosure]int{},
		pairs: belief.NearPairs(), pairFactors: map[belief.Arrangement]int{},
	}
	numbers := map[kind]int{}
	add := func(boat bool, kinds ...kind) {
		f := factor{boat: boat, near: len(m.factors) >= berth.Count}
		for _, k := range kinds {
			if _, known := numbers[k]; !known {
				numbers[k] = len(numbers)
			}
			f.terms = append(f.terms, numbers[k])
		}
		m.factors = append(m.factors, f)
	}
	for b := range berth.Berth(berth.Count) {
		onBorder := int(math.Round(belief.BorderShare(b.Ship()) * float64(b.Class().Len())))
		add(b.Class() == berth.Boat, kind{level: shipGroup, id: int(b.Class()), contacts: onBorder}, kind{level: oneShip, id: int(belief.Orbit(b))})
	}
	for i, e := range m.enclosures {
		m.enclosureFactors[e] = len(m.factors)
		add(true, enclosureKind(e), kind{level: oneEnclosure, id: i})
	}
	for _, pair := range m.pairs {
		arrangement := belief.ArrangementOf(pair[0], pair[1])
		m.pairFactors[arrangement] = len(m.factors)
		add(pair[1].Class() == berth.Boat, pairKind(pair[0], pair[1]), kind{level: onePair, id: int(arrangement)})
	}
	terms := len(numbers)
	m.products, m.targets, m.solution = make([][]float64, terms), make([]float64, terms), make([]float64, terms)
	for k, i := range numbers {
		m.products[i] = make([]float64, terms)
		m.products[i][i] = ridges[k.level]
	}
	return m
}

// enclosureKind groups enclosures by the cells that are still open beside each of the boat's two cells.
func enclosureKind(e belief.Enclosure) kind {
	open := e.Boat.Sides().Minus(e.Taken)
	first := board.SetOf(e.Boat.List()[0]).Neighbours().Intersect(open).Len()
	return kind{level: enclosureGroup, id: min(first, open.Len()-first), contacts: open.Len()}
}

// pairKind groups the arrangements of a ship and one that is no longer.
func pairKind(long, short berth.Berth) kind {
	k := kind{level: pairGroup, parallel: long.Ship().Vertical() == short.Ship().Vertical()}
	k.boats = int(long.Class()/berth.Boat + short.Class()/berth.Boat)
	k.contacts = min(long.Sides().Intersect(short.Cells()).Len(), 2)
	k.corner = k.contacts == 0 && long.Corners().Overlaps(short.Cells())
	first, _ := long.Ship().Ends()
	for _, c := range short.List() {
		k.inLine = k.inLine || long.Ship().Vertical() && c.Col() == first.Col() || !long.Ship().Vertical() && c.Row() == first.Row()
	}
	return k
}

// factorsOf returns the places in factors of those that apply to a fleet.
func (m *survivalModel) factorsOf(fleet board.Fleet) (places []int) {
	ships := fleet.Ships()
	for i, ship := range ships {
		b := berth.Of(ship)
		places = append(places, int(b))
		if e, ok := belief.EnclosureOf(b, fleet.Cells()); ok {
			places = append(places, m.enclosureFactors[e.Canonical()])
		}
		for _, other := range ships[:i] {
			if a := berth.Of(other); belief.Near(a, b) {
				places = append(places, m.pairFactors[belief.ArrangementOf(a, b)])
			}
		}
	}
	return places
}

// add takes one shooter's games of one round. It compares them only with each other.
func (m *survivalModel) add(games []survival, weight float64) {
	counts, total := make([]float64, len(m.targets)), 0.0
	for _, game := range games {
		var terms []int
		for _, place := range m.factorsOf(game.fleet) {
			terms = append(terms, m.factors[place].terms...)
		}
		total += game.shots
		for _, i := range terms {
			counts[i]++
			m.targets[i] += weight * game.shots
			for _, j := range terms {
				m.products[i][j] += weight
			}
		}
	}
	for i, count := range counts {
		share := weight * count / float64(len(games))
		m.targets[i] -= share * total
		for j, other := range counts {
			m.products[i][j] -= share * other
		}
	}
}

// effects returns the shots that each factor adds. A berth's are counted from the mean of its class.
func (m *survivalModel) effects() []float64 {
	// Gauss-Seidel sweeps, from the last solution.
	for range 40 {
		for i, row := range m.products {
			residual := m.targets[i]
			for j, product := range row {
				residual -= product * m.solution[j]
			}
			m.solution[i] += residual / row[i]
		}
	}
	effects := make([]float64, len(m.factors))
	for i, f := range m.factors {
		for _, term := range f.terms {
			effects[i] += m.solution[term]
		}
	}
	for class := range berth.Class(berth.Classes) {
		first, end := class.Range()
		floats.AddConst(-stats.Mean(effects[first:end]), effects[first:end])
	}
	return effects
}

// habit returns the habit whose factors have these logarithms.
func (m *survivalModel) habit(logs []float64) *belief.Habit {
	h := belief.Weighted(func(ship board.Ship) float64 { return math.Exp(logs[berth.Of(ship)]) })
	h.Spacing.Pairs = new(belief.PairFactors)
	for e, i := range m.enclosureFactors {
		h.Spacing.Pairs.SetEnclosure(e, float32(math.Exp(logs[i])))
	}
	for _, pair := range m.pairs {
		h.Spacing.Pairs.Set(pair[0], pair[1], float32(math.Exp(logs[m.pairFactors[belief.ArrangementOf(pair[0], pair[1])]])))
	}
	return h
}
