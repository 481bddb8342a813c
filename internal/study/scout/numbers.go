package scout

import (
	"encoding/binary"
	"math"

	"battleship/internal/engine/berth"
)

// A dossier stores running sums as little-endian 32-bit floats. A lister calls
// visit with the sums of one value, in the order of the format, and keeps what
// visit changes. So one lister serves both to write and to read.
type lister func(visit func([]float32))

func (r *Rival) eachList(visit func([]float32)) {
	r.eachListOfVersion1(visit)
	visitEach(visit, &r.Search.MissesBeside, &r.Search.ChancesBeside)
	r.Trials.eachList(visit)
	visit(r.Hiding.Styles[:])
}

func (r *Rival) eachListOfVersion1(visit func([]float32)) {
	h := &r.Hiding
	s := &r.Search
	known := &h.KnownFleets
	visitEach(visit, &r.Games, &r.Frequency, &h.Games, &h.Squares, &h.Pairs, &h.Sides, &h.Corners, &h.Change,
		&known.Tries, &known.Repeats, &s.HitRate, &s.Change)
	for i := range known.Fleets {
		known.Fleets[i].eachList(visit)
	}
	for _, list := range [...][]float32{h.Ships[:], s.Waits[:], s.Finds[:], s.Picks[:], s.Chances[:], s.Choices[:]} {
		visit(list)
	}
}

func (f *KnownFleet) eachList(visit func([]float32)) {
	list := [1 + len(f.Berths)]float32{f.Weight}
	for i, b := range f.Berths {
		list[1+i] = float32(b)
	}
	visit(list[:])
	f.Weight = list[0]
	for i, number := range list[1:] {
		f.Berths[i] = berth.Berth(min(number, berth.Count-1))
	}
}

func (t *Trials) eachList(visit func([]float32)) {
	for i := range t {
		visitEach(visit, &t[i].Games, &t[i].Score, &t[i].Change)
	}
}

// visitEach visits single numbers as one list.
func visitEach(visit func([]float32), numbers ...*float32) {
	list := make([]float32, len(numbers))
	for i, number := range numbers {
		list[i] = *number
	}
	visit(list)
	for i, number := range numbers {
		*number = list[i]
	}
}

func appendNumbers(data []byte, each lister) []byte {
	each(func(list []float32) {
		for _, number := range list {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(number))
		}
	})
	return data
}

// readNumbers reports whether the data is just the lister's numbers, and each could be a sum.
func readNumbers(data []byte, each lister) bool {
	const size = 4
	ok := true
	each(func(list []float32) {
		if !ok || len(data) < size*len(list) {
			ok = false
			return
		}
		for i := range list {
			number := math.Float32frombits(binary.LittleEndian.Uint32(data[size*i:]))
			if inRange := number >= 0 && number < 1e9; !inRange { // NaN is not in range
				ok = false
				return
			}
			list[i] = number
		}
		data = data[size*len(list):]
	})
	return ok && len(data) == 0
}
