// Package bench measures how many shots targeters need against placers, with
// nobody shooting back. Built-in strategies play in process, and an entry plays
// through the protocol.
package bench

import (
	"context"
	"encoding/binary"
	"fmt"
	"hash/fnv"
	"math/rand/v2"

	"golang.org/x/sync/errgroup"

	"battleship/board"
	"battleship/internal/study/worst"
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
	// Entries are measured beside the targeters and beside the placers. If there are two, they are compared.
	Entries []Entry
	// SearchGames, if set, replaces the placers by each shooter's hardest fleet,
	// which a search of about this many games finds.
	SearchGames int
	// Played, if set, is called after each game, from any goroutine.
	Played func()
}

// A Report holds the results. For built-in strategies, all but the times depend
// on the plan alone, whatever its Jobs.
type Report struct {
	Games    int      `json:"games"`
	Seed     uint64   `json:"seed,string"`
	Informed bool     `json:"informed"`
	Results  []Result `json:"results"`
	// SearchGames is set if each result is against the hardest fleet that was found.
	SearchGames int `json:"search_games,omitempty"`
	// Ladder is the last entry's. If there were two, Baseline is the first's.
	Ladder     *Ladder     `json:"with,omitempty"`
	Baseline   *Ladder     `json:"baseline,omitempty"`
	Comparison *Comparison `json:"comparison,omitempty"`
	// Signature is a hash of every shot of every game: it changes when play does.
	Signature string `json:"signature"`
}

// TotalGames returns about how many games the plan takes.
func (p Plan) TotalGames() int {
	shooters := len(p.Targeters) + len(p.Entries)
	switch {
	case p.SearchGames > 0:
		return shooters * (p.SearchGames + p.Games)
	case len(p.Entries) > 0:
		return p.Games * (shooters*len(p.Placers) + len(p.Entries) + len(defenceShooters())*(len(defencePlacers())+len(p.Entries)))
	}
	return p.Games * shooters * len(p.Placers)
}

// Run carries out the plan.
func Run(ctx context.Context, plan Plan) (Report, error) {
	report := Report{Games: plan.Games, Seed: plan.Seed, Informed: plan.Informed, SearchGames: plan.SearchGames}
	pairings, err := plan.pairings()
	if err != nil {
		return Report{}, err
	}
	if report.Results, err = plan.measureAll(ctx, pairings); err != nil {
		return Report{}, err
	}
	if len(plan.Entries) > 0 && plan.SearchGames == 0 {
		if err := plan.addLadder(ctx, &report); err != nil {
			return Report{}, err
		}
	}
	signature := fnv.New64a()
	for _, result := range report.Results {
		fmt.Fprint(signature, result.Signature)
	}
	report.Signature = fmt.Sprintf("%016x", signature.Sum64())
	return report, nil
}

// A pairing is a shooter and the fleets that it meets.
type pairing struct {
	target, place string
	shoot         shooter
	// fleet returns a game's fleet. It is nil if the hardest fleet is to be found.
	fleet func(game int) board.Fleet
}

// hardestPlace stands for the placer's name when the fleet is searched for.
const hardestPlace = "worst"

// pairings checks all names before any game is played.
func (p Plan) pairings() (all []pairing, err error) {
	placers := p.Placers
	if p.SearchGames > 0 {
		placers = []string{hardestPlace}
	}
	add := func(target string, shooterFor func(placement.Placer) (shooter, error)) error {
		for _, place := range placers {
			next := pairing{target: target, place: place}
			var placer placement.Placer
			if p.SearchGames == 0 {
				if placer, err = strategy.NewPlacer(place); err != nil {
					return err
				}
				next.fleet = p.fleetsOf(placer)
			}
			if next.shoot, err = shooterFor(placer); err != nil {
				return fmt.Errorf("%s against %s: %w", target, place, err)
			}
			all = append(all, next)
		}
		return nil
	}
	for _, entry := range p.Entries {
		if err := add(entry.Name, func(placement.Placer) (shooter, error) { return entry.shoot, nil }); err != nil {
			return nil, err
		}
	}
	for _, target := range p.Targeters {
		if _, err := strategy.NewTargeter(target); err != nil {
			return nil, err
		}
		if err := add(target, func(placer placement.Placer) (shooter, error) { return builtinShooter(target, placer, p.Informed) }); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func (p Plan) fleetsOf(placer placement.Placer) func(game int) board.Fleet {
	return func(game int) board.Fleet { return placer.Place(stream(p.Seed, game, fleetStream)) }
}

// The random streams of a game. Every targeter meets the same fleets.
const (
	fleetStream = iota
	shotStream
	searchStream
)

func stream(seed uint64, game int, purpose byte) *rand.Rand {
	key := [32]byte{31: purpose}
	binary.LittleEndian.PutUint64(key[:], seed)
	binary.LittleEndian.PutUint64(key[8:], uint64(game))
	return rand.New(rand.NewChaCha8(key))
}

// each calls play for the games from 0 to n-1, several at a time.
func (p Plan) each(ctx context.Context, n int, play func(ctx context.Context, game int) error) error {
	workers, running := errgroup.WithContext(ctx)
	workers.SetLimit(p.Jobs)
	for game := 0; game < n && running.Err() == nil; game++ {
		workers.Go(func() error {
			if p.Played != nil {
				defer p.Played()
			}
			return play(running, game)
		})
	}
	if err := workers.Wait(); err != nil {
		return err
	}
	return ctx.Err()
}

func (p Plan) measureAll(ctx context.Context, pairings []pairing) (results []Result, err error) {
	for _, pairing := range pairings {
		if pairing.fleet == nil {
			hardest, err := p.hardestFleet(ctx, pairing.shoot)
			if err != nil {
				return nil, err
			}
			pairing.fleet = func(int) board.Fleet { return hardest }
		}
		games := make([]game, p.Games)
		err := p.each(ctx, p.Games, func(ctx context.Context, i int) (err error) {
			games[i], err = pairing.shoot(ctx, pairing.fleet(i), stream(p.Seed, i, shotStream))
			return err
		})
		if err != nil {
			return nil, err
		}
		results = append(results, newResult(pairing, games))
	}
	return results, nil
}

// hardestFleet plays games that the measurement does not.
func (p Plan) hardestFleet(ctx context.Context, shoot shooter) (board.Fleet, error) {
	return worst.Search(ctx, func(ctx context.Context, games []worst.Game) ([][]board.Cell, error) {
		shots := make([][]board.Cell, len(games))
		return shots, p.each(ctx, len(games), func(ctx context.Context, i int) error {
			played, err := shoot(ctx, games[i].Fleet, stream(games[i].Seed, 0, searchStream))
			shots[i] = played.shots
			return err
		})
	}, worst.HardFleets(), p.SearchGames, stream(p.Seed, 0, searchStream))
}
