package check

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/entry/audit"
	"battleship/referee"
	"battleship/strategy/placement"
)

// newSteps returns the checklist, less the build.
func (c *checker) newSteps() (steps []*step) {
	add := func(name string, test func(*step, context.Context) (string, error)) {
		steps = append(steps, c.newStep(len(steps), name, test))
	}
	if c.Input != nil {
		add("plays the game of its input", (*step).repeatsInput)
		return steps
	}
	add("plays going first", func(s *step, ctx context.Context) (string, error) { return s.playsAs(ctx, referee.First) })
	add("plays going second", func(s *step, ctx context.Context) (string, error) { return s.playsAs(ctx, referee.Second) })
	add("loses, announcing every ship as it sinks", (*step).loses)
	add("wins", (*step).wins)
	add("plays against ships that touch", (*step).meetsTouchingShips)
	add("answers repeated shots", (*step).answersRepeats)
	add("plays many games of random shots", (*step).playsManyGames)
	add("keeps its ships still", (*step).keepsShipsStill)
	return steps
}

func (s *step) playsAs(ctx context.Context, side referee.Side) (string, error) {
	g, err := s.play(ctx, s.newSetup(side, placement.Uniform(), atRandom))
	if err != nil {
		return "", err
	}
	return draw.Plural(g.Turn, "turn"), nil
}

func (s *step) loses(ctx context.Context) (string, error) {
	hunt, err := hunting()
	if err != nil {
		return "", err
	}
	// A bug may show only when a certain ship is the last to sink, so it loses more than once.
	const wantedLosses, tries = 3, 60
	losses := 0
	err = s.playUntil(ctx, tries, placement.Uniform(), hunt, func(g game) bool {
		if g.Winner == g.side.Other() {
			losses++
		}
		return losses == wantedLosses
	})
	switch {
	case losses > 0 && (errors.Is(err, errNotSeen) || errors.Is(err, errOutOfTime)):
		return "", nil
	case errors.Is(err, errNotSeen):
		return fmt.Sprintf("it won all %d games", tries), err
	}
	return "", err
}

// inCorner places the whole fleet in one of two corners, where even an entry that sweeps the board soon sinks it.
func inCorner(corner int) (placement.Placer, error) {
	fleet, err := board.ParseFleet([]string{"11-15 21-24 31-33 25-35 16-26", "95-99 86-89 77-79 75-85 84-94"}[corner])
	return placement.Fixed(fleet), err
}

func (s *step) wins(ctx context.Context) (string, error) {
	const tries = 10
	for corner := range 2 {
		placer, err := inCorner(corner)
		if err != nil {
			return "", err
		}
		if err = s.playUntil(ctx, tries, placer, atRandom, func(g game) bool { return g.Winner == g.side }); !errors.Is(err, errNotSeen) {
			return "", err
		}
	}
	return fmt.Sprintf("it lost all %d games to random shots", 2*tries), errNotSeen
}

// meetsTouchingShips gives the entry hits in a line that belong to different ships.
func (s *step) meetsTouchingShips(ctx context.Context) (string, error) {
	for i, ships := range []string{"51-55 56-59 44-46 64-65 66-76", "33-73 34-64 35-55 65-75 46-47"} {
		fleet, err := board.ParseFleet(ships)
		if err == nil {
			_, err = s.play(ctx, s.newSetup(referee.Side(i), placement.Fixed(fleet), atRandom))
		}
		if err != nil {
			return "", err
		}
	}
	return "", nil
}

func (s *step) answersRepeats(ctx context.Context) (string, error) {
	hunt, err := hunting()
	if err != nil {
		return "", err
	}
	const tries = 20
	err = s.playUntil(ctx, tries, placement.Uniform(), repeating(hunt), func(g game) bool {
		shots := g.answers()
		return len(shots) > 0 && slices.ContainsFunc(shots[:len(shots)-1], func(s board.Shot) bool { return s.Result.Sunk() })
	})
	if err != nil {
		return "", err
	}
	return "on water, on a hit ship and on a sunk one", nil
}

// playsManyGames looks for faults that show only now and then.
func (s *step) playsManyGames(ctx context.Context) (string, error) {
	if err := s.playSeries(ctx); err != nil {
		return "", err
	}
	return draw.Plural(len(s.games), "game"), nil
}

// keepsShipsStill runs the tournament's test for ships that move. It takes more
// than half the time allowed only if it is too soon to clear the entry.
func (s *step) keepsShipsStill(ctx context.Context) (string, error) {
	// The default number of games of random shots thus gives the tournament's default test.
	const testGamesPerGame = 10
	test := audit.NewTest(testGamesPerGame*s.Games, 0)
	seed := s.rng.Uint64()
	for !test.Done() && (test.Doubtful() || !s.hasTaken(s.allowed/2)) {
		number := test.Games()
		var result audit.Result
		_, err := s.play(ctx, func(ctx context.Context, play audit.PlayFunc) (err error) {
			result, err = audit.Play(ctx, seed, number, play)
			return err
		})
		if _, fouled := errors.AsType[*referee.Foul](err); fouled {
			s.name = "plays against ordinary strategies" // the fault is not that its ships moved
		}
		if err != nil {
			return "", err
		}
		test.Add(result)
	}
	if evidence := test.Evidence(); evidence != "" {
		return "", &referee.Foul{Fault: referee.FalseAnswer, Reason: evidence}
	}
	return draw.Plural(test.Games(), "game"), nil
}
