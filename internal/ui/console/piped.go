package console

import (
	"errors"
	"fmt"
	"io"
	"syscall"

	"battleship/board"
	"battleship/internal/draw"
	"battleship/internal/engine/odds"
	"battleship/protocol"
)

// Piped plays one game against a program. Whatever that program sends, and
// whether or not it reads Talk or goes away, the game ends without an error.
func Piped(contender Contender, streams Streams) error {
	style := draw.For(streams.Boards)
	talk := newImpatientWriter(streams.Talk)
	defer talk.close()
	if streams.Boards == streams.Talk {
		streams.Boards = talk
	}
	note := func(message string) { fmt.Fprintln(talk, "battleship:", message) }

	player := &sceptic{seat: contender.sit(), warn: note}
	conn := protocol.Conn{In: streams.In, Out: streams.Codes, Warn: note}
	if streams.Boards != nil {
		conn.Show = func() { fmt.Fprintln(streams.Boards, player.boards(style)) }
	}
	switch err := conn.Serve(player); {
	case errors.Is(err, syscall.ENOSPC):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		note("the input ended before the game did")
	case err != nil:
		note("the opponent has gone: " + err.Error())
	case !player.over():
		player.seat.Respond(protocol.GameOver)
	}
	return nil
}

// A sceptic is a seat that warns, once, when the results fit no fleet.
type sceptic struct {
	*seat
	warn    func(string)
	witness board.Fleet // fits the results so far; zero before the first
	warned  bool
}

func (s *sceptic) Respond(code protocol.Code) protocol.Code {
	before := s.view
	answer := s.seat.Respond(code)
	if s.warned || len(s.fired) == 0 || s.witness != (board.Fleet{}) && s.view.Fits(s.witness) {
		return answer
	}
	var possible bool
	if s.witness, possible = odds.Witness(s.view); !possible {
		s.warned = true
		s.warn(impossible(before, s.fired[len(s.fired)-1]) + "; playing on")
	}
	return answer
}
