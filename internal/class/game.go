package class

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"battleship/internal/class/dispatch"
	"battleship/internal/class/gamelog"
	"battleship/internal/entry/builtin"
	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/referee"
)

// memoryFolder is the subfolder in which each entry keeps a folder of its own between games, with scouting.
const memoryFolder = "memory"

// plan returns the games of a header that this field can play, and that are not among those stored.
func (f *field) plan(h gamelog.Header, stored *gamelog.Set, budget budget) dispatch.Plan {
	plan := dispatch.Plan{Rounds: h.Rounds, Until: budget.playUntil}
	firstRound := h.Schedule()
	firstRound.Rounds = 1
	for game := range firstRound.All() {
		plan.Pairings = append(plan.Pairings, game.Players)
	}
	rounds := make([]int, len(f.entrants))
	for place, e := range f.entrants {
		if e.unjudged == nil {
			rounds[place] = h.RoundsFor(e.record.Name)
		}
	}
	plan.Wanted = func(number int, players [2]int) bool {
		round := (number - 1) / len(plan.Pairings)
		return round < min(rounds[players[0]], rounds[players[1]]) && h.Shard.Has(number) && !stored.Has(number)
	}
	plan.Forfeits = func(place int) bool { return f.entrants[place].foul != nil || f.entrants[place].conduct.isExcluded() }
	return plan
}

// player returns the function that plays a game of the header's schedule. With scouting, the entries keep their memory under dir.
func (f *field) player(h gamelog.Header, dir string) func(context.Context, *dispatch.Game) (gamelog.Game, error) {
	schedule := h.Schedule()
	return func(ctx context.Context, slot *dispatch.Game) (gamelog.Game, error) {
		var game gamelog.Game
		var told [2]player.Game
		game.Game, _ = schedule.Game(slot.Number)
		for side := range referee.Nobody {
			e, opponent := f.entrants[game.Players[side]], f.entrants[game.Players[side.Other()]]
			game.Names[side] = e.record.Name
			game.Faults[side] = e.forfeit()
			told[side].Seed = game.Seeds[side]
			if h.Scouting {
				told[side].Opponent = opponent.record.PublicName()
				told[side].KeptFolder = filepath.Join(dir, memoryFolder, folderName(e.record.Name))
			}
		}
		var err error
		if game.Clean() {
			err = f.play(ctx, slot, told, &game)
		}
		game.Winner = game.DeservedWinner()
		return game, err
	}
}

// play plays a game that neither side forfeits, and notes how each kept to the time
// limits. A game that is ended from outside is played again.
func (f *field) play(ctx context.Context, slot *dispatch.Game, told [2]player.Game, game *gamelog.Game) error {
	for _, place := range game.Players {
		f.entrants[place].conduct.begin()
	}
	err := sandbox.Retry(ctx, func() error { return f.run(ctx, slot, told, game) })
	for side := range referee.Nobody {
		how := cutShort
		if err == nil {
			how = endingOf(*game, side)
		}
		f.entrants[game.Players[side]].conduct.end(how)
	}
	return err
}

// run starts two programs and referees them. It fills in the game unless there is an error.
func (f *field) run(ctx context.Context, slot *dispatch.Game, told [2]player.Game, game *gamelog.Game) error {
	release := slot.HoldProcessor()
	defer release()
	var sessions [2]*player.Session
	var players [2]referee.Player
	entrants := [2]*entrant{f.entrants[game.Players[0]], f.entrants[game.Players[1]]}
	for side := range referee.Nobody {
		session, err := entrants[side].program.Start(ctx, told[side])
		if err != nil {
			if side == referee.Second {
				sessions[referee.First].End(false)
			}
			return fmt.Errorf("starting %q: %w", game.Names[side], err)
		}
		sessions[side] = session
		players[side] = slot.Watch(game.Players[side], session)
	}
	record, err := player.Play(ctx, players[referee.First], players[referee.Second])
	if err != nil {
		return err
	}
	game.Codes = record.Codes
	for side, session := range sessions {
		game.Runs[side] = runOf(game.Seeds[side], entrants[side].program, session.Timing())
	}
	if record.Foul != nil {
		loser := record.Winner.Other()
		evidence := describe(entrants[loser].program.Advice(), sessions[loser].Evidence())
		game.Faults[loser] = entrants[loser].charge(record.Foul, record.Turn, evidence)
	}
	return nil
}

// tryLoneProgram plays an entry whose opponents all forfeit against a built-in
// player. It would otherwise count as correct without ever having been run.
func (f *field) tryLoneProgram(ctx context.Context) error {
	others := slices.DeleteFunc(slices.Clone(f.entrants), func(e *entrant) bool { return e.foul != nil })
	if len(others) != 1 || others[0].program == nil {
		return nil
	}
	lone := others[0]
	err := sandbox.Retry(ctx, func() error {
		partner, err := builtin.Player{Target: "hunt", Place: "uniform"}.NewBot(1)
		if err != nil {
			return err
		}
		session, err := lone.program.Start(ctx, player.Game{Seed: 1})
		if err != nil {
			return err
		}
		record, err := player.Play(ctx, session, referee.InProcess(partner))
		if record.Foul != nil {
			reason := "with no other entry to play, it was tried against builtin:hunt, and " + record.Foul.Reason
			lone.foul = &referee.Foul{Fault: record.Foul.Fault, Reason: reason}
		}
		return err
	})
	if ctx.Err() != nil {
		lone.unjudged = context.Cause(ctx)
		return nil //nolint:nilerr // the time ran out, or the caller is about to report an interruption
	}
	return err
}

func describe(advice string, evidence player.Evidence) string {
	var out strings.Builder
	for _, part := range [...]struct{ title, text string }{
		{"Its practice turn showed", advice},
		{"The line last taken as its answer", evidence.Answer},
		{"The end of its standard output", evidence.Stdout},
		{"The end of its standard error", evidence.Stderr},
	} {
		if text := strings.TrimRight(part.text, " \r\n"); text != "" {
			fmt.Fprintf(&out, "%s:\n%s\n\n", part.title, text)
		}
	}
	return out.String()
}

// folderName escapes whatever a file system would refuse or take for a path.
func folderName(name string) string {
	var out strings.Builder
	for _, r := range name {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || r == '-' || r == '_' {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "%%%X", string(r))
		}
	}
	return out.String()
}

// runOf returns what the log keeps about a program that was started with one of a game's seeds.
func runOf(seed uint64, program *player.Program, timing player.Timing) gamelog.Run {
	return gamelog.Run{
		Seed:    player.EntrySeed(seed),
		Spacing: program.Spacing(),
		Start:   gamelog.Microseconds(timing.Start.Microseconds()),
		Moves:   timing.Moves,
		Time:    gamelog.Microseconds(timing.Total.Microseconds()),
	}
}
