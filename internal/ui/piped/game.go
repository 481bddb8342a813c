package piped

import (
	"slices"

	"battleship/board"
	"battleship/internal/draw/grid"
	"battleship/internal/game/side"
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

// A Game is a contender's side of one game. It is a protocol.Player.
type Game struct {
	side.State
	// Answered starts as the Contender's.
	Answered func(bot *strategy.Bot, over bool)

	bot                       *strategy.Bot
	drawnFired, drawnReceived []board.Shot
}

// Start returns a new game.
func (c Contender) Start() *Game {
	bot := c.New()
	return &Game{State: side.State{Fleet: bot.Situation().Fleet}, Answered: c.Answered, bot: bot}
}

// Respond takes a game-over code too, so that the bot hears of its win.
func (g *Game) Respond(code protocol.Code) protocol.Code {
	fired, received := len(g.Fired), len(g.Received)
	answer := g.bot.Respond(code)
	g.State.Respond(code, func() board.Cell {
		cell, _ := answer.Shot()
		return cell
	})
	g.drawnFired = appendDrawn(g.drawnFired, g.Fired[fired:])
	g.drawnReceived = appendDrawn(g.drawnReceived, g.Received[received:])
	if g.Answered != nil {
		g.Answered(g.bot, g.Over())
	}
	return answer
}

// Boards returns the bot's own board and what it knows of the opponent's.
func (g *Game) Boards() []grid.Board {
	return []grid.Board{{Title: "My fleet", Shots: g.drawnReceived, Fleet: g.Fleet}, {Title: "Your fleet", Shots: g.drawnFired}}
}

// appendDrawn adds to the shots that are drawn. A repeat is kept only while it
// is the last, so that a turn costs no more however long the game goes on.
func appendDrawn(drawn, shots []board.Shot) []board.Shot {
	for _, shot := range shots {
		last := len(drawn) - 1
		if last > 0 && slices.ContainsFunc(drawn[:last], func(s board.Shot) bool { return s.Cell == drawn[last].Cell }) {
			drawn = drawn[:last]
		}
		drawn = append(drawn, shot)
	}
	return drawn
}
