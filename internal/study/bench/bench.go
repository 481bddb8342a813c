// Package bench measures targeters against placers, in process and with nobody
// shooting back.
package bench

import (
	"context"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math"
	"math/rand/v2"
	"slices"
	"sync/atomic"
	"time"

	"golang.org/x/exp/stats"
	"golang.org/x/sync/errgroup"

	"battleship/board"
	"battleship/internal/engine/belief"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// A Plan says what to measure: each targeter against each placer.
type Plan struct {
	Targeters, Placers []string
	Games, Jobs        int
	Seed               uint64
	// Informed tells each targeter the placer's distribution.
	Informed bool
	// Played, if set, is called after each game, from any goroutine.
	Played func()
}

// A Report holds the results. All but the times depend on the plan alone, whatever its Jobs.
type Report struct {
	Games    int      `json:"games"`
	Seed     uint64   `json:"seed,string"`
	Informed bool     `json:"informed"`
	Results  []Result `json:"results"`
	// Signature sums up every shot of every game: it changes when play does.
	Signature string `json:"signature"`
}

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
}

// Run carries out the plan.
func Run(ctx context.Context, plan Plan) (Report, error) {
	report := Report{Games: plan.Games, Seed: plan.Seed, Informed: plan.Informed}
	// All names are checked before any game is played.
	var pairings []pairing
	for _, target := range plan.Targeters {
		for _, place := range plan.Placers {
			p := pairing{target, place, &plan}
			if _, _, err := p.players(); err != nil {
				return Report{}, err
			}
			pairings = append(pairings, p)
		}
	}
	signature := fnv.New64a()
	for _, p := range pairings {
		result, err := p.measure(ctx)
		if err != nil {
			return Report{}, err
		}
		report.Results = append(report.Results, result)
		fmt.Fprint(signature, result.Signature)
	}
	report.Signature = fmt.Sprintf("%016x", signature.Sum64())
	return report, nil
}

type pairing struct {
	target, place string
	*Plan
}

func (p pairing) players() (strategy.Targeter, placement.Placer, error) {
	targeter, err := strategy.NewTargeter(p.target)
	if err != nil {
		return nil, nil, err
	}
	placer, err := strategy.NewPlacer(p.place)
	if err != nil || !p.Informed {
		return targeter, placer, err
	}
	known, ok := placer.(*belief.Habit)
	if !ok {
		return nil, nil, fmt.Errorf("placer %s has no one habit to tell: leave it out, or leave out --informed", p.place)
	}
	if !Inform(targeter, known) {
		return nil, nil, fmt.Errorf("targeter %s cannot use a placer's habit: with --informed, choose bonus or solver", p.target)
	}
	return targeter, placer, nil
}

// Inform tells a targeter how the fleets are drawn, and reports whether it can use that.
func Inform(targeter strategy.Targeter, known *belief.Habit) bool {
	believer, ok := targeter.(interface{ Believe(*belief.Prior) })
	if ok {
		believer.Believe(belief.Knowing(known))
	}
	return ok
}

// A Game is the record of one fleet's sinking.
type Game struct {
	Shots          int
	hash           uint64
	spent, slowest time.Duration
}

// Sink fires until the fleet is sunk.
func Sink(targeter strategy.Targeter, fleet board.Fleet, rng *rand.Rand) Game {
	var g Game
	var now strategy.Situation
	hash := fnv.New64a()
	for now.View.Sunk() < board.FleetShips && g.Shots < board.Cells {
		start := time.Now()
		cell := targeter.Aim(now, rng)
		spent := time.Since(start)
		result := fleet.Answer(now.View.Tried(), cell)
		now.View = now.View.With(cell, result)
		hash.Write([]byte{byte(cell), byte(result)})
		g = Game{g.Shots + 1, hash.Sum64(), g.spent + spent, max(g.slowest, spent)}
	}
	return g
}

// The random streams of a game. Every targeter meets the same fleets.
const (
	fleetStream = iota
	shotStream
)

func (p pairing) rng(game int, stream byte) *rand.Rand {
	key := [32]byte{31: stream}
	binary.LittleEndian.PutUint64(key[:], p.Seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(game))
	return rand.New(rand.NewChaCha8(key))
}

func (p pairing) measure(ctx context.Context) (Result, error) {
	games := make([]Game, p.Games)
	var next atomic.Int64
	var workers errgroup.Group
	for range min(p.Jobs, p.Games) {
		workers.Go(func() error {
			targeter, placer, err := p.players()
			for ; err == nil; err = ctx.Err() {
				i := int(next.Add(1)) - 1
				if i >= len(games) {
					break
				}
				games[i] = Sink(targeter, placer.Place(p.rng(i, fleetStream)), p.rng(i, shotStream))
				if p.Played != nil {
					p.Played()
				}
			}
			return err
		})
	}
	if err := workers.Wait(); err != nil {
		return Result{}, err
	}
	return p.sumUp(games)
}

func (p pairing) sumUp(games []Game) (Result, error) {
	r := Result{Target: p.target, Place: p.place, Histogram: make([]int, board.Cells+1)}
	shots := make([]float64, len(games))
	signature := fnv.New64a()
	var spent, slowest time.Duration
	for i, g := range games {
		shots[i] = float64(g.Shots)
		r.Histogram[g.Shots]++
		spent, slowest = spent+g.spent, max(slowest, g.slowest)
		signature.Write(binary.LittleEndian.AppendUint64(nil, g.hash))
	}
	r.Mean = stats.Mean(shots)
	if len(shots) > 1 {
		_, deviation := stats.MeanAndStdDev(shots)
		r.StandardError = deviation / math.Sqrt(float64(len(shots)))
	}
	quantiles := stats.Quantiles(shots, 0.1, 0.5, 0.9, 0.99)
	r.P10, r.Median, r.P90, r.P99 = quantiles[0], quantiles[1], quantiles[2], quantiles[3]
	r.Best, r.Worst = int(slices.Min(shots)), int(slices.Max(shots))
	r.MoveMicros = spent.Seconds() * 1e6 / (r.Mean * float64(len(games)))
	r.SlowestMicros = slowest.Seconds() * 1e6
	r.Signature = fmt.Sprintf("%016x", signature.Sum64())
	_, placer, err := p.players()
	if err != nil {
		return Result{}, err
	}
	r.WorstFleet = placer.Place(p.rng(slices.Index(shots, float64(r.Worst)), fleetStream)).String()
	return r, nil
}
