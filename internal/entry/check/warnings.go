package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"battleship/board"
	"battleship/internal/entry/convention"
	"battleship/internal/entry/player"
	"battleship/referee"
)

// An entry that takes longer than these is warned that it is slow.
const (
	slowMove  = 50 * time.Millisecond
	slowStart = 2 * time.Second
)

// warnings returns what is no fault, but is a bug or will cost games.
func (c *checker) warnings(ctx context.Context, steps []*step, debug *step) (warnings []string, err error) {
	warn := func(applies bool, warning string) {
		if applies {
			warnings = append(warnings, warning)
		}
	}
	var games []game
	for _, s := range steps {
		games = append(games, s.games...)
	}
	if f := debug.finding; f != nil {
		warn(true, fmt.Sprintf("%v. The normal build survived this, but it can crash or give false answers in another game. The line is: %s", f, f.Source))
	}
	if i := slices.IndexFunc(games, func(g game) bool { return g.evidence.Warning != "" }); i >= 0 {
		warn(true, "it reported: "+games[i].evidence.Warning)
	}
	warnings = append(warnings, slowness(games)...)
	warn(ranOutOfTime(steps), fmt.Sprintf("the check ran out of its %v before it had seen everything: give it more with --within", c.Within))

	const seeding = "place ships at random, seeded from " + convention.SeedVariable + ", the system or a clock finer than seconds, since many games start each second"
	same, compared := sameFleets(games)
	warn(same > 0 && same == compared, "it hid the same fleet in every game, and a rival that notices sinks it in 16 shots: "+seeding)
	warn(same < compared && 2*same > compared, "it often hid the same fleet as in the game before: "+seeding)

	first := games[0]
	again, err := steps[0].play(ctx, first.setup.withOtherSeed())
	if _, fouled := errors.AsType[*referee.Foul](err); fouled {
		warn(true, "it passed every step, and then failed in one more game: "+err.Error())
	} else if err != nil && !errors.Is(err, errOutOfTime) {
		return nil, err
	}
	warn(sameStart(first.Shots(first.side), again.Shots(again.side)),
		"it plays the same game every time: given the same answers it fired the same shots, so a rival can hide where it looks last")

	warn(slices.ContainsFunc(games, func(g game) bool {
		shots := g.Shots(g.side)
		return board.ViewOf(shots...).Tried().Len() < len(shots)
	}), "it fires at cells that it has already tried, which is legal and wastes the turn")
	warn(slices.Contains(c.program.Notes(), player.NoFlushNote), "it does not flush its answers: this referee copes, but on plain pipes it would hang")
	warn(c.program.Advice() != "", c.program.Advice())
	return warnings, nil
}

func slowness(games []game) (warnings []string) {
	var all player.Timing
	for _, g := range games {
		all.Start += g.timing.Start
		all.Moves += g.timing.Moves
		all.Total += g.timing.Total
	}
	const advice = ", and a tournament plays thousands of games: take out any sleep or pause before you hand it in"
	if move := all.PerMove(); move > slowMove {
		warnings = append(warnings, fmt.Sprintf("it is slow: it takes %v a move%s", move.Round(10*time.Millisecond), advice))
	}
	if start := all.Start / time.Duration(len(games)); start > slowStart {
		warnings = append(warnings, fmt.Sprintf("it is slow to start: its first answer takes %v%s", start.Round(100*time.Millisecond), advice))
	}
	return warnings
}

// sameFleets counts the games that showed the same fleet as the game before,
// among those that showed enough to tell.
func sameFleets(games []game) (same, compared int) {
	const enough = 10
	for i := 1; i < len(games); i++ {
		a, b := board.ViewOf(games[i-1].answers()...), board.ViewOf(games[i].answers()...)
		switch {
		case a.Hits().Overlaps(b.Misses()) || b.Hits().Overlaps(a.Misses()):
			compared++
		case a.Hits().Intersect(b.Hits()).Len() >= enough:
			compared++
			same++
		}
	}
	return same, compared
}

// sameStart reports whether two games' shots agree for as long as both lasted.
func sameStart(a, b []board.Shot) bool {
	n := min(len(a), len(b))
	return n >= board.FleetCells-1 && slices.Equal(a[:n], b[:n])
}
