// Package worst searches for the fixed fleet that a shooter sinks slowest.
//
// One game tells little: its length varies by six shots, and two fleets may
// differ by half a shot. So fleets are compared in races by successive halving,
// in which the easier half drops out and the rest play twice as many games.
// The first race is among random fleets and hard fleets from earlier searches.
// Its best few then climb, each by racing against copies of itself with one
// ship moved. The search follows fewer fleets as its games run out.
package worst

import (
	"cmp"
	"context"
	"math/rand/v2"
	"slices"

	"battleship/board"
	"battleship/internal/engine/berth"
)

// A Game is a fleet to sink, and the seed of the shooter's random choices.
type Game struct {
	Fleet board.Fleet
	Seed  uint64
}

// A Shooter plays the games, and returns the shots of each.
type Shooter func(context.Context, []Game) ([][]board.Cell, error)

// A candidate is a fleet with the results of its games so far.
type candidate struct {
	fleet        board.Fleet
	games, shots int
	// waits sums, for each berth, the shots until one first fell on it.
	waits [berth.Count]int32
}

func (c *candidate) add(shots []board.Cell) {
	c.games++
	c.shots += len(shots)
	// A berth that was never fired at would have outlasted the game.
	const overtime = 8
	var firstShot [board.Cells]int
	for cell := range firstShot {
		firstShot[cell] = len(shots) + overtime
	}
	for i, cell := range slices.Backward(shots) {
		firstShot[cell] = i
	}
	for b := range berth.Berth(berth.Count) {
		wait := len(shots) + overtime
		for _, cell := range b.List() {
			wait = min(wait, firstShot[cell])
		}
		c.waits[b] += int32(wait)
	}
}

func (c *candidate) mean() float64 { return float64(c.shots) / float64(c.games) }

type search struct {
	shoot  Shooter
	rng    *rand.Rand
	played int
}

// Search plays about the given number of games, and returns the hardest fleet
// that it found. The known fleets are hard ones to start from. Measure the result
// on fresh games: the winner of a race was also lucky.
func Search(ctx context.Context, shoot Shooter, known []board.Fleet, games int, rng *rand.Rand) (board.Fleet, error) {
	s := &search{shoot: shoot, rng: rng}
	const stages, firstClimbers = 3, 8
	climbers, err := s.race(ctx, startingFleets(known, max(games/64, firstClimbers), rng), 2, firstClimbers)
	// Each stage halves the climbers, and has an equal share of the games.
	for stage, start := 1, s.played; stage <= stages && err == nil; stage++ {
		for turn := 0; s.played < start+(games*9/10-start)*stage/stages && err == nil; turn++ {
			climber := &climbers[turn%len(climbers)]
			*climber, err = s.climb(ctx, *climber, min(max(games/600, 6), 48), 2<<stage/2)
		}
		if err == nil {
			climbers, err = s.race(ctx, climbers, max(games/30/len(climbers), 1), len(climbers)/2)
		}
	}
	if err != nil {
		return board.Fleet{}, err
	}
	return climbers[0].fleet, nil
}

// climb returns the hardest of a fleet and some of its neighbours.
func (s *search) climb(ctx context.Context, from *candidate, neighbours, firstGames int) (*candidate, error) {
	var field []*candidate
	for _, fleet := range from.neighbours(neighbours, s.rng) {
		field = append(field, &candidate{fleet: fleet})
	}
	finalists, err := s.race(ctx, field, firstGames, 2)
	if err != nil {
		return nil, err
	}
	// The final starts afresh, so that luck in the heats does not count.
	final := []*candidate{{fleet: from.fleet}, {fleet: finalists[0].fleet}, {fleet: finalists[1].fleet}}
	winners, err := s.race(ctx, final, firstGames*neighbours/2, 1)
	if err != nil {
		return nil, err
	}
	return winners[0], nil
}

// race returns the hardest few of the field, the hardest first.
// In each round all play with the same seeds, so that similar fleets have similar luck.
func (s *search) race(ctx context.Context, field []*candidate, games, keep int) ([]*candidate, error) {
	for played := 0; len(field) > keep; played, games = played+games, played+games {
		round := make([]Game, 0, games*len(field))
		for range games {
			seed := s.rng.Uint64()
			for _, c := range field {
				round = append(round, Game{c.fleet, seed})
			}
		}
		shots, err := s.shoot(ctx, round)
		if err != nil {
			return nil, err
		}
		s.played += len(round)
		for i := range shots {
			field[i%len(field)].add(shots[i])
		}
		slices.SortStableFunc(field, func(a, b *candidate) int { return cmp.Compare(b.mean(), a.mean()) })
		field = field[:max(len(field)/2, keep)]
	}
	return field, nil
}
