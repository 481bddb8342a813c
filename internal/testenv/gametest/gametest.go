// Package gametest makes games for tests, in process and without a disk.
package gametest

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"battleship/internal/class/gamelog"
	"battleship/internal/class/grade"
	"battleship/internal/entry/builtin"
	"battleship/referee"
	"battleship/referee/tournament"
)

// Header returns the header of a round robin on the default settings.
func Header(rounds int, names ...string) gamelog.Header {
	header := gamelog.Header{
		Started: time.Date(2026, time.March, 2, 9, 0, 0, 0, time.UTC), Grading: grade.DefaultWeights(),
		Rules: grade.CurrentRules,
	}
	header.Settings = gamelog.Settings{Seed: 1, Rounds: rounds, MoveTime: gamelog.Duration(5 * time.Second), StartTime: gamelog.Duration(10 * time.Second)}
	for _, name := range names {
		header.Entries = append(header.Entries, gamelog.Entry{Name: name, Fingerprint: "1"})
	}
	return header
}

// Play plays every game of a header. An entry plays as the built-in player of
// its name, or as hunt if there is none.
func Play(t testing.TB, header gamelog.Header) []gamelog.Game {
	t.Helper()
	var games []gamelog.Game
	for place := range header.Schedule().All() {
		game := Unplayed(header, place)
		var players [2]referee.Player
		for side, name := range game.Names {
			player, err := builtin.Parse(name)
			if err != nil {
				player = builtin.Player{Target: "hunt", Place: "uniform"}
			}
			bot, err := player.NewBot(place.Seeds[side])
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
func Unplayed(header gamelog.Header, place tournament.Game) gamelog.Game {
	return gamelog.Game{Game: place, Names: [2]string{header.Entries[place.Players[0]].Name, header.Entries[place.Players[1]].Name}}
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
