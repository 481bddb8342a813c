package board

// A View is all that a shooter knows of a hidden fleet: the shots so far and
// their answers. The zero View is the start of a game.
//
// A View accepts any answers, true or not. A fleet fits it, meaning that it
// would have given those answers, exactly when the fleet covers Hits and the
// View Allows each of its ships.
type View struct {
	hits, misses, unknown Set
	sinkings              [FleetShips]sinking
	sunk                  uint8
	// resunk holds, by length, the cells where a repeated shot got a sunk code.
	resunk [longest - shortest + 1]Set
	// contradicted marks answers that rule out every fleet, wherever its ships lie.
	contradicted bool
}

// A sinking says that a ship of this length lies on cell, within the cells that were hit by then.
type sinking struct {
	struck Set
	cell   Cell
	length uint8
}

// ViewOf returns the view after the shots.
func ViewOf(shots ...Shot) View {
	var v View
	for _, shot := range shots {
		v = v.With(shot.Cell, shot.Result)
	}
	return v
}

// With returns the view after one more shot. A result that is not Valid
// leaves the cell tried and its content unknown.
//
// A repeated shot must be a Miss on water. On a ship it may be a Miss, a Hit
// or, once the ship is sunk, its sunk code.
func (v View) With(c Cell, r Result) View {
	switch {
	case !r.Valid():
		if !v.Tried().Has(c) {
			v.unknown = v.unknown.With(c)
		}
	case v.misses.Has(c):
		v.contradicted = v.contradicted || r != Miss
	case v.hits.Has(c):
		v.contradicted = v.contradicted || r == GameOver
		if r.Sunk() {
			v.resunk[r-shortest] = v.resunk[r-shortest].With(c)
		}
	case v.unknown.Has(c):
		// The answer to a repeat does not tell what the first shot did.
	case r == Miss:
		v.misses = v.misses.With(c)
	default:
		v.hits = v.hits.With(c)
		if r != Hit {
			v.sink(c, r)
		}
	}
	return v
}

func (v *View) sink(c Cell, r Result) {
	length := int(r)
	if r == GameOver {
		if v.sunk != FleetShips-1 {
			v.contradicted = true
			return
		}
		for length = longest; length > shortest && v.Afloat(length) == 0; {
			length--
		}
	}
	v.contradicted = v.contradicted || v.Afloat(length) == 0
	if v.sunk < FleetShips {
		v.sinkings[v.sunk] = sinking{v.hits.Union(v.unknown), c, uint8(length)}
		v.sunk++
	}
}

// Hits returns the cells known to hold a ship, sunk or afloat.
func (v View) Hits() Set { return v.hits }

// Misses returns the cells known to be water.
func (v View) Misses() Set { return v.misses }

// Tried returns the cells that were fired at.
func (v View) Tried() Set { return v.hits.Union(v.misses).Union(v.unknown) }

// Sinkings returns the shots that sank a ship, in order, each with the ship's
// sunk code, even if it was announced as GameOver.
func (v View) Sinkings() []Shot {
	shots := make([]Shot, v.sunk)
	for i := range shots {
		shots[i] = Shot{v.sinkings[i].cell, Result(v.sinkings[i].length)}
	}
	return shots
}

// Sunk returns how many sinkings were announced, at most FleetShips.
func (v View) Sunk() int { return int(v.sunk) }

// Afloat returns how many ships of a length are not yet announced as sunk.
func (v View) Afloat(length int) int {
	afloat := 0
	for _, l := range Lengths() {
		if l == length {
			afloat++
		}
	}
	for _, s := range v.sinkings[:v.sunk] {
		if int(s.length) == length {
			afloat--
		}
	}
	return max(afloat, 0)
}

// Allows reports whether one ship could be part of a fleet that fits, leaving
// the other ships aside. It must lie on no miss. If all its cells are hit, the
// last of those hits must have been answered with its length, and no other hit
// on it may have been answered as a sinking.
func (v View) Allows(ship Ship) bool {
	cells := ship.Cells()
	if v.contradicted || cells.Overlaps(v.misses) {
		return false
	}
	if !cells.Overlaps(v.hits) {
		return true
	}
	announced := false
	for _, s := range v.sinkings[:v.sunk] {
		if cells.Has(s.cell) {
			if s.length != ship.length || !cells.Minus(s.struck).Empty() || announced {
				return false
			}
			announced = true
		}
	}
	for i, resunk := range v.resunk {
		if cells.Overlaps(resunk) && (!announced || i+shortest != ship.Len()) {
			return false
		}
	}
	return announced || !cells.Minus(v.hits).Empty()
}

// Fits reports whether the fleet could have given the answers.
func (v View) Fits(f Fleet) bool {
	for _, ship := range f.ships {
		if !v.Allows(ship) {
			return false
		}
	}
	return v.hits.Minus(f.Cells()).Empty()
}
