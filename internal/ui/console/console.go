// Package console plays games in the terminal: the entry against a program or
// against a person with a paper board, and a person against any player. It also
// shows recorded games and the odds of a position.
package console

import (
	"battleship/internal/draw"
	"battleship/internal/ui/piped"
)

// A Contender is the built-in bot that plays.
type Contender = piped.Contender

// Streams are where a game is played.
type Streams = piped.Streams

// Piped plays one game against a program, as piped.Play does, in colour if the boards go to a terminal.
func Piped(contender Contender, streams Streams) error {
	return piped.Play(contender, streams, draw.For(streams.Boards).Pen())
}
