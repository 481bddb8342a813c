package belief

import (
	"sync"

	"battleship/board"
	"battleship/internal/engine/berth"
)

// A field tells, in constant time, the chance that a ship of each class meets a rectangle.
//
// A ship that meets a rectangle has one more cell inside it than joints between
// cells. So each berth's chance is added at its cells and taken away at its
// joints, on a grid of twice the resolution, and a rectangle's sum is read from
// four running totals.
type field [fieldSide * fieldSide]perClass

type perClass [berth.Classes]float32

const fieldSide = 2 * board.Size // 17 lines, after one of zeros

// A rectangle holds the places of its four running totals.
type rectangle struct{ all, above, left, both uint16 }

// An outline holds a berth's own rectangle and that rectangle grown by a cell:
// across, down and both ways.
type outline struct {
	own, wide, tall, around rectangle
	start, step             uint16
}

var outlines = sync.OnceValue(func() *[berth.Count]outline {
	all := new([berth.Count]outline)
	for b := range berth.Berth(berth.Count) {
		first, last := b.Ship().Ends()
		grown := func(rows, cols int) rectangle {
			top, bottom := 2*max(first.Row()-rows, 1)-2, 2*min(last.Row()+rows, board.Size)-1
			left, right := 2*max(first.Col()-cols, 1)-2, 2*min(last.Col()+cols, board.Size)-1
			at := func(row, col int) uint16 { return uint16(row*fieldSide + col) }
			return rectangle{at(bottom, right), at(top, right), at(bottom, left), at(top, left)}
		}
		o := outline{own: grown(0, 0), wide: grown(0, 1), tall: grown(1, 0), around: grown(1, 1), step: 1}
		o.start = o.own.both + fieldSide + 1
		if b.Ship().Vertical() {
			o.step = fieldSide
		}
		all[b] = o
	}
	return all
})

// fill sets the field to the chances of the listed berths.
func (f *field) fill(chances *Weights, lists ...[]berth.Berth) {
	*f = field{}
	shapes := outlines()
	for _, list := range lists {
		for _, b := range list {
			o, class, chance := &shapes[b], b.Class()%berth.Classes, chances[b]
			for at := o.start; at <= o.own.all; at += o.step {
				f[at][class] += chance
				chance = -chance
			}
		}
	}
	for row := 1; row < fieldSide; row++ {
		var a, b, c, d float32
		above, line := f[(row-1)*fieldSide:][:fieldSide], f[row*fieldSide:][:fieldSide]
		for col := range line {
			here, up := &line[col], &above[col]
			a, b, c, d = a+here[0], b+here[1], c+here[2], d+here[3]
			here[0], here[1], here[2], here[3] = a+up[0], b+up[1], c+up[2], d+up[3]
		}
	}
}

// subtract takes from room the chance of meeting the rectangle, times a factor.
func (f *field) subtract(room *perClass, r *rectangle, factor float32) {
	all, above, left, both := &f[r.all], &f[r.above], &f[r.left], &f[r.both]
	room[0] -= float32(factor * (all[0] - above[0] - left[0] + both[0]))
	room[1] -= float32(factor * (all[1] - above[1] - left[1] + both[1]))
	room[2] -= float32(factor * (all[2] - above[2] - left[2] + both[2]))
	room[3] -= float32(factor * (all[3] - above[3] - left[3] + both[3]))
}

// room sets, for each class, the mean factor between its ship and one in the outline.
func (f *field) room(room *perClass, o *outline, spacing Spacing) {
	*room = perClass{1, 1, 1, 1}
	sides := spacing.Corner - spacing.Side
	f.subtract(room, &o.own, spacing.Side-sides)
	if sides != 0 {
		f.subtract(room, &o.wide, sides)
		f.subtract(room, &o.tall, sides)
	}
	if spacing.Corner != 1 {
		f.subtract(room, &o.around, 1-spacing.Corner)
	}
	for class, r := range room {
		if r < roundingError {
			room[class] = 0
		}
	}
}

// roundingError is what the running totals can be wrong by.
const roundingError = 2e-6
