// Package check plays an entry through all that a tournament will ask of it,
// and tells its author what to mend.
package check

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"time"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/entry"
	"battleship/internal/entry/player"
	"battleship/referee"
	"battleship/strategy"
	"battleship/strategy/placement"
)

// Options say how thorough a check is.
type Options struct {
	Seed uint64
	// Games is how many games of random shots test that ships stay still. They
	// end early once they have taken Patience, unless that is zero.
	Games    int
	Patience time.Duration
	// Progress, if set, is called after each of those games.
	Progress func()
}

// Run checks an entry. What is wrong with the entry is in the report; an error
// means that it could not be checked.
func Run(ctx context.Context, runner *entry.Runner, e entry.Entry, options Options) (Report, error) {
	c := checker{Options: options, entry: e, rng: rand.New(rand.NewPCG(options.Seed, 0))}
	report := Report{Version: reportVersion, Entry: e.Name, Passed: true, Warnings: []string{}}
	steps := []step{
		{"builds", func(ctx context.Context) (_ string, err error) {
			c.program, err = runner.Prepare(ctx, e)
			return "", err
		}},
		{"plays going first", func(ctx context.Context) (string, error) { return c.goes(ctx, referee.First) }},
		{"plays going second", func(ctx context.Context) (string, error) { return c.goes(ctx, referee.Second) }},
		{"loses, announcing every ship as it sinks", c.loses},
		{"wins", c.wins},
		{"plays against ships that touch", c.meetsTouchingShips},
		{"answers repeated shots", c.answersRepeats},
		{"keeps its ships still", c.keepsStill},
	}
	for _, s := range steps {
		item := Item{Name: s.name, Status: NotTried}
		if report.Passed {
			var err error
			item.Detail, err = s.run(ctx)
			switch foul, fouled := errors.AsType[*referee.Foul](err); {
			case fouled:
				item.Status, report.Passed, report.Failure = Failed, false, c.explain(foul)
			case errors.Is(err, errNotSeen):
				item.Status = NotSeen
			case err != nil:
				return Report{}, err
			default:
				item.Status = Passed
			}
		}
		report.Items = append(report.Items, item)
	}
	if report.Passed {
		warnings, err := c.warnings(ctx)
		if err != nil {
			return Report{}, err
		}
		report.Warnings = append(report.Warnings, warnings...)
	}
	return report, nil
}

// A step is one line of the checklist. Its error is a *referee.Foul if the entry fails it.
type step struct {
	name string
	run  func(context.Context) (detail string, err error)
}

// errNotSeen ends a step whose situation never came about, which is no fault.
var errNotSeen = errors.New("not seen")

type checker struct {
	Options
	entry   entry.Entry
	program *player.Program
	rng     *rand.Rand
	games   []game
}

// A setup is all that the checker's side of a game depends on.
type setup struct {
	side   referee.Side // the entry's
	placer placement.Placer
	aim    aim
	seed   uint64
}

type game struct {
	setup
	referee.Record
	evidence player.Evidence
}

// answers returns the shots at the entry's fleet.
func (g game) answers() []board.Shot { return g.Shots(g.side.Other()) }

// play runs a game and returns the entry's foul, if it made one, as the error.
func (c *checker) play(ctx context.Context, s setup) (game, error) {
	rng := rand.New(rand.NewPCG(s.seed, 0))
	session, err := c.program.Start(ctx, player.Game{Seed: c.rng.Uint64()})
	if err != nil {
		return game{}, err
	}
	var players [2]referee.Player
	players[s.side], players[s.side.Other()] = session, referee.InProcess(&partner{fleet: s.placer.Place(rng), aim: s.aim, rng: rng})
	record, err := referee.Play(ctx, players[referee.First], players[referee.Second])
	session.End(err == nil)
	g := game{s, record, session.Evidence()}
	c.games = append(c.games, g)
	switch {
	case err != nil || record.Foul == nil:
		return g, err
	case record.Winner == s.side:
		return g, fmt.Errorf("the checker's own player is at fault: %s", record.Foul.Reason)
	}
	session.Qualify(record.Foul)
	return g, record.Foul
}

// playUntil plays from each side by turns until a game is the kind that is wanted.
func (c *checker) playUntil(ctx context.Context, tries int, placer placement.Placer, aim aim, wanted func(game) bool) error {
	for try := range tries {
		g, err := c.play(ctx, setup{referee.Side(try % 2), placer, aim, c.rng.Uint64()})
		if err != nil || wanted(g) {
			return err
		}
	}
	return errNotSeen
}

