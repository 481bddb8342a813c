// Package piped plays the entry's game against a program on the standard
// streams. It needs nothing outside the standard library and the bot's own
// packages, because it goes along when the entry is packed as one source file.
package piped

import (
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"syscall"

	"battleship/internal/draw/grid"
	"battleship/internal/entry/convention"
	"battleship/internal/game/honesty"
	"battleship/protocol"
	"battleship/strategy"
)

// Streams are where a game is played.
type Streams struct {
	In     io.Reader
	Codes  io.Writer // the bot's codes
	Talk   io.Writer // prompts, warnings and the outcome
	Boards io.Writer // nil to show none
}

// Main plays one game on the process's standard streams, and draws the boards,
// without colour, on boards unless that is nil. It exits if Play fails.
func Main(bot *strategy.Bot, boards io.Writer) {
	// Otherwise a write to a closed standard output or error ends the process.
	signal.Ignore(syscall.SIGPIPE)
	contender := Contender{New: func() *strategy.Bot { return bot }} // Play calls it once
	streams := Streams{In: os.Stdin, Codes: os.Stdout, Talk: os.Stderr, Boards: boards}
	if err := Play(contender, streams, grid.Pen{}); err != nil {
		fmt.Fprintln(os.Stderr, "battleship:", err)
		os.Exit(2)
	}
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

	game := contender.Start()
	game.bot.Warn = func(message string) { fmt.Fprintln(talk, convention.WarningPrefix+message) }
	player := &checkingPlayer{Game: game, warn: note, answers: honesty.Checker{Lenient: true}}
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
