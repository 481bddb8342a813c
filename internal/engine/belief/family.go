package belief

import (
	"battleship/board"
	"battleship/internal/engine/berth"
	"battleship/internal/engine/vec"
)

// A Member is one guess at a player's preference in berths, and how much it is trusted.
type Member struct {
	Mass    float32
	Weights *Weights
}

// A Family is a set of guesses of which one is taken to be right. It is never
// changed once made.
type Family struct {
	masses []float32
	// The members' weights, scaled to a mean of 1 in each class, laid out both ways.
	byBerth  []float32
	byMember [berth.Classes][]float32
}

// NewFamily returns the family of the members.
func NewFamily(members []Member) *Family {
	width := vec.Padded(len(members))
	f := &Family{masses: make([]float32, width), byBerth: make([]float32, berth.Count*width)}
	for class := range berth.Class(berth.Classes) {
		f.byMember[class] = make([]float32, width*classWidth(class))
	}
	for i, member := range members {
		f.masses[i] = member.Mass
		for class, total := range member.Weights.Totals() {
			first, end := berth.Class(class).Range()
			scale, row := float32(end-first)/total, f.byMember[class][i*classWidth(berth.Class(class)):]
			for b := first; b < end; b++ {
				row[b-first] = member.Weights[b] * scale
				f.byBerth[int(b)*width+i] = row[b-first]
			}
		}
	}
	return f
}

func classWidth(class berth.Class) int {
	first, end := class.Range()
	return vec.Padded(int(end - first))
}

const widestClass = 160

// A candidates value says where one ship may lie, as an even share for each such berth of its class.
type candidates struct {
	class  berth.Class
	ships  int
	afloat bool
	shares [widestClass]float32
}

// candidates lists the sunk ships, and the ships afloat by class. It leaves
// out that some ship must cover each hit: that evidence counts once the ship sinks.
func (p *Position) candidates(all []candidates) []candidates {
	tried := p.View.Tried()
	add := func(class berth.Class, ships int, afloat bool, fits func(board.Set) bool) {
		w := candidates{class: class, ships: ships, afloat: afloat}
		first, _ := class.Range()
		n := 0
		for _, list := range [...][]berth.Berth{p.Free[class], p.Struck, p.Sure} {
			for _, b := range list {
				if b.Class() == class && fits(b.Cells()) {
					w.shares[b-first] = 1
					n++
				}
			}
		}
		for i := range w.shares {
			w.shares[i] /= float32(max(n, 1))
		}
		all = append(all, w)
	}
	for _, sinking := range p.View.Sinkings() {
		add(berth.ClassOf(int(sinking.Result)), 1, false, func(cells board.Set) bool { return cells.Has(sinking.Cell) })
	}
	for class := range berth.Class(berth.Classes) {
		if ships := p.View.Afloat(class.Len()); ships > 0 {
			add(class, ships, true, func(cells board.Set) bool { return !cells.Minus(tried).Empty() })
		}
	}
	return all
}

// Fits returns, for each member, about how much likelier it makes the position
// than even weights do.
func (f *Family) Fits(p *Position) []float32 {
	fits, _ := f.fits(p.candidates(nil))
	return fits
}

// fits also returns the part that each class's ship afloat has in each fit.
func (f *Family) fits(ships []candidates) (all []float32, afloat [berth.Classes][]float32) {
	width := len(f.masses)
	store := make([]float32, (len(ships)+1)*width)
	all = store[:width]
	for m := range all {
		all[m] = 1
	}
	for i := range ships {
		ship, fit := &ships[i], store[(i+1)*width:][:width]
		first, end := ship.class.Range()
		vec.MulAdd(fit, ship.shares[:end-first], f.byBerth[int(first)*width:])
		for range ship.ships {
			for m := range all {
				all[m] *= fit[m]
			}
		}
		if ship.afloat {
			afloat[ship.class] = fit
		}
	}
	return all, afloat
}

// reweigh multiplies each ship's weights by what the other ships tell of the
// player's preference. Weighing the position then counts that evidence once for
// each ship; the factor returned makes it count once in all.
func (f *Family) reweigh(ships []candidates, weights *Weights) (correction float64) {
	posterior, afloat := f.fits(ships)
	for m, mass := range f.masses {
		posterior[m] *= mass
		correction += float64(posterior[m])
	}
	others := make([]float32, len(posterior))
	for class := range berth.Class(berth.Classes) {
		copy(others, posterior)
		for m, own := range afloat[class] {
			if own > 0 {
				others[m] /= own
			}
		}
		var total float32
		for _, mass := range others {
			total += mass
		}
		if total == 0 {
			return 0
		}
		var mean [widestClass]float32
		vec.MulAdd(mean[:classWidth(class)], others, f.byMember[class])
		first, end := class.Range()
		scale := 1 / total
		for b := first; b < end; b++ {
			weights[b] *= mean[b-first] * scale
		}
		for i := range ships {
			if ship := &ships[i]; ship.class == class {
				var fit float32
				for b, share := range ship.shares[:end-first] {
					fit += float32(share * mean[b])
				}
				for range ship.ships {
					correction /= float64(fit * scale)
				}
			}
		}
	}
	return correction
}
