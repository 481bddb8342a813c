package check

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"
	"time"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/internal/game/side"
	"battleship/protocol"
	"battleship/referee"
	"battleship/strategy/placement"
)

// A setup decides a game, if the entry takes its random numbers from its seed.
type setup struct {
	side               referee.Side // the entry's
	placer             placement.Placer
	aim                aim
	seed, opponentSeed uint64
}

func (s *step) newSetup(side referee.Side, placer placement.Placer, aim aim) setup {
	return setup{side, placer, aim, s.rng.Uint64(), s.rng.Uint64()}
}

type game struct {
	setup
	referee.Record
	evidence player.Evidence
	stderr   string
	timing   player.Timing
}

// answers returns the shots at the entry's fleet.
func (g game) answers() []board.Shot { return g.Shots(g.side.Other()) }

// play runs a game and returns the entry's foul, if it made one, as the error.
func (s *step) play(ctx context.Context, how setup) (g game, err error) {
	err = sandbox.Retry(ctx, func() error {
		session, err := cmp.Or(s.debugBuild, s.program).Start(ctx, player.Game{Seed: how.seed})
		if err != nil {
			return err
		}
		rng := rand.New(rand.NewPCG(how.opponentSeed, 0))
		var players [2]referee.Player
		players[how.side] = watched{session, s.checker}
		players[how.side.Other()] = referee.InProcess(&opponent{side.State{Fleet: how.placer.Place(rng)}, how.aim, rng})
		record, err := player.Play(ctx, players[referee.First], players[referee.Second])
		g = game{how, record, session.Evidence(), session.Stderr(), session.Timing()}
		return err
	})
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

// playSeries plays games of random shots until it has played enough, has
// taken half the time allowed, or stop says so.
func (s *step) playSeries(ctx context.Context, stop func(game) bool) error {
	for played := 0; played < s.Games && (played == 0 || !s.hasTaken(s.allowed/2)); played++ {
		g, err := s.play(ctx, s.newSetup(referee.Side(played%2), placement.Uniform(), atRandom))
		if stop(g) || err != nil {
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
