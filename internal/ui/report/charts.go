package report

import (
	"fmt"
	"math"
	"slices"

	"battleship/board"
	"battleship/internal/class/rating"
	"battleship/internal/class/standings"
)

// percentOf returns a part of a whole as a whole percentage.
func percentOf(part, whole int) int { return int(math.Round(100 * float64(part) / float64(whole))) }

// A heatMap is a count for each cell, row by row.
type heatMap struct {
	Rows    [board.Size][board.Size]heatCell
	Hottest board.Cell
}

// A heatCell is a count as a percentage of the games, and of the highest count.
type heatCell struct{ Percent, Shade int }

// newHeatMap returns nil if every count is 0.
func newHeatMap(counts [board.Cells]int, games int) *heatMap {
	highest := slices.Max(counts[:])
	if highest == 0 {
		return nil
	}
	m := &heatMap{Hottest: board.Cell(slices.Index(counts[:], highest))}
	for cell, count := range counts {
		m.Rows[cell/board.Size][cell%board.Size] = heatCell{percentOf(count, games), percentOf(count, highest)}
	}
	return m
}

// A histogram shows how many shots an entry took to sink a fleet.
type histogram struct {
	Fleets  int
	Bars    []bar
	Tallest bar
}

type bar struct {
	Shots string
	Count int
	// Height is a percentage of the tallest bar.
	Height   int
	Labelled bool
}

// newHistogram returns nil if the entry sank no fleet.
func newHistogram(habits standings.Habits) *histogram {
	highest, last := slices.Max(habits.WinsIn[:]), len(habits.WinsIn)-1
	if highest == 0 {
		return nil
	}
	h := &histogram{}
	for shots := board.FleetCells; shots <= last; shots++ {
		count := habits.WinsIn[shots]
		b := bar{fmt.Sprint(shots), count, percentOf(count, highest), shots%10 == 0}
		if shots == last {
			b.Shots = fmt.Sprint("more than ", last-1)
		}
		if count > h.Tallest.Count {
			h.Tallest = b
		}
		h.Fleets, h.Bars = h.Fleets+count, append(h.Bars, b)
	}
	return h
}

// A whisker places a rating and its interval on the scale of a table, in percent.
type whisker struct{ Low, Elo, High float64 }

// Whisker returns where to draw a rating.
func (p page) Whisker(r rating.Rating) whisker {
	low, high := r.Low, r.High
	for _, row := range p.Rows {
		if row.Rating != nil {
			low, high = min(low, row.Rating.Low), max(high, row.Rating.High)
		}
	}
	place := func(elo float64) float64 { return math.Round(1000*(elo-low)/max(high-low, 1)) / 10 }
	return whisker{place(r.Low), place(r.Elo), place(r.High)}
}

// A point is a week of a sparkline, in a box 100 wide and 24 high.
type point struct{ X, Y float64 }

func sparkline(weeks []*standings.Showing) []point {
	var points []point
	for i, showing := range weeks {
		if showing != nil {
			points = append(points, point{math.Round(100 * (float64(i) + 0.5) / float64(len(weeks))), math.Round(24 * (1 - showing.WinRate))})
		}
	}
	return points
}
