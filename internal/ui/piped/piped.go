// Package piped plays the entry's game against a program on the standard
// streams. It needs nothing outside the standard library and the bot's own
// packages, because it goes along when the entry is packed as one source file.
package piped

import (
	"errors"
	"fmt"
	"io"
	"syscall"

	"battleship/internal/draw/grid"
	"battleship/internal/game/honesty"
	"battleship/protocol"
)

// Streams are where a game is played.
type Streams struct {
	In     io.Reader
	Codes  io.Writer // the bot's codes
	Talk   io.Writer // prompts, warnings and the outcome
	Boards io.Writer // nil to show none
}

// Play plays one game, and draws its boards with the pen. Whatever the other
// program sends, and whether or not it reads Talk or goes away, the game ends
// without an error. Only a full disk is one.
func Play(contender Contender, streams Streams, pen grid.Pen) error {
	talk := newTimeoutWriter(streams.Talk)
	defer talk.close()
	if streams.Boards == streams.Talk {
		streams.Boards = talk
	}
	note := func(message string) { fmt.Fprintln(talk, "battleship:", message) }

	player := &checkingPlayer{Game: contender.Start(), warn: note, answers: honesty.Checker{Lenient: true}}
	conn := protocol.Conn{In: streams.In, Out: streams.Codes, Warn: note}
	if streams.Boards != nil {
		conn.Show = func() { fmt.Fprintln(streams.Boards, pen.Boards(player.Boards()...)) }
	}
	switch err := conn.Serve(player); {
	case errors.Is(err, syscall.ENOSPC):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		note("the input ended before the game did")
	case err != nil:
		note("the opponent has gone: " + err.Error())
	case !player.Over():
		player.Game.Respond(protocol.GameOver)
	}
	return nil
}

// A checkingPlayer warns, once, when the opponent's answers fit no fleet.
type checkingPlayer struct {
	*Game
	warn    func(string)
	answers honesty.Checker
	warned  bool
}

func (p *checkingPlayer) Respond(code protocol.Code) protocol.Code {
	answer := p.Game.Respond(code)
	if p.warned || len(p.Fired) == 0 {
		return answer
	}
	if contradiction := p.answers.Add(p.Fired[len(p.Fired)-1]); contradiction != nil {
		p.warned = true
		p.warn(contradiction.Error() + "; playing on")
	}
	return answer
}
