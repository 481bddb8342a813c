package bench

import (
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"slices"
	"time"

	"golang.org/x/exp/stats"

	"battleship/board"
	"battleship/internal/study/coach"
)

// A Result sums up one targeter's games against one placer, in shots a game.
type Result struct {
	Target        string  `json:"target"`
	Place         string  `json:"place"`
	Mean          float64 `json:"mean"`
	StandardError float64 `json:"standard_error"`
	Best          int     `json:"best"`
	P10           float64 `json:"p10"`
	Median        float64 `json:"median"`
	P90           float64 `json:"p90"`
	P99           float64 `json:"p99"`
	Worst         int     `json:"worst"`
	WorstFleet    string  `json:"worst_fleet"`
	// Histogram counts games by their number of shots, from 0.
	Histogram     []int   `json:"histogram"`
	MoveMicros    float64 `json:"move_microseconds"`
	SlowestMicros float64 `json:"slowest_move_microseconds"`
	Signature     string  `json:"signature"`

	lengths []float64 // of each game
	// firstGames holds the shots of the games that the coach may review.
	firstGames [][]board.Shot
}

func newResult(p pairing, games []game) Result {
	r := Result{Target: p.target, Place: p.place}
	lengths := make([]float64, len(games))
	signature := fnv.New64a()
	var spent, slowest time.Duration
	for i, g := range games {
		lengths[i] = float64(len(g.shots))
		spent += g.spent
		slowest = max(slowest, g.slowest)
		shots := answered(p.fleet(i), g.shots)
		hash := fnv.New64a()
		for _, shot := range shots {
			hash.Write([]byte{byte(shot.Cell), byte(shot.Result)})
		}
		signature.Write(binary.LittleEndian.AppendUint64(nil, hash.Sum64()))
		if i < coach.MostGames {
			r.firstGames = append(r.firstGames, shots)
		}
	}
	r.lengths = lengths
	r.Mean = stats.Mean(lengths)
	if len(games) > 1 {
		_, deviation := stats.MeanAndStdDev(lengths)
		r.StandardError = deviation / math.Sqrt(float64(len(games)))
	}
	quantiles := stats.Quantiles(lengths, 0.1, 0.5, 0.9, 0.99)
	r.P10, r.Median, r.P90, r.P99 = quantiles[0], quantiles[1], quantiles[2], quantiles[3]
	r.Best, r.Worst = int(slices.Min(lengths)), int(slices.Max(lengths))
	r.WorstFleet = p.fleet(slices.Index(lengths, float64(r.Worst))).String()
	r.Histogram = make([]int, max(r.Worst, board.Cells)+1)
	for _, g := range games {
		r.Histogram[len(g.shots)]++
	}
	r.MoveMicros = spent.Seconds() * 1e6 / (r.Mean * float64(len(games)))
	r.SlowestMicros = slowest.Seconds() * 1e6
	r.Signature = fmt.Sprintf("%016x", signature.Sum64())
	return r
}

func answered(fleet board.Fleet, cells []board.Cell) []board.Shot {
	shots := make([]board.Shot, len(cells))
	var earlier board.Set
	for i, cell := range cells {
		shots[i] = board.Shot{Cell: cell, Result: fleet.Answer(earlier, cell)}
		earlier = earlier.With(cell)
	}
	return shots
}