func (c *checker) goes(ctx context.Context, side referee.Side) (string, error) {
	g, err := c.play(ctx, setup{side, placement.Uniform(), atRandom, c.rng.Uint64()})
	if err != nil {
		return "", err
	}
	return draw.Plural(g.Turn, "turn"), nil
}

func (c *checker) loses(ctx context.Context) (string, error) {
	hunter, err := strategy.NewTargeter("hunt")
	if err != nil {
		return "", err
	}
	// A slip may show only when a certain ship is the last to sink, so it loses more than once.
	const wantedLosses, tries = 3, 60
	losses := 0
	err = c.playUntil(ctx, tries, placement.Uniform(), withTargeter(hunter), func(g game) bool {
		if g.Winner == g.side.Other() {
			losses++
		}
		return losses == wantedLosses
	})
	if errors.Is(err, errNotSeen) {
		if losses == 0 {
			return fmt.Sprintf("it won all %d games", tries), err
		}
		return "", nil
	}
	return "", err
}

// crowded fleets lie in corners, where even an entry that sweeps the board soon sinks one.
func crowded(corner int) (placement.Placer, error) {
	fleet, err := board.ParseFleet([]string{"11-15 21-24 31-33 25-35 16-26", "95-99 86-89 77-79 75-85 84-94"}[corner])
	return placement.Fixed(fleet), err
}

func (c *checker) wins(ctx context.Context) (string, error) {
	const tries = 10
	for corner := range 2 {
		placer, err := crowded(corner)
		if err != nil {
			return "", err
		}
		if err = c.playUntil(ctx, tries, placer, atRandom, func(g game) bool { return g.Winner == g.side }); !errors.Is(err, errNotSeen) {
			return "", err
		}
	}
	return fmt.Sprintf("it lost all %d games to random shots", 2*tries), errNotSeen
}

// meetsTouchingShips gives the entry hits in a line that belong to different ships.
func (c *checker) meetsTouchingShips(ctx context.Context) (string, error) {
	for i, ships := range []string{"51-55 56-59 44-46 64-65 66-76", "33-73 34-64 35-55 65-75 46-47"} {
		fleet, err := board.ParseFleet(ships)
		if err == nil {
			_, err = c.play(ctx, setup{referee.Side(i), placement.Fixed(fleet), atRandom, c.rng.Uint64()})
		}
		if err != nil {
			return "", err
		}
	}
	return "", nil
}

func (c *checker) answersRepeats(ctx context.Context) (string, error) {
	hunter, err := strategy.NewTargeter("hunt")
	if err != nil {
		return "", err
	}
	const tries = 20
	err = c.playUntil(ctx, tries, placement.Uniform(), repeating(withTargeter(hunter)), func(g game) bool {
		shots := g.answers()
		return len(shots) > 0 && slices.ContainsFunc(shots[:len(shots)-1], func(s board.Shot) bool { return s.Result.Sunk() })
	})
	if err != nil {
		return "", err
	}
	return "on water, on a hit ship and on a sunk one", nil
}

func (c *checker) keepsStill(ctx context.Context) (string, error) {
	test, start, played := newStillness(), time.Now(), 0
	for ; played < c.Games && (c.Patience == 0 || time.Since(start) < c.Patience); played++ {
		g, err := c.play(ctx, setup{referee.Side(played % 2), placement.Uniform(), atRandom, c.rng.Uint64()})
		if err != nil {
			return "", err
		}
		if test.observe(g.answers()); test.caught {
			return "", &referee.Foul{Fault: referee.FalseAnswer, Reason: fmt.Sprintf(
				"it moves its ships, or places them after the shooting starts: over %s, the first %d random shots of each scored %s in all, "+
					"where any fixed fleet takes about %.0f. Chance gives answers like these less than once in a million checks. "+
					"Place the whole fleet before reading the first code, and never change it",
				draw.Plural(played+1, "game"), earlyShots, draw.Plural(test.hits, "hit"), test.expected)}
		}
		if c.Progress != nil {
			c.Progress()
		}
	}
	return draw.Plural(played, "game") + " of random shots", nil
}

// explain gathers what the entry's author needs in order to mend a foul.
func (c *checker) explain(foul *referee.Foul) *Failure {
	reason, compiler, _ := strings.Cut(foul.Reason, "\n")
	failure := &Failure{Fault: foul.Fault, Reason: reason, Compiler: compiler}
	if len(c.games) == 0 {
		return failure
	}
	if g := c.games[len(c.games)-1]; g.Foul == foul {
		failure.Turn, failure.LastTurns = g.Turn, lastTurns(g)
		failure.Answer, failure.Stdout, failure.Stderr = g.evidence.Answer, g.evidence.Stdout, g.evidence.Stderr
		failure.Hints = c.hints(g)
	}
	return failure
}
