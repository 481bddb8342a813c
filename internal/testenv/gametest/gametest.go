// Package gametest makes games for tests, in process and without a disk.
package gametest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/class/roster"
	"battleship/internal/entry/builtin"
	"battleship/referee"
)

// Lineup returns a round robin on the default settings, whose result is final. Its entries need no test to win.
func Lineup(rounds int, names ...string) gamelog.Lineup {
	lineup := gamelog.Lineup{Final: true}
	lineup.Terms = gamelog.Terms{Started: time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC), Grading: grade.DefaultWeights(), Rules: grade.CurrentRules}
	lineup.Settings = gamelog.Settings{Seed: 1, Rounds: rounds, MoveTime: gamelog.Duration(5 * time.Second), StartTime: gamelog.Duration(10 * time.Second)}
	for i, name := range names {
		student := gamelog.Member{Key: gamelog.Key(i + 1), Student: roster.Student{Name: name}}
		lineup.Entries = append(lineup.Entries, gamelog.Entry{Name: name, Fingerprint: "1", Students: []gamelog.Member{student}})
	}
	return lineup
}

// Enrol gives one of a lineup's entries its students.
func Enrol(lineup gamelog.Lineup, entry int, students ...roster.Student) {
	e := &lineup.Entries[entry]
	e.Enrolled = len(students) > 0
	if e.Enrolled {
		e.Students = nil
	}
	for i, student := range students {
		e.Students = append(e.Students, gamelog.Member{Key: gamelog.Key(entry + 1 + i*len(lineup.Entries)), Student: student})
	}
}

// Bench takes an entry out of the field, as one that is absent or held is.
func Bench(entry *gamelog.Entry, state gamelog.State, reason string) {
	entry.Role = gamelog.Outside
	entry.State = state
	entry.Reason = reason
}

// Play plays every game of a lineup. An entry plays as the built-in player of
// its name, or as hunt if there is none.
func Play(t testing.TB, lineup gamelog.Lineup) []gamelog.Game {
	t.Helper()
	var games []gamelog.Game
	for slot := range lineup.Schedule().All() {
		game := Unplayed(lineup, slot)
		var players [2]referee.Player
		for side, name := range game.Names {
			player, err := builtin.Parse(name)
			if err != nil {
				player = builtin.Player{Target: "hunt", Place: "uniform"}
			}
			bot, err := player.NewBot(slot.Seeds[side])
			require.NoError(t, err)
			players[side] = referee.InProcess(bot)
		}
		record, err := referee.Play(t.Context(), players[0], players[1])
		require.NoError(t, err)
		game.Codes, game.Winner = record.Codes, record.Winner
		games = append(games, game)
	}
	return games
}

// Unplayed returns a game with its players and nothing else.
func Unplayed(lineup gamelog.Lineup, slot gamelog.Slot) gamelog.Game {
	return gamelog.Game{Slot: slot, Names: lineup.NamesOf(slot.Players)}
}

// Spoil cuts a game short with an entry's fault, if the entry is in it. A
// fault on turn 0 is a forfeit.
func Spoil(game *gamelog.Game, entry string, fault gamelog.Fault) {
	for side, name := range game.Names {
		if name == entry {
			game.Codes = game.Codes[:min(max(2*fault.Turn-1+side, 0), 2*fault.Turn, len(game.Codes))]
			game.Faults[side] = &fault
			game.Winner = game.DeservedWinner()
		}
	}
}
