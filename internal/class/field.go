// Package class plays entries against each other as real processes: a match
// between two, or a tournament of many that can be stopped and resumed.
package class

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"golang.org/x/sync/errgroup"

	"battleship/internal/class/gamelog"
	"battleship/internal/entry"
	"battleship/internal/entry/player"
	"battleship/referee"
	"battleship/referee/tournament"
)

// A Field is entries made ready to play. It is safe for concurrent use.
type Field struct {
	// Memory is the folder under which each entry keeps a folder of its own
	// between games. If it is set, entries are also told their opponent's name.
	Memory string

	seats []*seat
}

// A seat has a program, or else a foul or a missing tool.
type seat struct {
	name    string
	program *player.Program
	foul    *referee.Foul
	missing *entry.MachineError
	conduct conduct
}

// Prepare builds the entries, several at a time, and calls ready after each. An
// entry that cannot play is no error.
func Prepare(ctx context.Context, runner *entry.Runner, entries []entry.Entry, jobs int, ready func()) (*Field, error) {
	field := &Field{}
	group, building := errgroup.WithContext(ctx)
	group.SetLimit(max(jobs, 2)) // a practice turn is mostly waiting
	for _, e := range entries {
		s := &seat{name: e.Name, foul: e.Foul}
		field.seats = append(field.seats, s)
		group.Go(func() (err error) {
			defer ready()
			if s.foul != nil || building.Err() != nil {
				return building.Err()
			}
			s.program, err = runner.Prepare(building, e)
			if building.Err() != nil {
				return building.Err()
			}
			if err == nil || errors.As(err, &s.foul) || errors.As(err, &s.missing) {
				return nil
			}
			return fmt.Errorf("preparing %q: %w", e.Name, err)
		})
	}
	return field, group.Wait()
}

// Missing returns an error for each tool that some entry needs and this machine lacks.
func (f *Field) Missing() error {
	var all []error
	named := map[entry.MachineError]bool{}
	for _, s := range f.seats {
		if s.missing != nil && !named[*s.missing] {
			named[*s.missing] = true
			all = append(all, fmt.Errorf("%q cannot be judged on this machine: %w", s.name, s.missing))
		}
	}
	return errors.Join(all...)
}

// Warnings returns what entries that are this program said they play without.
func (f *Field) Warnings() (warnings []string) {
	for _, s := range f.seats {
		if s.program != nil && s.program.Warning() != "" {
			warnings = append(warnings, fmt.Sprintf("%q says: %s", s.name, s.program.Warning()))
		}
	}
	return warnings
}

func (f *Field) canJudge(game tournament.Game) bool {
	return f.seats[game.Players[0]].missing == nil && f.seats[game.Players[1]].missing == nil
}

// play runs a game, unless a side forfeits it.
func (f *Field) play(ctx context.Context, place tournament.Game) (gamelog.Game, error) {
	game := gamelog.Game{Game: place, Winner: referee.Nobody}
	for side, index := range place.Players {
		game.Names[side], game.Faults[side] = f.seats[index].name, f.seats[index].forfeit()
	}
	if game.Clean() {
		if err := f.run(ctx, &game); err != nil {
			return game, err
		}
	}
	game.Winner = game.DeservedWinner()
	f.remember(game)
	return game, nil
}

func (f *Field) run(ctx context.Context, game *gamelog.Game) error {
	var sessions [2]*player.Session
	for side := range referee.Nobody {
		terms := player.Game{Seed: game.Seeds[side]}
		if f.Memory != "" {
			terms.Opponent, terms.KeptFolder = game.Names[side.Other()], filepath.Join(f.Memory, folderName(game.Names[side]))
		}
		session, err := f.seats[game.Players[side]].program.Start(ctx, terms)
		if err != nil {
			if side == referee.Second {
				sessions[referee.First].End(false)
			}
			return fmt.Errorf("starting %q: %w", game.Names[side], err)
		}
		sessions[side] = session
	}
	record, err := referee.Play(ctx, sessions[referee.First], sessions[referee.Second])
	for _, session := range sessions {
		session.End(err == nil)
	}
	if err != nil {
		return err
	}
	game.Codes = record.Codes
	if foul, loser := record.Foul, record.Winner.Other(); foul != nil {
		s := f.seats[game.Players[loser]]
		sessions[loser].Qualify(foul)
		game.Faults[loser] = s.charge(foul, record.Turn, describe(s.program.Advice(), sessions[loser].Evidence()))
	}
	return nil
}

// remember notes the conduct of both sides in a game.
func (f *Field) remember(game gamelog.Game) {
	for side, index := range game.Players {
		if fault := game.Faults[side]; !game.Forfeit() && (fault != nil || game.Clean()) {
			f.seats[index].conduct.played(fault != nil && fault.Kind == referee.Timeout)
		}
	}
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
