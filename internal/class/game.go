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

// play runs a game, unless a side forfeits it. A game that is ended from outside is played again.
func (f *Field) play(ctx context.Context, place *dispatch.Game) (gamelog.Game, error) {
	game := gamelog.Game{Game: place.Game}
	for side, index := range place.Players {
		game.Names[side], game.Faults[side] = f.entrants[index].record.Name, f.entrants[index].forfeit()
	}
	var err error
	if game.Clean() {
		for _, index := range place.Players {
			f.entrants[index].conduct.begin()
		}
		err = sandbox.Retry(ctx, func() error { return f.run(ctx, place, &game) })
		for side := range referee.Nobody {
			how := cutShort
			if err == nil {
				how = endingOf(game, side)
			}
			f.entrants[game.Players[side]].conduct.end(how)
		}
	}
	game.Winner = game.DeservedWinner()
	return game, err
}

// run plays a game between two programs, and fills in the game unless there is an error.
func (f *Field) run(ctx context.Context, place *dispatch.Game, game *gamelog.Game) error {
	release := place.HoldProcessor()
	defer release()
	var sessions [2]*player.Session
	entrants := [2]*entrant{f.entrants[game.Players[0]], f.entrants[game.Players[1]]}
	for side := range referee.Nobody {
		told := player.Game{Seed: game.Seeds[side]}
		if f.memory != "" {
			told.Opponent = entrants[side.Other()].record.PublicName()
			told.KeptFolder = filepath.Join(f.memory, folderName(game.Names[side]))
		}
		session, err := entrants[side].program.Start(ctx, told)
		if err != nil {
			if side == referee.Second {
				sessions[referee.First].End(false)
			}
			return fmt.Errorf("starting %q: %w", game.Names[side], err)
		}
		sessions[side] = session
	}
	record, err := player.Play(ctx, place.Watch(referee.First, sessions[referee.First]), place.Watch(referee.Second, sessions[referee.Second]))
	if err != nil {
		return err
	}
	game.Codes = record.Codes
	for side, session := range sessions {
		game.Runs[side] = runOf(game.Seeds[side], entrants[side].program, session.Timing())
	}
	if foul, loser := record.Foul, record.Winner.Other(); foul != nil {
		evidence := describe(entrants[loser].program.Advice(), sessions[loser].Evidence())
		game.Faults[loser] = entrants[loser].charge(foul, record.Turn, evidence)
	}
	return nil
}

// tryLoneProgram plays an entry whose opponents all forfeit against a built-in
// player. It would otherwise count as correct without ever having been run.
func (f *Field) tryLoneProgram(ctx context.Context) error {
	others := slices.DeleteFunc(slices.Clone(f.entrants), func(e *entrant) bool { return e.foul != nil })
	if len(others) != 1 || others[0].program == nil {
		return nil
	}
	lone := others[0]
	return sandbox.Retry(ctx, func() error {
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
