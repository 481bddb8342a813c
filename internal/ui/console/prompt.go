package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"battleship/internal/draw"
	"battleship/internal/lines"
)

// A dialogue prompts a person and reads what they type.
type dialogue struct {
	in    *lines.Reader
	out   io.Writer
	style draw.Style
	help  string
}

func newDialogue(in io.Reader, out io.Writer, help string) dialogue {
	return dialogue{lines.NewReader(in), out, draw.For(out), help}
}

// untilDone returns a reader of in that fails when ctx ends, even in the middle of a read.
func untilDone(ctx context.Context, in io.Reader) io.Reader {
	reader, writer := io.Pipe()
	context.AfterFunc(ctx, func() { writer.CloseWithError(ctx.Err()) })
	go func() {
		_, err := io.Copy(writer, in)
		writer.CloseWithError(err)
	}()
	return reader
}

func (d dialogue) say(format string, args ...any) { fmt.Fprintf(d.out, format+"\n", args...) }

func (d dialogue) warn(err error) { d.say("%s", d.style.Warn(draw.Wrap(sentence(err.Error())))) }

// ask returns the next thing typed, in lower case, other than a call for help.
// It reports false when the person has left.
func (d dialogue) ask(prompt string) (string, bool) {
	for {
		fmt.Fprint(d.out, d.style.Bold(prompt+" > "))
		line, err := d.in.Next()
		switch line = strings.ToLower(line); {
		case errors.Is(err, lines.ErrTooLong):
			d.warn(err)
		case errors.Is(err, context.Canceled):
			d.say("")
			return "", false
		case err != nil:
			d.say("\nThe input ended before the game did.")
			return "", false
		case line == "q" || line == "quit" || line == "exit":
			d.say("You left the game unfinished.")
			return "", false
		case line == "?" || line == "h" || line == "help":
			d.say("%s\n  %s\n", d.help, d.style.Legend())
		case line != "":
			return line, true
		}
	}
}
