package protocol

import (
	"errors"
	"fmt"
	"io"

	"battleship/board"
	"battleship/internal/lines"
)

// A Conn carries one game: codes come from In and answers go to Out.
type Conn struct {
	In  io.Reader
	Out io.Writer
	// Show, if set, is called at the start of each turn cycle, before the
	// input is read: the moment when the class rules want the boards displayed.
	Show func()
	// Warn, if set, is called about input that was skipped or is against the rules,
	// at most 20 times a game.
	Warn func(message string)
}

const maxWarnings = 20

// Serve plays one game. It takes codes in any form that ParseCode does, one a
// line, in UTF-8 or UTF-16, and skips all other lines in bounded memory. Each
// answer is one write of three digits and a newline.
//
// It returns nil when either side has said that the game is over, and
// io.ErrUnexpectedEOF if the input ends before that.
func (c Conn) Serve(player Player) error {
	in, warn := lines.NewReader(c.In), c.limitedWarn()
	for first := true; ; first = false {
		if c.Show != nil {
			c.Show()
		}
		code, err := nextCode(in, warn)
		if err != nil || code.Result() == board.GameOver {
			return err
		}
		warnOfIllegalCode(code, first, warn)
		answer := player.Respond(code)
		if _, err := io.WriteString(c.Out, answer.String()+"\n"); err != nil || answer.Result() == board.GameOver {
			return err
		}
	}
}

func (c Conn) limitedWarn() func(string) {
	warnings := 0
	return func(message string) {
		if c.Warn == nil || warnings == maxWarnings {
			return
		}
		warnings++
		if warnings == maxWarnings {
			message += " (no more warnings will be given)"
		}
		c.Warn(message)
	}
}

func nextCode(in *lines.Reader, warn func(string)) (Code, error) {
	for {
		line, err := in.Next()
		switch {
		case errors.Is(err, io.EOF):
			return 0, io.ErrUnexpectedEOF
		case errors.Is(err, lines.ErrTooLong):
		case err != nil:
			return 0, err
		case line == "":
			continue
		default:
			var code Code
			if code, err = ParseCode(line); err == nil {
				return code, nil
			}
		}
		warn("skipped a line: " + err.Error())
	}
}

func warnOfIllegalCode(code Code, first bool, warn func(string)) {
	switch result := code.Result(); {
	case !result.Valid():
		warn(fmt.Sprintf("%v starts with %d, which is no result: that shot's result stays unknown", code, result))
	case first && result != board.Miss:
		warn(fmt.Sprintf("%v gives a result before any shot was fired: the result is ignored", code))
	}
	if _, ok := code.Shot(); !ok && (!first || code%100 != 0) {
		warn(fmt.Sprintf("%v names no cell, as rows and columns run 1 to 9: it counts as a miss", code))
	}
}
