package board

// SunkCells returns the hits that surely belong to sunk ships. Ships may touch,
// so the answers can leave open which hits a sunk ship took: a hit is included
// only if every way of laying out the sunk ships covers it. If there is no such
// way, the result is the cells where the sinkings were announced.
func (v View) SunkCells() Set {
	if v.sunk == FleetShips {
		return v.hits
	}
	var announced Set // as sunk, by a first shot or a repeated one
	for _, cells := range v.resunk {
		announced = announced.Union(cells)
	}
	var places [FleetShips][]Set
	for i, s := range v.sinkings[:v.sunk] {
		announced, places[i] = announced.With(s.cell), v.placesOf(s)
	}
	common, found := v.hits, false
	var layOut func(next int, taken Set)
	layOut = func(next int, taken Set) {
		if next == int(v.sunk) {
			if announced.Minus(taken).Empty() {
				common, found = common.Intersect(taken), true
			}
			return
		}
		for _, cells := range places[next] {
			if !cells.Overlaps(taken) {
				layOut(next+1, taken.Union(cells))
			}
		}
	}
	layOut(0, Set{})
	if !found {
		return announced
	}
	return common
}

// placesOf returns the cells of each ship that a sinking may have been.
func (v *View) placesOf(s sinking) []Set {
	var places []Set
	length := int(s.length)
	for _, vertical := range [...]bool{false, true} {
		ship, along := Ship{length: s.length, vertical: vertical}, s.cell.Col()
		if vertical {
			along = s.cell.Row()
		}
		for back := max(0, along+length-1-Size); back < min(along, length); back++ {
			ship.first = s.cell - Cell(back)*ship.step()
			if cells := ship.Cells(); cells.Minus(s.struck).Empty() && v.Allows(ship) {
				places = append(places, cells)
			}
		}
	}
	return places
}
