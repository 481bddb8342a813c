package console

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"
	"time"

	"golang.org/x/term"

	"battleship/internal/class/gamelog"
	"battleship/internal/draw"
)

// ErrQuit says that the person has seen enough.
var ErrQuit = errors.New("quit")

const (
	pace = 400 * time.Millisecond
	help = "→ or Enter: next   ←: back   Space: play or pause   Home, End   q: quit"

	// The frames are drawn on the alternate screen, so that they leave no trail.
	enterScreen = "\x1b[?1049h\x1b[?25l"
	clearScreen = "\x1b[H\x1b[J"
	leaveScreen = "\x1b[?25h\x1b[?1049l"
)

// A Viewer shows games. At a terminal keys step through them; anywhere else
// every round is printed.
type Viewer struct {
	// Autoplay starts each game moving, and leaves it when it ends.
	Autoplay bool

	out      io.Writer
	style    draw.Style
	keyboard *os.File // nil unless a person is there
	keys     chan string
}

// NewViewer returns a viewer. Once it has shown a game at a terminal, the input is its own.
func NewViewer(in io.Reader, out io.Writer) *Viewer {
	v := &Viewer{out: out, style: draw.For(out)}
	if draw.IsTerminal(in) && draw.IsTerminal(out) && os.Getenv("TERM") != "dumb" {
		v.keyboard, _ = in.(*os.File)
	}
	return v
}

// Show shows one game, and leaves its end on the screen. Ctrl-C is context.Canceled, and q is ErrQuit.
func (v *Viewer) Show(ctx context.Context, game gamelog.Game) (err error) {
	from := 1
	if v.keyboard != nil && !game.Forfeit() {
		err, from = v.step(ctx, game), rounds(game)
	}
	fmt.Fprint(v.out, heading(v.style, game))
	for round := from; round <= rounds(game); round++ {
		fmt.Fprintln(v.out, frame(v.style, game, round))
	}
	fmt.Fprint(v.out, evidence(game))
	return err
}

func (v *Viewer) step(ctx context.Context, game gamelog.Game) error {
	saved, err := term.MakeRaw(int(v.keyboard.Fd()))
	if err != nil {
		return err
	}
	defer term.Restore(int(v.keyboard.Fd()), saved) //nolint:errcheck // nothing more can be done for the terminal
	fmt.Fprint(v.out, enterScreen)
	defer fmt.Fprint(v.out, leaveScreen)
	if v.keys == nil {
		v.keys = make(chan string)
		go readKeys(v.keyboard, v.keys)
	}
	round, last, playing := 1, rounds(game), v.Autoplay
	for {
		screen := heading(v.style, game) + frame(v.style, game, round) + "\n" + v.style.Faint(help)
		fmt.Fprint(v.out, clearScreen, strings.ReplaceAll(screen, "\n", "\r\n"))
		var tick <-chan time.Time
		if playing {
			tick = time.After(pace)
		}
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-tick:
			if round == last && v.Autoplay {
				return nil
			}
			round, playing = round+1, round < last
		case key := <-v.keys:
			switch playing = key == " " && !playing; key {
			case "\x03":
				return context.Canceled
			case "q", "\x04", "\x1b", "":
				return ErrQuit
			case "C", "\r", "n":
				round++
			case "D", "\x7f", "b":
				round--
			case "H", "1~", "g":
				round = 1
			case "F", "4~", "G":
				round = last
			}
		}
		round = min(max(round, 1), last)
	}
}

// readKeys sends each key, an escape sequence without its ESC [ or ESC O, until the input ends.
func readKeys(keyboard io.Reader, keys chan<- string) {
	defer close(keys)
	buffer := make([]byte, 256)
	for {
		n, err := keyboard.Read(buffer)
		if err != nil {
			return
		}
		for typed := string(buffer[:n]); typed != ""; {
			length := 1
			if strings.HasPrefix(typed, "\x1b[") || strings.HasPrefix(typed, "\x1bO") {
				typed = typed[2:]
				length = min(len(typed)-len(strings.TrimLeft(typed, "0123456789;"))+1, len(typed))
			}
			keys <- typed[:length]
			typed = typed[length:]
		}
	}
}
