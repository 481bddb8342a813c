// Package gamelog says who plays a tournament's games and on what terms, numbers
// those games, and keeps them in games.jsonl in the order in which they end.
package gamelog

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"

	"battleship/internal/class/journal"
)

// FileName is the name of the log in a results folder.
const FileName = "games.jsonl"

// Stamp returns the first line of a new log. The games' lines are the same in every version.
func Stamp() journal.Stamp { return journal.Stamp{Format: "battleship-games", Version: 2} }

// Read yields once each game in some logs, under the names that a lineup gives its
// programs now. A log that is not there has no games. It stops after an error.
func Read(lineup Lineup, paths ...string) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		var seen Set
		schedule := lineup.Schedule()
		for _, path := range paths {
			for line, err := range journal.Read(path, Stamp()) {
				if errors.Is(err, fs.ErrNotExist) {
					break
				}
				if err != nil {
					yield(Game{}, err)
					return
				}
				game, err := parse(line.Text, schedule)
				if err != nil {
					yield(Game{}, fmt.Errorf("line %d of %s is damaged (%w): delete it and resume the tournament, which plays that game again", line.Number, path, err))
					return
				}
				game.Names = lineup.NamesOf(game.Players)
				if seen.Add(game.Number) && !yield(game, nil) {
					return
				}
			}
		}
	}
}

func parse(text []byte, schedule Schedule) (Game, error) {
	var line Line
	if err := json.Unmarshal(text, &line); err != nil {
		return Game{}, err
	}
	return line.game(schedule)
}

// Only yields the games that keep accepts, and any error.
func Only(games iter.Seq2[Game, error], keep func(Game) bool) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		for game, err := range games {
			if (err != nil || keep(game)) && !yield(game, err) {
				return
			}
		}
	}
}

// Create makes a log of games, whole or not at all.
func Create(path string, schedule Schedule, games iter.Seq2[Game, error]) error {
	return journal.Create(path, Stamp(), func(yield func(Line, error) bool) {
		for game, err := range games {
			var line Line
			if err == nil {
				line = schedule.stored(game)
			}
			if !yield(line, err) {
				return
			}
		}
	})
}

// An Appender adds games to a log.
type Appender struct {
	lines    journal.Appender[Line]
	schedule Schedule
}

// Append opens a log for more games, and makes it if it is not there.
func Append(path string, schedule Schedule) (Appender, error) {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := Create(path, schedule, journal.Items[Game]()); err != nil {
			return Appender{}, err
		}
	}
	lines, err := journal.Append[Line](path)
	return Appender{lines, schedule}, err
}

// Add stores a game. Add no more after an error.
func (a Appender) Add(game Game) error { return a.lines.Add(a.schedule.stored(game)) }

// Close puts the log safely on disk.
func (a Appender) Close() error { return a.lines.Close() }
