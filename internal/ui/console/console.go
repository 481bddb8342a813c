// Package console plays the bot on the standard streams: against a program,
// against a person with a paper board, or against a person whose board it keeps.
package console

import (
	"io"
	"slices"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/protocol"
	"battleship/strategy"
)

// A Contender is the bot that plays.
type Contender struct {
	// New returns the bot before its first turn, the same one at every call.
	New func() *strategy.Bot
	// Answered, if set, is called after each answer is computed, before it is
	// written, and when the bot is told that it has won. Over is true once, at
	// the end of a game. After an undo, the bot is a new one.
	Answered func(bot *strategy.Bot, over bool)
}

// Streams are where a game is played.
type Streams struct {
	In     io.Reader
	Codes  io.Writer // the bot's codes
	Talk   io.Writer // prompts, warnings and the outcome
	Boards io.Writer // nil to show none
}

// A seat is a bot with the record of its game. It is a protocol.Player.
type seat struct {
	bot             *strategy.Bot
	answered        func(*strategy.Bot, bool)
	fleet           board.Fleet
	fired, received []board.Shot
	view            board.View
	said            protocol.Code // the last answer, which names no shot before the first turn
}

func (c Contender) sit() *seat {
	bot := c.New()
	return &seat{bot: bot, answered: c.Answered, fleet: bot.Situation().Fleet}
}

// Respond takes a game-over code too, so that the bot hears of its win.
func (s *seat) Respond(code protocol.Code) protocol.Code {
	if aimed, ok := s.said.Shot(); ok {
		s.fired = record(s.fired, board.Shot{Cell: aimed, Result: code.Result()})
		s.view = s.view.With(aimed, code.Result())
	}
	s.said = s.bot.Respond(code)
	if cell, ok := code.Shot(); ok && code.Result() != board.GameOver && !s.sankAll() {
		s.received = record(s.received, board.Shot{Cell: cell, Result: s.said.Result()})
	}
	if s.answered != nil {
		s.answered(s.bot, s.over())
	}
	return s.said
}

func (s *seat) over() bool    { return s.said == protocol.GameOver }
func (s *seat) sankAll() bool { return s.view.Sunk() == board.FleetShips }

func (s *seat) lost() bool {
	return len(s.received) > 0 && s.received[len(s.received)-1].Result == board.GameOver
}

func (s *seat) boards(style draw.Style) string {
	return style.Boards(
		draw.Board{Title: "My fleet", Shots: s.received, Fleet: s.fleet},
		draw.Board{Title: "Your fleet", Shots: s.fired})
}

// record adds a shot to those that are drawn. A repeat is kept only while it
// is the last, so that a turn costs no more however long the game goes on.
func record(shots []board.Shot, shot board.Shot) []board.Shot {
	if last := len(shots) - 1; last > 0 && firedAt(shots[:last], shots[last].Cell) {
		shots = shots[:last]
	}
	return append(shots, shot)
}

func firedAt(shots []board.Shot, cell board.Cell) bool {
	return slices.ContainsFunc(shots, func(shot board.Shot) bool { return shot.Cell == cell })
}
