package check

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/entry/audit"
	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/internal/game/side"
	"battleship/protocol"
	"battleship/referee"
	"battleship/strategy/placement"
)

// A setup calls play with the entry's seed, its side and a fresh opponent. Each
// call gives the same game, if the entry takes its random numbers from its seed.
type setup func(ctx context.Context, play audit.PlayFunc) error

func (s *step) newSetup(entrySide referee.Side, placer placement.Placer, aim aim) setup {
	entrySeed, opponentSeed := s.rng.Uint64(), s.rng.Uint64()
	return func(ctx context.Context, play audit.PlayFunc) error {
		rng := rand.New(rand.NewPCG(opponentSeed, 0))
		rival := &opponent{state: side.State{Fleet: placer.Place(rng)}, aim: aim, rng: rng}
		_, err := play(ctx, entrySeed, entrySide, referee.InProcess(rival))
		return err
	}
}

// withOtherSeed returns the same setup, except for the entry's seed.
func (how setup) withOtherSeed() setup {
	return func(ctx context.Context, play audit.PlayFunc) error {
		return how(ctx, func(ctx context.Context, seed uint64, side referee.Side, opponent referee.Player) (referee.Record, error) {
			return play(ctx, seed+1, side, opponent)
		})
	}
}

// A game is one that the entry has played.
type game struct {
	referee.Record
	setup    setup
	side     referee.Side // the entry's
	evidence player.Evidence
	stderr   string
	timing   player.Timing
}

// answers returns the shots at the entry's fleet.
func (g game) answers() []board.Shot { return g.Shots(g.side.Other()) }

// play runs a game and returns the entry's foul, if it made one, as the error.
func (s *step) play(ctx context.Context, how setup) (game, error) {
	g := game{setup: how}
	playEntry := func(ctx context.Context, seed uint64, side referee.Side, opponent referee.Player) (referee.Record, error) {
		session, err := cmp.Or(s.debugBuild, s.program).Start(ctx, s.gameWith(seed))
		if err != nil {
			return referee.Record{}, err
		}
		var players [2]referee.Player
		players[side] = watched{session, s.checker}
		players[side.Other()] = opponent
		g.Record, err = player.Play(ctx, players[referee.First], players[referee.Second])
		g.side = side
		g.evidence = session.Evidence()
		g.stderr = session.Stderr()
		g.timing = session.Timing()
		return g.Record, err
	}
	err := sandbox.Retry(ctx, func() error { return how(ctx, playEntry) })
	s.games = append(s.games, g)
	if err != nil {
		return g, err
	}
	s.Progress.Games.Add(1)
	switch {
	case g.Foul == nil:
		return g, nil
	case g.Winner == g.side:
		return g, fmt.Errorf("the checker's own player is at fault: %s", g.Foul.Reason)
	}
	return g, g.Foul
}

func (c *checker) gameWith(seed uint64) player.Game {
	if c.Input != nil {
		return player.Game{EntrySeed: int(c.Seed)}
	}
	return player.Game{Seed: seed}
}

// playUntil plays from each side by turns until a game is the kind that is wanted.
func (s *step) playUntil(ctx context.Context, tries int, placer placement.Placer, aim aim, wanted func(game) bool) error {
	for try := range tries {
		g, err := s.play(ctx, s.newSetup(referee.Side(try%2), placer, aim))
		if err != nil || wanted(g) {
			return err
		}
	}
	return errNotSeen
}

// playSeries plays games of random shots until it has played enough, or has taken half the time allowed.
func (s *step) playSeries(ctx context.Context) error {
	for played := 0; played < s.Games && (played == 0 || !s.hasTaken(s.allowed/2)); played++ {
		_, err := s.play(ctx, s.newSetup(referee.Side(played%2), placement.Uniform(), atRandom))
		if err != nil {
			return err
		}
	}
	return nil
}

func (c *checker) hasTaken(limit time.Duration) bool {
	return limit > 0 && time.Since(c.started) > limit
}

func (s *step) outOfTime() string {
	turns := 0
	for _, g := range s.games {
		turns += len(g.answers())
	}
	return "out of time after " + draw.Plural(turns, "shot")
}

// A watched session counts its turns, and begins none after the check's time
// limit. A turn that has begun gets its full time, so a time-out is never missed.
type watched struct {
	*player.Session
	checker *checker
}

func (w watched) Turn(ctx context.Context, sent protocol.Code) (protocol.Code, error) {
	if w.checker.hasTaken(w.checker.allowed) {
		return 0, errOutOfTime
	}
	w.checker.Progress.Turns.Add(1)
	return w.Session.Turn(ctx, sent)
}
