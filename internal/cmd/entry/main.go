// Command entry is the champion of the battleship project. It plays one game of
// the class's 9x9 Battleship: it reads codes on standard input, answers on
// standard output, and shows its boards on standard error.
//
// Build it with "go build" and the file's name. It needs only Go 1.26 or later.
package main

import (
	"cmp"
	"encoding/base64"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/signal"
	"syscall"

	"battleship/internal/draw/grid"
	"battleship/internal/entry/builtin"
	"battleship/internal/entry/convention"
	"battleship/internal/study/scout"
	"battleship/internal/ui/piped"
	"battleship/strategy"
)

// packedDossier holds what is known of the rivals, in base64. It may be empty.
const packedDossier = ``

func main() {
	seed := rand.Uint64()
	flag.Func("seed", "repeat a game (default: unpredictable)", func(text string) error {
		_, err := fmt.Sscanf(text, "%d\n", &seed)
		return err
	})
	quiet := flag.Bool("quiet", false, "show no boards")
	opponent := flag.String("opponent", "", "`name` of the rival in the dossier (default: recognise it)")
	flag.Parse()
	// Otherwise a write to a closed standard output or error ends the process.
	signal.Ignore(syscall.SIGPIPE)

	known := scout.Knowledge{Book: unpackDossier(), Opponent: scout.Name(cmp.Or(*opponent, os.Getenv(convention.OpponentVariable)))}
	champion := piped.Contender{New: func() *strategy.Bot { return known.NewBot(builtin.Default(), nil, seed) }}
	streams := piped.Streams{In: os.Stdin, Codes: os.Stdout, Talk: os.Stderr, Boards: os.Stderr}
	if *quiet {
		streams.Boards = nil
	}
	if err := piped.Play(champion, streams, grid.Pen{}); err != nil {
		fmt.Fprintln(os.Stderr, "battleship:", err)
		os.Exit(2)
	}
}

// unpackDossier returns nil if there is no dossier. A damaged one must not cost the game.
func unpackDossier() (book *scout.Book) {
	text, err := base64.StdEncoding.DecodeString(packedDossier)
	if err == nil && len(text) > 0 {
		book, err = scout.Parse(string(text), "this program's dossier")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, convention.WarningPrefix+err.Error())
	}
	return book
}
