package class

import (
	"context"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"

	"battleship/internal/class/dispatch"
	"battleship/internal/class/gamelog"
	"battleship/internal/class/standings"
	"battleship/internal/entry/audit"
	"battleship/internal/entry/player"
	"battleship/internal/entry/sandbox"
	"battleship/referee"
)

// memoryFolder is the subfolder in which each entry keeps a folder of its own between games, with scouting.
const memoryFolder = "memory"

// playGames plays the missing games of the programs in scope, for as long as the budget allows.
func (r *run) playGames(ctx context.Context) error {
	plan := r.missingGames()
	if forecast := r.field.dispatcher.Forecaster(plan)(); forecast.Games > 0 {
		// A test game runs one program and a real game two, so this allows for a second leader.
		r.budget.reserve(forecast.Left / time.Duration(forecast.Games) * time.Duration(audit.LeastGames(standings.TitleTestGames(r.Terms))))
		plan.Until = r.budget.gamesUntil
	}
	return r.play(ctx, plan)
}

func (r *run) missingGames() dispatch.Plan {
	return r.gamePlan(r.unfinished(r.isInScope, r.rounds()), r.rounds())
}

// gamePlan returns the missing games of those pairings whose programs can be run here.
func (r *run) gamePlan(pairings [][2]int, rounds int) dispatch.Plan {
	pairings = slices.DeleteFunc(pairings, func(players [2]int) bool { return !r.field.canPlay(players[0]) || !r.field.canPlay(players[1]) })
	return dispatch.Plan{
		Pairings: pairings, Rounds: rounds, Wanted: r.isMissing(), Forfeits: r.field.forfeits,
		Until: r.budget.gamesUntil, LeastRounds: leastRounds,
	}
}

func (f *field) canPlay(program int) bool {
	return f.entrants[program].tried && !f.isInTrouble(program)
}

func (f *field) forfeits(program int) bool {
	return f.entrants[program].fault != nil || f.entrants[program].conduct.isExcluded()
}

// play plays a plan's games, and stores each as it ends.
func (r *run) play(ctx context.Context, plan dispatch.Plan) error {
	if err := r.observer.Started(r.Week); err != nil {
		return err
	}
	plan.OnForecast = showGames(r.observer, r.Week, r.budget)
	stored := func(game gamelog.Game) error {
		r.played.numbers.Add(game.Number)
		return r.observer.Played(game)
	}
	return logGames(ctx, r.Store, stored, func(store func(gamelog.Game) error) error {
		return dispatch.Run(ctx, r.field.dispatcher, plan, r.field.player(r.Dir), store)
	})
}

// player returns the function that plays a game of the week's schedule. With scouting, the programs keep their memory under dir.
func (f *field) player(dir string) func(context.Context, *dispatch.Game) (gamelog.Game, error) {
	lineup := f.week.Lineup()
	schedule := lineup.Schedule()
	return func(ctx context.Context, slot *dispatch.Game) (gamelog.Game, error) {
		var game gamelog.Game
		var told [2]player.Game
		game.Slot, _ = schedule.Slot(schedule.Number(slot.Players, slot.Round))
		game.Names = lineup.NamesOf(game.Players)
		for side := range referee.Nobody {
			game.Faults[side] = f.entrants[game.Players[side]].forfeit()
			told[side].Seed = game.Seeds[side]
			if lineup.Scouting {
				told[side].Opponent = lineup.Entries[game.Players[side.Other()]].PublicName()
				told[side].KeptFolder = filepath.Join(dir, memoryFolder, folderName(lineup.Entries[game.Players[side]].Program))
			}
		}
		var err error
		if game.Clean() {
			err = f.play(ctx, slot, told, &game)
		}
		for side := range referee.Nobody {
			if own, fault := game.Players[side], game.Faults[side]; fault != nil {
				game.Faults[side] = f.entrants[own].charge(*fault, lineup.Faces(own, game.Players[side.Other()]))
			}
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
	entrants := [2]*entrant{&f.entrants[game.Players[0]], &f.entrants[game.Players[1]]}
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
		game.Faults[loser] = gamelog.NewFault(record.Foul, record.Turn, evidence)
	}
	return nil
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
