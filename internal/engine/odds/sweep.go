package odds

// A term packs a share of E and of W, so that one addition sums both:
//
//	bit 31 .. 16   15 .. 0
//	       E         2 W
//
// A sum of terms is negative exactly when it includes a clash.
type term int32

const (
	dominoShift = 16
	// clash is the term of ships that overlap. Three of them still fit.
	clash term = -1 << 29
)

// A tally packs two sums over triples of long ships:
//
//	bit 31 .. 20                        19 .. 0
//	triples beside two free boats       weight
//
// A triple's weight is E beside two free boats, and 1 beside one.
type tally int32

const (
	triplesShift = 20
	weightMask   = 1<<triplesShift - 1
)

// lanes is how many triples the vector code takes at a time.
const lanes = 8

// A formula turns E and W into what a triple adds to the sums:
//
//	twice the fleets = E * (E&square + linear) + constant - 2W&square
//	tally            = E&square + unit
type formula struct{ square, linear, constant, unit int32 }

// formulas is indexed by the number of free boats.
var formulas = [...]formula{
	{constant: 2},
	{linear: 2, unit: 1},
	{square: -1, linear: -1, unit: 1 << triplesShift},
}

// A sweep holds two long ships fixed and runs through a run of berths of the
// third. All its slices have the same length, a multiple of lanes.
type sweep struct {
	formula
	fixed                    term   // all that the third ship does not change
	alone, withA, withB      []term // the third ship's terms
	talliesA, talliesB       []tally
	doubled, weight, triples []int32 // sums by berth of the third ship: 2 fleets, weights, triples
}

// A sweepFunc adds each triple to the sweep's sums, and returns the totals.
type sweepFunc func(*sweep) (doubled int32, total tally)

func sweepPortable(s *sweep) (doubled int32, total tally) {
	n := len(s.alone)
	withA, withB, talliesA, talliesB := s.withA[:n], s.withB[:n], s.talliesA[:n], s.talliesB[:n]
	doubledAt, weightAt, triplesAt := s.doubled[:n], s.weight[:n], s.triples[:n]
	f, fixed := s.formula, s.fixed
	for i, alone := range s.alone {
		sum := int32(fixed + alone + withA[i] + withB[i])
		if sum < 0 {
			continue
		}
		e := sum >> dominoShift
		fleets := e*(e&f.square+f.linear) + f.constant - sum&(1<<dominoShift-1)&f.square
		t := tally(e&f.square + f.unit)
		doubled += fleets
		doubledAt[i] += fleets
		total += t
		talliesA[i] += t
		talliesB[i] += t
		weightAt[i] += int32(t & weightMask)
		triplesAt[i]++
	}
	return doubled, total
}
