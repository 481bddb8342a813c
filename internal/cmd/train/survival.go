package main

import (
	"math"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/internal/engine/berth"
)

// A survival is a fleet and the shots that it took to sink.
type survival struct {
	fleet board.Fleet
	shots float64
}

// A survivalModel fits survivals by ridge regression. Each ship and each pair of
// near ships has a term of its own, and a term that it shares with similar
// ones, so that what is seldom seen takes after the rest of its kind.
type survivalModel struct {
	terms     int
	shipTerms [berth.Count][2]int
	pairTerms map[belief.Arrangement][2]int
	roomTerms [belief.Rooms]int
	pairs     [][2]berth.Berth
	// products and targets hold the normal equations, and solution their last solution.
	products          [][]float64
	targets, solution []float64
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
	boatRoom
)

// ridges holds, by level, the number of games' worth of belief that a term is 0.
var ridges = [...]float64{shipGroup: 40, oneShip: 150, pairGroup: 60, onePair: 400, boatRoom: 30}

func newSurvivalModel() *survivalModel {
	m := &survivalModel{pairTerms: map[belief.Arrangement][2]int{}, pairs: belief.NearPairs()}
	numbers := map[kind]int{}
	term := func(k kind) int {
		if _, known := numbers[k]; !known {
			numbers[k] = len(numbers)
		}
		return numbers[k]
	}
	for b := range berth.Berth(berth.Count) {
		onBorder := int(math.Round(belief.BorderShare(b.Ship()) * float64(b.Class().Len())))
		m.shipTerms[b] = [2]int{term(kind{level: shipGroup, id: int(b.Class()), contacts: onBorder}), term(kind{level: oneShip, id: int(belief.Orbit(b))})}
	}
	for _, pair := range m.pairs {
		arrangement := belief.ArrangementOf(pair[0], pair[1])
		m.pairTerms[arrangement] = [2]int{term(pairKind(pair[0], pair[1])), term(kind{level: onePair, id: int(arrangement)})}
	}
	for room := range m.roomTerms {
		m.roomTerms[room] = term(kind{level: boatRoom, id: room})
	}
	m.terms = len(numbers)
	m.products, m.targets, m.solution = make([][]float64, m.terms), make([]float64, m.terms), make([]float64, m.terms)
	for k, i := range numbers {
		m.products[i] = make([]float64, m.terms)
		m.products[i][i] = ridges[k.level]
	}
	return m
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

func (m *survivalModel) termsOf(fleet board.Fleet) (terms []int) {
	ships := fleet.Ships()
	for i, ship := range ships {
		b := berth.Of(ship)
		terms = append(terms, m.shipTerms[b][:]...)
		if b.Class() == berth.Boat && b.Sides().Overlaps(fleet.Cells()) {
			terms = append(terms, m.roomTerms[belief.Room(b, fleet.Cells())])
		}
		for _, other := range ships[:i] {
			if a := berth.Of(other); belief.Near(a, b) {
				pair := m.pairTerms[belief.ArrangementOf(a, b)]
				terms = append(terms, pair[:]...)
			}
		}
	}
	return terms
}

// add takes one shooter's games of one round. It compares them only with each other.
func (m *survivalModel) add(games []survival, weight float64) {
	counts, total := make([]float64, m.terms), 0.0
	for _, game := range games {
		terms := m.termsOf(game.fleet)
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

// fit returns each term's shots, by Gauss-Seidel sweeps from the last solution.
func (m *survivalModel) fit() []float64 {
	for range 40 {
		for i, row := range m.products {
			residual := m.targets[i]
			for j, product := range row {
				residual -= product * m.solution[j]
			}
			m.solution[i] += residual / row[i]
		}
	}
	return m.solution
}

// habit returns the habit whose terms have these logarithms, raised to a power.
func (m *survivalModel) habit(logs []float64, power float64) *belief.Habit {
	factor := func(terms [2]int) float64 { return math.Exp(power * (logs[terms[0]] + logs[terms[1]])) }
	h := belief.Weighted(func(ship board.Ship) float64 { return factor(m.shipTerms[berth.Of(ship)]) })
	h.Spacing.Pairs = new(belief.PairFactors)
	for _, pair := range m.pairs {
		h.Spacing.Pairs.Set(pair[0], pair[1], float32(factor(m.pairTerms[belief.ArrangementOf(pair[0], pair[1])])))
	}
	for room, term := range m.roomTerms {
		h.Spacing.Pairs.SetRoom(room, float32(math.Exp(power*logs[term])))
	}
	return h
}
