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
	highest := slices.Max(habits.WinsIn[:])
	if highest == 0 {
		return nil
	}
	h := &histogram{}
	last := len(habits.WinsIn) - 1
	for shots := board.FleetCells; shots <= last; shots++ {
		count := habits.WinsIn[shots]
		b := bar{fmt.Sprint(shots), count, percentOf(count, highest), shots%10 == 0}
		if shots == last {
			b.Shots = fmt.Sprint("more than ", last-1)
		}
		if count > h.Tallest.Count {
			h.Tallest = b
		}
		h.Fleets += count
		h.Bars = append(h.Bars, b)
	}
	return h
}

// A ratingScale runs from the lowest end of any rating's interval to the highest.
type ratingScale struct{ low, high float64 }

func newRatingScale(rows []standings.Row) ratingScale {
	scale := ratingScale{math.Inf(1), math.Inf(-1)}
	for _, row := range rows {
		if row.Rating != nil {
			scale.low = min(scale.low, row.Rating.Low)
			scale.high = max(scale.high, row.Rating.High)
		}
	}
	return scale
}

// A whisker places a rating and its interval on a scale, in percent.
type whisker struct{ Low, Elo, High float64 }

// Whisker returns where to draw a rating.
func (s ratingScale) Whisker(r rating.Rating) whisker {
	place := func(elo float64) float64 { return math.Round(1000*(elo-s.low)/max(s.high-s.low, 1)) / 10 }
	return whisker{place(r.Low), place(r.Elo), place(r.High)}
}

// A point is a week of a sparkline, in a box 100 wide and 24 high.
type point struct{ X, Y float64 }

// sparkline plots the win rate of each week that counts.
func sparkline(weeks []*standings.Showing) []point {
	var points []point
	for i, showing := range weeks {
		if showing == nil || showing.Excused {
			continue
		}
		x := 100 * (float64(i) + 0.5) / float64(len(weeks))
		y := 24 * (1 - showing.WinRate)
		points = append(points, point{math.Round(x), math.Round(y)})
	}
	return points
}
